"""The lesson at /loss."""
