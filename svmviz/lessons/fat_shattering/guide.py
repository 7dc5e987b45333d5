"""The steps and exercises of /fat-shattering."""

from dataclasses import replace
from itertools import count, product

import numpy as np

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.scenes import opening
from svmviz.kit.show import Show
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
_RISING_ON_FOUR = _STEPS.with_params(view="separated", n=4, size=5)

_GRID = Show(layers=("thresholds",))
_DIMENSION = replace(_GRID, numbers=("h",))
_EDITING = replace(_DIMENSION, controls=("params.edited",), small="family")


def _shatters_three(attempt: Attempt) -> None:
    h = dimension(_on_its_grid(attempt))
    need(h == 3, f"The functions shatter only {h} of the 3 places together.")


def _is_separated_and_thin(attempt: Attempt) -> None:
    family = _on_its_grid(attempt)
    most = len(largest_separated(family))
    need(most == 5, f"The short list has only {most} of the 5 functions.")
    first = shattered_pairs(family)[0]
    thresholds = ", ".join(str(s) for _, s in first)
    need(len(first) == 1, f"The thresholds ({thresholds}) shatter both places together, so h = 2.")


def _counting_problem(seed: int) -> Variant:
    for draw in count():
        rows = np.random.default_rng([seed, draw]).integers(1, 6, (5, 2)).tolist()
        family: list[Function] = [tuple(row) for row in rows]
        h, most = dimension(family), len(largest_separated(family))
        if len(set(family)) == 5 and h == 1 + seed % 2 and 3 <= most <= 4:
            break
    return Variant(
        "Here are five functions on two places, each written as (f(1), "
        f"f(2)):\n\n{', '.join(map(str, family))}\n\nFind the [fat shattering "
        "dimension](fat-dimension) h, and the length M of the [short list](short-list). Also "
        "find t, the number of [shattered pairs](shattered-pair). To get t, count every way to "
        "choose one place or both, with a whole threshold at each, so that they are shattered.",
        _scene(*family),
        {"t": str(len(shattered_pairs(family))), "h": str(h), "M": str(most)},
        working=_counting_working(family),
    )


def _counting_working(family: list[Function]) -> str:
    pairs = shattered_pairs(family)

    def thresholds_for(*places: int) -> str:
        found = [
            str(tuple(s for _, s in pair)) if len(pair) > 1 else str(pair[0][1])
            for pair in pairs
            if tuple(place for place, _ in pair) == places
        ]
        return ", ".join(found) or "none"

    short_list = [family[index] for index in largest_separated(family)]
    return (
        "A threshold shatters one place if it lies strictly between the lowest and the highest "
        f"score there. The thresholds for place 1 are: {thresholds_for(0)}. For place 2: "
        f"{thresholds_for(1)}. Both places together need all four patterns, and the thresholds "
        f"for that are: {thresholds_for(0, 1)}. So t = {len(pairs)} and h = "
        f"{dimension(family)}.\n\nEvery two of {', '.join(map(str, short_list))} differ by 2 or "
        "more somewhere. Any larger group has two functions that do not. So M = "
        f"{len(short_list)}."
    )


def _is_the_count(attempt: Attempt) -> None:
    family = _family(attempt)
    pairs, most = shattered_pairs(family), len(largest_separated(family))
    t, h, M = (attempt.whole(name) for name in ("t", "h", "M"))
    need(h <= len(pairs[0]), f"h = {h} is too large. It needs every pattern on that many places.")
    need(h == len(pairs[0]), f"h = {h} is too small. More places can be shattered together.")
    need(t <= len(pairs), f"t = {t} is too many. A score on the threshold is neither high nor low.")
    need(
        t == len(pairs),
        f"t = {t} is too few. Count each choice of thresholds, for each set of places.",
    )
    need(most >= M, f"M = {M} is too many: two of them would be within 1 at both places.")
    need(most == M, f"M = {M} is too few. A gap of 2 at just one place separates two functions.")


