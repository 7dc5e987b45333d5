"""The steps of /imbalance. Only the last needs the multipliers."""

from dataclasses import replace

from svmviz.kit.attempt import Attempt, need
from svmviz.kit.controls import LAMBDA
from svmviz.kit.scenes import opening
from svmviz.kit.show import Show
from svmviz.kit.tasks import Guess, Guide, Step
from svmviz.lessons.imbalance.charts import orange_at_the_limit
from svmviz.lessons.imbalance.exercises import EXERCISES
from svmviz.lessons.imbalance.view import LESSON, THRESHOLD, WEIGHT
from svmviz.scene.frame import BOARD
from svmviz.scene.notation import BOX, REGULARISATION

_PLAIN = opening(LESSON, weight=1.0).but(hidden=())
_BALANCED = _PLAIN.with_params(weight=9.0)

_COUNTED = Show(layers=("boundary", "field", "test"), small="confusion")


def _finds_the_ill_and_clears_the_healthy(now: Attempt) -> bool:
    need(
        now["false_alarm_rate"] < 0.5,
        "This weight is so large that most of the healthy patients are called ill. Lower it.",
    )
    return bool(now["recall"] >= 0.75 and now["accuracy"] < 0.9)


_STEPS = (
    Step(
        name="accuracy",
        title="Is 90% a good result?",
        text=(
            "A clinic wants to find a rare illness from two measurements. Each point is a "
            "patient. Only one patient in ten is ill, and these are the blue points.\n\n"
            "An SVM has learnt from the 100 solid points. We check it on 400 hollow "
            "[test points](test-set), and 40 of them are blue. The results in these steps are "
            "counted on the test points.\n\n"
            "The [accuracy](accuracy) is the share of the points that the rule gets right. Here it "
            "is 90%."
        ),
        ask="How many of the 40 ill patients does this SVM find?",
        then=(
            "The SVM calls every patient healthy. That is right for all 360 healthy ones, which "
            "makes 90%. So when a class is rare, a useless rule can have a high accuracy."
        ),
        start=_PLAIN,
        solution=_PLAIN,
        done=lambda now: now["recall"] == 0 and now["accuracy"] == 0.9,
        guesses=(
            Guess("36, which is 90%", "The 90% is of all 400 patients, and most are healthy."),
            Guess(
                "about half",
                "That is possible, but then 20 healthy patients would be called ill. This SVM "
                "calls none of them ill.",
            ),
            Guess("none"),
        ),
        show=Show(layers=("test",), numbers=("accuracy",)),
        show_after=Show(layers=("boundary", "field", "test"), numbers=("accuracy",)),
    ),
    Step(
        name="confusion",
        title="Two kinds of error",
        text=(
            "One number hid the trouble, so count each class by itself. The "
            "[confusion matrix](confusion-matrix) has a row for each true class, and a column for "
            "each answer of the rule.\n\n"
            "An ill patient is either found or missed. A healthy patient is either cleared or "
            "called ill, which is a [false alarm](false-alarm). The [recall](recall) is the share "
            "of the blue points that are found.\n\n"
            "Perhaps the SVM is not trying hard enough. A larger ⟦λ¦C⟧ makes all [slack](slack) "
            "cost more."
        ),
        ask=f"Raise ⟦λ¦C⟧ to {REGULARISATION.value(10)} or more, and watch the matrix.",
        then=(
            "Nothing changes. The blue points lie among many orange ones. Any line that helps them "
            "adds at least as much orange slack as it saves in blue slack. A larger ⟦λ¦C⟧ raises "
            "the [cost](cost) of both alike."
        ),
        start=_PLAIN,
        solution=_PLAIN.with_params(lam=10.0),
        done=lambda now: now.lam >= 10,
        show=replace(_COUNTED, controls=(LAMBDA.path,), numbers=("accuracy", "recall")),
    ),
    Step(
        name="weight",
        title="Make a miss cost more",
        text=(
            "A false alarm means one more check at the clinic. A missed illness is much worse. We "
            "can tell the SVM so with a [class weight](class-weight), which multiplies the "
            "[slack](slack) of every blue training point:\n\n"
            f"cost = ½‖w‖² + {BOX} × (weight × blue slack + orange slack)\n\n"
            "With a weight of 3, each blue point counts as three points. At the mark on the "
            "slider the weight is 9. There the 10 blue training points count as much as the 90 "
            "orange ones."
        ),
        ask="Raise the blue weight until the recall is 75% or more.",
        then=(
            "Now most of the ill patients are found. There are also false alarms, and the accuracy "
            "has fallen below 90%. Yet this rule is far more useful to the clinic."
        ),
        start=_PLAIN,
        solution=_BALANCED,
        done=_finds_the_ill_and_clears_the_healthy,
        show=replace(_COUNTED, controls=(WEIGHT.path,), numbers=("accuracy", "recall")),
    ),
    Step(
        name="threshold",
        title="Move the threshold",
        text=(
            "Keep the weight at 9. There is a second way to find more blue points, and it needs no "
            "new training. So far, a point was called blue if its [score](score) f was at least 0. "
            "We may choose any other [decision threshold](decision-threshold) t:\n\n"
            "call a point blue if f ≥ t\n\n"
            "This slides the [boundary](boundary) without turning it. To see what we lose, watch "
            "the [precision](precision). It is the share of the points called blue that really "
            "are blue."
        ),
        ask="Lower t until the recall is 90% or more.",
        then=(
            "Few ill patients are missed now. But the precision is low: most of the patients "
            "who are called ill are healthy. Moving the threshold only trades one kind of error "
            "for the other."
        ),
        start=_BALANCED,
        solution=_BALANCED.with_params(threshold=-1.2),
        done=lambda now: now["recall"] >= 0.9,
        show=replace(
            _COUNTED,
            layers=(*_COUNTED.layers, "unmoved"),
            controls=(THRESHOLD.path,),
            numbers=("recall", "precision"),
        ),
    ),
    Step(
        name="roc",
        title="Every threshold at once",
        text=(
            "Each threshold gives two numbers. One is the [recall](recall). The other is the "
            "[false alarm rate](false-alarm), the share of the orange points that are called "
            "blue. Plot one against the other for every t, and you get the [ROC curve](roc).\n\n"
            "The dot is your threshold. As t falls, the dot goes up for each blue test point that "
            "the boundary passes, and right for each orange one. A perfect rule would reach the "
            "top left corner. Random guessing follows the dashed line. So the larger the shaded "
            "area under the curve, the better."
        ),
        ask="Move t so that the recall is at least 50%, with a false alarm rate of at most 10%.",
        then=(
            "The dot moved, but the curve did not. So the [area under the curve](auc) judges the "
            "score itself, whatever the threshold. It is 1 for a perfect score, and ½ for guessing."
        ),
        start=_BALANCED,
        solution=_BALANCED.with_params(threshold=0.7),
        done=lambda now: now["recall"] >= 0.5 and now["false_alarm_rate"] <= 0.1,
        show=Show(
            layers=_COUNTED.layers,
            controls=(THRESHOLD.path,),
            numbers=("recall", "false_alarm_rate", "auc"),
            relabel={"auc": r"\text{area under the curve}"},
            large="roc",
            small=BOARD,
        ),
    ),
    Step(
        name="limits",
        title="A limit for each class",
        text=(
            "Why does a weight work, when a larger ⟦λ¦C⟧ does not? Each training point pushes with "
            "its [multiplier α](alpha). The two classes must push equally hard, because Σ α·y = 0. "
            "So the blue bars and the orange bars have the same total.\n\n"
            f"With one [limit](limit) {BOX}, the 10 blue points push at most 10·{BOX} in all. An "
            "orange point with [slack](slack) is at the limit, so at most 10 orange points can "
            "have slack. The band cannot reach far into the orange crowd, and that is where the "
            "blue points are.\n\n"
            f"A class weight raises the blue limit to weight·{BOX}."
        ),
        ask="Raise the blue weight until at least 30 orange points are at their limit.",
        then=(
            "A few tall blue bars now balance many short orange ones. So the band can move into "
            "the orange crowd. This is Corollary 4.1.6, with a limit for each class."
        ),
        start=_PLAIN,
        solution=_BALANCED,
        done=lambda now: orange_at_the_limit(now.svm) >= 30,
        show=Show(
            layers=("boundary", "band", "box"),
            unlabelled=("band",),
            controls=(WEIGHT.path,),
            large="alpha",
            small=BOARD,
        ),
        deeper=True,
    ),
)

GUIDE = Guide(steps=_STEPS, exercises=EXERCISES)
