"""The lesson at /slack."""

from svmviz.kit.document import text_of

TEXT = text_of("slack")
