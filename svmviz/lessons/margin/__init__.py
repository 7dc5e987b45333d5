"""The lesson at /margin."""
