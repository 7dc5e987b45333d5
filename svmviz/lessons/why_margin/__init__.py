"""The lesson at /why-margin."""
