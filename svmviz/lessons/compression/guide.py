"""The steps of /compression."""

from dataclasses import replace

import numpy as np

from svmviz.data.examples import Recipe
from svmviz.kit.attempt import Attempt
from svmviz.kit.scenes import moving, opening
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.compression.exercises import EXERCISES
from svmviz.lessons.compression.view import LESSON, sets_a_whole_class_aside
from svmviz.scene.frame import Badges, Curves
from svmviz.scene.scene import Data
from svmviz.scene.theme import Role
from svmviz.svm.arithmetic import Floats
from svmviz.svm.kernels import Gaussian

_START = opening(LESSON)
_LARGE = Recipe(name="overlap", size=600, noise=0, seed=3)

_RINGS = Show(layers=("boundary", "J"), unlabelled=("boundary",), numbers=("J",))
_BOUND = replace(_RINGS, numbers=("J", "errors", "bound"))


def _boundary(attempt: Attempt) -> list[Floats]:
    for mark in attempt.frame.board:
        if isinstance(mark, Curves) and mark.role is Role.BOUNDARY:
            return mark.parts
    return []


def _keeps_its_rule(attempt: Attempt) -> bool:
    return np.allclose(_boundary(attempt), _boundary(attempt.before))


def _moved_a_ringed_point(attempt: Attempt) -> bool:
    for mark in attempt.before.frame.board:
        if isinstance(mark, Badges) and mark.role is Role.WITNESS_RING:
            return bool(np.isin(attempt.moved, mark.index).any())
    return False


