"""Compile Python for the browser ahead of time, which is most of what its start would cost.

Bytecode belongs to one version of Python, so Pyodide itself does the work, in Node.js.
"""

import zipfile
from pathlib import Path

from svmviz.hosts.browser.bundles import Files, files_in, zipped
from svmviz.hosts.browser.cache import cached_folder, fingerprint
from svmviz.hosts.browser.fetching import runtime
from svmviz.hosts.browser.programs import run_from_node

COMPILER = Path(__file__).with_name("compile.mjs")


def compiled(files: Files) -> Files:
    """The same files, with a .pyc in place of each .py. Docstrings are left out."""
    sources = {path: content for path, content in files.items() if path.endswith(".py")}
    others = {path: content for path, content in files.items() if path not in sources}
    pyodide = runtime()

    def compile_into(folder: Path) -> None:
        (folder / "sources.zip").write_bytes(zipped(sources, zipfile.ZIP_STORED))
        run_from_node(
            *("node", COMPILER, pyodide, folder / "sources.zip", folder / "compiled.zip"),
            purpose="compile the engine for the browser",
        )
        (folder / "sources.zip").unlink()

    names = "\n".join([pyodide.name, *sources]).encode()
    key = fingerprint([COMPILER.read_bytes(), names, *sources.values()])
    return others | files_in(cached_folder("bytecode", key, compile_into) / "compiled.zip")
