"""The lesson at /fat-shattering."""

from svmviz.kit import text_of

TEXT = text_of("fat-shattering")
