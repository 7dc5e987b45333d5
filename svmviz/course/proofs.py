"""Four proofs, line by line on the student's own points."""

import math
from itertools import combinations

import numpy as np

from svmviz.course.tasks import Line, Proof
from svmviz.lessons.kit import drawing, fields, parts
from svmviz.lessons.kit.context import Context
from svmviz.lessons.kit.generalising import looks_of
from svmviz.scene.frame import Badges, Curves, Dots, Label, Mark, Segments
from svmviz.scene.scene import Scene
from svmviz.scene.theme import Role
from svmviz.scene.typeset import count, plain
from svmviz.svm.arithmetic import Floats
from svmviz.svm.hulls import closest_points_of
from svmviz.svm.solution import SVM
from svmviz.svm.witness import NotSeparable, Witness
from svmviz.theory import shattering
from svmviz.theory.leave_one_out import leave_one_out

_APART = "This proof needs classes that a line separates. Pull the hulls apart."


def _arrow(role: Role, start: Floats, end: Floats, name: str) -> list[Mark]:
    across = (start[1] - end[1], end[0] - start[0])
    return [
        Segments(role, start[None], end[None]),
        Label(role, start + 0.75 * (end - start), name, across),
    ]


def _named(X: Floats, *indices: int | np.intp) -> list[Mark]:
    index = np.array(indices)
    return [
        Badges(Role.SUPPORT, index),
        *drawing.numbers(Role.SUPPORT, X, index, np.tile((0, 1), (len(index), 1))),
    ]


def _hulls_meet(X: Floats, y: Floats, witness: Witness) -> list[Line]:
    hulls, meeting = drawing.hulls(X, y), drawing.meeting(X, y, witness)
    sides = [_named(X, *side) for side in (witness.plus, witness.minus)]
    return [
        Line("Here the hulls share a point p, so v* = p − p = 0.", meeting, hulls),
        Line(
            "p is a weighted mean of positive points. So for any w, one of them has ⟦⟨w, x⟩¦w·x⟧ ≤ "
            "⟦⟨w, p⟩¦w·p⟧.",
            sides[0],
            hulls + meeting,
        ),
        Line(
            "It is also one of negative points, so one of those has ⟦⟨w, x⟩¦w·x⟧ ≥ ⟦⟨w, p⟩¦w·p⟧.",
            sides[1],
            hulls + meeting,
        ),
        Line(
            "No w puts all the positive points ahead, so no line separates. Pull the hulls apart "
            "for the other half of the lemma.",
            sides[0] + sides[1],
            hulls,
        ),
    ]


