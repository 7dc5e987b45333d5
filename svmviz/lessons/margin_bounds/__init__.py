"""The lesson at /margin-bounds."""
