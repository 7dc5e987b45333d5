"""The view of /why-margin that shakes the points, and counts the lines that fail."""

from dataclasses import replace

import numpy as np

from svmviz.kit import Axis, Chance, Choice, Conditions, Context, Dots, Drag, Floats, Frame, Indices
from svmviz.kit import Mark, Numbers, Option, Panel, Polygons, Role, SVM, Scene, Segments, Slider
from svmviz.kit import SliderNote, Window, apart, count, count_readout, drawing, parts, readout
from svmviz.lessons.why_margin import twenty
from svmviz.scene.scene import MAX_COORDINATE
from svmviz.theory.perceptron import Perceptron, Rule

_HERE: Conditions = {"params.view": ("shake",)}
SHAKE = Slider(
    "params.shake",
    symbol="shake",
    title="How far each point moves",
    span=(0, 2),
    limits=(0, MAX_COORDINATE),
    step=0.01,
    marked=True,
    when=_HERE,
)
DIRECTION = Choice(
    "params.direction",
    title="Direction",
    options=(Option("at random", "random"), Option("the worst", "worst")),
    when=_HERE,
)


def view(scene: Scene, ctx: Context) -> Frame:
    shake = SHAKE.read(scene)
    moves = None
    if DIRECTION.read(scene) == "random":
        moves = shake * _directions(len(scene.data.points), scene.seed)
    X, y = parts.both_classes(scene)
    svm = twenty.widest_band(X, y, ctx)
    runs = twenty.runs_on(X, y, scene.seed, ctx)
    perceptron = Perceptron(X, y)
    finished = np.flatnonzero([run.is_finished for run in runs])
    rules = [perceptron.rule_after(runs[k].picks) for k in finished]

    # A row for each line, and the SVM's last. Its own scores are exactly ±1 on the band's edges.
    all_w = np.array([*(rule.w for rule in rules), svm.w])
    lengths = np.hypot(*all_w.T)[:, None]
    distances = np.array(
        [
            *(y * rule.scores(X) / length for rule, length in zip(rules, lengths, strict=False)),
            y * svm.training_decision * svm.margin,
        ]
    )
    approach = shake if moves is None else -y * ((all_w / lengths) @ moves.T)
    fails = np.asarray((approach >= distances).any(axis=1))
    margins = distances[:-1].min(axis=1)
    rule_fails, svm_fails = fails[:-1], bool(fails[-1])

    failed = int(rule_fails.sum())
    if shake:
        sentence = _shaken(shake, moves is None, failed, len(rules))
        sentence += _about_the_svm(shake, svm.margin, svm_fails)
    else:
        sentence = _at_rest(rules)
    return Frame(
        sentence + twenty.cut_off(runs),
        board=[
            *twenty.judged_lines(rules, rule_fails, ctx.window),
            *_judged_svm(svm, svm_fails, ctx.window),
            *_shake_marks(X, y, shake, moves),
        ],
        readouts=[
            count_readout(
                "failed",
                failed if rules else None,
                "perceptron line fails",
                "perceptron lines fail",
                role=Role.FAILED_LINE,
            ),
            readout("margin", r"\text{the SVM’s margin}", svm.margin),
            readout(
                "best_margin", r"\text{best perceptron margin}", margins.max() if rules else None
            ),
        ],
        panels=[_chart(finished, margins, rule_fails, svm.margin, shake)],
        slider_notes=[_note(svm.margin)],
    )


def _directions(size: int, seed: int) -> Floats:
    """A random unit vector for each point."""
    angles = Chance([seed, 1]).uniform(0, 2 * np.pi, size)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _judged_svm(svm: SVM, fails: bool, window: Window) -> list[Mark]:
    """Its line turns red when it fails, as the others do."""
    role = Role.ERROR_LINE if fails else Role.BOUNDARY
    marks = twenty.svm_marks(svm, window)
    return [replace(mark, role=role) if mark.role is Role.BOUNDARY else mark for mark in marks]


def _shake_marks(X: Floats, y: Floats, shake: float, moves: Floats | None) -> list[Mark]:
    """Where the points land or, with no `moves`, the discs in which they could land."""
    if not shake:
        return []
    plus, minus = np.flatnonzero(y > 0), np.flatnonzero(y < 0)
    if moves is None:
        rim = drawing.circle(np.zeros(2), shake)
        return [
            Polygons(Role.SHEER_PLUS, [point + rim for point in X[plus]]),
            Polygons(Role.SHEER_MINUS, [point + rim for point in X[minus]]),
        ]
    landed = X + moves
    return [
        Segments(Role.GHOST_THREAD, X, landed, np.arange(len(y))),
        Dots(Role.SHAKEN_PLUS, landed[plus], plus),
        Dots(Role.SHAKEN_MINUS, landed[minus], minus),
    ]


def _at_rest(rules: list[Rule]) -> str:
    if not rules:
        return "There is no perceptron line to show."
    different = len({_place_of(rule) for rule in rules})
    return (
        f"The perceptron has found {count(different, 'line', 'different lines')} in "
        f"{count(len(rules), 'run')}, with no training error. Now shake the points."
    )


def _place_of(rule: Rule) -> tuple[str, ...]:
    """The same for two rules with one boundary, whatever their lengths and their rounding."""
    length = np.hypot(*rule.w)
    direction = (rule.w / length).round(9) + 0.0
    return (*map(str, direction), f"{rule.d / length:.8e}")


def _shaken(shake: float, is_worst: bool, failed: int, lines: int) -> str:
    way = "the worst direction for each line" if is_worst else "a random direction"
    sentence = f"Each point moves by {apart(shake)}, in {way}."
    if not lines:
        return sentence
    return f"{sentence} That breaks {failed or 'none'} of the {count(lines, 'perceptron line')}."


def _about_the_svm(shake: float, margin: float, fails: bool) -> str:
    size = apart(margin, shake)
    if fails:
        return f" The SVM’s line fails, because the shake has reached its margin of {size}."
    if shake < margin:
        return f" The SVM’s line is safe, because the shake is less than its margin of {size}."
    return f" The SVM’s line holds, but only by luck: its margin is just {size}."


def _chart(runs: Indices, margins: Floats, fails: Numbers, widest: float, shake: float) -> Panel:
    top = 1.3 * widest
    marks = [
        *twenty.judged_stems(runs, margins, fails),
        *twenty.level(Role.PRIMAL, widest, "the SVM’s margin", at=5),
    ]
    if 0 < shake < top:
        marks += twenty.level(Role.CEILING, shake, "shake", at=17)
    panel = twenty.chart("margins", "The margin of each line", marks, Axis("margin"), (0, top))
    return replace(panel, drags=[Drag(SHAKE.path, axis=1, limits=(0, top))])


def _note(margin: float) -> SliderNote:
    """The track grows to reach a wide margin, as with measurements in grams."""
    span = (0.0, float(np.ceil(1.25 * margin))) if margin > SHAKE.span[1] else None
    return SliderNote(SHAKE.path, mark=margin, mark_title="the SVM’s margin", span=span)
