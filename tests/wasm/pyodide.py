"""Call the project's Python functions in Pyodide, with the wheels that a browser gets."""

import json
import shutil
import subprocess
import zipfile
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from tests import processes

_ROOT = Path(__file__).parents[2]
# These are pure Python, so the copies that are installed here will do.
_FOR_TESTS = ["pytest", "_pytest", "py", "iniconfig", "pluggy", "pygments", "mpmath"]


def install(wheels, folder):
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as files:
            files.extractall(folder)
    for name in _FOR_TESTS:
        source = Path(find_spec(name).origin)
        if source.name == "__init__.py":
            shutil.copytree(source.parent, folder / name)
        else:
            shutil.copy(source, folder)


@contextmanager
def running(runtime, libraries):
    """Gives `call(function, *arguments)`. The arguments and the result travel as JSON."""
    command = ["node", Path(__file__).with_name("serve.mjs"), runtime, libraries, _ROOT]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with processes.running(command, **pipes) as node:

        def call(function, *arguments):
            order = [function.__module__, function.__name__, arguments]
            print(json.dumps(order), file=node.stdin, flush=True)
            line = node.stdout.readline()
            assert line, "Pyodide has ended."
            reply = json.loads(line)
            assert "error" not in reply, reply["error"]
            return reply["result"]

        yield call
