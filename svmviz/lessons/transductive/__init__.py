"""The lesson at /transductive."""

from svmviz.kit import text_of

TEXT = text_of("transductive")
