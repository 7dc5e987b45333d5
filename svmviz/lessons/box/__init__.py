"""The lesson at /box."""

from svmviz.kit.document import text_of

TEXT = text_of("box")
