"""The control that builds a kernel from blocks."""

from dataclasses import dataclass, field, replace
from typing import Literal

from svmviz.kit.controls import Conditions, Option
from svmviz.scene.frame import UNSENT
from svmviz.scene.kernel_format import MAX_BLOCKS, OPERANDS
from svmviz.scene.notation import WIDTH, Notation, Quantity
from svmviz.svm.kernel_rules import Exp, PolynomialOf, Tanh
from svmviz.svm.kernels import Gaussian, Kernel, Linear, Outer, Polynomial
from svmviz.svm.maps import MAPS, SCALAR_MAPS


@dataclass(frozen=True)
class Setting:
    key: str
    title: str
    kind: Literal["number", "whole", "numbers", "choice"]
    limits: tuple[float, float] = (0, 1e9)
    options: tuple[Option, ...] = ()
    quantity: Quantity | None = field(default=None, metadata=UNSENT)
    power: int = 1  # as for a slider

    def in_notation(self, notation: Notation) -> "Setting":
        return replace(self, power=notation.form_of(self.quantity).power) if self.quantity else self


@dataclass(frozen=True)
class Block:
    title: str
    group: str
    template: Kernel  # a block that takes the place of another adopts it as its first operand
    settings: tuple[Setting, ...] = ()


def _g(names: tuple[str, ...]) -> Setting:
    return Setting("g", "g(x) =", "choice", options=tuple(Option(MAPS[n].title, n) for n in names))


_BASIC, _RULES, _BREAKERS = "Basic kernels", "Rules that keep it positive", "Rule breakers"
_POSITIVE = (1e-9, 1e9)
_BLOCKS = (
    Block("linear", _BASIC, Linear()),
    Block(
        "polynomial",
        _BASIC,
        Polynomial(),
        (Setting("degree", "degree", "whole", (1, 8)), Setting("offset", "offset", "number")),
    ),
    Block(
        "Gaussian",
        _BASIC,
        Gaussian(2),
        (Setting("sigma", WIDTH.symbol, "number", _POSITIVE, quantity=WIDTH), _g(tuple(MAPS))),
    ),
    Block("g(x)g(x′)", _BASIC, Outer("x1*x2"), (_g(SCALAR_MAPS),)),
    Block(
        "a multiple of", _RULES, 0.1 * Linear(), (Setting("factor", "factor", "number", _POSITIVE),)
    ),
    Block("the sum of", _RULES, Linear() + Gaussian(2)),
    Block("the product of", _RULES, Linear() * Gaussian(2)),
    Block(
        "a polynomial of",
        _RULES,
        PolynomialOf(Linear(), (1, 2, 1)),
        (Setting("coefficients", "c₀ c₁ c₂ …", "numbers"),),
    ),
    Block("exp of", _RULES, Exp(Linear())),
    Block("the difference of", _BREAKERS, Linear() - Gaussian(2)),
    Block("tanh of", _BREAKERS, Tanh(Linear())),
)


@dataclass(frozen=True)
class Builder:
    when: Conditions = field(default_factory=dict)
    path: str = "kernel"
    blocks: tuple[Block, ...] = _BLOCKS
    operands: tuple[str, ...] = OPERANDS
    most_blocks: int = MAX_BLOCKS
    kind: Literal["builder"] = "builder"

    def in_notation(self, notation: Notation) -> "Builder":
        blocks = (
            replace(block, settings=tuple(one.in_notation(notation) for one in block.settings))
            for block in self.blocks
        )
        return replace(self, blocks=tuple(blocks))