GUIDE = Guide(
    steps=(
        Step(
            name="spare",
            title="High and low, with room to spare",
            text=(
                "How many truly different rules are there? The last bound counted their labels. "
                "The next one must count their [scores](score), since a score also tells how "
                "close a point is to the boundary. We first learn to count them in a small "
                "example.\n\nThink of just three points, called places. Each zigzag is a function "
                "that gives every place a whole score from 1 to 5.\n\nChoose a whole number s for "
                "one place, as its [threshold](fat-threshold). A function is high there if it is "
                "at least 1 above s, and low if it is at least 1 below. The place is shattered if "
                "one function is high and another is low."
            ),
            ask=(
                "Click a small circle to reshape the purple function, so that it is 2 away from "
                "the grey one at some place."
            ),
            then=(
                "The red bar is a threshold between the two functions. The gap of 1 on each side "
                "of it acts like a margin. It is why this is called fat shattering."
            ),
            start=_scene((2, 3, 2), (3, 4, 3)),
            solution=_scene((2, 1, 2), (3, 4, 3)),
            done=lambda now: dimension(_family(now)) >= 1,
            show=_GRID,
        ),
        Step(
            name="patterns",
            title="Every pattern",
            text=(
                "Now take two places, each with a [threshold](fat-threshold) of its own. There "
                "are four patterns: low–low, low–high, high–low and high–high. The two places are "
                "shattered together if each pattern is made by some function of the "
                "[family](family).\n\nThis family has four functions. So far it shatters only one "
                "place at a time. The red bar shows one such place, and functions that make its "
                "patterns are drawn bold."
            ),
            ask=(
                "One pattern is missing. Reshape the purple function so that both places are "
                "shattered together."
            ),
            then=(
                "The missing pattern was high–high. The most places that a family shatters "
                "together is its [fat shattering dimension](fat-dimension) h. It is like the [VC "
                "dimension](vc-dimension), but for scores with a margin."
            ),
            start=_scene((2, 2), *_THREE_PATTERNS),
            solution=_scene((4, 4), *_THREE_PATTERNS),
            done=lambda now: dimension(_family(now)) >= 2,
            show=_GRID,
            show_after=_DIMENSION,
        ),
        Step(
            name="steps",
            title="Many functions, few patterns",
            text=(
                "Does a larger family always have a larger [fat shattering "
                "dimension](fat-dimension)? These four functions have scores from 1 to 3, so "
                "every [threshold](fat-threshold) must be 2. None of them ever falls from one "
                "place to the next.\n\nTwo more will join "
                "them. One rises from 1 to 3 at the last place, and the other stays at 1."
            ),
            ask="With all six functions, the dimension h will be…",
            then=(
                "Take any two places. No function is high at the first and low at the second, so "
                "that pattern is always missing. The dimension measures the variety of a family, "
                "and not its size."
            ),
            start=_STEPS.with_params(size=4),
            solution=_STEPS,
            done=lambda now: now["h"] == 1 and now["pairs"] == 5,
            guesses=(
                Guess("1"),
                Guess("2", "Pick two places, and look for a function that is high and then low."),
                Guess("5", "Five places together have 32 patterns, and each needs a function."),
            ),
            show=_DIMENSION,
        ),
        Step(
            name="separated",
            title="Functions that truly differ",
            text=(
                "Functions with almost the same scores need not be counted twice. Call two "
                "functions [separated](separated) if they differ by 2 or more at some "
                "place.\n\nPick as many functions as you can, so that every two are separated. "
                "This is the [short list](short-list), and M is its length. Here five of the six "
                "are on it, and they are drawn bold. The purple one is left out, since it is "
                "within 1 of a bold one at every place."
            ),
            ask=(
                "Reshape the purple function until it is separated from all the others, so that M "
                "= 6."
            ),
            then=(
                "A function that is not on the list always has a near copy on it. So the list can "
                "stand in for the whole family, and a [bound](bound) has only M functions to "
                "count."
            ),
            start=_NEAR,
            solution=_NEAR.with_params(f6x3=1),
            done=lambda now: len(largest_separated(_family(now))) >= 6,
            show=Show(numbers=("most",)),
        ),
        Step(
            name="short",
            title="A small dimension keeps the list short",
            text=(
                "Each small picture is one function on four places, with the scores 1 and 3. "
                "These are the five that never fall. Their [fat shattering "
                "dimension](fat-dimension) is h = 1. Every two of them are "
                "[separated](separated), so the [short list](short-list) has all 5.\n\nNow let "
                "the functions fall as well as rise, so that the family has every pattern of 1s "
                "and 3s. Then h = 4."
            ),
            ask="With every pattern on the four places, the length M of the list will be…",
            then=(
                "With 100 places, the rising functions would give a list of 101. Every pattern "
                "would give 2¹⁰⁰, a number with 31 digits. Lemma 4.2.6 says that this is no "
                "accident: when there are many places, a small h always keeps the list far "
                "shorter."
            ),
            start=_RISING_ON_FOUR,
            solution=opening(LESSON, "cube", view="separated"),
            done=lambda now: (now.before["most"], now["most"], now["h"]) == (5, 16, 4),
            guesses=(
                Guess("5", "Each new pattern differs by 2 from every other one somewhere."),
                Guess("8", "Each place has 2 choices. Choices multiply, and do not add."),
                Guess("16"),
            ),
            show=Show(numbers=("most", "h"), large="family"),
        ),
        Step(
            name="split",
            title="Why the list is short",
            text=(
                "The proof counts [shattered pairs](shattered-pair). Such a pair is a set of "
                "places that is shattered, together with its thresholds.\n\nThese eight "
                "[separated](separated) functions make every pattern of 1s and 3s. Split them at "
                "the last place, place 3. The dashed orange half is low there, and the blue half "
                "is high. Each half shatters the same 3 pairs: place 1 alone, place 2 alone, and "
                "both together."
            ),
            ask="How many pairs do the eight functions shatter together?",
            then=(
                "A pair that both halves shatter counts twice: once as it is, and once with place "
                "3 added. That makes 6, and place 3 alone is the seventh. So a long list shatters "
                "many pairs. A small h allows only a few pairs, so the list must be short."
            ),
            start=_CUBE.with_params(view="split"),
            solution=_CUBE.with_params(view="split"),
            done=lambda now: now["halves"] == [3, 3] and now["union"] == 7,
            guesses=(
                Guess("3", "Together, the halves are also both high and low at place 3."),
                Guess("4", "Place 3 alone is one more. Can it also be added to the old sets?"),
                Guess("7"),
            ),
            show=Show(numbers=("halves",), large="family"),
            show_after=Show(numbers=("halves", "union"), large="family"),
            deeper=True,
        ),
    ),
    exercises=(
        Exercise(
            name="three-places",
            title="Shatter three places",
            problem=lambda _: Variant(
                "Reshape these eight functions until they shatter all three places together, so "
                "that the [dimension](fat-dimension) h is 3. The slider chooses the function to "
                "edit.",
                _scene((3, 3, 3), (4, 4, 5), *_SIX_PATTERNS),
                _scene((1, 4, 4), (4, 2, 5), *_SIX_PATTERNS),
                working=(
                    "Take the threshold 3 at each place. Functions 3 to 8 then make six different "
                    "patterns. The missing two are low–high–high and high–low–high. Function 1 "
                    "lies on the thresholds, and function 2 repeats high–high–high, so both are "
                    "free. Make them (1, 4, 4) and (4, 2, 5)."
                ),
            ),
            check=_shatters_three,
            hint=(
                "Fix the thresholds first, say 3 at each place. List the eight patterns, and tick "
                "off the ones that you have. Each function must make a different pattern."
            ),
            show=_EDITING,
        ),
        Exercise(
            name="thin",
            title="All different, yet h = 1",
            problem=lambda _: Variant(
                "Reshape these five functions so that every two are [separated](separated), but "
                "the [dimension](fat-dimension) h is only 1. The slider chooses the function to "
                "edit.",
                _scene((3, 3), (1, 1), (1, 5), (5, 1), (5, 5)),
                _scene((1, 3), (1, 1), (1, 5), (3, 5), (5, 5)),
                working=(
                    "To shatter both places, one function must be low–high and another high–low, "
                    "so these two cross. Choose functions that never cross: (1, 1), (1, 3), (1, "
                    "5), (3, 5) and (5, 5). Each is 2 above the one before at one place, so every "
                    "two are separated."
                ),
            ),
            check=_is_separated_and_thin,
            hint=(
                "Shattering both places needs two functions that cross. Can each function lie on "
                "or above the one before, and still differ from it by 2 somewhere?"
            ),
            show=_EDITING,
        ),
        Exercise(
            name="by-hand",
            title="Count them by hand",
            problem=_counting_problem,
            check=_is_the_count,
            hint=(
                "Plot each function as a point (f(1), f(2)). A threshold is then a grid line. It "
                "shatters its place if there are points strictly on both sides. Two lines "
                "together need a point strictly inside each quarter. For M, pick points of which "
                "no two are neighbours, even diagonally."
            ),
            variants=8,
            show=replace(_GRID, controls=("params.pair",), numbers=("pairs", "h")),
        ),
    ),
    free=("view", "edited", "pair", "h"),
)
