"""Def 4.2.1 and Lemmas 4.2.6 and 4.2.7, on a family of functions that the user edits."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np

from svmviz.kit.context import Context
from svmviz.kit.controls import Slider, views
from svmviz.kit.lesson import Action, Lesson
from svmviz.kit.tiles import Tiles
from svmviz.scene.frame import (
    Axis,
    Curves,
    Dots,
    Frame,
    Label,
    Mark,
    Panel,
    Pick,
    Polygons,
    Readout,
    Segments,
    SliderNote,
)
from svmviz.scene.numbers import apart, count, plain
from svmviz.scene.scene import Parameter, Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import readout
from svmviz.scene.window import Window
from svmviz.svm.arithmetic import Floats
from svmviz.theory import fat_shattering as fat
from svmviz.theory.counting import log_separated_bounds
from svmviz.theory.fat_shattering import Function

MOST_FUNCTIONS, MOST_PLACES, MOST_VALUES = 16, 5, 6
VIEW = views(pairs="Shattered pairs", separated="Separated sets", split="The split")
SIZE = Slider(
    "params.size",
    symbol="family",
    title="How many functions",
    span=(1, MOST_FUNCTIONS),
    limits=(1, MOST_FUNCTIONS),
    step=1,
)
PLACES = Slider(
    "params.n",
    symbol="n",
    title="n, the number of places",
    span=(1, MOST_PLACES),
    limits=(1, MOST_PLACES),
    step=1,
)
VALUES = Slider(
    "params.b",
    symbol="b",
    title="b, the number of values",
    span=(3, MOST_VALUES),
    limits=(3, MOST_VALUES),
    step=1,
)
EDITED = Slider(
    "params.edited",
    symbol="edit",
    title="The function to edit",
    span=(1, 2),
    limits=(1, MOST_FUNCTIONS),
    step=1,
    stepper=True,
)
PAIR = Slider(
    "params.pair",
    symbol="pair",
    title="The pair to show",
    span=(1, 2),
    limits=(1, 10_000),
    step=1,
    stepper=True,
    when=VIEW.at("pairs"),
)
ALLOWED = Slider(
    "params.h",
    symbol="h",
    title="h in the lemma: the dimension, or any larger number",
    span=(1, 12),
    limits=(1, 12),
    step=1,
    when=VIEW.at("separated"),
)


def _cell(function: int, place: int) -> Slider:
    return Slider(
        f"params.f{function + 1}x{place + 1}",
        symbol="A value",
        title="",
        span=(0, 0),
        limits=(1, MOST_VALUES),
        step=1,
    )


def _settings(family: list[Function], b: int) -> dict[str, Parameter]:
    """Every cell has a value, so that a larger family or grid has something to start from."""
    cells = {
        _cell(i, x).path.removeprefix("params."): family[i][x]
        if i < len(family) and x < len(family[0])
        else 1 + (i * (x + 2) + x) % b
        for i, x in product(range(MOST_FUNCTIONS), range(MOST_PLACES))
    }
    grid = {"size": len(family), "n": len(family[0]), "b": b}
    return {**cells, **grid, "edited": 1, "pair": 1, "h": 1}


def view(scene: Scene, ctx: Context) -> Frame:
    size, n, b = (int(slider.read(scene)) for slider in (SIZE, PLACES, VALUES))
    family = [tuple(min(int(_cell(i, x).read(scene)), b) for x in range(n)) for i in range(size)]
    edited, window = min(int(EDITED.read(scene)), size) - 1, Window(0.4, n + 0.6, 0.4, b + 0.6)
    shown = {"pairs": _pairs, "separated": _separated, "split": _split}[str(VIEW.read(scene))]
    frame, lit = shown(family, b, scene)
    frame.given = f"The functions, by their values, are {', '.join(map(str, family))}."
    tiles, marks = Tiles(size, window), frame.board
    for index, function in enumerate(family):
        tiles.background(index, Role.TILE_LIT if index in lit else Role.TILE)
        tiles.add(index, Curves, lit.get(index, Role.CIRCLE), _graph(function, 0))
        shift = (
            0 if index == edited else 0.3 * (index + 0.5) / size - 0.15
        )  # so that none hides another
        marks.append(Curves(lit.get(index, Role.WIRE), [_graph(function, shift)]))
    tiles.background(edited, Role.TILE_CHOSEN)
    marks += [
        Curves(Role.OWN_LINE, [_graph(family[edited], 0)]),
        Dots(Role.SUPPORT_DOT, _graph(family[edited], 0)[1:-1]),
    ]
    marks += [
        Pick(
            Role.CIRCLE,
            at=(x + 1, value),
            title=f"Set function {edited + 1} to {value} at {x + 1}",
            path=_cell(edited, x).path,
            value=value,
        )
        for x, value in product(range(n), range(1, b + 1))
    ]
    frame.board, frame.stage = (
        [],
        Panel(
            "stage",
            "",
            window=window,
            marks=marks,
            x=Axis("x", ticks="whole"),
            y=Axis("f(x)", ticks="whole"),
        ),
    )
    frame.panels.insert(0, tiles.panel("family", "The family; bold frame: being edited"))
    frame.slider_notes.append(SliderNote(EDITED.path, f"of {size}", span=(1, size)))
    return frame


def _graph(function: Function, shift: float) -> Floats:
    """With a short level piece at each end, so that one place still draws something."""
    places = [0.8, *range(1, len(function) + 1), len(function) + 0.2]
    return np.column_stack([places, np.array([function[0], *function, function[-1]]) + shift])


def _dimension(pairs: list[fat.Pair]) -> int:
    return len(pairs[0]) if pairs else 0


def _pairs(family: list[Function], b: int, scene: Scene) -> tuple[Frame, dict[int, Role]]:
    pairs = fat.shattered_pairs(family)
    readouts = [
        readout("pairs", r"\text{shattered pairs}\ t(F)", len(pairs)),
        readout("h", r"\text{fat shattering dimension}\ h", _dimension(pairs)),
    ]
    note = SliderNote(PAIR.path, f"of {len(pairs)}", span=(1, max(len(pairs), 1)))
    if not pairs:
        return Frame(
            "No two functions differ by 2 anywhere, so no pair is shattered.",
            board=[],
            readouts=readouts,
            slider_notes=[note],
        ), {}
    pair = pairs[min(int(PAIR.read(scene)), len(pairs)) - 1]
    at, half = np.array(pair) + np.array([1, 0]), np.array([0.35, 0])
    board: list[Mark] = [
        Segments(Role.FLAT_BOTTOM, at - half, at + half),
        *(Label(Role.WITNESS, p + half, "s", toward=(1, 0)) for p in at),
    ]
    places, thresholds = (", ".join(map(str, column)) for column in at.T.tolist())
    sentence = (
        f"A = {{{places}}} with s = ({thresholds}) is shattered: the {2 ** len(pair)} "
        "highlighted functions pass above and below "
        "the red bars in every pattern. The largest such A has "
        f"{count(_dimension(pairs), 'place')}."
    )
    return Frame(sentence, board=board, readouts=readouts, slider_notes=[note]), dict.fromkeys(
        fat.witnesses(family, pair), Role.PRIMAL
    )


def _separated(family: list[Function], b: int, scene: Scene) -> tuple[Frame, dict[int, Role]]:
    n, chosen = len(family[0]), fat.largest_separated(family)
    dimension = _dimension(fat.shattered_pairs(family))
    h = max(dimension, int(ALLOWED.read(scene)))
    if h > n:
        frame = _beyond_the_lemma(len(chosen), n=n, b=b, h=h)
    else:
        frame = _within_the_lemma(len(chosen), n=n, b=b, h=h)
    span = (max(dimension, 1), ALLOWED.span[1])
    frame.slider_notes = [SliderNote(ALLOWED.path, f"dimension {dimension}", span=span)]
    return frame, dict.fromkeys(chosen, Role.PRIMAL)


def _separated_readouts(most: int, lemma: Sequence[float], *, n: int, b: int) -> list[Readout]:
    return [
        readout("separated", rf"\log\, \mathfrak{{M}} = \log\, {most}", math.log(most), digits=4),
        readout("lemma", r"\text{the lemma’s two bounds}", lemma, digits=5),
        readout("trivial", r"\log\, b^n", n * math.log(b), digits=4),
    ]


def _second_as_printed(*, n: int, b: int, h: int) -> float:
    """The lemma's second bound, without the condition h ≤ n that it needs."""
    scale = math.log((b - 1) * (b - 2) * n)
    return scale * (h * math.log2(math.e * (b - 2) * n / h) + 1) + math.log(2)


