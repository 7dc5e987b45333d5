"""The front page's words, and the steps of the first lesson."""

from dataclasses import replace

from svmviz.kit import held_out
from svmviz.kit.attempt import GO_BACK, Attempt, need
from svmviz.kit.movable import NO_POINT
from svmviz.kit.scenes import adding, moving, opening, with_handles, with_points
from svmviz.kit.show import Show
from svmviz.kit.tasks import Front, Guess, Guide, Step
from svmviz.lessons.start import new_point
from svmviz.lessons.start.exercises import BAND, EXERCISES, RINGS
from svmviz.lessons.start.view import KERNEL, LESSON, SLIDER
from svmviz.svm.kernels import Gaussian, Polynomial

_WITH_BIRD = opening(LESSON)
_PENGUINS = opening(LESSON, new_point=False)
_STRAY = adding(_PENGUINS, (49.5, 15.5), 1)

_RING = with_points(
    _PENGUINS,
    [(0, 1), (1, -0.5), (-1, -0.5)],
    [(3.5, 0), (2, 3), (-2, 3), (-3.5, 0), (-2, -3), (2, -3)],
)

_BOUNDARY = Show(layers=("field", "boundary"))


def _is_called_adelie(now: Attempt) -> bool:
    return bool(now.svm.predict([now.scene.handles[new_point.HANDLE]])[0] > 0)


def _added_bird_pushes_the_boundary(now: Attempt) -> bool:
    known = len(_PENGUINS.data.points)
    if len(now.y) == known:
        return False
    need((now.y[known:] > 0).all(), f"You have added a Gentoo. This step adds an Adelie. {GO_BACK}")
    old_scores = now.before.svm.decision(now.X[known:])
    need((old_scores > 0).all(), f"Your bird is on the orange side of the old boundary. {GO_BACK}")
    need(
        (old_scores < 1).any(),
        "Your bird is too far from the boundary to move it. Add another, closer to the line.",
    )
    return True


def _only_the_odd_bird_is_wrong(now: Attempt) -> bool:
    odd_bird = len(now.y) - 1
    need(
        now.svm.errors.tolist() == [odd_bird],
        "Now ⟦λ¦C⟧ is so small that the SVM hardly tries, and it gets ordinary birds wrong. Move "
        "the slider back up a little.",
    )
    return True


def _bends_by_the_gaussian(now: Attempt) -> bool:
    need(
        not isinstance(now.scene.kernel, Polynomial),
        "That is the polynomial kernel, which also gives curves. Now choose “Gaussian”.",
    )
    return isinstance(now.scene.kernel, Gaussian) and now["errors"] == 0


