"""The lesson at /transductive."""
