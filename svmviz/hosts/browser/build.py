"""The folder from which a browser runs the engine.

| File            | Holds                                                                 |
| --------------- | --------------------------------------------------------------------- |
| `manifest.json` | The sizes of the parts, and the bundle that has each later library    |
| `NAME.bin`      | A part that the start needs, in gzip, so that no host need compress it |
| `NAME.zip`      | Libraries that are fetched when they are first imported               |
| `licences/`     | The licences of all these                                             |
"""

import gzip
import json
import zipfile
from collections.abc import Callable
from pathlib import Path

from svmviz.hosts.browser import bundles
from svmviz.hosts.browser.bytecode import compiled
from svmviz.hosts.browser.cache import cached_folder, fingerprint
from svmviz.hosts.browser.fetching import runtime, wheels
from svmviz.hosts.browser.licences import write_licences


def engine_version() -> str:
    """It changes with the engine's code, with the pins, and with the way that they are packed."""
    packing = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.*"))]
    ours = bundles.our_files()
    return fingerprint([*packing, "\n".join(ours).encode(), *ours.values()])


def engine_folder(report: Callable[[str], None]) -> Path:
    """The folder, named by its version. `report` gets a sentence before each slow step.

    Raises `Refusal` if a tool is missing, or a download fails.
    """
    return cached_folder("engine", engine_version(), lambda folder: _write(folder, report))


def _write(folder: Path, report: Callable[[str], None]) -> None:
    report("Getting Pyodide and the libraries")
    pyodide, libraries = runtime(), wheels()
    write_licences(folder / "licences", libraries)

    report("Compiling the engine for the browser")
    standard_library, seldom_used = bundles.standard_library(pyodide)
    first_libraries = compiled(bundles.library_files(libraries, bundles.AT_THE_START))
    parts = {
        "loader": (pyodide / "pyodide.mjs").read_bytes(),
        "glue": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "interpreter": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "standard-library": bundles.zipped(compiled(standard_library), zipfile.ZIP_STORED),
        "packages": bundles.zipped(
            first_libraries | compiled(bundles.our_files()), zipfile.ZIP_STORED
        ),
    }
    sizes = {
        name: (folder / f"{name}.bin").write_bytes(gzip.compress(content, 9, mtime=0))
        for name, content in parts.items()
    }

    later = {"more-python": seldom_used} | {
        name: bundles.library_files(libraries, members)
        for name, members in bundles.ON_FIRST_USE.items()
    }
    bundle_of: dict[str, str] = {}
    for name, files in later.items():
        (folder / f"{name}.zip").write_bytes(bundles.zipped(files, zipfile.ZIP_DEFLATED))
        bundle_of |= dict.fromkeys(bundles.top_level_modules(files), f"{name}.zip")

    manifest = {
        "version": engine_version(),
        "parts": sizes,
        "bundles": bundle_of,
        "runtime": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2), encoding="utf-8")
