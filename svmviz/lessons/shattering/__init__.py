"""The lesson at /shattering."""

from svmviz.kit.document import text_of

TEXT = text_of("shattering")
