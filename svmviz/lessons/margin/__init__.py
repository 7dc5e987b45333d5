"""The lesson at /margin."""

from svmviz.kit import text_of

TEXT = text_of("margin")
