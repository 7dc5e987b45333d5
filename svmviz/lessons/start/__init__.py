"""The lesson at /."""

from svmviz.kit import text_of

TEXT = text_of("start")
