"""The lesson at /gaussian."""

from svmviz.kit import text_of

TEXT = text_of("gaussian")
