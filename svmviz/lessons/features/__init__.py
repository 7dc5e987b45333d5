"""The lesson at /features."""
