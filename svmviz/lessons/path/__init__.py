"""The lesson at /path."""

from svmviz.kit import text_of

TEXT = text_of("path")
