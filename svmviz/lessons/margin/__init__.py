"""The lesson at /margin."""

from svmviz.kit.document import text_of

TEXT = text_of("margin")
