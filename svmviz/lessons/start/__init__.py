"""The lesson at /."""

from svmviz.kit.document import text_of

TEXT = text_of("start")
