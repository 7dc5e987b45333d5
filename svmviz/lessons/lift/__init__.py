"""The lesson at /lift."""

from svmviz.kit.document import text_of

TEXT = text_of("lift")
