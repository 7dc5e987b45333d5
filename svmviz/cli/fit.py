"""`svmviz fit`: a table in, the numbers out. docs/command-line.md describes it."""

import argparse
import json
import math
import sys
from pathlib import Path
from typing import Any, NoReturn

from svmviz.data.tables.classes import SeveralClasses
from svmviz.data.tables.limits import MAX_BYTES, UnclearDecimalMark, listed, printable
from svmviz.data.tables.selection import Selection, select
from svmviz.data.tables.table import DataTable, read_table
from svmviz.figures.machine import plot
from svmviz.figures.page import web_page
from svmviz.hosts.confined import confined
from svmviz.svm.budget import Undecided
from svmviz.svm.kernels import Gaussian, Linear
from svmviz.svm.solution import SVM, fit
from svmviz.svm.witness import NotSeparable

BAD_INPUT, NOT_SEPARABLE, UNDECIDED = 2, 3, 4
_OPTIONS_FOR: dict[type, str] = {
    SeveralClasses: "--positive, --negative, --label",
    UnclearDecimalMark: "--decimal",
}
_LISTED = 20


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message}. See svmviz fit --help.")


def _parser() -> _Parser:
    parser = _Parser(
        prog="svmviz fit",
        allow_abbrev=False,
        description="Fit a support vector machine to a table. f(x) = <w, x> - b.",
        epilog=(
            f"Exit status: 0 fitted, {BAD_INPUT} bad input, {NOT_SEPARABLE} not separable, "
            f"{UNDECIDED} out of time."
        ),
    )
    add = parser.add_argument
    add(
        "file",
        nargs="?",
        metavar="FILE",
        help="CSV, TSV, columns, xlsx, xls, ods, ARFF, libsvm, mat or npz; - for standard input",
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
    """Run `svmviz fit` with the words that follow it, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):  # a pipe on Windows cannot take every name
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    notes: list[str] = []  # as far as the reading has come, since they may explain a failure
    try:
        options = _options(arguments)
        table = _read(options)
        notes = table.notes
        data = select(
            table,
            features=options.features,
            label=options.label,
            positive=options.positive,
            negative=options.negative,
        )
        notes = [f"Features used: {listed(data.features, most=_LISTED)}.", *data.notes]
        svm = _fit(data, options)
    except NotSeparable as verdict:
        return _fail(_why_not_separable(verdict, data), notes, NOT_SEPARABLE)
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}.", notes, BAD_INPUT)
    except (ValueError, OverflowError) as error:
        flags = _OPTIONS_FOR.get(type(error))
        return _fail(f"{error} ({flags})" if flags else str(error), notes, BAD_INPUT)
    except Undecided as error:
        return _fail(f"{error} Try a smaller --lam, or a longer --time-limit.", notes, UNDECIDED)
    for note in notes:
        print(note, file=sys.stderr)
    print(json.dumps(_numbers(svm)) if options.json else _report(svm, data))
    return 0


def _fail(message: str, notes: list[str], status: int) -> int:
    one_line = " ".join(" ".join([message, *notes]).split())
    print("svmviz fit:", one_line, file=sys.stderr)
    return status


def _options(arguments: list[str]) -> argparse.Namespace:
    options = _parser().parse_args(arguments)
    if options.file is None:  # --features takes every word after it
        if len(options.features or []) < 2:
            raise ValueError("Name the FILE to read. See svmviz fit --help.")
        options.file = options.features.pop()
    if options.plot and Path(options.plot).resolve() == Path(options.file).resolve():
        raise ValueError("--plot names the table itself, and would overwrite it.")
    return options


def _read(options: argparse.Namespace) -> DataTable:
    with sys.stdin.buffer if options.file == "-" else Path(options.file).open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    return read_table(content, options.sheet, options.decimal, confine=confined)


def _fit(data: Selection, options: argparse.Namespace) -> SVM:
    kernel = Linear() if options.sigma is None else Gaussian(options.sigma)
    svm = fit(data.X, data.y, lam=options.lam, kernel=kernel, time_limit=options.time_limit)
    if options.plot:
        figure = plot(svm, axes=data.features, classes=data.classes)
        page = web_page(" against ".join(data.classes), [figure])
        Path(options.plot).write_text(page, encoding="utf-8")
    return svm


def _why_not_separable(verdict: NotSeparable, data: Selection) -> str:
    members = sorted([*verdict.witness.plus, *verdict.witness.minus])
    cause = "hold one point with two labels" if len(members) == 2 else "have hulls that meet"
    lines = _some([data.lines[index] for index in members])
    return f"The classes are not separable: lines {lines} {cause}. Give --lam to allow errors."


def _numbers(svm: SVM) -> dict[str, Any]:
    return {
        "n": len(svm.y),
        "w": svm.w.tolist() if isinstance(svm.kernel, Linear) else None,
        "b": svm.b,
        "margin": svm.margin if math.isfinite(svm.margin) else None,  # JSON has no infinity
        "support": svm.support.tolist(),
    }


def _some(numbers: list[int]) -> str:
    more = ", ..." if len(numbers) > _LISTED else ""
    return ", ".join(map(str, numbers[:_LISTED])) + more


def _report(svm: SVM, data: Selection) -> str:
    w = "in feature space"
    if isinstance(svm.kernel, Linear):
        w = ", ".join(f"{v:.10g} ({name})" for v, name in zip(svm.w, data.features, strict=True))
    low, high = svm.b_interval
    b = f"{svm.b:.10g}"
    if low < high:
        b += f" (any b from {low:.10g} to {high:.10g} is optimal)"
    plus = f"{(svm.y > 0).sum()} {data.classes[0]}"
    minus = f"{(svm.y < 0).sum()} {data.classes[1]}"
    rows = {
        "n": f"{len(svm.y)} ({plus} as +1, {minus} as -1)",
        "w": w,
        "b": b,
        "margin": f"{svm.margin:.10g}" if math.isfinite(svm.margin) else "infinite, since w = 0",
        "support": f"{len(svm.support)} points, counted from 0: {_some(svm.support.tolist())}",
    }
    return "\n".join(f"{name:8} {printable(text)}" for name, text in rows.items())
