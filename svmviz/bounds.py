"""The generalisation bounds of section 4.2. docs/bounds.md describes them."""

from svmviz.theory.bounds import (
    BestQuantile,
    best_margin_quantile,
    compression,
    gamma,
    margin,
    margin_dimension,
    margin_quantile,
    quantise,
    shadow_error,
    transductive,
    variance_ratio,
)
from svmviz.theory.counting import log_phi_bounds, log_separated_bounds, phi

__all__ = [
    "BestQuantile",
    "best_margin_quantile",
    "compression",
    "gamma",
    "log_phi_bounds",
    "log_separated_bounds",
    "margin",
    "margin_dimension",
    "margin_quantile",
    "phi",
    "quantise",
    "shadow_error",
    "transductive",
    "variance_ratio",
]