GUIDE = Guide(
    front=Front(
        title="Which species is this new bird?",
        text=(
            "A support vector machine, or SVM, learns from examples to tell two kinds of thing "
            "apart. Here it has the bill (beak) sizes of some penguins, and draws the line that "
            "leaves the widest empty band between the two species.\n\n"
            "Drag the new bird to see what the SVM calls it, or click to add a penguin of your own."
        ),
        show=Show(
            layers=(*RINGS.layers, "hulls", "errors", "test", "test_errors"),
            unlabelled=("boundary",),
            controls=(held_out.SWITCH.path,),
            numbers=("training_error", "test_error"),
            tools=("add",),
            sentence=True,
        ),
    ),
    steps=(
        Step(
            name="classify",
            title="Which species is this bird?",
            text=(
                "You find a penguin and measure its bill (beak). Can you tell its species from "
                "that?\n\n"
                "Each point here is a real penguin, placed by the length and the depth of its "
                "bill. The blue circles are Adelie penguins, and the orange squares are Gentoo "
                "penguins. These are the two [classes](class). As numbers, blue is written +1 "
                "and orange −1. The purple circle is your new bird.\n\n"
                "To classify is to choose a class for something new. A support vector machine, or "
                "SVM, is a method that does this. The same method can sort emails into spam and "
                "not spam."
            ),
            ask="Drag the new bird until the SVM calls it Adelie.",
            then=(
                "The answer changed when the bird crossed this line, the [boundary](boundary). "
                "The rule is simple: Adelie on one side, and Gentoo on the other."
            ),
            start=_WITH_BIRD,
            solution=with_handles(_WITH_BIRD, new_point=(48, 23)),
            done=_is_called_adelie,
            show=Show(),
            show_after=_BOUNDARY,
        ),
        Step(
            name="add",
            title="A rule from examples",
            text=(
                "Nobody told the SVM where to put the [boundary](boundary). It worked the line "
                "out from the birds whose species is known. These examples are the [training "
                "set](training-set), and the known species of a bird is its label.\n\n"
                "This is what it means for a machine to learn: examples go in, and a rule comes "
                "out. So other examples can give another rule. Suppose that you measure one more "
                "Adelie penguin."
            ),
            ask="Click or tap on the blue side, close to the boundary, to add a bird.",
            then=(
                "The SVM works out its rule again after every change. An example close to the "
                "boundary pushes it away. One that lies deep in its own side changes nothing. Add "
                "a few more, and see."
            ),
            start=_PENGUINS,
            solution=adding(_PENGUINS, (46, 18.6), 1),
            done=_added_bird_pushes_the_boundary,
            may_move=NO_POINT,
            show=replace(_BOUNDARY, tools=("add",)),
        ),
        Step(
            name="band",
            title="The band and the margin",
            text=(
                "Many straight lines keep the two species apart. Why does the SVM choose this "
                "one?\n\n"
                "A line that passes very close to a bird is risky. A similar bird could easily "
                "fall on its wrong side. So the SVM chooses the line with the widest empty "
                "[band](band) around it, like the centre line of the widest road between the two "
                "groups.\n\n"
                "The distance from the [boundary](boundary) to either edge of the band is the "
                "[margin](margin). Here it is measured in millimetres."
            ),
            ask="Drag bird #11 towards the orange birds, until the margin is below 1.",
            then=(
                "The band had to become narrower to stay empty. It is still the widest band that "
                "fits between the two species."
            ),
            start=_PENGUINS,
            solution=moving(_PENGUINS, 11, (43.6, 16.8)),
            done=lambda now: now["margin"] < 1,
            show=BAND,
        ),
        Step(
            name="far",
            title="Which birds matter?",
            text=(
                "Three birds touch the edges of the [band](band), and each now has a ring. They "
                "stop the band from growing wider, as posts hold a fence in place. They are "
                "called the [support vectors](support-vector), and they give the machine its "
                "name. (A vector is just a point, written as a list of numbers.)\n\n"
                "All the other birds stand clear of the band. Bird #9 is one of them."
            ),
            ask="Bird #9 moves closer to the band, but stays outside it. The boundary…",
            then=(
                "The band is still empty, and the ringed birds still allow no wider one. Only the "
                "support vectors decide where the [boundary](boundary) goes. You could remove all "
                "the other birds, and get the same rule."
            ),
            start=_PENGUINS,
            solution=moving(_PENGUINS, 9, (45, 20.2)),
            done=lambda now: (now["w"], now.svm.b) == (now.before["w"], now.before.svm.b),
            guesses=(
                Guess("shifts towards orange", "Only a bird that reaches the band can push it."),
                Guess("turns a little", "Which birds hold the band in place? Is #9 one of them?"),
                Guess("stays where it is"),
            ),
            show=RINGS,
        ),
        Step(
            name="test",
            title="Is the rule any good?",
            text=(
                "The rule gets all of its own birds right. But it was built to do that. What we "
                "want to know is how it will do on birds that it has never seen.\n\n"
                "So we hide some of the birds from the SVM, and let it learn from the others. "
                "Then we ask it about the hidden ones, and check its answers. The hidden birds "
                "are the [test set](test-set)."
            ),
            ask="Switch “Test points” on, to hide every third bird from the SVM.",
            then=(
                "The hollow marks are the test set. Drag one: the boundary stays still, because "
                "the SVM does not see it.\n\n"
                "The share of test points that the rule gets wrong is the [test "
                "error](test-error). The share of its own points that it gets wrong is the "
                "[training error](training-error). Only the test error is a fair check."
            ),
            start=_PENGUINS,
            solution=_PENGUINS.with_params(test=True),
            done=lambda now: now.get("test_error") is not None,
            show=replace(
                _BOUNDARY,
                layers=(*_BOUNDARY.layers, "test", "test_errors"),
                unlabelled=("boundary",),
                controls=(held_out.SWITCH.path,),
                numbers=("training_error", "test_error"),
            ),
        ),
        Step(
            name="soften",
            title="When the classes overlap",
            text=(
                "Real data are rarely so tidy. Suppose that one bird was given the wrong label, "
                "so that a blue point lies among the orange ones. Now no straight line separates "
                "the classes.\n\n"
                "The SVM has a [regularisation setting](regularisation) for this, written ⟦λ¦C⟧. "
                "It says how hard the SVM tries to keep points out of the [band](band). So far it "
                "has been infinite, ∞, which means that no point may enter. That is called a "
                "[hard margin](hard-margin).⟦ Many programs use the square of λ instead, and call "
                "it C. You will see it beside the slider.¦⟧"
            ),
            ask="Move the ⟦λ¦C⟧ slider down from ∞.",
            then=(
                "The [boundary](boundary) came back. The SVM accepted one error, the odd bird, to "
                "get a good rule for the rest. A bird on the wrong side is "
                "[misclassified](misclassified), and has a red mark.\n\n"
                "A smaller ⟦λ¦C⟧ widens the band. A tiny one gives a poor rule."
            ),
            start=_STRAY,
            solution=_STRAY.with_params(lam=1.0),
            done=_only_the_odd_bird_is_wrong,
            show=replace(
                BAND,
                layers=(*BAND.layers, "errors"),
                controls=(SLIDER.path,),
                numbers=("margin", "errors"),
            ),
        ),
        Step(
            name="bend",
            title="A boundary that bends",
            text=(
                "Here are some other points, with the labels +1 for blue and −1 for orange. The "
                "orange class surrounds the blue one, so every straight line makes errors. This "
                "time no label is wrong. We need a [boundary](boundary) of another shape.\n\n"
                "An SVM compares points by a [kernel](kernel): a way of measuring how alike two "
                "points are. The linear kernel, which you have used so far, gives straight lines. "
                "The Gaussian kernel, also called the RBF kernel, counts points as alike when "
                "they are near each other. It gives curves."
            ),
            ask="Set “Kernel” to “Gaussian”.",
            then=(
                "The boundary now goes round the blue points, and makes no errors. "
                "You have met the three main ideas of the course: the widest band, allowing "
                "errors, and kernels. The next lessons take them one at a time."
            ),
            start=_RING,
            solution=_RING.but(kernel=Gaussian(2)),
            done=_bends_by_the_gaussian,
            show=replace(_BOUNDARY, unlabelled=("boundary",), controls=(KERNEL.path,)),
        ),
    ),
    exercises=EXERCISES,
)
