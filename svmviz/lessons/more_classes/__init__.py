"""More than two classes: one against one, and one against the rest."""

from svmviz.kit import text_of

TEXT = text_of("more-classes")
