"""The lesson at /lift."""
