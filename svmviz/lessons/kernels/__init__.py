"""The lesson at /kernels."""

from svmviz.kit.document import text_of

TEXT = text_of("kernels")
