"""The steps and exercises of /fat-shattering."""

from itertools import count, product

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import opening
from svmviz.kit.tasks import Exercise, Guess, Guide, Step, Variant
from svmviz.lessons.fat_shattering.pairs import dimension
from svmviz.lessons.fat_shattering.settings import PLACES, SIZE, VALUES, family_of
from svmviz.lessons.fat_shattering.view import LESSON
from svmviz.scene.scene import Scene
from svmviz.theory.fat_shattering import Function, largest_separated, shattered_pairs


def _scene(*family: Function, b: int = 5) -> Scene:
    cells = {
        f"f{i}x{x}": value
        for i, function in enumerate(family, start=1)
        for x, value in enumerate(function, start=1)
    }
    return opening(LESSON, size=len(family), n=len(family[0]), b=b, **cells)


def _family(attempt: Attempt) -> list[Function]:
    """From the settings, since each view has only some of the readouts."""
    return family_of(attempt.scene).functions


def _on_its_grid(attempt: Attempt) -> list[Function]:
    for slider in (SIZE, PLACES, VALUES):
        value = slider.read(attempt.start)
        need(
            slider.read(attempt.scene) == value, f"Leave the slider “{slider.symbol}” at {value:g}."
        )
    return _family(attempt)


_THREE_PATTERNS = ((1, 1), (1, 4), (4, 1))
_STEPS = opening(LESSON, "steps")
_NEAR = opening(LESSON, view="separated", edited=6)
_CUBE = _scene(*product((1, 3), repeat=3), b=3)
_SIX_PATTERNS = ((1, 2, 1), (2, 1, 5), (1, 5, 2), (4, 1, 1), (5, 4, 2), (5, 5, 4))


def _shatters_three(attempt: Attempt) -> None:
    h = dimension(_on_its_grid(attempt))
    need(h == 3, f"The largest shattered set has {h} of the 3 places.")


def _is_separated_and_thin(attempt: Attempt) -> None:
    family = _on_its_grid(attempt)
    most = len(largest_separated(family))
    need(most == 5, f"The largest separated subset has only {most} of the 5 functions.")
    first = shattered_pairs(family)[0]
    thresholds = ", ".join(str(s) for _, s in first)
    need(len(first) == 1, f"Both places are shattered with s = ({thresholds}), so h = 2.")


def _counting_problem(seed: int) -> Variant:
    for draw in count():
        rows = np.random.default_rng([seed, draw]).integers(1, 6, (5, 2)).tolist()
        family: list[Function] = [tuple(row) for row in rows]
        h, most = dimension(family), len(largest_separated(family))
        if len(set(family)) == 5 and h == 1 + seed % 2 and 3 <= most <= 4:
            break
    return Variant(
        "Five functions on two places, each written as (f(1), f(2)): "
        f"{', '.join(map(str, family))}. Find t, the number of shattered pairs (A, s), with A not "
        "empty and whole thresholds. Find the fat shattering dimension h, and M, the size of the "
        "largest separated subset.",
        _scene(*family),
        {"t": str(len(shattered_pairs(family))), "h": str(h), "M": str(most)},
    )


def _is_the_count(attempt: Attempt) -> None:
    family = _family(attempt)
    pairs, most = shattered_pairs(family), len(largest_separated(family))
    t, h, M = (attempt.whole(name) for name in ("t", "h", "M"))
    need(h <= len(pairs[0]), f"h = {h} needs every pattern on that many places, with 1 to spare.")
    need(h == len(pairs[0]), f"A larger set is shattered than h = {h} allows.")
    need(t <= len(pairs), f"t = {t} is too many. A value on the threshold is on neither side.")
    need(t == len(pairs), f"t = {t} is too few. Every threshold counts, for every set of places.")
    need(most >= M, f"M = {M} is too many: two of them would be within 1 at both places.")
    need(most == M, f"M = {M} is too few. A gap of 2 at just one place separates two functions.")


