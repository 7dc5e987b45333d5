"""All that the engine needs of the compiled libraries that a browser lacks.

Each interface is a module that exists twice: in `compiled/` on a library, and in `twins/` on NumPy
and the standard library. `from svmviz.portable import polygons` gives the first if its library is
installed, and otherwise the second. The twins' docstrings say what both do.
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING

LIBRARY_OF = {
    "distances": "scipy",
    "hulls": "scipy",
    "json_text": "orjson",
    "long_floats": "gmpy2",
    "polygons": "shapely",
    "programmes": "scipy",
    "rationals": "gmpy2",
    "triangular": "scipy",
}


def is_installed(library: str) -> bool:
    """Whether it can be imported. Asking does not import it."""
    return find_spec(library) is not None


def _interface(name: str) -> ModuleType:
    if name not in LIBRARY_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    folder = "compiled" if is_installed(LIBRARY_OF[name]) else "twins"
    return import_module(f"{__name__}.{folder}.{name}")


if TYPE_CHECKING:
    from svmviz.portable.twins import distances as distances
    from svmviz.portable.twins import hulls as hulls
    from svmviz.portable.twins import json_text as json_text
    from svmviz.portable.twins import long_floats as long_floats
    from svmviz.portable.twins import polygons as polygons
    from svmviz.portable.twins import programmes as programmes
    from svmviz.portable.twins import rationals as rationals
    from svmviz.portable.twins import triangular as triangular
else:
    __getattr__ = _interface  # so that a library is imported only by those who use it
