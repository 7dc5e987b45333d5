"""The lesson at /kernels."""
