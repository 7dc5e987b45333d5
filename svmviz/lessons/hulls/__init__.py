"""The lesson at /hulls."""

from svmviz.kit.document import text_of

TEXT = text_of("hulls")
