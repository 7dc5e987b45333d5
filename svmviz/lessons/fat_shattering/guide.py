"""The steps of /fat-shattering."""

from dataclasses import replace
from itertools import product

from svmviz.kit.scenes import opening
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.fat_shattering.exercises import EXERCISES
from svmviz.lessons.fat_shattering.pairs import dimension
from svmviz.lessons.fat_shattering.scenes import functions_on, scene_of
from svmviz.lessons.fat_shattering.view import LESSON
from svmviz.theory.fat_shattering import largest_separated

_THREE_PATTERNS = ((1, 1), (1, 4), (4, 1))
_STEPS = opening(LESSON, "steps")
_NEAR = opening(LESSON, view="separated", edited=6)
_CUBE = scene_of(*product((1, 3), repeat=3), b=3)
_RISING_ON_FOUR = _STEPS.with_params(view="separated", n=4, size=5)

_GRID = Show(layers=("thresholds",))
_DIMENSION = replace(_GRID, numbers=("h",))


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
            start=scene_of((2, 3, 2), (3, 4, 3)),
            solution=scene_of((2, 1, 2), (3, 4, 3)),
            done=lambda now: dimension(functions_on(now)) >= 1,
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
            start=scene_of((2, 2), *_THREE_PATTERNS),
            solution=scene_of((4, 4), *_THREE_PATTERNS),
            done=lambda now: dimension(functions_on(now)) >= 2,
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
            done=lambda now: len(largest_separated(functions_on(now))) >= 6,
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
    exercises=EXERCISES,
    free=("view", "edited", "pair", "h"),
)
