"""The lesson at /dual."""

from svmviz.kit import text_of

TEXT = text_of("dual")
