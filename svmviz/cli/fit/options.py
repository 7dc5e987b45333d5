"""The command's options, and the kernel and the weights that they name."""

import argparse
import math
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import numpy as np

from svmviz.data.tables.classes import key_of
from svmviz.data.tables.limits import listed, quoted
from svmviz.data.tables.selection import Selection
from svmviz.svm.arithmetic import Floats
from svmviz.svm.kernels import Gaussian, Kernel, Linear
from svmviz.svm.named_kernels import kernel_named

BAD_INPUT = 2
NOT_SEPARABLE = 3
UNDECIDED = 4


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
    add = parser.add_argument_group("the table").add_argument
    add(
        "file",
        nargs="?",
        metavar="FILE",
        help="CSV, TSV, columns, xlsx, xls, ods, ARFF, libsvm, mat or npz; - for standard input",
    )
    add("--features", nargs="+", metavar="COL", help="default: the other numbers, but for IDs")
    add("--label", metavar="COL", help="a name, or a position from 1; default: the last column")
    add("--positive", metavar="P", help="the class that is +1; alone, it stands against the rest")
    add("--negative", metavar="N", help="the class that is -1")
    add("--sheet", help="of a workbook; default: the first that holds a table")
    add("--decimal", choices=[".", ","], metavar="MARK", help="a point or a comma, where unclear")
    add("--encoding", metavar="NAME", help="of text that is not Unicode; default: windows-1252")

    add = parser.add_argument_group("the machine").add_argument
    add("--C", type=float, help="the box, which limits each alpha; default: a hard margin")
    add("--lam", type=float, metavar="L", help="the box is C = L squared")
    add("--gamma", type=float, metavar="G", help="use the kernel exp(-G |x - x'|^2)")
    add("--sigma", type=float, metavar="S", help="use the kernel exp(-|x - x'|^2 / S^2)")
    add("--degree", type=int, metavar="D", help="use (G <x, x'> + 1)^D; G is --gamma, or 1")
    add("--standardise", action="store_true", help="give each feature mean 0 and deviation 1")
    add(
        "--class-weight",
        action="append",
        metavar="CLASS=W",
        help="multiply that class's box by W; may be repeated; or 'balanced'",
    )
    add("--no-row-weights", action="store_true", help="ignore the weights that the file gives")
    add("--time-limit", type=float, default=60, metavar="SECONDS", help="default: 60")

    add = parser.add_argument_group("the results").add_argument
    add("--json", action="store_true", help="print them as JSON")
    add("--plot", metavar="OUT.html", help="also write an interactive page")
    add("--test", metavar="FILE", help="a table of other rows, on which to count the errors")
    add("--predictions", metavar="OUT.csv", help="write the class of each row of --test")
    return parser


def read_options(arguments: list[str]) -> argparse.Namespace:
    """Raises `ValueError`."""
    options = _parser().parse_args(arguments)
    if options.file is None:  # --features takes every word after it
        if len(options.features or []) < 2:
            raise ValueError("Name the FILE to read. See svmviz fit --help.")
        options.file = options.features.pop()
    for one, other in (("C", "lam"), ("sigma", "gamma"), ("sigma", "degree")):
        if None not in (getattr(options, one), getattr(options, other)):
            raise ValueError(f"Give --{one} or --{other}, not both.")
    if options.class_weight and is_hard(options):
        raise ValueError("--class-weight scales the box, and a hard margin has none. Give --C.")
    if options.predictions and not options.test:
        raise ValueError("--predictions needs --test, the table of the rows to predict.")
    if options.file == options.test == "-":
        raise ValueError("Only one of the two tables can be standard input.")
    _check_nothing_is_overwritten(options)
    return options


def _check_nothing_is_overwritten(options: argparse.Namespace) -> None:
    taken = {"the table itself": options.file, "the test table": options.test}
    for flag, name in (("--plot", options.plot), ("--predictions", options.predictions)):
        for what, other in taken.items():
            if name and other and Path(name).resolve() == Path(other).resolve():
                raise ValueError(f"{flag} names {what}, and would overwrite it.")
        taken[f"the file of {flag}"] = name


def is_hard(options: argparse.Namespace) -> bool:
    """Whether the margin is hard, so that there is no box for a weight to scale."""
    return {options.C, options.lam} <= {None, math.inf}


def kernel_of(options: argparse.Namespace) -> Kernel:
    if options.degree is not None:
        gamma = 1 if options.gamma is None else options.gamma
        return kernel_named("poly", gamma=gamma, degree=options.degree, coef0=1)
    if options.gamma is not None:
        return kernel_named("rbf", gamma=options.gamma)
    return Linear() if options.sigma is None else Gaussian(options.sigma)


def weights_of(options: argparse.Namespace, data: Selection) -> Floats | None:
    """For each point, its row's weight times its class's.

    With "balanced", the two classes weigh the same in all.
    """
    if not options.class_weight:
        return None if is_hard(options) else data.weights
    of_rows = np.ones(len(data.y)) if data.weights is None else data.weights
    if options.class_weight == ["balanced"]:
        totals = np.where(data.y > 0, of_rows[data.y > 0].sum(), of_rows[data.y < 0].sum())
        return np.asarray(of_rows * of_rows.sum() / (2 * totals))
    return of_rows * _class_weights(options.class_weight, data)


def _class_weights(entries: list[str], data: Selection) -> Floats:
    weights, keys = np.ones(len(data.y)), list(map(key_of, data.classes))
    for entry in entries:
        name, _, number = entry.rpartition("=")
        if key_of(name) not in keys:
            raise ValueError(
                f"--class-weight {quoted(entry)} must be 'balanced' alone, or CLASS=NUMBER with "
                f"one of the classes {listed(list(data.classes))}."
            )
        position = data.classes.index(name) if name in data.classes else keys.index(key_of(name))
        weights[data.y == (1, -1)[position]] = _weight(number, entry)
    return weights


def _weight(number: str, entry: str) -> float:
    with suppress(ValueError):
        if 0 < float(number) < math.inf:
            return float(number)
    raise ValueError(f"--class-weight {quoted(entry)} must end in a positive number.")
