"""The lesson at /why-margin."""

from svmviz.kit import text_of

TEXT = text_of("why-margin")