def _lemma_4_1_2(scene: Scene, ctx: Context) -> list[Line]:
    X, y = parts.both_classes(scene)
    try:
        svm = ctx.fit(X, y)
    except NotSeparable as verdict:
        return _hulls_meet(X, y, verdict.witness)
    ends, hulls = closest_points_of(svm), drawing.hulls(X, y)
    bridge, length, scores = drawing.bridge(ends), 2 * svm.margin, X @ ends.v
    # The pair that is furthest from v* sideways shows the argument best.
    across = (X - ends.plus) @ (-ends.v[1], ends.v[0])
    i, j = (int(np.where(y == sign, sign * across, -np.inf).argmax()) for sign in (1, -1))
    between = [end + 0.25 * (X[k] - end) for end, k in ((ends.minus, j), (ends.plus, i))]
    other = _arrow(Role.ARROW_PLUS, X[j], X[i], "v")
    band = drawing.hyperplane(svm.w, svm.b, ctx.window, "H")
    edges = [
        m for m in band if m.role in (Role.MARGIN_PLUS, Role.MARGIN_MINUS) and isinstance(m, Curves)
    ]
    turned = ends.v + 0.4 * np.array([-ends.v[1], ends.v[0]])
    slanted = [
        drawing.level_line(turned, turned @ end, ctx.window) for end in (ends.plus, ends.minus)
    ]
    return [
        Line(
            "The hulls are convex. So is V, the set of all arrows from the orange hull to "
            "the blue one.",
            hulls,
        ),
        Line(f"Let v* be the shortest of them. Here ‖v*‖ = {plain(length)}.", bridge, hulls),
        Line(
            f"Take any other arrow v of V, such as the one from #{j + 1} to #{i + 1}.",
            other,
            hulls + bridge,
        ),
        Line(
            "Slide both ends of v* a little towards those of v. They stay in the hulls, "
            "so the arrow "
            "cannot get shorter: a quarter of the way, it is "
            f"{plain(float(np.hypot(*(between[1] - between[0]))))}.",
            [Segments(Role.ARROW_MINUS, between[0][None], between[1][None])],
            hulls + bridge + other,
        ),
        Line(
            "At the start of that slide, the squared length changes at the rate 2⟦⟨v − v*, v*⟩¦(v "
            "− v*)·v*⟧. So "
            f"⟦⟨v, v*⟩¦v·v*⟧ ≥ ‖v*‖² for every v: here {plain(scores[i] - scores[j])} ≥ "
            f"{plain(length**2)}.",
            other + bridge,
            hulls,
        ),
        Line(
            "So no point lies between the two lines at right angles to v* through its ends. With w "
            "= 2v*/‖v*‖², they are 2 apart in ⟦⟨w, x⟩¦w·x⟧: this w is admissible.",
            edges,
            hulls + bridge,
        ),
        Line(
            "Any admissible w has 2 ≤ ⟦⟨w, v*⟩¦w·v*⟧ ≤ ‖w‖·‖v*‖. In another direction, even the "
            "band through "
            f"the ends of v* is narrower: {plain(length / math.hypot(1, 0.4))} here.",
            [Curves(Role.GHOST, slanted)],
            hulls + bridge,
        ),
        Line(
            "So 2v*/‖v*‖² is the shortest admissible w, and the margin is ‖v*‖/2 = "
            f"{plain(svm.margin)}. ∎",
            band,
            hulls + bridge,
        ),
    ]


def _prop_4_1_4(scene: Scene, ctx: Context) -> list[Line]:
    X, y = parts.both_classes(scene)
    try:
        svm = ctx.fit(X, y)
    except NotSeparable as verdict:
        return [Line(_APART, drawing.meeting(X, y, verdict.witness), drawing.hulls(X, y))]
    band, alpha = drawing.hyperplane(svm.w, svm.b, ctx.window, "H"), svm.alpha
    i, j = (int((alpha * (y == sign)).argmax()) for sign in (1, -1))
    pair, arrow = _named(X, i, j), _arrow(Role.V_STAR, X[j], X[i], "xᵢ − xⱼ")
    edges = [m for m in band if m.role in (Role.MARGIN_PLUS, Role.MARGIN_MINUS)]
    off = ~np.isin(np.arange(len(y)), svm.on_margin)
    return [
        Line(
            "Let α minimise F = ‖w‖² − 2Σα. Each class has the same total, "
            f"{plain(alpha.sum() / 2)}, so both have a point with α > 0.",
            _named(X, *svm.support),
            band,
        ),
        Line(
            f"Take any such pair: i = #{i + 1} with α = {plain(alpha[i])}, and j = #{j + 1} with α "
            f"= {plain(alpha[j])}.",
            pair,
            band,
        ),
        Line(
            "Add t to both α. The totals stay equal, and since both are positive, a small t of "
            "either sign is allowed. It moves w by t(xᵢ − xⱼ).",
            arrow,
            band + pair,
        ),
        Line(
            "At a minimum the slope of F in t is zero. It is 2⟦⟨w, xᵢ − xⱼ⟩¦w·(xᵢ − xⱼ)⟧ − 4, so "
            f"⟦⟨w, xᵢ − xⱼ⟩¦w·(xᵢ − xⱼ)⟧ = 2. That is y·f at #{i + 1} plus y·f at #{j + 1}.",
            arrow + pair,
            band,
        ),
        Line(
            "But this w is the canonical one, by Prop 4.1.3, so every point has y·f ≥ 1: none is "
            "between these lines.",
            edges,
            band + pair,
        ),
        Line(
            "Two numbers that are at least 1 and add up to 2 are both 1. So both points lie on the "
            "margin, and so does any with α > 0.",
            _named(X, *svm.support),
            band,
        ),
        Line(
            f"Off the margin, then, α = 0. Remove the {count(int(off.sum()), 'faint point')}: the "
            "same α still minimise F, and w is as it was. ∎",
            band,
            _named(X, *svm.on_margin),
            looks_of(y, off),
        ),
    ]


