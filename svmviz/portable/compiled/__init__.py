"""The interfaces on SciPy, shapely, gmpy2, orjson and PIQP."""
