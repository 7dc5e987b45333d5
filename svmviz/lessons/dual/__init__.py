"""The lesson at /dual."""
