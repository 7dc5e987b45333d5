"""The lesson at /box."""
