"""The lesson at /compression."""
