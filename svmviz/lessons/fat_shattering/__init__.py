"""The lesson at /fat-shattering."""
