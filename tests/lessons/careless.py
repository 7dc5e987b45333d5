"""Plays the steps as a careless student would, to test what their sentences claim.

The moves are seeded, and are only those that the step's board offers: its sliders, choices and
buttons, its charts, its handles and its points. Each board goes to the tutor, without a browser.

    claims = Claims()

    @claims.tick("start", "band")
    def the_band_is_narrower(board):
        assert fit(board.X, board.y).margin < 1

    @claims.reply("start", "band", "No straight line separates")
    def the_classes_overlap(board): ...

    @pytest.mark.parametrize(("lesson", "step"), steps_of("start"))
    def test_a_step_says_only_what_is_true(lesson, step):
        claims.check(lesson, step)

`check` fails if the step has no claim, or if no board gets a reply that has one. State a claim from
the sentence, and do not call the step's own check. A failure names the moves that led to the board.
A step with guesses has one board, its solution, since the right guess puts that on the screen.

To look at the boards yourself, loop over `play(lesson, step)`.
"""

import math
import random
from dataclasses import dataclass, field, replace
from functools import cached_property

from svmviz.course.catalogue import act, guide_of, lesson_named, render
from svmviz.course.tutor import Task, tutor
from svmviz.data.points import LABELS
from svmviz.kit.attempt import Attempt
from svmviz.kit.context import Context
from svmviz.kit.controls import is_shown
from svmviz.kit.scenes import adding, moving, with_handles
from svmviz.kit.tasks import Step
from svmviz.scene.frame import BOARD
from svmviz.scene.markup import as_plain
from svmviz.scene.notation import CHAPTER, USUAL, Notation
from svmviz.scene.scene import Refusal, Scene
from svmviz.svm.budget import Deadline
from svmviz.svm.precision import Effort

WALKS = 80  # half of them from the step's start, and half from its solution
MOVES_IN_A_WALK = 4


@dataclass
class Board:
    """A scene that the student has reached, and what the tutor makes of it."""

    step: Step
    scene: Scene
    notation: Notation
    moves: tuple[str, ...]
    memory: dict = field(repr=False)

    def _context(self):
        window = self.scene.data.window
        return Context(window, Effort.FULL, Deadline(60), self.memory, notation=self.notation)

    def _tutored(self, solved):
        task = Task(kind="step", name=self.step.name, solved=solved)
        return tutor(self.scene, self._context(), task)

    @cached_property
    def _while_open(self):
        return self._tutored(solved=False)

    @property
    def shown(self):
        """The frame on the screen while the step is open."""
        return self._while_open[0]

    @cached_property
    def shown_after(self):
        """The frame on the screen beside the ✓."""
        return self._tutored(solved=True)[0]

    @property
    def is_ticked(self):
        return bool(self.step.guesses) or self._while_open[1].passed

    @property
    def reply(self):
        """What follows "Not yet.", or "" if nothing is said."""
        return "" if self.step.guesses else as_plain(self._while_open[1].reason)

    @cached_property
    def now(self):
        """The whole frame as an `Attempt`, with the readouts that the step hides."""
        ctx = self._context()
        frame = render(self.scene, ctx)
        return Attempt(
            lesson=lesson_named(self.scene.lesson),
            scene=self.scene,
            frame=frame,
            fitted=ctx.solver.main_fit,
            start=self.step.start,
            notation=self.notation,
        )

    @property
    def movable(self):
        return self.step.movable

    @property
    def X(self):
        return self.scene.data.arrays()[0]

    @property
    def y(self):
        return self.scene.data.arrays()[1]

    def after(self, words, scene, notation):
        return replace(self, scene=scene, notation=notation, moves=(*self.moves, words))


def steps_of(*lessons):
    """(lesson, step) for each step of these lessons, by name."""
    return [(lesson, step.name) for lesson in lessons for step in guide_of(lesson).steps]


def play(lesson, step, **playing):
    """Yields the boards of the step with this name. `playing` is passed to `play_around`."""
    (step,) = (one for one in guide_of(lesson).steps if one.name == step)
    return play_around(Board(step, step.solution, CHAPTER, ("the solution",), {}), **playing)


