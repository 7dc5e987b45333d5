"""The control that builds a kernel from blocks."""

from dataclasses import dataclass, field, replace
from typing import Literal

from svmviz.kit.controls import Conditions, Option
from svmviz.scene.frame import UNSENT
from svmviz.scene.kernel_format import MAX_BLOCKS
from svmviz.scene.markup import Phrase, Plain
from svmviz.scene.notation import WIDTH, Notation, Quantity
from svmviz.svm.kernel_rules import OPERANDS, Exp, PolynomialOf, Tanh
from svmviz.svm.kernels import Gaussian, Kernel, Linear, Outer, Polynomial
from svmviz.svm.maps import MAPS, SCALAR_MAPS, map_latex


@dataclass(frozen=True)
class Setting:
    """An input of a block, which edits the field `key` of the block's kernel."""

    key: str
    title: Phrase
    kind: Literal["number", "whole", "numbers", "choice"]
    limits: tuple[float, float] = (0, 1e9)
    options: tuple[Option, ...] = ()
    quantity: Quantity | None = field(default=None, metadata=UNSENT)
    power: int = 1  # as for a slider

    def in_notation(self, notation: Notation) -> "Setting":
        if self.quantity is None:
            return self
        return replace(self, power=notation.form_of(self.quantity).power)


@dataclass(frozen=True)
class Block:
    title: Plain
    group: str
    template: Kernel  # a block that takes the place of another adopts it as its first operand
    settings: tuple[Setting, ...] = ()

    def in_notation(self, notation: Notation) -> "Block":
        return replace(self, settings=tuple(one.in_notation(notation) for one in self.settings))


def _choice_of_g(names: tuple[str, ...]) -> Setting:
    options = tuple(Option(f"${map_latex(name)[0]}$", name) for name in names)
    return Setting("g", "$g(x) =$", kind="choice", options=options)


_BASIC = "Basic kernels"
_RULES = "Rules that keep a kernel positive"
_BREAKERS = "These break the rules"

_ABOVE_ZERO = (1e-9, 1e9)
_DEGREE = Setting("degree", "degree", kind="whole", limits=(1, 8))
_OFFSET = Setting("offset", "offset", kind="number")
_WIDTH = Setting("sigma", WIDTH.symbol, kind="number", limits=_ABOVE_ZERO, quantity=WIDTH)
_FACTOR = Setting("factor", "factor", kind="number", limits=_ABOVE_ZERO)
_COEFFICIENTS = Setting("coefficients", r"coefficients $c_0\; c_1 \dots$", kind="numbers")

_BLOCKS = (
    Block("linear", _BASIC, Linear()),
    Block("polynomial", _BASIC, Polynomial(), settings=(_DEGREE, _OFFSET)),
    Block("Gaussian", _BASIC, Gaussian(2), settings=(_WIDTH, _choice_of_g(tuple(MAPS)))),
    Block("$g(x)g(x')$", _BASIC, Outer("x1*x2"), settings=(_choice_of_g(SCALAR_MAPS),)),
    Block("a multiple of", _RULES, 0.1 * Linear(), settings=(_FACTOR,)),
    Block("the sum of", _RULES, Linear() + Gaussian(2)),
    Block("the product of", _RULES, Linear() * Gaussian(2)),
    Block("a polynomial of", _RULES, PolynomialOf(Linear(), (1, 2, 1)), settings=(_COEFFICIENTS,)),
    Block("exp of", _RULES, Exp(Linear())),
    Block("the difference of", _BREAKERS, Linear() - Gaussian(2)),
    Block("tanh of", _BREAKERS, Tanh(Linear())),
)


@dataclass(frozen=True)
class Builder:
    when: Conditions = field(default_factory=dict)
    path: str = "kernel"
    title: str = "Kernel builder"
    blocks: tuple[Block, ...] = _BLOCKS
    operands: tuple[str, ...] = OPERANDS
    most_blocks: int = MAX_BLOCKS
    kind: Literal["builder"] = "builder"

    def in_notation(self, notation: Notation) -> "Builder":
        return replace(self, blocks=tuple(block.in_notation(notation) for block in self.blocks))
