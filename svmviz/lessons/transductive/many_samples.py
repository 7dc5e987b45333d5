"""The view of many samples: how near does the shadow error come to its bound?"""

from typing import NamedTuple

import numpy as np

from svmviz.kit import Axis, Dots, Floats, Frame, Label, Panel, Role, Window, count
from svmviz.kit import no_guarantee_line, percent, percent_readout, plain
from svmviz.theory import bounds


class SampleRecord(NamedTuple):
    """What is kept of a sample. Its bound is not, so that a new ε needs no new run."""

    h: int | None  # None if the rule gave every point one label
    r1: float
    r2: float


def view(trials: list[SampleRecord], *, total: int, N: int, k: int, eps: float) -> Frame:
    """All but the board, for those of the `total` samples that have been tested so far."""

    def bound_of(trial: SampleRecord) -> float:
        """No guarantee counts as 1."""
        if trial.h is None:
            return 1
        return bounds.transductive(N=N, k=k, h=trial.h, r1=trial.r1, eps=eps) or 1

    promised = np.array([bound_of(trial) for trial in trials], dtype=float)
    errors = np.array([trial.r2 for trial in trials])
    guarantees = promised[promised < 1]
    mean_bound = guarantees.mean() if len(guarantees) else None
    mean_error = errors.mean() if trials else None
    return Frame(
        _sentence(promised, errors, total),
        readouts=[
            percent_readout("bound", r"\text{mean bound, where there is one}", mean_bound),
            percent_readout("r2", r"\text{mean shadow error}", mean_error, role=Role.SMALL_CROSS),
        ],
        panels=[_chart(promised, errors, total)],
        large="samples",
    )


def _sentence(promised: Floats, errors: Floats, total: int) -> str:
    if not len(errors):
        return f"All {total:,} samples are still to be tested."
    has_guarantee = promised < 1
    if not has_guarantee.any():
        return (
            f"The bound gave no guarantee in any of {len(errors)} samples. The shadow error "
            f"averaged {percent(errors.mean())}."
        )
    gap = (promised - errors)[has_guarantee].min()
    if gap >= 0:
        outcome = f"always stayed at least {plain(100 * gap)} percentage points below it"
    else:
        outcome = f"exceeded it in {count(np.count_nonzero(errors > promised), 'sample')}"
    return (
        f"The bound gave a guarantee in {has_guarantee.sum()} of {len(errors)} samples. The "
        f"shadow error {outcome}, and averaged {percent(errors.mean())}."
    )


def _chart(promised: Floats, errors: Floats, total: int) -> Panel:
    marks = no_guarantee_line(0, total + 1, at=0.8 * total)
    if len(errors):
        numbers = np.arange(len(errors)) + 1
        among_bounds = (0.15 * total, promised.mean())
        among_errors = (0.45 * total, errors.mean())
        marks += [
            Dots(Role.SMALL_DOT, np.column_stack([numbers, promised])),
            Dots(Role.SMALL_CROSS, np.column_stack([numbers, errors])),
            Label(Role.SMALL_DOT, among_bounds, "bound", toward=(0, -1), gap=6),
            Label(Role.SMALL_CROSS, among_errors, "shadow error", toward=(0, 1), gap=6),
        ]
    return Panel(
        "samples",
        "Sample by sample",
        window=Window(0, total + 1, -0.08, 1.25),
        marks=marks,
        x=Axis("number of the sample", ticks="whole"),
        y=Axis("error (1 is 100%)"),
    )