def play_around(solution, *, walks=WALKS, seed=0, within=None):
    """Yields boards: the start and the solution, each control at its ends, and then random walks.

    The two notations take turns. `within` maps a slider's path to the lowest and highest values to
    try, for one whose far end is slow.
    """
    step, lesson = solution.step, solution.scene.lesson
    yield solution
    yield solution.after("the usual notation", step.solution, USUAL)
    if step.guesses:
        return
    start = replace(solution, scene=step.start, notation=USUAL, moves=("the start",))
    yield start

    student = _Student(random.Random(f"{lesson} {step.name} {seed}"), within or {})
    for origin in (start, solution):
        for words, scene in student.extremes(origin):
            yield origin.after(words, scene, origin.notation)
    for walk in range(walks):
        board = (start, solution)[walk % 2]
        notation = (CHAPTER, USUAL)[walk // 2 % 2]
        for _ in range(MOVES_IN_A_WALK):
            board = board.after(*student.any_move(board), notation)
            yield board


class Claims:
    """What the steps' sentences say, as functions that assert it of a `Board`."""

    def __init__(self):
        self._ticks = {}
        self._replies = {}

    def tick(self, lesson, step, **playing):
        """Decorates the claim of the ✓ sentence. `playing` is passed to `play`."""

        def keep(claim):
            self._ticks[lesson, step] = claim, playing
            return claim

        return keep

    def reply(self, lesson, step, words):
        """Decorates the claim of any reply that has these words in it, in either notation."""

        def keep(claim):
            self._replies.setdefault((lesson, step), {})[words] = claim
            return claim

        return keep

    def check(self, lesson, step, **playing):
        """Plays the step, and asserts each claim on every board that it is made of."""
        assert (lesson, step) in self._ticks, f"Nothing says what {lesson}/{step} claims."
        of_tick, usual_playing = self._ticks[lesson, step]
        of_replies = self._replies.get((lesson, step), {})
        unheard = set(of_replies)
        for board in play(lesson, step, **{**usual_playing, **playing}):
            heard = [words for words in of_replies if words in board.reply]
            unheard -= set(heard)
            try:
                assert not board.reply.startswith("Do not"), "The board allowed a forbidden move."
                for claim in [of_tick] if board.is_ticked else map(of_replies.get, heard):
                    claim(board)
            except Exception as failure:
                failure.add_note(f"After {'; '.join(board.moves)}.")
                failure.add_note(f"It says: {board.reply or board.step.then}")
                raise
        assert not unheard, f"No board got these replies: {unheard}"


@dataclass
class _Student:
    """Makes moves. A move is a few words that describe it, and the scene that it leads to."""

    dice: random.Random
    within: dict

    def extremes(self, board):
        """Each button and option, and each slider at its ends and at its typed limits."""
        for control in _controls(board):
            for value in self._notable_values(control, board):
                yield _set(board.scene, control, value)
        for name in _buttons(board):
            yield _press(board.scene, name)

    def any_move(self, board):
        scene, tools = board.scene, board.step.show.tools
        adjustable = [*_controls(board), *_chart_controls(board)]
        kinds = []
        if adjustable:
            kinds += [lambda: self._adjust(self.dice.choice(adjustable), board)] * 3
        if buttons := _buttons(board):
            kinds += [lambda: _press(scene, self.dice.choice(buttons))] * 2
        handles = [mark.name for mark in _marks(board) if mark.kind == "handle"]
        if handles and board.movable.handles:
            kinds += [lambda: self._drag_handle(self.dice.choice(handles), scene)] * 3
        if _shows_board(board) and not board.shown.stage:
            if scene.data.points:
                kinds += [lambda: self._drag_point(board)] * 2 * (board.movable.at_most != 0)
                kinds += [lambda: self._erase(scene)] * ("erase" in tools)
                kinds += [lambda: self._flip(scene)] * ("flip" in tools)
            if "add" in tools and len(scene.data.points) < lesson_named(scene.lesson).point_limit:
                kinds += [lambda: self._add(scene)] * 3
        return self.dice.choice(kinds)() if kinds else ("nothing", scene)

    def _notable_values(self, control, board):
        if control.kind == "choice":
            return [option.value for option in control.options]
        if control.kind == "builder":
            return [block.template for block in control.blocks]
        note = _note_on(control, board)
        values = [*self._span(control, board), *self.within.get(control.path, control.limits)]
        if note and note.mark:
            values.append(note.mark)
        return list(dict.fromkeys(values)) + [None] * control.infinite

    def _span(self, slider, board):
        note = _note_on(slider, board)
        return self.within.get(slider.path) or (note and note.span) or slider.span

    def _adjust(self, control, board):
        kind = getattr(control, "kind", "drag")
        if kind == "pick":
            value = self.dice.randint(*control.span)
        elif kind == "drag":
            value = self._along_chart(control)
        elif kind == "slider" and self.dice.random() < 0.85:
            value = self._along_track(control, *self._span(control, board))
        else:
            value = self.dice.choice(self._notable_values(control, board))
        if kind == "builder":  # a new block may adopt the old one
            old = board.scene.kernel
            value = self.dice.choice([value, old + value, old * value])
        return _set(board.scene, control, value)

    def _along_track(self, slider, low, high):
        if slider.step:
            notch = self.dice.randint(0, round((high - low) / slider.step))
            return round(low + notch * slider.step, 10)
        value = float(f"{low * (high / low) ** self.dice.random():.3g}")
        return round(value) if slider.whole else value

    def _along_chart(self, drag):
        low, high = drag.limits
        if drag.stops:
            shown = self.dice.choice(drag.stops)
        elif low > 0:
            shown = math.exp(self.dice.uniform(math.log(low), math.log(high)))
        else:
            shown = self.dice.uniform(low, high)
        value = shown ** (1 / drag.power)
        return round(value) if drag.whole else value

    def _place(self, scene, *near):
        """Anywhere in the window, or close to one of these places, or on one of the points."""
        left, right, bottom, top = scene.data.window
        x, y = self.dice.uniform(left, right), self.dice.uniform(bottom, top)
        luck = self.dice.random()
        if luck < 0.05 and scene.data.points:
            return self.dice.choice(scene.data.points)
        if luck < 0.5 and near:
            x, y = self.dice.choice(near)
            reach = (right - left) * self.dice.choice([0.01, 0.05, 0.15])
            x, y = self.dice.gauss(x, reach), self.dice.gauss(y, reach)
        digits = 2 - math.floor(math.log10(right - left) - 0.5)
        return round(x, digits), round(y, digits)

    def _drag_handle(self, name, scene):
        to = self._place(scene, scene.handles[name])
        return f"the handle {name} to {to}", with_handles(scene, **{name: to})

    def _drag_point(self, board):
        """Half the time, a point that the solution moves, if there is one."""
        points, step = board.scene.data.points, board.step
        pairs = zip(step.start.data.points, step.solution.data.points, points, strict=False)
        wanted = [k for k, (before, after, _) in enumerate(pairs) if before != after]
        if wanted and self.dice.random() < 0.5:
            k = self.dice.choice(wanted)
            to = self._place(board.scene, points[k], step.solution.data.points[k])
        else:
            k = self.dice.choice(board.movable.only or range(1, len(points) + 1)) - 1
            to = self._place(board.scene, points[k])
        return f"#{k + 1} to {to}", moving(board.scene, k + 1, to)

    def _add(self, scene):
        """A point of any class, or of one more if the lesson takes it."""
        classes = scene.data.classes
        position = self.dice.randrange(
            min(len(classes) + 1, lesson_named(scene.lesson).class_limit)
        )
        if position == len(classes):
            scene = scene.but(data=scene.data.but(classes=(*classes, str(LABELS[position]))))
        at = self._place(scene, *scene.data.points)
        return f"add {LABELS[position]} at {at}", adding(scene, at, LABELS[position])

    def _erase(self, scene):
        points, labels = list(scene.data.points), list(scene.data.labels)
        k = self.dice.randrange(len(points))
        del points[k], labels[k]
        return f"erase #{k + 1}", scene.but(data=scene.data.but(points=points, labels=labels))

    def _flip(self, scene):
        labels = list(scene.data.labels)
        k = self.dice.randrange(len(labels))
        labels[k] = LABELS[(LABELS.index(labels[k]) + 1) % len(scene.data.classes)]
        return f"flip #{k + 1}", scene.but(data=scene.data.but(labels=labels))


def _controls(board):
    scene = board.scene
    return [
        control
        for control in lesson_named(scene.lesson).controls
        if control.path in board.step.show.controls
        and is_shown(control.when, scene)
        and (not control.path.startswith("kernel.") or hasattr(scene.kernel, _key(control)))
    ]


def _buttons(board):
    lesson = lesson_named(board.scene.lesson)
    return [
        action.name
        for action in (*lesson.actions, *lesson.scenes)
        if action.name in board.step.show.controls and is_shown(action.when, board.scene)
    ]


def _shows_board(board):
    return BOARD in (board.step.show.large, board.step.show.small)


def _pictures(board):
    stage = [board.shown.stage] if board.shown.stage and _shows_board(board) else []
    return [*stage, *(panel for panel in board.shown.panels if hasattr(panel, "marks"))]


def _marks(board):
    on_board = board.shown.board if _shows_board(board) else []
    return [*on_board, *(mark for picture in _pictures(board) for mark in picture.marks)]


def _chart_controls(board):
    """The cursors to drag across a chart, and the knobs on the board."""
    drags = [drag for picture in _pictures(board) for drag in picture.drags]
    return [*drags, *(mark for mark in _marks(board) if mark.kind == "pick")]


def _note_on(slider, board):
    return next((note for note in board.shown.slider_notes if note.path == slider.path), None)


def _key(control):
    return control.path.partition(".")[2]


def _set(scene, control, value):
    if control.path == "kernel":
        changed = scene.but(kernel=value)
    elif control.path.startswith("kernel."):
        kernel = scene.model_dump(mode="json")["kernel"]
        changed = scene.but(kernel={**kernel, _key(control): value})
    else:
        is_number = isinstance(value, int) and not isinstance(value, bool)
        changed = scene.with_params(**{_key(control): float(value) if is_number else value})
    if action := getattr(control, "action", ""):
        _, changed = _press(changed, action)
    return f"{control.path} = {value}", changed


def _press(scene, name):
    try:
        return f"press {name}", act(scene, name)
    except Refusal:
        return f"press {name}, which is refused", scene
