"""The lesson at /hulls."""
