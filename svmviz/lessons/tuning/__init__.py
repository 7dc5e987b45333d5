"""Choosing C and γ by cross-validation."""
