"""The lesson at /leave-one-out."""
