"""The lesson at /path."""

from svmviz.kit.document import text_of

TEXT = text_of("path")
