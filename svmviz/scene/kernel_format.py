"""Kernels as JSON: a tree of objects, each named by its "kind". Nothing in it is evaluated."""

from dataclasses import asdict
from typing import Annotated, Any, TypeAlias

from pydantic import PlainSerializer, PlainValidator

from svmviz.svm.kernel_rules import (
    OPERANDS,
    Difference,
    Exp,
    PolynomialOf,
    Product,
    Scaled,
    Sum,
    Tanh,
)
from svmviz.svm.kernels import Gaussian, Kernel, Linear, Outer, Polynomial

MAX_BLOCKS = 15
MAX_DEGREE = 60  # of a whole kernel that the board will solve
KINDS: dict[str, Any] = {
    kind.kind: kind
    for kind in (
        Linear,
        Polynomial,
        Gaussian,
        Outer,
        Scaled,
        Sum,
        Product,
        PolynomialOf,
        Exp,
        Difference,
        Tanh,
    )
}


def _read(value: object) -> Kernel:
    """The kernel that a JSON value describes. Raises `ValueError` if it describes none."""
    blocks = 0

    def build(block: object) -> Kernel:
        nonlocal blocks
        blocks += 1
        if blocks > MAX_BLOCKS:
            raise ValueError(f"a kernel may have at most {MAX_BLOCKS} blocks")
        if not isinstance(block, dict) or str(block.get("kind")) not in KINDS:
            raise ValueError(f"a kernel's kind must be one of {', '.join(KINDS)}")
        fields = {key: build(part) if key in OPERANDS else part for key, part in block.items()}
        try:
            kernel: Kernel = KINDS[block["kind"]](**fields)
        except (TypeError, OverflowError) as error:
            raise ValueError(f"this {block['kind']} kernel is malformed: {error}") from None
        return kernel

    return value if isinstance(value, Kernel) else build(value)


def structure(kernel: Kernel) -> tuple[object, ...]:
    """The blocks, without their numbers."""
    return type(kernel).__name__, *map(structure, kernel._operands)


def degree(kernel: Kernel) -> int:
    """How many times longer than an inner product its exact values are."""
    inner = [degree(operand) for operand in kernel._operands]
    if isinstance(kernel, PolynomialOf):
        return inner[0] * max(len(kernel.coefficients) - 1, 1)
    if isinstance(kernel, Polynomial):
        return kernel.degree
    return sum(inner) if isinstance(kernel, Product) else max(inner, default=1)


SceneKernel: TypeAlias = Annotated[Kernel, PlainValidator(_read), PlainSerializer(asdict)]
