"""The lesson at /margin-bounds."""

from svmviz.kit.document import text_of

TEXT = text_of("margin-bounds")
