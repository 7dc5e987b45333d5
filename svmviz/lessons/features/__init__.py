"""The lesson at /features."""

from svmviz.kit import text_of

TEXT = text_of("features")