def _prop_4_2_1(scene: Scene, ctx: Context) -> list[Line]:
    X, _ = scene.data.arrays()

    def only(index: tuple[int, ...], labels: Floats | tuple[int, ...]) -> Floats:
        shown = np.zeros(len(X))
        shown[list(index)] = labels
        return shown

    def cut(three: tuple[int, ...], corner: int) -> SVM:
        return ctx.fit(
            X[list(three)], np.where(np.arange(3) == corner, 1.0, -1.0), slot=f"corner {corner}"
        )

    def area(three: tuple[int, ...]) -> float:
        return abs(float(np.linalg.det(X[list(three[1:])] - X[three[0]])))

    if len(X) < 4:
        return [Line("This proof needs four points. Click the board to add more.")]
    three, four = max(combinations(range(min(len(X), 12)), 3), key=area), (0, 1, 2, 3)
    try:
        cuts = [
            Curves(Role.BOUNDARY, fields.boundary(cut(three, k), ctx.window, 2)) for k in range(3)
        ]
    except NotSeparable:
        return [Line("This proof needs three points that are not in line. Move one aside.")]
    labels, radon = shattering.radon(X[:4])
    signs, weights = only(four, labels), only(four, radon.weights)
    witness, used = Witness(weights, radon.plus, radon.minus, radon.point), np.flatnonzero(signs)
    hulls, meeting = drawing.hulls(X[used], signs[used], False), drawing.meeting(X, signs, witness)
    terms = " ".join(
        f"{'+' if c > 0 else '−'} {plain(abs(c), 2)}·#{k + 1}"
        for k, c in enumerate(signs * weights)
        if c
    )
    uncoloured = looks_of(np.zeros(len(X)))
    cross: list[Mark] = [Dots(Role.WITNESS, np.asarray(radon.point)[None])]
    return [
        Line(
            f"First, h ≥ 3. Take three points that are not in line: {parts.numbered(list(three))}.",
            _named(X, *three),
            (),
            uncoloured,
        ),
        *(
            Line(
                f"A line cuts {'off ' * (k == 0)}#{three[k] + 1}{' off too' * (k > 0)}, and either "
                "side can be called positive.",
                [cuts[k]],
                _named(X, *three),
                looks_of(only(three, tuple(1 if c == k else -1 for c in range(3)))),
            )
            for k in range(3)
        ),
        Line(
            "A line far away makes the two labellings with one class. That is all 8, so these "
            "three are shattered.",
            cuts,
            _named(X, *three),
            looks_of(only(three, (1, 1, 1))),
        ),
        Line(
            "Now h < 4. Take any four points. Σcᵢxᵢ = 0 and Σcᵢ = 0 are three equations in four "
            f"unknowns, so some c ≠ 0 solves them: {terms.removeprefix('+ ')} = 0.",
            _named(X, *four),
            (),
            uncoloured,
        ),
        Line(
            "Label each point by the sign of its c. Both signs occur, since the c add up to 0.",
            hulls,
            (),
            looks_of(signs),
        ),
        Line(
            f"Move the negative terms across: {parts.mixture(witness)}. That is one point "
            "in both hulls.",
            meeting,
            hulls,
            looks_of(signs),
        ),
        Line(
            "A half-plane that held the blue points would hold the cross, and so would its other "
            "side. No line makes this labelling, so h = 3. In d dimensions the same count "
            "gives d + 1. ∎",
            cross,
            hulls,
            looks_of(signs),
        ),
    ]


