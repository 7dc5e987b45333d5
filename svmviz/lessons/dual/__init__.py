"""The lesson at /dual."""

from svmviz.kit.document import text_of

TEXT = text_of("dual")