GUIDE = Guide(
    steps=(
        Step(
            name="shadow",
            title="A test set called the shadow",
            text=(
                "The last lesson made a promise about the average over many samples. But you have "
                "only one sample. Can we promise that your own rule will do well on new "
                "points?\n\n"
                "To check such a promise we need a [test set](test-set), as in the first lesson. "
                "So these 200 points are split at random. The 100 solid ones are the [training "
                "set](training-set). The 100 faint ones are the test points. The chapter calls "
                "them the [shadow sample](shadow), but it is the same idea. The classes overlap, "
                "so the rule makes errors on both."
            ),
            ask="The faint blue point #199 moves deep among the orange points. The boundary…",
            then=(
                "The rule is worked out from the training points alone. It never sees the test "
                "points, and that is why they are a fair test."
            ),
            start=_START,
            solution=moving(_START, 199, (-3, -3)),
            done=_keeps_its_rule,
            guesses=(
                Guess("follows the point", "Which half is the rule worked out from?"),
                Guess("does not move"),
                Guess(
                    "turns a little", "A training point could turn it. Is #199 a training point?"
                ),
            ),
            show=replace(_RINGS, layers=("boundary",), numbers=("errors",)),
        ),
        Step(
            name="few",
            title="Three points are enough",
            text=(
                "Suppose that you want to send this rule to a friend. You need not send all 100 "
                "training points. The 3 ringed points are enough: your friend fits a "
                "[hard margin](hard-margin) to them, and gets exactly this "
                "[boundary](boundary).\n\n"
                "A few points from which the whole rule can be rebuilt are called a "
                "[compression set](compression-set). Its name is J, and |J| is the number of its "
                "points. We will see that a small J lets us make a promise."
            ),
            ask="Drag one of the ringed points a little way.",
            then=(
                "The boundary is always the SVM of the ringed points alone. The other training "
                "points only help to choose them, so a ring may jump to another point."
            ),
            start=_START,
            solution=moving(_START, 107, (1.3, -0.1)),
            done=_moved_a_ringed_point,
            show=_RINGS,
        ),
        Step(
            name="drop",
            title="How J is found",
            text=(
                "A hard margin needs [separable](separable) classes, and these overlap. So J is "
                "found in two stages.\n\nFirst fit a [soft margin](soft-margin) to the training "
                "points. The points inside its band, or on the wrong side, have their [multiplier "
                "α](alpha) at the [limit](limit) ⟦λ²¦C⟧. Diamonds mark them. Set them "
                "aside.\n\nThe points that remain are separable. Fit a hard margin to them. Its "
                "[support vectors](support-vector) are the [compression set](compression-set)."
            ),
            ask="Lower ⟦λ¦C⟧ until there is no compression set.",
            then=(
                "A small ⟦λ¦C⟧ makes the band wide, so more and more points are set aside. The "
                "recipe fails when one class has no point left."
            ),
            start=_START,
            solution=_START.with_params(lam=0.02),
            done=lambda now: sets_a_whole_class_aside(now.svm),
            show=replace(_RINGS, layers=("boundary", "J", "box"), controls=("params.lam",)),
        ),
        Step(
            name="luck",
            title="Few ways to be lucky",
            text=(
                "A rule is lucky if the random split put most of its errors in the "
                "[test set](test-set). It then looks better in training than it really is.\n\n"
                "One rule, fixed in advance, is very unlikely to be very lucky. But we chose ours "
                "after seeing the training points. So we add up the chances for all the rules "
                "that we could have chosen, one for each small set J. This is the "
                "[union bound](union-bound).\n\n"
                "The result is a [bound](bound): a number that the test error stays below in at "
                "least 95% of all splits. The other 5% is the chance ε that it fails."
            ),
            ask="Press “Split anew” a few times. Compare the test error with its bound.",
            then=(
                "In most splits, the test error is near 20%, and the bound near 80%. A bound is "
                "cautious, because it must hold for any points at all. But it was worked out "
                "without the labels of the test set."
            ),
            start=_START,
            solution=opening(LESSON, "reseed"),
            done=lambda now: now.scene.seed != now.start.seed,
            show=replace(_BOUND, controls=("reseed",)),
        ),
        Step(
            name="eta",
            title="A smaller J, a better bound",
            text=(
                "The [bound](bound) depends on two things: the [training error](training-error), "
                "and the size of the [compression set](compression-set). A smaller J means fewer "
                "possible rules, and so fewer ways to be lucky.\n\nThe point of J with the "
                "smallest [α](alpha) pushes least on the boundary, so we can try to do without "
                "it. The setting η (eta) drops points with a small α. At η = 0.3, for example, a "
                "point stays only if its α is more than 0.3 times the largest α."
            ),
            ask="Raise η until J has only 2 points.",
            then=(
                "The training error rose a little, yet the bound fell from 76% to 69%. The bound "
                "covers every J at once, so you may try many settings and keep the best."
            ),
            start=_START,
            solution=_START.with_params(eta=0.1),
            done=lambda now: now["J"] == 2 and now.setting("eta") > 0,
            show=replace(_BOUND, controls=("params.eta",)),
        ),
        Step(
            name="rich",
            title="When J is large",
            text=(
                "The number of possible rules grows very fast with the size of "
                "[J](compression-set). Among 200 points there are 19,900 pairs, and more than a "
                "million triples. With 3 points in J, the [bound](bound) is already 76%.\n\n"
                "A curved boundary needs more points to fix it. We will now switch to the "
                "[Gaussian kernel](gaussian), with ⟦σ¦γ⟧ = 1."
            ),
            ask="The Gaussian rule needs 14 points in J. Its bound…",
            then=(
                "The formula gives 100% or more, which tells us nothing. Yet the test error is "
                "only 22%. “No guarantee” means that this argument fails. The rule itself may "
                "still be good."
            ),
            start=_START,
            solution=_START.but(kernel=Gaussian(1)),
            done=lambda now: now["J"] == 14 and now.get("bound") is None,
            guesses=(
                Guess("falls", "A more flexible rule has more ways to be lucky."),
                Guess("stays near 76%", "Just one more point in J took it from 69% to 76%."),
                Guess("gives no guarantee"),
            ),
            show=replace(_BOUND, layers=("field", "boundary", "J")),
        ),
        Step(
            name="more",
            title="More points",
            text=(
                "Go back to straight lines. The [bound](bound) is 76%, far above the test error "
                "of 17%. Would more points help?\n\n"
                "Two things pull against each other. More points give more possible sets "
                "[J](compression-set), and so more ways to be lucky. But luck also becomes rarer: "
                "two large random halves are more alike than two small ones."
            ),
            ask="With 600 points in place of 200, and still 3 points in J, the bound…",
            then=(
                "It falls to 57%. The second effect is much the stronger. As long as J stays "
                "small, more points bring the bound closer and closer to the training error."
            ),
            start=_START,
            solution=_START.but(data=Data.of(_LARGE.make(), "lesson", _LARGE)),
            done=lambda now: now["J"] == 3 and round(now["bound"], 2) == 0.57,
            guesses=(
                Guess("falls"),
                Guess("stays near 76%", "Is luck as easy with 300 training points as with 100?"),
                Guess(
                    "rises", "There are 27 times as many triples, but luck gets rarer far faster."
                ),
            ),
            show=_BOUND,
        ),
    ),
    exercises=EXERCISES,
)
