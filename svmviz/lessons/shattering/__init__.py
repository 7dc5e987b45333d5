"""The lesson at /shattering."""
