"""The lesson at /compression."""

from svmviz.kit import text_of

TEXT = text_of("compression")
