"""The interfaces on SciPy, shapely, gmpy2 and orjson."""
