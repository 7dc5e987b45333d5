"""The lesson at /compression."""

from svmviz.kit.document import text_of

TEXT = text_of("compression")
