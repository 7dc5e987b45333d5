"""The lesson at /margin-dimension."""

from svmviz.kit import text_of

TEXT = text_of("margin-dimension")
