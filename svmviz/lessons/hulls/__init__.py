"""The lesson at /hulls."""

from svmviz.kit import text_of

TEXT = text_of("hulls")
