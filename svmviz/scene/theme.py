"""The look of every role. Blue circles are +1 and orange squares are −1 everywhere."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal, TypeAlias

Colour: TypeAlias = Literal[
    "plus",
    "minus",
    "third",
    "fourth",
    "fifth",
    "ink",
    "muted",
    "accent",
    "alert",
    "paper",
    "grid",
    "plus_wash",
    "minus_wash",
    "third_wash",
    "fourth_wash",
    "fifth_wash",
]
Shape: TypeAlias = Literal["circle", "square", "triangle", "diamond", "star", "cross", "tag"]

# A class's own colour is dark enough for text, and turns muddy when thinned. Areas take its wash.
PALETTES: dict[str, dict[Colour, str]] = {
    "light": {
        "plus": "#1668c7",
        "minus": "#b85a00",
        "ink": "#1b2230",
        "muted": "#5d6675",
        "accent": "#8030c4",
        "alert": "#c2185b",
        "paper": "#ffffff",
        "grid": "#edf0f4",
        "plus_wash": "#2e9bff",
        "minus_wash": "#ff9a1f",
        "third": "#1a7f37",
        "third_wash": "#2fbf55",
        "fourth": "#756f00",
        "fourth_wash": "#e3dc00",
        "fifth": "#007a85",
        "fifth_wash": "#00d9d9",
    },
    "dark": {
        "plus": "#62a9ff",
        "minus": "#ffa344",
        "ink": "#eef1f6",
        "muted": "#a0a9b8",
        "accent": "#cf9dff",
        "alert": "#ff7aa8",
        "paper": "#0e1117",
        "grid": "#1e242f",
        "plus_wash": "#2b8cf0",
        "minus_wash": "#d9702e",
        "third": "#5fd068",
        "third_wash": "#2fae4a",
        "fourth": "#ece75f",
        "fourth_wash": "#cfc92a",
        "fifth": "#5ce6e6",
        "fifth_wash": "#14c4c4",
    },
}


class Role(StrEnum):
    PLUS = auto()
    MINUS = auto()
    THIRD = auto()
    FOURTH = auto()
    FIFTH = auto()
    SMALL_PLUS = auto()
    SMALL_MINUS = auto()
    SMALL_THIRD = auto()
    SMALL_FOURTH = auto()
    SMALL_FIFTH = auto()
    REGION_PLUS = auto()
    REGION_MINUS = auto()
    REGION_THIRD = auto()
    REGION_FOURTH = auto()
    REGION_FIFTH = auto()
    RULE_PLUS = auto()
    RULE_MINUS = auto()
    RULE_THIRD = auto()
    RULE_FOURTH = auto()
    RULE_FIFTH = auto()
    PAIR_LINE = auto()
    TIED = auto()
    UNCLAIMED = auto()
    CONTESTED = auto()
    DISPUTED = auto()
    HULL_PLUS = auto()
    HULL_MINUS = auto()
    OVERLAP = auto()
    DIFFERENCE = auto()
    V_STAR = auto()
    CLOSEST = auto()
    WITNESS = auto()
    WITNESS_SPOKE = auto()
    CLASH_PLUS = auto()
    CLASH_MINUS = auto()
    ORIGIN = auto()
    BOUNDARY = auto()
    BAND = auto()
    MARGIN_PLUS = auto()
    MARGIN_MINUS = auto()
    FIELD = auto()
    B_INTERVAL = auto()
    SUPPORT = auto()
    IDLE_ON_MARGIN = auto()
    AT_BOX = auto()
    ERROR = auto()
    SLACK = auto()
    BAR_PLUS = auto()
    BAR_MINUS = auto()
    THIN_BAR_MINUS = auto()
    CEILING = auto()
    PRIMAL = auto()
    DUAL = auto()
    SMALL_DOT = auto()
    SMALL_CROSS = auto()
    NOISE = auto()
    OWN_LINE = auto()
    OWN_BAND = auto()
    OWN_DISTANCE = auto()
    PERCEPTRON_LINE = auto()
    FAILED_LINE = auto()
    FAILED_BOUNDARY = auto()
    SHAKEN_PLUS = auto()
    SHAKEN_MINUS = auto()
    GHOST = auto()
    CIRCLE = auto()
    WIRE = auto()
    SUPPORT_DOT = auto()
    ARROW_PLUS = auto()
    ARROW_MINUS = auto()
    THREAD_PLUS = auto()
    THREAD_MINUS = auto()
    SHEER_PLUS = auto()
    SHEER_MINUS = auto()
    BEAD_PLUS = auto()
    BEAD_MINUS = auto()
    PLANE = auto()
    WRONG_SIDE = auto()
    ZERO_ONE_LOSS = auto()
    HINGE_LOSS = auto()
    LOGISTIC = auto()
    LOGISTIC_GHOST = auto()
    FOLLOWED = auto()
    FLAT_BOTTOM = auto()
    WITNESS_RING = auto()
    HEAT = auto()
    LEVEL_1 = auto()
    LEVEL_2 = auto()
    LEVEL_3 = auto()
    LEVEL_4 = auto()
    LEVEL_5 = auto()
    LEVEL_6 = auto()
    LEVEL_7 = auto()
    FAINT_PLUS = auto()
    FAINT_MINUS = auto()
    UNLABELLED = auto()
    SPECK = auto()
    SPECK_PLUS = auto()
    SPECK_MINUS = auto()
    GHOST_THREAD = auto()
    UNSEEN = auto()
    THIN_BOUNDARY = auto()
    CURVE_PLUS = auto()
    CURVE_MINUS = auto()
    SMALL_RING = auto()
    TILE = auto()
    TILE_LIT = auto()
    TILE_FAILED = auto()
    TILE_CHOSEN = auto()
    GLOW = auto()
    NAMED = auto()
    SIDE_PLUS = auto()
    SIDE_MINUS = auto()
    WEIGHT_VECTOR = auto()
    TEST_PLUS = auto()
    TEST_MINUS = auto()
    TEST_ERROR = auto()
    TEST_ERROR_CURVE = auto()
    HELD_OUT_PLUS = auto()
    HELD_OUT_MINUS = auto()


# The role of a point of each class, in the order of the scene's classes.
CLASS_ROLES = (Role.PLUS, Role.MINUS, Role.THIRD, Role.FOURTH, Role.FIFTH)


@dataclass(frozen=True)
class Look:
    colour: Colour
    width: float = 0  # of the outline, in pixels
    fill: float = 0  # opacity
    dash: str = ""
    shape: Shape = "circle"  # of a dot or badge
    radius: float = 3
    arrow: bool = False
    opacity: float = 1  # of the outline
    wash: Colour | None = None  # fills in place of `colour`


LOOKS: dict[Role, Look] = {
    Role.PLUS: Look("plus", fill=1, radius=6),
    Role.MINUS: Look("minus", fill=1, shape="square", radius=6),
    Role.SMALL_PLUS: Look("plus", fill=1, radius=2.6),
    Role.SMALL_MINUS: Look("minus", fill=1, shape="square", radius=2.6),
    Role.THIRD: Look("third", fill=1, shape="triangle", radius=6),
    Role.FOURTH: Look("fourth", fill=1, shape="diamond", radius=6),
    Role.FIFTH: Look("fifth", fill=1, shape="star", radius=6),
    Role.SMALL_THIRD: Look("third", fill=1, shape="triangle", radius=2.6),
    Role.SMALL_FOURTH: Look("fourth", fill=1, shape="diamond", radius=2.6),
    Role.SMALL_FIFTH: Look("fifth", fill=1, shape="star", radius=2.6),
    Role.REGION_PLUS: Look("plus", fill=0.17, wash="plus_wash"),
    Role.REGION_MINUS: Look("minus", fill=0.17, wash="minus_wash"),
    Role.REGION_THIRD: Look("third", fill=0.17, wash="third_wash"),
    Role.REGION_FOURTH: Look("fourth", fill=0.17, wash="fourth_wash"),
    Role.REGION_FIFTH: Look("fifth", fill=0.17, wash="fifth_wash"),
    Role.RULE_PLUS: Look("plus", width=2),
    Role.RULE_MINUS: Look("minus", width=2),
    Role.RULE_THIRD: Look("third", width=2),
    Role.RULE_FOURTH: Look("fourth", width=2),
    Role.RULE_FIFTH: Look("fifth", width=2),
    Role.PAIR_LINE: Look("ink", width=1.4),
    Role.TIED: Look("accent", fill=0.32),
    Role.UNCLAIMED: Look("muted", fill=0.2),
    Role.CONTESTED: Look("accent", fill=0.2),
    Role.DISPUTED: Look("alert", fill=0.3),
    Role.HULL_PLUS: Look("plus", width=1.3, fill=0.16, wash="plus_wash"),
    Role.HULL_MINUS: Look("minus", width=1.3, fill=0.18, wash="minus_wash"),
    Role.OVERLAP: Look("alert", width=1.5, fill=0.2),
    Role.DIFFERENCE: Look("muted", width=1.5, fill=0.16),
    Role.V_STAR: Look("accent", width=2.8, arrow=True),
    Role.CLOSEST: Look("accent", fill=1, radius=3.5),
    Role.WITNESS: Look("alert", width=3, shape="cross", radius=8),
    Role.WITNESS_SPOKE: Look("alert", width=1.2, dash="2 3"),
    Role.CLASH_PLUS: Look("plus", width=3.5, radius=19),
    Role.CLASH_MINUS: Look("minus", width=3.5, shape="square", radius=12),
    Role.ORIGIN: Look("ink", fill=1, radius=3.5),
    Role.BOUNDARY: Look("ink", width=2.2),
    Role.BAND: Look("muted", fill=0.09),
    Role.MARGIN_PLUS: Look("plus", width=1.4, dash="7 4"),
    Role.MARGIN_MINUS: Look("minus", width=1.4, dash="2 4"),
    Role.FIELD: Look("plus", fill=0.24, wash="plus_wash"),
    Role.B_INTERVAL: Look("accent", width=1, fill=0.2),
    Role.SUPPORT: Look("ink", width=1.8, radius=11),
    Role.IDLE_ON_MARGIN: Look("ink", width=1.5, dash="3 3", radius=11),
    Role.AT_BOX: Look("ink", width=1.2, shape="diamond", radius=11),
    Role.ERROR: Look("alert", width=2.2, shape="tag", radius=3.5),
    Role.SLACK: Look("alert", width=1.6),
    Role.BAR_PLUS: Look("plus", fill=0.9),
    Role.BAR_MINUS: Look("minus", width=1.3, fill=0.55, wash="minus_wash"),
    Role.THIN_BAR_MINUS: Look("minus", fill=0.9),
    Role.CEILING: Look("ink", width=1.5, dash="6 3"),
    Role.PRIMAL: Look("ink", width=2),
    Role.DUAL: Look("accent", width=2, dash="6 3"),
    Role.SMALL_DOT: Look("accent", fill=1, radius=2.2),
    Role.SMALL_CROSS: Look("alert", width=1.2, shape="cross", radius=2.8),
    Role.NOISE: Look("muted", fill=0.2),
    Role.OWN_LINE: Look("accent", width=2.4),
    Role.OWN_BAND: Look("accent", fill=0.12),
    Role.OWN_DISTANCE: Look("accent", width=1.6),
    Role.PERCEPTRON_LINE: Look("accent", width=1.2, opacity=0.6),
    Role.FAILED_LINE: Look("alert", width=1, dash="2 4", opacity=0.7),
    Role.FAILED_BOUNDARY: Look("alert", width=2.2),
    Role.SHAKEN_PLUS: Look("plus", width=1.8, radius=5),
    Role.SHAKEN_MINUS: Look("minus", width=1.8, shape="square", radius=5),
    Role.GHOST: Look("muted", width=1.5, dash="5 4"),
    Role.CIRCLE: Look("muted", width=1.3),
    Role.WIRE: Look("muted", width=0.6),
    Role.SUPPORT_DOT: Look("ink", fill=1, radius=4.5),
    Role.ARROW_PLUS: Look("plus", width=2.6, arrow=True),
    Role.ARROW_MINUS: Look("minus", width=2.6, arrow=True),
    Role.THREAD_PLUS: Look("plus", width=1),
    Role.THREAD_MINUS: Look("minus", width=1.1, dash="4 2"),
    Role.SHEER_PLUS: Look("plus", fill=0.18, wash="plus_wash"),
    Role.SHEER_MINUS: Look("minus", fill=0.2, wash="minus_wash"),
    Role.BEAD_PLUS: Look("plus", fill=1, radius=4),
    Role.BEAD_MINUS: Look("minus", fill=1, shape="square", radius=4),
    Role.PLANE: Look("muted", width=1.2, fill=0.3),
    Role.WRONG_SIDE: Look("alert", fill=0.08),
    Role.ZERO_ONE_LOSS: Look("muted", width=2.2),
    Role.HINGE_LOSS: Look("alert", width=2.2),
    Role.LOGISTIC: Look("accent", width=2.4),
    Role.LOGISTIC_GHOST: Look("accent", width=1.5, dash="5 5"),
    Role.FOLLOWED: Look("muted", fill=0.25, radius=11),
    Role.FLAT_BOTTOM: Look("alert", width=5),
    Role.WITNESS_RING: Look("alert", width=2.4, radius=12),
    Role.HEAT: Look("plus", fill=1),
    Role.LEVEL_1: Look("accent", fill=0.04),
    Role.LEVEL_2: Look("accent", fill=0.14),
    Role.LEVEL_3: Look("accent", fill=0.26),
    Role.LEVEL_4: Look("accent", fill=0.39),
    Role.LEVEL_5: Look("accent", fill=0.53),
    Role.LEVEL_6: Look("accent", fill=0.68),
    Role.LEVEL_7: Look("accent", fill=0.85),
    Role.FAINT_PLUS: Look("plus", fill=0.28, radius=5),
    Role.FAINT_MINUS: Look("minus", fill=0.28, shape="square", radius=5),
    Role.UNLABELLED: Look("muted", fill=0.7, shape="diamond", radius=5),
    Role.SPECK: Look("muted", fill=0.55, shape="diamond", radius=2),
    Role.SPECK_PLUS: Look("plus", fill=0.35, radius=2),
    Role.SPECK_MINUS: Look("minus", fill=0.35, shape="square", radius=2),
    Role.GHOST_THREAD: Look("muted", width=1.1),
    Role.UNSEEN: Look("muted"),
    Role.THIN_BOUNDARY: Look("ink", width=1.2),
    Role.CURVE_PLUS: Look("plus", width=2),
    Role.CURVE_MINUS: Look("minus", width=2, dash="6 3"),
    Role.SMALL_RING: Look("ink", width=1, radius=5.5),
    Role.TILE: Look("muted", fill=0.07),
    Role.TILE_LIT: Look("accent", width=1, fill=0.17),
    Role.TILE_FAILED: Look("alert", width=1, fill=0.1, dash="2 2"),
    Role.TILE_CHOSEN: Look("ink", width=3),
    Role.NAMED: Look("accent", width=2, radius=11),
    Role.SIDE_PLUS: Look("plus", fill=0.07, wash="plus_wash"),
    Role.SIDE_MINUS: Look("minus", fill=0.08, wash="minus_wash"),
    Role.WEIGHT_VECTOR: Look("accent", width=2.8, arrow=True),
    Role.TEST_PLUS: Look("plus", width=1.1, radius=3, opacity=0.6),
    Role.TEST_MINUS: Look("minus", width=1.1, shape="square", radius=3, opacity=0.6),
    Role.TEST_ERROR: Look("alert", width=1.1, radius=7.5, opacity=0.75),
    Role.TEST_ERROR_CURVE: Look("alert", width=2.4),
    Role.HELD_OUT_PLUS: Look("plus", width=1.5, radius=4.8),
    Role.HELD_OUT_MINUS: Look("minus", width=1.5, shape="square", radius=4.8),
    Role.GLOW: Look("accent", width=11, radius=11, opacity=0.3),
}
