"""Readouts of errors and bounds in per cent, as the sentences give them."""

from dataclasses import replace

from svmviz.kit.generalising import bound_readout, percent
from svmviz.scene.frame import Readout
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout


def percent_readout(
    name: str, latex: str, share: float | tuple[float, ...] | None, *, role: Role | None = None
) -> Readout:
    """Shows 0.25 as 25%, and None as a dash. Its value is still the share."""
    as_a_share = readout(name, latex, share, role=role)
    if share is None:
        return as_a_share
    shares = share if isinstance(share, tuple) else (share,)
    text = ", ".join(map(percent, shares))
    return replace(as_a_share, shown=f"<math><mtext>{text}</mtext></math>")


def percent_bound(name: str, latex: str, bound: float | None) -> Readout:
    """Like `percent_readout`, but None stands for "no guarantee"."""
    if bound is None:
        return bound_readout(name, latex, None)
    return percent_readout(name, latex, bound)
