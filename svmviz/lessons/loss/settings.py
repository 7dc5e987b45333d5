"""The controls of /loss."""

from svmviz.kit import Choice, Option, Scene, Slider, SliderNote, views

MOST_POINTS = 1000  # each has up to three dots on the chart

VIEW = views(svm="The SVM", own="Your line", logistic="Logistic regression")
LOSSES = Choice(
    "params.losses",
    title="Losses",
    options=(Option("0–1", "zero-one"), Option("and hinge", "hinge"), Option("all three", "all")),
    when=VIEW.at("svm"),
)
FOLLOWED = Slider(
    "params.followed",
    symbol="point",
    title="The number of the point to follow",
    word="follow",
    span=(1, 2),
    limits=(1, MOST_POINTS),
    step=1,
    when=VIEW.at("svm", "logistic"),
)


def followed_point(scene: Scene) -> int:
    """Its index. A number past the last point means the last point."""
    return min(round(FOLLOWED.read(scene)), len(scene.data.points)) - 1


def followed_note(scene: Scene) -> SliderNote:
    """Makes the slider's track as long as the list of points."""
    return SliderNote(FOLLOWED.path, span=(1, len(scene.data.points)))
