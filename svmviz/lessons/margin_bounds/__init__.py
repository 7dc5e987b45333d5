"""The lesson at /margin-bounds."""

from svmviz.kit import text_of

TEXT = text_of("margin-bounds")
