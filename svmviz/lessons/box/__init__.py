"""The lesson at /box."""

from svmviz.kit import text_of

TEXT = text_of("box")