def _beyond_the_lemma(most: int, *, n: int, b: int, h: int) -> Frame:
    """With h > n the first bound still holds, and the second falls until it is false."""
    last, truth = int(ALLOWED.span[1]), math.log(most)
    curve = np.array([(k, _second_as_printed(n=n, b=b, h=k)) for k in range(1, last + 1)])
    first, second = log_separated_bounds(n, b, h)[0], curve[h - 1, 1]
    outcome = "which is false" if second < truth else "and a large enough h makes that false"
    level = np.array([(1, truth), (last, truth)])
    window = Window.around(np.vstack([curve, level]), padding=0.15)._replace(left=0.5)
    marks: list[Mark] = [
        Curves(Role.GHOST, [level]),
        Label(Role.GHOST, level[1], "log 𝔐", toward=(-1, 1)),
        Curves(Role.DUAL, [curve]),
        Dots(Role.WITNESS, curve[h - 1][None]),
    ]
    return Frame(
        f"The largest separated subset has 𝔐 = {most}, so log 𝔐 = {plain(truth)}. The second "
        f"bound needs h ≤ n = {n}. Used with h = {h}, it claims log 𝔐 ≤ {apart(second, truth)}, "
        f"{outcome}.",
        readouts=_separated_readouts(most, (first, second), n=n, b=b),
        panels=[
            Panel(
                "bounds",
                "The second bound as printed, against h",
                window=window,
                marks=marks,
                x=Axis(ticks="whole"),
            )
        ],
    )