GUIDE = Guide(
    steps=(
        Step(
            name="spare",
            title="With room to spare",
            text=(
                "A rule gives a score before it gives a label. Here each zigzag is a function "
                "that gives n places a whole score from 1 to b. A place is shattered at a whole "
                "threshold s if one function is at least 1 above s there, and another at least 1 "
                "below."
            ),
            ask=(
                "Click the grid’s circles to reshape the purple function, until a place is "
                "shattered."
            ),
            then=(
                "The red bar is s. It takes a gap of 2 between two functions. The 1 to spare "
                "plays the part of the margin."
            ),
            start=_scene((2, 3, 2), (3, 4, 3)),
            solution=_scene((2, 1, 2), (3, 4, 3)),
            done=lambda now: dimension(_family(now)) >= 1,
        ),
        Step(
            name="patterns",
            title="Every pattern",
            text=(
                "Now take a set A of places, each with its own threshold. The pair (A, s) is "
                "shattered if every pattern of above and below is followed by some function, with "
                "1 to spare. Two places have four patterns."
            ),
            ask="Reshape the purple function so that both places are shattered together.",
            then=(
                "The missing pattern was above, above. The size of the largest shattered A is the "
                "fat shattering dimension, h. It takes at least 2ʰ functions."
            ),
            start=_scene((2, 2), *_THREE_PATTERNS),
            solution=_scene((4, 4), *_THREE_PATTERNS),
            done=lambda now: dimension(_family(now)) >= 2,
        ),
        Step(
            name="steps",
            title="Many functions, few patterns",
            text=(
                "None of these four functions ever falls from left to right. Two more will join "
                "them: one that rises from 1 to 3 at the last place, and one that stays at 1."
            ),
            ask="With all six functions, h will be…",
            then=(
                "With scores from 1 to 3, every threshold must be 2. So no two places are "
                "shattered together: no function is above 2 at one place and below it at a later "
                "one. h measures the variety of a family, not its size."
            ),
            start=_STEPS.with_params(size=4),
            solution=_STEPS,
            done=lambda now: now["h"] == 1 and now["pairs"] == 5,
            guesses=(
                Guess("1"),
                Guess("2", "Pick two places, and look for a function for each of the 4 patterns."),
                Guess("5", "Five places together have 32 patterns, and each needs a function."),
            ),
        ),
        Step(
            name="separated",
            title="Functions that truly differ",
            text=(
                "Two functions are separated if they differ by 2 or more somewhere. 𝔐 is the size "
                "of the largest subset in which all are separated. Each function is within 1 of a "
                "member everywhere, so that short list can stand in for the family."
            ),
            ask="Reshape the purple function until 𝔐 = 6.",
            then=(
                "Lemma 4.2.6 says that a small h keeps the list short: for fixed h and b, log 𝔐 "
                "grows at most like (log n)². That beats counting all bⁿ functions, but only on "
                "far larger grids."
            ),
            start=_NEAR,
            solution=_NEAR.with_params(f6x3=1),
            done=lambda now: len(largest_separated(_family(now))) >= 6,
        ),
        Step(
            name="split",
            title="Why the list is short",
            text=(
                "These eight separated functions take every pattern of 1 and 3. Split them at the "
                "last place: F₁ has the four with 1 there, and F₂ the four with 3. Each half "
                "shatters the same 3 pairs, with A = {1}, {2} and {1, 2}."
            ),
            ask="How many pairs do all eight shatter?",
            then=(
                "A pair that both halves shatter counts twice: as it is, and with the last place "
                "added. That makes 6, and that place on its own is the seventh. So a large "
                "separated family shatters many pairs, and a small h allows only few."
            ),
            start=_CUBE.with_params(view="separated"),
            solution=_CUBE.with_params(view="split"),
            done=lambda now: now["halves"] == [3, 3] and now["union"] == 7,
            guesses=(
                Guess("3", "Together, the halves also pass above and below at the last place."),
                Guess("4", "The last place is one. Can it also be added to the old sets?"),
                Guess("7"),
            ),
        ),
    ),
    exercises=(
        Exercise(
            name="three-places",
            title="Shatter three places",
            problem=lambda _: Variant(
                "Reshape these eight functions until they shatter all three places together. The "
                "slider “edit” chooses the function. Leave “family”, n and b as they are.",
                _scene((3, 3, 3), (4, 4, 5), *_SIX_PATTERNS),
                _scene((1, 4, 4), (4, 2, 5), *_SIX_PATTERNS),
            ),
            check=_shatters_three,
            hint=(
                "Fix the thresholds first, say 3 at each place. List the eight patterns, and tick "
                "off the ones that you have. No function may be wasted on a repeat."
            ),
        ),
        Exercise(
            name="thin",
            title="All different, yet h = 1",
            problem=lambda _: Variant(
                "Reshape these five functions so that every two are separated, yet h = 1. The "
                "slider “edit” chooses the function. Leave “family”, n and b as they are.",
                _scene((3, 3), (1, 1), (1, 5), (5, 1), (5, 5)),
                _scene((1, 3), (1, 1), (1, 5), (3, 5), (5, 5)),
            ),
            check=_is_separated_and_thin,
            hint=(
                "Shattering both places needs two functions that cross. Can each function lie on "
                "or above the one before, and still differ from it by 2 somewhere?"
            ),
        ),
        Exercise(
            name="by-hand",
            title="Count them by hand",
            problem=_counting_problem,
            check=_is_the_count,
            hint=(
                "Plot each function as a point (f(1), f(2)). A threshold is a grid line, and "
                "shatters its place if there are points strictly on both sides. Two together need "
                "a point strictly inside each quarter. For M, pick points of which no two are "
                "neighbours, even diagonally."
            ),
            variants=8,
        ),
    ),
    free=("view", "edited", "pair", "h"),
)
