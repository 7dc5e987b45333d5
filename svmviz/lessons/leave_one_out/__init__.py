"""The lesson at /leave-one-out."""

from svmviz.kit.document import text_of

TEXT = text_of("leave-one-out")
