"""More than two classes: one against one, and one against the rest."""
