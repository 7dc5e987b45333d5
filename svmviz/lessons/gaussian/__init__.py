"""The lesson at /gaussian."""
