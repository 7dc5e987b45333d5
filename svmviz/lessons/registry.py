"""Every lesson in the order of the course, and the two things that can be asked of one."""

from svmviz.lessons import box, gaussian, hulls, start
from svmviz.lessons.kit.actions import COMMON_ACTIONS
from svmviz.lessons.kit.context import Context
from svmviz.lessons.kit.lesson import Lesson
from svmviz.scene.frame import Frame
from svmviz.scene.scene import Refusal, Scene

LESSONS: dict[str, Lesson] = {
    module.LESSON.name: module.LESSON for module in (start, hulls, box, gaussian)
}


def render(scene: Scene, ctx: Context) -> Frame:
    lesson = _lesson_of(scene)
    _check_size(lesson, scene)
    frame = lesson.view(_with_defaults(lesson, scene), ctx)
    frame.trust = ctx.trust()
    return frame


def act(scene: Scene, name: str) -> Scene:
    lesson = _lesson_of(scene)
    for action in (*COMMON_ACTIONS, *lesson.actions, *lesson.scenes):
        if action.name == name:
            changed = action.apply(_with_defaults(lesson, scene))
            _check_size(lesson, changed)
            return changed
    raise Refusal(f"This lesson has no action called {name!r}.")


def _lesson_of(scene: Scene) -> Lesson:
    if scene.lesson not in LESSONS:
        raise Refusal(f"There is no lesson called {scene.lesson!r}.")
    return LESSONS[scene.lesson]


def _check_size(lesson: Lesson, scene: Scene) -> None:
    if (size := len(scene.data.points)) > lesson.point_limit:
        raise Refusal(f"This lesson takes at most {lesson.point_limit} points, not {size}.")


def _with_defaults(lesson: Lesson, scene: Scene) -> Scene:
    """A scene from before a lesson gained a parameter or a handle gets the opening's."""
    params = {**lesson.opening.params, **scene.params}
    handles = {**lesson.opening.handles, **scene.handles}
    return scene.model_copy(update={"params": params, "handles": handles})
