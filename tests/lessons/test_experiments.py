"""An experiment that is cut off goes on to the result of an unbroken run."""

import math
import pickle
from itertools import islice

import numpy as np
import pytest

import svmviz
from svmviz.course.catalogue import render
from svmviz.kit import experiments
from svmviz.kit.context import Context
from svmviz.kit.experiments import PROGRESS_SLOT, Experiment
from svmviz.scene.frame import Frame, to_json
from svmviz.scene.window import Window
from svmviz.svm.budget import Deadline
from svmviz.svm.precision import Effort
from svmviz.theory.populations import POPULATIONS
from svmviz.theory.risk_experiment import trials
from tests.catalogue import with_known
from tests.lessons.frames import frame_of, scene_of, value

every_experiment = pytest.mark.parametrize(
    "scene",
    [
        scene_of("leave-one-out", view="samples", trials=12),
        scene_of("transductive", view="many", trials=12),
        scene_of("margin-bounds", N=5000),
        scene_of("margin-bounds", view="chart", N=5000, noise=0.02),
    ],
    ids=lambda scene: f"{scene.lesson}-{scene.params['view']}",
)


@pytest.fixture(autouse=True)
def publish_every_step(monkeypatch):
    monkeypatch.setattr(experiments, "_PUBLISH_SECONDS", -1)


def one_more_step(scene, memory):
    deadline = Deadline(60)
    ctx = Context(
        scene.data.window, Effort.FULL, deadline, memory, publish=lambda _: deadline.expire()
    )
    return render(scene, ctx)


@every_experiment
def test_a_run_that_is_cut_off_at_every_step_ends_like_an_unbroken_one(scene):
    memory, shares = {}, []
    while (frame := one_more_step(scene, memory)).progress:
        assert f"The time ran out after {len(shares) + 1} of" in frame.sentence
        shares.append(frame.progress)
        memory = pickle.loads(pickle.dumps({PROGRESS_SLOT: memory[PROGRESS_SLOT]}))
    assert len(shares) >= 11
    assert to_json(frame) == to_json(frame_of(scene))


@every_experiment
def test_a_draft_says_that_its_run_has_yet_to_begin(scene):
    assert frame_of(scene, Effort.DRAFT).progress == 0


@every_experiment
def test_a_frame_that_stop_may_leave_standing_claims_no_work_under_way(scene):
    frames = [frame_of(scene, Effort.QUICK)]
    render(scene, Context(scene.data.window, Effort.FULL, Deadline(60), publish=frames.append))
    assert len(frames) >= 12
    assert not any("…" in frame.sentence for frame in frames)


@every_experiment
def test_the_shape_of_the_board_changes_nothing(scene):
    """So that one job can answer for all screens."""
    wide = render(scene, Context(Window(-50, 50, -1, 1), Effort.FULL, Deadline(60)))
    assert to_json(wide) == to_json(frame_of(scene))


@pytest.mark.parametrize("lesson", ["leave-one-out", "transductive"])
def test_other_settings_do_not_reuse_a_run(lesson):
    view = "samples" if lesson == "leave-one-out" else "many"
    scene = scene_of(lesson, view=view, trials=3, lam=1).but(kernel=svmviz.Gaussian(2))
    for other in (
        scene.but(seed=1),
        scene.but(kernel=svmviz.Gaussian(0.5)),
        scene.with_params(lam=0.3),
        scene.with_params(population="circles"),
        with_known(scene, m=9, N=90),
        scene.with_params(trials=5),
        scene.with_params(trials=2),
    ):
        memory = {}
        frame_of(scene, memory=memory)
        assert to_json(frame_of(other, memory=memory)) == to_json(frame_of(other))


def test_the_samples_come_from_one_stream_of_the_scenes_seed():
    scene = scene_of("leave-one-out", view="samples", m=10, trials=30).but(seed=4)
    runs = islice(trials(POPULATIONS["halves"], 10, svmviz.Linear(), math.inf, 4), 30)
    assert value(frame_of(scene), "risk") == pytest.approx(np.mean([run.risk for run in runs]))


def test_a_step_that_more_time_would_not_decide_ends_the_run():
    def step(done, rng):
        if len(done) == 2:
            raise svmviz.Undecided("No answer was certified within the memory allowed.")
        return rng.random(1)

    experiment = Experiment("test", (), seed=0, total=5, step=step, show=lambda done: Frame(""))
    frame = experiment.run(Context(Window(0, 1, 0, 1), Effort.FULL, Deadline(60)))
    assert "number 3 needs more memory" in frame.sentence
    assert frame.progress is None
