"""The interfaces on NumPy and the standard library alone."""