def _within_the_lemma(most: int, *, n: int, b: int, h: int) -> Frame:
    sizes = np.unique(np.geomspace(1, 1000, 60).round()).astype(int)
    curves = np.array(
        [(size, *log_separated_bounds(size, b, h)) for size in sizes.tolist() if size >= h],
        dtype=float,
    )
    top = 1.05 * curves[-1, 2]
    marks: list[Mark] = [
        Curves(Role.GHOST, [np.column_stack([sizes, sizes * math.log(b)])]),
        Curves(Role.PRIMAL, [curves[:, :2]]),
        Curves(Role.DUAL, [curves[:, ::2]]),
        Label(Role.PRIMAL, curves[-8, :2], "first", toward=(0, -1)),
        Label(Role.DUAL, curves[-4, ::2], "second", toward=(-1, 0)),
        Label(Role.GHOST, (0.6 * top / math.log(b), 0.6 * top), "bⁿ", toward=(-1, 0)),
        Dots(Role.WITNESS, np.array([(n, math.log(most))])),
    ]
    wins = next(
        size for size in range(h, 10**4) if log_separated_bounds(size, b, h)[0] < size * math.log(b)
    )
    sentence = (
        f"The largest separated subset, highlighted, has 𝔐 = {count(most, 'function')}. With "
        f"h = {h}, the lemma is above that, and it beats the trivial bⁿ only from n = {wins} on."
    )
    lemma = np.array(log_separated_bounds(n, b, h), dtype=float).tolist()
    readouts = _separated_readouts(most, lemma, n=n, b=b)
    chart = Panel(
        "bounds",
        "log 𝔐 (×) and its bounds, against n",
        window=Window(0.8, 1000, -0.08 * top, top),
        marks=marks,
        x=Axis(log=True),
    )
    return Frame(sentence, board=[], readouts=readouts, panels=[chart])


def _split(family: list[Function], b: int, scene: Scene) -> tuple[Frame, dict[int, Role]]:
    chosen = fat.largest_separated(family)
    halves = fat.split(family, chosen)
    sides = [halves.low, halves.high, halves.low + halves.high] if halves else [[], [], []]
    low, high, both = (len(fat.shattered_pairs([family[i] for i in side])) for side in sides)
    readouts = [
        readout("halves", r"(t(F_1),\ t(F_2))", (low, high)),
        readout("union", r"t(F_1 \cup F_2)", both),
    ]
    if halves is None:
        return Frame(
            "No two functions are separated, so there is nothing to split.",
            board=[],
            readouts=readouts,
        ), {}
    sentence = (
        f"{count(len(halves.low), 'pair of functions parts', 'pairs of functions part')} in the "
        "same way at x = "
        f"{halves.x + 1}: F₁ (dashed) below, F₂ (solid blue) above. "
        f"Together they shatter {both}, more than {low} + {high}."
    )
    board: list[Mark] = [
        Polygons(Role.BAND, [Window(halves.x + 0.8, halves.x + 1.2, 0, b + 1).corners])
    ]
    lit = dict.fromkeys(halves.low, Role.CURVE_MINUS) | dict.fromkeys(halves.high, Role.CURVE_PLUS)
    return Frame(sentence, board=board, readouts=readouts), lit


def _load(name: str, title: str, family: list[Function], b: int, **more: Parameter) -> Action:
    return Action(name, title, lambda scene: scene.with_params(**_settings(family, b), **more))


_OPENING: list[Function] = [(1, 1, 2), (2, 5, 3), (4, 1, 3), (5, 5, 4), (3, 3, 3), (4, 4, 4)]

LESSON = Lesson(
    try_this=(
        "Click the grid to reshape the purple function. Can eight functions shatter all "
        "three places?"
    ),
    opening=Scene(lesson="fat-shattering", params={"view": "pairs", **_settings(_OPENING, 5)}),
    view=view,
    readouts=("pairs", "h", "separated", "lemma", "trivial", "halves", "union"),
    controls=(VIEW, SIZE, PLACES, VALUES, EDITED, PAIR, ALLOWED),
    actions=(
        _load("first", "The opening family", _OPENING, 5),
        _load("cube", "16 separated functions", list(product((1, 3), repeat=4)), 3, view="split"),
        _load(
            "steps",
            "Rising steps",
            [tuple(1 if x < k else 3 for x in range(5)) for k in range(6)],
            3,
        ),
    ),
    point_limit=0,
)
