"""The lesson at /path."""
