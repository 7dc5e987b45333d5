"""`svmviz fit`: a table in, the numbers out. docs/command-line.md describes it."""

import argparse
import json
import math
import sys
from pathlib import Path
from typing import Any, NoReturn

from svmviz.data.tables.classes import SeveralClasses
from svmviz.data.tables.limits import MAX_BYTES, UnclearDecimalMark
from svmviz.data.tables.selection import Selection, select
from svmviz.data.tables.table import read_table
from svmviz.figures.machine import plot
from svmviz.figures.page import web_page
from svmviz.svm.budget import Undecided
from svmviz.svm.kernels import Gaussian, Linear
from svmviz.svm.solution import SVM, fit
from svmviz.svm.witness import NotSeparable

BAD_INPUT, NOT_SEPARABLE, UNDECIDED = 2, 3, 4
_OPTIONS_FOR = {SeveralClasses: "--positive, --negative, --label", UnclearDecimalMark: "--decimal"}
_LISTED = 20


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message}. See svmviz fit --help.")


def _parser() -> _Parser:
    parser = _Parser(
        prog="svmviz fit",
        allow_abbrev=False,
        description="Fit a support vector machine to a table. f(x) = <w, x> - b.",
        epilog=f"Exit status: 0 fitted, {BAD_INPUT} bad input, {NOT_SEPARABLE} not separable, "
        f"{UNDECIDED} out of time.",
    )
    add = parser.add_argument
    add(
        "file",
        nargs="?",
        metavar="FILE",
        help="CSV, TSV, columns, xlsx or libsvm; - for standard input",
    )
    add("--features", nargs="+", metavar="COL", help="default: the other numeric columns")
    add("--label", metavar="COL", help="a name, or a position from 1; default: the last column")
    add("--positive", metavar="P", help="the class that is +1; alone, it stands against the rest")
    add("--negative", metavar="N", help="the class that is -1")
    add("--lam", type=float, metavar="L", help="the box is C = L squared; default: a hard margin")
    add("--sigma", type=float, metavar="S", help="use the kernel exp(-|x - x'|^2 / S^2)")
    add("--json", action="store_true", help="print n, w, b, margin and support as JSON")
    add("--plot", metavar="OUT.html", help="also write an interactive page")
    add("--sheet", help="of a workbook; default: the first that holds a table")
    add("--decimal", choices=[".", ","], metavar="MARK", help="a point or a comma, where unclear")
    add("--time-limit", type=float, default=60, metavar="SECONDS", help="default: 60")
    return parser


def run(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):  # a pipe on Windows cannot take every name
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        options = _parser().parse_args(arguments)
        if options.file is None:  # --features takes every word after it
            if len(options.features or []) < 2:
                raise ValueError("Name the FILE to read. See svmviz fit --help.")
            options.file = options.features.pop()
        return _fit(_read(options), options)
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}.", BAD_INPUT)
    except (ValueError, OverflowError) as error:
        hint = next((f" ({o})" for kind, o in _OPTIONS_FOR.items() if isinstance(error, kind)), "")
        return _fail(f"{error}{hint}", BAD_INPUT)
    except Undecided as error:
        return _fail(f"{error} Try a smaller --lam, or a longer --time-limit.", UNDECIDED)


def _fail(message: str, status: int) -> int:
    print("svmviz fit:", " ".join(message.split()), file=sys.stderr)
    return status


def _read(options: argparse.Namespace) -> Selection:
    with sys.stdin.buffer if options.file == "-" else Path(options.file).open("rb") as file:
        table = read_table(file.read(MAX_BYTES + 1), options.sheet, options.decimal)
    if options.plot and Path(options.plot).resolve() == Path(options.file).resolve():
        raise ValueError("--plot names the table itself, and would overwrite it.")
    return select(table, options.features, options.label, options.positive, options.negative)


def _fit(data: Selection, options: argparse.Namespace) -> int:
    kernel = Linear() if options.sigma is None else Gaussian(options.sigma)
    try:
        svm = fit(data.X, data.y, lam=options.lam, kernel=kernel, time_limit=options.time_limit)
    except NotSeparable as verdict:
        members = sorted([*verdict.witness.plus, *verdict.witness.minus])
        cause = "hold one point with two labels" if len(members) == 2 else "have hulls that meet"
        lines = _some([data.lines[index] for index in members])
        message = (
            f"The classes are not separable: lines {lines} {cause}. Give --lam to allow errors."
        )
        return _fail(message, NOT_SEPARABLE)
    if options.plot:
        figure = plot(svm, axes=data.features, classes=data.classes)
        page = web_page(" against ".join(data.classes), [figure])
        Path(options.plot).write_text(page, encoding="utf-8")
    for note in data.notes:
        print(note, file=sys.stderr)
    print(json.dumps(_numbers(svm)) if options.json else _report(svm, data))
    return 0


def _numbers(svm: SVM) -> dict[str, Any]:
    return {
        "n": len(svm.y),
        "w": svm.w.tolist() if isinstance(svm.kernel, Linear) else None,
        "b": svm.b,
        "margin": svm.margin if math.isfinite(svm.margin) else None,  # JSON has no infinity
        "support": svm.support.tolist(),
    }


def _some(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers[:_LISTED])) + ", ..." * (len(numbers) > _LISTED)


def _report(svm: SVM, data: Selection) -> str:
    w = "in feature space"
    if isinstance(svm.kernel, Linear):
        w = ", ".join(f"{v:.10g} ({name})" for v, name in zip(svm.w, data.features, strict=True))
    low, high = svm.b_interval
    plus, minus = (f"{(svm.y == s).sum()} {n}" for s, n in zip((1, -1), data.classes, strict=True))
    rows = {
        "n": f"{len(svm.y)} ({plus} as +1, {minus} as -1)",
        "w": w,
        "b": f"{svm.b:.10g}" + f" (any b from {low:.10g} to {high:.10g} is optimal)" * (low < high),
        "margin": f"{svm.margin:.10g}" if math.isfinite(svm.margin) else "infinite, since w = 0",
        "support": f"{len(svm.support)} points, counted from 0: {_some(svm.support.tolist())}",
    }
    lines = (f"{name:8} {text}" for name, text in rows.items())
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
