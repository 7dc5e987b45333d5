"""The lesson at /loss."""

from svmviz.kit.document import text_of

TEXT = text_of("loss")
