"""The lesson at /margin-dimension."""
