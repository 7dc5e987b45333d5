"""The engine alone, as a host with no threads or processes would drive it."""

import json
import subprocess
import sys

import pytest

from svmviz.course.catalogue import guide_of
from svmviz.data.tables.confinement import unconfined
from svmviz.engine.files import answer_file
from svmviz.engine.frames import answer_frame, read_request
from svmviz.engine.protocol import EncodedReply, Reply
from svmviz.kit.solver import Solver
from svmviz.scene.frame import to_json
from svmviz.svm.budget import Deadline
from tests.browser.harness import ROOT
from tests.files.writers import workbook
from tests.lessons.frames import frame_of, scene_of

TWO_POINTS = scene_of("hulls", [(0, 1), (0, -3)], [1, -1])

# It reads a request and the path of a workbook, and prints what the engine made of them.
BARE_HOST = """
import json, pathlib, sys, time

del time.thread_time  # Pyodide has none
started = []
WATCHED = ("os.fork", "subprocess.Popen", "socket.__new__", "_thread.start_")
sys.addaudithook(lambda event, _: event.startswith(WATCHED) and started.append(event))

from svmviz.data.tables.confinement import unconfined
from svmviz.engine.files import answer_file
from svmviz.engine.frames import answer_frame, read_request
from svmviz.svm.budget import Deadline

def ask(name, body, option):
    return answer_file(name, body, option=option, deadline=Deadline(60), confine=unconfined).text

message, table = sys.argv[1:]
reply = answer_frame(read_request(message), Deadline(60), {})
to_share = {"address": "/hulls", "scene": json.loads(message)["scene"]}
shared = ask("share", json.dumps(to_share).encode(), "")
print(json.dumps({
    "reply": json.loads(reply.json),
    "opened": json.loads(ask("open", json.loads(shared)["link"].encode(), "link")),
    "preview": json.loads(ask("table", pathlib.Path(table).read_bytes(), '{"limit": 10}')),
    "started": started,
    "modules": list(sys.modules),
}))
"""


def in_fresh_python(program, *arguments):
    """The JSON that a program prints."""
    command = [sys.executable, "-c", program, *arguments]
    return json.loads(subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)


def lessons_among(modules):
    return {name.split(".")[2] for name in modules if name.startswith("svmviz.lessons.")}


def asked(scene, **more):
    return read_request(to_json({"id": 7, "scene": scene, **more}))


def test_the_engine_runs_alone_and_imports_only_the_lesson_asked_for(tmp_path):
    table = tmp_path / "table.xlsx"
    table.write_bytes(workbook([["a", "b", "kind"], [0, 2, "yes"], [1, 0, "no"], [3, 2, "yes"]]))
    seen = in_fresh_python(BARE_HOST, to_json({"id": 7, "scene": TWO_POINTS}), table)
    values = {one["name"]: json.loads(one["value"]) for one in seen["reply"]["frame"]["readouts"]}
    assert (seen["reply"]["id"], seen["reply"]["final"], values["margin"]) == (7, True, 2)
    assert seen["opened"]["data"]["points"] == [[0, 1], [0, -3]]
    assert seen["preview"]["data"]["points"] == [[0, 2], [1, 0], [3, 2]]
    assert seen["started"] == []
    assert lessons_among(seen["modules"]) == {"hulls"}
    assert not {"svmviz.hosts", "streamlit", "starlette", "psutil"} & set(seen["modules"])


def test_a_job_publishes_frames_and_finishes_what_the_first_answer_left():
    request = asked(scene_of("gaussian", [(k / 10, 0) for k in range(10)], [1, -1] * 5))
    memory, published = {}, []
    assert not answer_frame(request, Deadline(60), memory).final
    last = answer_frame(request, Deadline(60), memory, publish=published.append)
    assert {reply.final for reply in published} == {False}
    assert last.final
    assert "256-bit" in json.loads(last.json)["frame"]["trust"]


def test_the_memory_is_kept_within_a_lesson_and_emptied_by_another():
    memory = {"slot": 1}
    answer_frame(asked(TWO_POINTS), Deadline(60), memory)
    assert "slot" in memory
    answer_frame(asked(scene_of("box")), Deadline(60), memory)
    assert "slot" not in memory


def test_an_encoded_reply_is_the_json_of_its_reply_under_any_address():
    frame = frame_of(TWO_POINTS)
    encoded = EncodedReply.of(Reply(1, frame=frame, final=False))
    assert encoded.json == to_json(Reply(1, frame=frame, final=False))
    other = Reply(22, waiting=True, frame=frame, final=False)
    assert encoded.addressed_to(22, waiting=True).json == to_json(other)


@pytest.mark.parametrize(("name", "size", "status"), [("other", 0, 404), ("open", 2_000_001, 413)])
def test_the_engine_itself_refuses_an_unknown_or_oversized_file_request(name, size, status):
    answer = answer_file(name, bytes(size), option="", deadline=Deadline(60), confine=unconfined)
    assert answer.status == status


@pytest.mark.parametrize(("board", "passed"), [("start", False), ("solution", True)])
def test_a_step_that_was_left_can_be_judged_without_its_board(board, passed):
    scene = getattr(next(one for one in guide_of("hulls").steps if one.name == "shortest"), board)
    body = to_json({"scene": scene, "task": {"kind": "step", "name": "shortest"}}).encode()
    answer = answer_file("verdict", body, option="", deadline=Deadline(60), confine=unconfined)
    assert json.loads(answer.text)["passed"] is passed


def test_a_fault_goes_to_the_log_and_not_to_the_user(monkeypatch, caplog):
    request = asked(TWO_POINTS)
    monkeypatch.setattr(Solver, "fit", lambda *_, **__: {}["a secret"])
    reply = json.loads(answer_frame(request, Deadline(60), {}).json)
    assert reply["error"] == "This scene could not be drawn. Your points are safe."
    assert "KeyError: 'a secret'" in caplog.text
