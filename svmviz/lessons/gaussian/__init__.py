"""The lesson at /gaussian."""

from svmviz.kit.document import text_of

TEXT = text_of("gaussian")
