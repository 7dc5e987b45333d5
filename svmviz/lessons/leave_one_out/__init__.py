"""The lesson at /leave-one-out."""

from svmviz.kit import text_of

TEXT = text_of("leave-one-out")
