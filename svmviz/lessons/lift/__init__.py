"""The lesson at /lift."""

from svmviz.kit import text_of

TEXT = text_of("lift")
