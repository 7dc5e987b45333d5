"""The steps of /features."""

from dataclasses import replace

import numpy as np

from svmviz.kit.attempt import Attempt
from svmviz.kit.scenes import opening
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.features.exercises import EXERCISES
from svmviz.lessons.features.view import LESSON
from svmviz.scene.frame import Curves, Dots, Panel
from svmviz.scene.theme import Role
from svmviz.svm.arithmetic import Floats
from svmviz.svm.kernels import Gaussian

_START = opening(LESSON)
_ONE_WAVE = opening(LESSON, m=1.0)
_FINITE = opening(LESSON, view="finite")
_PRIOR = _FINITE.with_params(source="prior", few=40.0)

_STRIPES = Show(layers=("field", "boundary"), unlabelled=("boundary",))
_BOTH_RULES = replace(
    _STRIPES, layers=("field", "boundary", "exact", "support", "errors"), numbers=("errors",)
)


def _corners(attempt: Attempt, role: Role) -> Floats:
    """Those of all the board's curves in this role."""
    curves = [mark for mark in attempt.frame.board if isinstance(mark, Curves)]
    return np.vstack([part for curve in curves if curve.role is role for part in curve.parts])


def _only_the_waves_changed(attempt: Attempt) -> bool:
    def is_kept(role: Role) -> bool:
        return np.array_equal(_corners(attempt, role), _corners(attempt.before, role))

    return is_kept(Role.DUAL) and not is_kept(Role.BOUNDARY)


def _frequencies(attempt: Attempt) -> Floats:
    chart = next(panel for panel in attempt.frame.panels if isinstance(panel, Panel))
    dots = [mark for mark in chart.marks if isinstance(mark, Dots)]
    return next(mark.at for mark in dots if mark.role is Role.CLOSEST)


GUIDE = Guide(
    steps=(
        Step(
            name="wave",
            title="One wave",
            text=(
                "Can straight stripes build a round boundary? If they can, we may replace a "
                "kernel by a short list of simple features. That makes a rule quick to use, even "
                "when it has very many support vectors.\n\n"
                "The stripes come from a [wave](wave), which gives each point x a number:\n\n"
                "value = √2·cos(⟦⟨ω, x⟩¦ω·x⟧ + φ)\n\n"
                "The vector ω (omega) is its [frequency](frequency). It points across the "
                "stripes. The angle φ (phi) slides them along. (It is just a number, and not the "
                "lift φ of earlier lessons.) The board is blue where this wave is high, and orange "
                "where it is low."
            ),
            ask="Press “Draw other waves” a few times, to see other random waves.",
            then=(
                "The direction and the spacing change, but the stripes are always straight. One "
                "wave alone cannot enclose the blue points."
            ),
            start=_ONE_WAVE,
            solution=opening(LESSON, "reseed", m=1.0),
            done=lambda now: now.scene.seed != now.start.seed,
            show=replace(_STRIPES, controls=("reseed",)),
        ),
        Step(
            name="mean",
            title="A mean of waves",
            text=(
                "The dashed curve is our target: the boundary of an SVM with the "
                "[Gaussian kernel](gaussian). It is built from one [bump](bump) on each ringed "
                "[support vector](support-vector).\n\n"
                "A bump is itself a mean of very many [waves](wave). They all have a crest at its "
                "centre, and they cancel further out. So the SVM is a mean of waves too. We draw "
                "m of them at random, and favour those that matter most to it. Their mean gives "
                "the solid boundary. In this lesson m counts waves, and not training points."
            ),
            ask="Raise m, the number of waves, until no point is misclassified.",
            then=(
                "Go on raising m, and the solid boundary closes in on the dashed one. The mark on "
                "the slider is the first m that gets every support vector right."
            ),
            start=_ONE_WAVE,
            solution=_START,
            done=lambda now: now["errors"] == 0,
            show=replace(_BOTH_RULES, controls=("params.m",)),
        ),
        Step(
            name="redraw",
            title="The luck of the draw",
            text=(
                "The solid boundary now comes from 30 [waves](wave), drawn at random. The dashed "
                "one still belongs to the Gaussian SVM.\n\n"
                "Think of an opinion poll, which asks 30 people in order to learn about a whole "
                "country. Suppose that we keep the same points, throw these waves away, and draw "
                "30 new ones."
            ),
            ask="If we draw 30 other waves, which boundary will change?",
            then=(
                "The Gaussian SVM is the mean of all the waves, so there is no chance in it. A "
                "mean of m waves only estimates it. As with a poll, four times as many waves give "
                "about half the error in the score."
            ),
            start=_START,
            solution=opening(LESSON, "reseed"),
            done=_only_the_waves_changed,
            guesses=(
                Guess("only the solid one"),
                Guess("both", "One of them depends only on the points and the kernel."),
                Guess("neither", "Do two polls of 30 people give exactly the same result?"),
            ),
            show=_BOTH_RULES,
        ),
        Step(
            name="finite",
            title="Let an SVM weigh the waves",
            text=(
                "In a mean, every [wave](wave) counts equally. We can do better by choosing a "
                "weight for each.\n\n"
                "Take the values of the m waves at a point as its m new coordinates. This lifts "
                "the points into a [feature space](feature-space). There, fit a linear SVM to the "
                "ringed points alone. Its vector [w](weight-vector) holds one weight for each "
                "wave. With too few waves the ringed points are not [separable](separable), and "
                "there is no solid boundary."
            ),
            ask="Raise m until the ringed points are separable.",
            then=(
                "Here 4 waves are enough, where the mean needed 18. Both rules are built from the "
                "support vectors alone, so these are still a [compression set](compression-set). "
                "But only they are sure to be right."
            ),
            start=_FINITE.with_params(few=1.0),
            solution=_FINITE.with_params(few=4.0),
            done=lambda now: now["margin"] > 0,
            show=replace(_BOTH_RULES, controls=("params.few",)),
        ),
        Step(
            name="frequencies",
            title="Narrow bumps need close stripes",
            text=(
                "Which [waves](wave) make up a Gaussian bump? Each dot in this chart is the "
                "[frequency ω](frequency) of one of 40 such waves. They were drawn for the kernel "
                "alone, without looking at the points.\n\n"
                "A dot near 0 is a short ω, which gives wide stripes. A dot far from 0 gives "
                "stripes that lie close together. The dots lie in all directions, because a bump "
                "is round."
            ),
            ask=(
                "If the bumps become half as wide (⟦σ halves¦γ is multiplied by 4⟧), the vectors "
                "ω become…"
            ),
            then=(
                "Shrink a bump to half its width, and every wave in it shrinks too. Its stripes "
                "are then twice as close, so its ω is twice as long."
            ),
            start=_PRIOR,
            solution=_PRIOR.but(kernel=Gaussian(1.25)),
            done=lambda now: np.allclose(_frequencies(now), 2 * _frequencies(now.before)),
            guesses=(
                Guess("half as long", "That widens the stripes. Can they build a narrower bump?"),
                Guess("no different", "The same waves would add up to the same bump."),
                Guess("twice as long"),
            ),
            show=Show(large="frequencies"),
        ),
    ),
    exercises=EXERCISES,
)
