"""The lesson at /slack."""

from svmviz.kit import text_of

TEXT = text_of("slack")
