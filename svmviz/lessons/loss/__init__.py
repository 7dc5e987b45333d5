"""The lesson at /loss."""

from svmviz.kit import text_of

TEXT = text_of("loss")
