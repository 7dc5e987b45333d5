"""`svmviz.board` with no browser, and the ready lab."""

import json
import re
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import svmviz
from svmviz.hosts.notebook.assets import assets
from svmviz.scene.frame import to_json
from tests.lessons.frames import scene_of

PETS = pd.DataFrame({"length": [3, 0, 9], "mass": [4, 0, 9]}), ["dog", "cat", "dog"]


def sent_by(board):
    sent = []
    board.send = sent.append
    return sent


def ask(board, scene, *, view="one", revision=0, **more):
    request = json.dumps({"id": 1, "scene": scene, **more})
    message = {"kind": "request", "view": view, "request": request, "revision": revision}
    board._handle_custom_msg(message, [])


def with_first_point_at(scene, place):
    return scene | {"data": scene["data"] | {"points": [place, *scene["data"]["points"][1:]]}}


def test_it_takes_a_frame_and_gives_back_its_labels_and_the_fit():
    board = svmviz.board(*PETS)
    assert (board.X.tolist(), board.y.tolist()) == ([[3, 4], [0, 0], [9, 9]], PETS[1])
    assert (board.scene["data"]["axes"], board.fit.w.tolist()) == (["length", "mass"], [0.24, 0.32])
    assert svmviz.board(f"http://127.0.0.1/hulls{board.link}").readouts["margin"] == 2.5
    assert svmviz.board(board.link, lesson="box").X.tolist() == board.X.tolist()
    assert len(svmviz.board().X) == 12


@pytest.mark.parametrize("labels", [[1, -1, 1], [1, 0, 1], [True, False, True], [2.5, 1.5, 2.5]])
def test_the_later_label_is_positive_and_comes_back_as_it_was(labels):
    board = svmviz.board(PETS[0].to_numpy(), np.array(labels)[:, None])
    assert (board.y.tolist(), board.y.dtype) == (labels, np.array(labels).dtype)
    assert board.fit.y.tolist() == [1, -1, 1]


def test_python_sets_the_points_and_every_change_is_observed():
    board, margins = svmviz.board(*PETS), []
    sent = sent_by(board)
    board.on_change(lambda changed: margins.append(changed.fit and changed.fit.margin))
    board.X = 2 * board.X
    board.y = ["cat", "dog", "cat"]
    board.set_points([[0, 0], [1, 0], [2, 0]], ["a", "b", "a"])
    assert margins == [5, 5, None]
    assert [message["revision"] for message in sent] == [1, 2, 3]


def test_a_drag_counts_once_it_rests_and_never_undoes_what_python_has_set():
    board = svmviz.board(*PETS)
    sent, moved = sent_by(board), with_first_point_at(board.scene, [6, 8])
    ask(board, moved, draft=True)
    assert board.fit.margin == 2.5
    ask(board, moved)
    assert board.fit.margin == 5
    assert [(one["kind"], one.get("from")) for one in sent][1:] == [
        ("scene", "one"),
        ("reply", None),
    ]
    board.X = PETS[0]
    ask(board, moved, revision=1)
    assert board.fit.margin == 2.5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([np.eye(3), [1, 2, 2]], "Choose two of them"),
        ([PETS[0], ["a", "b", "c"]], "more-classes"),
        ([PETS[0], ["a", None, "b"]], "missing label"),
        ([PETS[0], [0.0, np.nan, 1.0]], "missing label"),
        ([PETS[0], ["a", "b"]], "must hold 3 labels"),
        ([PETS[0]], "Give both X and y"),
        ([PETS[0] * 1e13, PETS[1]], "less than or equal to"),
        ([*PETS, "hull"], "There is no lesson 'hull'. Try hulls."),
        ([*PETS, "transductive"], "at most 0 points"),
        (["#scene=1.abc"], "cut off or altered"),
    ],
)
def test_what_it_cannot_show_says_why(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        svmviz.board(*arguments)


def test_a_refused_change_leaves_the_board_as_it_was():
    board = svmviz.board(*PETS)
    with pytest.raises(ValueError, match="more-classes"):
        board.y = ["a", "b", "c"]
    assert board.y.tolist() == PETS[1]
    assert svmviz.board(PETS[0], list("bca"), "more-classes").y.tolist() == list("bca")


def test_a_jobs_replies_are_sent_only_when_the_page_asks_and_from_no_other_thread():
    board, sent = svmviz.board(lesson="leave-one-out"), []
    board.send = lambda message: sent.append((threading.current_thread(), message["reply"]))
    scene = json.loads(to_json(scene_of("leave-one-out", view="samples", trials=20)))
    ask(board, scene, revision=-1)
    assert not json.loads(sent[0][1])["final"]
    board._lines["one"]._job.join()
    assert len(sent) == 1
    for _ in range(2):
        board._handle_custom_msg({"kind": "collect", "view": "one"}, [])
    threads, (_, last, nothing) = zip(*sent, strict=True)
    assert set(threads) == {threading.current_thread()}
    assert (json.loads(last)["final"], json.loads(last)["error"], nothing) == (True, None, None)


@pytest.mark.parametrize("name", ["fit", "readouts"])
def test_a_hard_margin_that_is_too_slow_ends_in_time_with_a_remedy_that_works(name, monkeypatch):
    y = np.arange(2000) % 2
    board = svmviz.board(
        np.random.default_rng(0).normal(size=(2000, 2)) + y[:, None], y, "gaussian"
    )
    with monkeypatch.context() as patch:
        patch.setattr("svmviz.hosts.notebook.widget.JOB_SECONDS", 0.5)
        began = time.process_time()
        with pytest.raises(svmviz.Undecided, match="Use a finite C") as refusal:
            getattr(board, name)
        assert time.process_time() - began < 2
    exec(str(refusal.value).partition(" set ")[2], {"board": board})
    assert board.fit.alpha.max() == 1


def test_its_scripts_import_only_each_other():
    modules = assets()["modules"]
    imported = re.findall(r'(?:^import|\bfrom) "(.+)";$', "\n".join(modules.values()), re.M)
    assert len(imported) > 200
    assert set(imported) <= modules.keys()


def test_the_ready_lab_runs_and_its_text_is_true():
    cells = json.loads((Path(__file__).parents[2] / "examples/tumours.ipynb").read_bytes())["cells"]
    ran = {}
    for cell in cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), ran)
    assert ran["X"].shape == (569, 30)
    assert ran["X"]["worst area"].max() > 2000 > 0.3 > ran["X"]["worst smoothness"].max()
    assert ran["scaled_accuracy"] > ran["unscaled_accuracy"] + 0.03
    assert ran["test_accuracy"] > 0.94
    assert ran["largest_change"] < 1e-8
    assert 1e-6 < ran["comparison"].largest_difference < 1e-2
