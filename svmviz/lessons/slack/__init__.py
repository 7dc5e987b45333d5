"""The lesson at /slack."""
