"""The lesson at /why-margin."""

from svmviz.kit.document import text_of

TEXT = text_of("why-margin")
