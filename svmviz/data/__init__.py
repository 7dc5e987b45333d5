"""Point sets to start from."""