def _leave_one_out(scene: Scene, ctx: Context) -> list[Line]:
    X, y = parts.both_classes(scene)
    try:
        svm = ctx.fit(X, y, kernel=scene.kernel)
    except NotSeparable:
        return [
            Line(
                "The theorem is about separable points. Pull the classes apart, or choose the "
                "Gaussian kernel."
            )
        ]
    size, carrying = len(y), len(svm.support)
    result = ctx.recall(
        "proof",
        lambda: leave_one_out(X, y, kernel=scene.kernel),
        X,
        y,
        scene.kernel,
        live=size < 60,
    )
    boundary = [Curves(Role.BOUNDARY, fields.boundary(svm, ctx.window, 80))]
    rings, wrong = [Badges(Role.SUPPORT, svm.support)], round(result.rate * size)

    def without(index: int) -> tuple[list[Mark], list[Role]]:
        rest = np.arange(size) != index
        curves = []
        if len(set(y[rest])) == 2:
            curves = fields.boundary(
                ctx.fit(
                    X[rest], y[rest], kernel=scene.kernel, slot=f"without {svm.alpha[index] > 0}"
                ),
                ctx.window,
                80,
            )
        return [Curves(Role.DUAL, curves), *_named(X, index)], looks_of(y, ~rest)

    heavy = int(result.errors[0] if len(result.errors) else svm.alpha.argmax())
    idle = Line(
        "Here every point has α > 0. One with α = 0 could be left out with no change, and would "
        "still be on its own side.",
        rings,
        boundary,
    )
    if carrying < size:
        light = int(svm.alpha.argmin())
        marks, looks = without(light)
        idle = Line(
            f"Leave out #{light + 1}, which has α = 0. The same α are still optimal, so the "
            f"boundary stays, and #{light + 1} is still right. That holds for all "
            f"{size - carrying} such points.",
            marks,
            boundary,
            looks,
        )
    marks, looks = without(heavy)
    fate = (
        "wrong"
        if heavy in result.errors
        else "on the boundary"
        if heavy in result.ties
        else "right, but it need not have been"
    )
    failed = np.union1d(result.errors, result.ties[y[result.ties] < 0])
    return [
        Line(
            f"Take a separable sample of m + 1 = {size} points, and its hard margin. N_{{SV}} = "
            f"{carrying} of them have α > 0.",
            rings,
            boundary,
        ),
        idle,
        Line(
            f"Leave out #{heavy + 1}, which has α > 0. Now the rule can change, and #{heavy + 1} "
            f"comes out {fate}.",
            marks,
            boundary,
            looks,
        ),
        Line(
            f"So only the ringed points can be leave-one-out errors. Here {wrong}/{size} ≤ "
            f"{carrying}/{size}, and the same holds in every sample.",
            [*rings, Badges(Role.ERROR, failed)],
            boundary,
        ),
        Line(
            f"To the fit on the other m points, #{heavy + 1} is a fresh draw. So its chance of "
            "error is the mean risk at size m, and so is each other point’s.",
            _named(X, heavy),
            marks[:1],
            looks,
        ),
        Line(
            "Average over samples: the mean risk at size m is the mean leave-one-out error, which "
            "is at most the mean of N_{SV}/(m + 1). ∎",
            rings,
            boundary,
        ),
    ]


HULLS = Proof("Lemma 4.1.2", _lemma_4_1_2)
SUPPORT = Proof("Prop 4.1.4", _prop_4_1_4)
VC_DIMENSION = Proof("Prop 4.2.1", _prop_4_2_1)
LEAVE_ONE_OUT = Proof("The leave-one-out theorem", _leave_one_out)
