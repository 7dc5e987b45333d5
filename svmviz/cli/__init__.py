"""The `svmviz` command."""

import sys
from importlib import import_module
from pathlib import Path

_COMMANDS = ("fit", "engine", "site", "check", "grade", "paper")  # each is a module here
_USAGE = """\
usage: svmviz [STREAMLIT FLAGS]
       svmviz fit FILE [OPTIONS]    fit a table; see svmviz fit --help
       svmviz engine FOLDER         write the engine that a server offers to browsers
       svmviz site OUT [OPTIONS]    write a static site; see svmviz site --help
       svmviz check COURSE          check a course file and its exercises
       svmviz grade COURSE FILES...  mark hand-ins; see svmviz grade --help
       svmviz paper COURSE IDS...    write a sheet as LaTeX; see svmviz paper --help

Starts the app on http://127.0.0.1:8501. Flags go to `streamlit run`, for example:
  --server.port 8600
  --server.headless true      do not open a browser
  --server.address 0.0.0.0    serve other machines too
"""


def main() -> None:
    """Run the subcommand that the arguments name, or else start the app."""
    flags = sys.argv[1:]
    if flags and flags[0] in _COMMANDS:
        sys.exit(import_module(f"svmviz.cli.{flags[0]}").run(flags[1:]))
    if {"-h", "--help"} & set(flags):
        print(_USAGE, end="")
        return
    from streamlit.web.cli import main as streamlit

    package = Path(__file__).parents[1]
    packaged = package / "_app" / "app.py"  # in a wheel; a checkout has it at the top level
    app = packaged if packaged.exists() else package.parent / "app.py"
    streamlit(["run", str(app), *flags], prog_name="svmviz")
