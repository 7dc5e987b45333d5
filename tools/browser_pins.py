"""Write the pins of the browser's wheels. They have the server's versions, where Pyodide has."""

import hashlib
import tempfile
from pathlib import Path

from packaging.requirements import Requirement

from svmviz.hosts.browser.bundles import AT_THE_START, ON_FIRST_USE, library_of
from svmviz.hosts.browser.fetching import FOR_PYODIDE, WHEEL_PINS
from svmviz.hosts.browser.programs import run_pip

# The server's NumPy has no wheel for Pyodide.
OTHER_VERSIONS = {"numpy": "==2.6.0"}
_PYODIDE = {"python_version": "3.14", "python_full_version": "3.14.0", "sys_platform": "emscripten"}
_REQUIREMENTS = Path(__file__).parents[1] / "requirements.txt"


def wanted_pins() -> dict[str, str]:
    """Each library of the browser's, with a version such as "==1.4.0"."""
    on_the_server = map(Requirement, _REQUIREMENTS.read_text(encoding="utf-8").splitlines())
    versions = {
        pin.name.replace("-", "_"): str(pin.specifier)
        for pin in on_the_server
        if pin.marker is None or pin.marker.evaluate(_PYODIDE)
    }
    libraries = [*AT_THE_START, *(name for names in ON_FIRST_USE.values() for name in names)]
    return {name: (versions | OTHER_VERSIONS)[name] for name in sorted(libraries)}


def main() -> None:
    pins = {name: name + version for name, version in wanted_pins().items()}
    with tempfile.TemporaryDirectory() as folder:
        run_pip(
            *("download", "--no-deps", *FOR_PYODIDE, "--dest", folder, *pins.values()),
            purpose="get the wheels for the browser",
        )
        hashes = {
            library_of(wheel): hashlib.sha256(wheel.read_bytes()).hexdigest()
            for wheel in Path(folder).iterdir()
        }
    lines = [f"{pin} --hash=sha256:{hashes[name]}\n" for name, pin in pins.items()]
    WHEEL_PINS.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
