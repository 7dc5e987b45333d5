"""What starts when: the app's first worker, and a lesson's first import."""

import json

import psutil
import pytest

from svmviz.course.catalogue import guide_of
from svmviz.engine.frames import LIVE_SECONDS
from svmviz.hosts.streamlit.answering import first_answer
from svmviz.hosts.streamlit.memories import BoardMemory
from svmviz.hosts.streamlit.supervisor import Supervisor
from svmviz.hosts.streamlit.worker import paused
from svmviz.scene.frame import to_json
from svmviz.svm.budget import Deadline
from tests.browser.harness import Server
from tests.test_engine import in_fresh_python, lessons_among
from tests.test_workers import imported_modules, run

STEP = next(step for step in guide_of("hulls").steps if not step.guesses)
ON_A_STEP = {"scene": STEP.solution, "task": {"kind": "step", "name": STEP.name}}

# The clock stands still, but for a minute at each import of a lesson's module. Each of those
# imports also checks the time, as one that solves a problem would.
SLOW_IMPORTS = """
import json, sys, time

now = 0.0
time.monotonic = time.thread_time = lambda: now

from svmviz.hosts.streamlit.answering import first_answer
from svmviz.hosts.streamlit.memories import BoardMemory
from svmviz.engine.loading import load_lesson
from svmviz.svm.budget import Deadline, check_time, within

class SlowFinder:
    def find_spec(self, name, path, target=None):
        global now
        if name.startswith("svmviz.lessons."):
            now += 60
            check_time()

sys.meta_path.insert(0, SlowFinder())
deadline = Deadline(float(sys.argv[2]))
outcome = first_answer(deadline, print, sys.argv[1], BoardMemory())
seen = {"reply": outcome.reply.json, "cost": outcome.cost, "now": now, "left": deadline.end - now}
with within(Deadline(0)):
    load_lesson("box", with_guide=True)
print(json.dumps({**seen, "modules": list(sys.modules)}))
"""


def test_importing_the_app_starts_no_worker():
    program = "import app, psutil; print(len(psutil.Process().children()))"
    assert in_fresh_python(program) == 0


def test_a_server_starts_one_worker_before_any_request():
    with Server() as server:
        assert len(psutil.Process(server.process.pid).children()) == 1


def test_a_worker_imports_only_the_lesson_asked_for():
    worker = Supervisor(niceness=0, solver_bytes=10**6)
    try:
        outcome = run(worker, first_answer, to_json({"id": 1, **ON_A_STEP}), BoardMemory())
        modules = run(worker, imported_modules)
    finally:
        worker.stop()
    assert json.loads(outcome.reply.json)["verdict"]
    assert lessons_among(modules) == {"hulls"}


def test_a_first_import_takes_none_of_a_frames_time_and_changes_no_answer():
    message = to_json({"id": 1, **ON_A_STEP})
    seen = in_fresh_python(SLOW_IMPORTS, message, str(LIVE_SECONDS))
    assert seen["now"] >= 120  # the view and the guide
    assert (seen["left"], seen["cost"]) == (pytest.approx(LIVE_SECONDS), 0)
    usual = first_answer(Deadline(60), print, message, BoardMemory())
    assert seen["reply"] == usual.reply.costing(0.0).json
    assert "svmviz.lessons.box.guide" in seen["modules"]  # under a deadline that had passed


def test_an_order_that_is_cancelled_during_a_pause_stays_cancelled():
    deadline = Deadline(60)
    with paused(deadline):
        deadline.expire()
    assert deadline.has_passed
