"""Every lesson in the order of the course, and the two things that can be asked of one."""

from dataclasses import replace
from functools import lru_cache

from svmviz.lessons import (
    box,
    compression,
    dual,
    fat_shattering,
    features,
    gaussian,
    hulls,
    kernels,
    leave_one_out,
    lift,
    margin,
    margin_bounds,
    margin_dimension,
    path,
    shattering,
    slack,
    start,
    transductive,
)
from svmviz.lessons.kit import parts
from svmviz.lessons.kit.actions import COMMON_ACTIONS, subsampled
from svmviz.lessons.kit.builder import Builder
from svmviz.lessons.kit.context import Context
from svmviz.lessons.kit.controls import LAMBDA, Choice, Slider
from svmviz.lessons.kit.lesson import Lesson, Unsolved
from svmviz.lessons.kit.translation import translate
from svmviz.scene.frame import Frame, SliderNote
from svmviz.scene.kernel_format import MAX_DEGREE, degree
from svmviz.scene.notation import Notation
from svmviz.scene.scene import Parameter, Refusal, Scene
from svmviz.scene.typeset import blank
from svmviz.svm.budget import Deadline, Undecided
from svmviz.svm.kernels import Kernel, KernelOverflow
from svmviz.svm.positivity import NotPositive
from svmviz.svm.precision import Effort

LESSONS: dict[str, Lesson] = {
    module.LESSON.name: module.LESSON
    for module in (
        *(start, margin, hulls, dual, box, slack, path, lift, kernels, gaussian),
        *(
            leave_one_out,
            compression,
            features,
            shattering,
            margin_dimension,
            transductive,
            fat_shattering,
            margin_bounds,
        ),
    )
}


def render(scene: Scene, ctx: Context) -> Frame:
    lesson = lesson_of(scene)
    _check_size(lesson, scene)
    scene = _with_defaults(lesson, scene)
    try:
        _check_kernel(lesson, scene.kernel)
        frame = lesson.view(scene, ctx)
        if _shows_an_answer(frame, ctx):
            frame.trust = ctx.trust()
    except Unsolved as unsolved:
        frame = _emptied(lesson, scene, unsolved, ctx.notation)
    except Undecided:
        ctx.unfinished = True
        frame = _emptied(lesson, scene, Unsolved(parts.undecided(ctx)), ctx.notation)
    except (KernelOverflow, NotPositive) as error:
        frame = _emptied(lesson, scene, Unsolved(str(error)), ctx.notation)
    _show_the_box(lesson, scene, frame)
    return translate(frame, ctx.notation)


def _shows_an_answer(frame: Frame, ctx: Context) -> bool:
    """A side panel's fit does not vouch for an unsolved problem, nor for a stage's samples."""
    is_unsolved = ctx.problem is not None and ctx.solved is None
    return not (is_unsolved or frame.stage)


def completed(scene: Scene) -> Scene:
    return _with_defaults(lesson_of(scene), scene)


def checked(scene: Scene) -> Scene:
    """A scene from outside, once it is sure that the lesson's controls can show it."""
    lesson, scene = lesson_of(scene), completed(scene)
    for control in lesson.controls:
        if isinstance(control, Slider | Choice) and control.path.startswith("params."):
            control.read(scene)
    for name, value in lesson.opening.params.items():  # some have no control of their own
        kinds = {type(value), type(scene.params[name])}
        if len(kinds) > 1 and name != "lam":
            raise Refusal(
                f"The setting {name!r} must be like {value!r}, not {scene.params[name]!r}."
            )
    has_choice = any(control.path.startswith("kernel") for control in lesson.controls)
    if not has_choice and scene.kernel != lesson.opening.kernel:
        raise Refusal("This lesson has the linear kernel only.")
    try:
        _check_kernel(lesson, scene.kernel)
    except Unsolved as unsolved:
        if not any(isinstance(control, Builder) for control in lesson.controls):
            raise Refusal(unsolved.sentence) from None
    # With a few of the lesson's own points, the view finds any other fault at little cost.
    trial = scene.but(data=lesson.opening.data)
    render(trial, Context(trial.data.window, Effort.DRAFT, Deadline(0)))
    return scene


def act(scene: Scene, name: str) -> Scene:
    lesson = lesson_of(scene)
    if (recipe := scene.data.recipe) and name == "example" and recipe.size > lesson.point_limit > 1:
        smaller = recipe.model_copy(update={"size": lesson.point_limit})
        scene = scene.but(data=scene.data.but(recipe=smaller))
    if name == "subsample":
        return subsampled(scene, lesson.point_limit)
    for action in (*COMMON_ACTIONS, *lesson.actions, *lesson.scenes):
        if action.name == name:
            changed = action.apply(_with_defaults(lesson, scene))
            _check_size(lesson, changed)
            return changed
    raise Refusal(f"This lesson has no action called {name!r}.")


def lesson_of(scene: Scene) -> Lesson:
    if scene.lesson not in LESSONS:
        raise Refusal(f"There is no lesson called {scene.lesson!r}.")
    return LESSONS[scene.lesson]


def _check_size(lesson: Lesson, scene: Scene) -> None:
    if (size := len(scene.data.points)) > lesson.point_limit:
        raise Refusal(f"This lesson takes at most {lesson.point_limit:,} points, not {size:,}.")


def _check_kernel(lesson: Lesson, kernel: Kernel) -> None:
    if (power := degree(kernel)) > MAX_DEGREE:
        raise Unsolved(f"This kernel has degree {power:,}. The board solves up to {MAX_DEGREE}.")
    # Testing it takes the whole Gram matrix, which only the lessons with few points can afford.
    if not (kernel.surely_positive or any(isinstance(c, Builder) for c in lesson.controls)):
        raise Unsolved("This lesson takes only kernels that the rules make positive.")


def _with_defaults(lesson: Lesson, scene: Scene) -> Scene:
    """A scene from before a lesson gained a parameter or a handle gets the opening's."""
    params = {**lesson.opening.params, **scene.params}
    handles = {**lesson.opening.handles, **scene.handles}
    return scene.model_copy(update={"params": params, "handles": handles})


def _emptied(lesson: Lesson, scene: Scene, unsolved: Unsolved, notation: Notation) -> Frame:
    """The lesson's usual readouts and panels with nothing in them, so that the page keeps still."""
    usual = _opening_frame(lesson.name, scene.params.get("view"), notation)
    return Frame(
        unsolved.sentence,
        unsolved.board,
        [unsolved.readouts.get(readout.name, blank(readout)) for readout in usual.readouts],
        [panel.emptied() for panel in usual.panels],
        link=unsolved.link,
        stage=usual.stage and usual.stage.emptied(),
    )


@lru_cache(maxsize=128)
def _opening_frame(name: str, view: Parameter, notation: Notation) -> Frame:
    lesson = LESSONS[name]
    ctx = Context(lesson.opening.data.window, Effort.QUICK, Deadline(60), notation=notation)
    return lesson.view(lesson.opening.with_params(view=view), ctx)


def _show_the_box(lesson: Lesson, scene: Scene, frame: Frame) -> None:
    """Wherever there is a λ slider, C stands beside it."""
    for control in lesson.controls:
        if isinstance(control, Slider) and control.path == LAMBDA.path:
            notes = {note.path: note for note in frame.slider_notes}
            own = notes.get(LAMBDA.path, SliderNote(LAMBDA.path))
            notes[LAMBDA.path] = replace(own, beside=parts.box_text(control.read(scene)))
            frame.slider_notes = list(notes.values())
