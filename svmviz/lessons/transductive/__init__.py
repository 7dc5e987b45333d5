"""The lesson at /transductive."""

from svmviz.kit.document import text_of

TEXT = text_of("transductive")
