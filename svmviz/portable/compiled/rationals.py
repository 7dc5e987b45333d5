"""Exact fractions, by GMP."""

import gmpy2

rational = gmpy2.mpq
