"""The lesson at /kernels."""

from svmviz.kit import text_of

TEXT = text_of("kernels")
