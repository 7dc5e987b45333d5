"""Choosing C and γ by cross-validation."""

from svmviz.kit import text_of

TEXT = text_of("tuning")
