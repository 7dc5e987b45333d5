"""The lesson at /fat-shattering."""

from svmviz.kit.document import text_of

TEXT = text_of("fat-shattering")
