"""The lesson at /shattering."""

from svmviz.kit import text_of

TEXT = text_of("shattering")
