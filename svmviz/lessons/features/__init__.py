"""The lesson at /features."""

from svmviz.kit.document import text_of

TEXT = text_of("features")
