"""`svmviz fit`: a table in, the numbers out. docs/command-line.md describes it."""

from svmviz.cli.fit.command import run

__all__ = ["run"]
