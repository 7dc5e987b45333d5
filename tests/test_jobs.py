"""Many boards at once: shared jobs, turns, and experiments that go on."""

import json
import queue
import time

import pytest

from svmviz.hosts.streamlit import jobs
from svmviz.hosts.streamlit.worker import Order
from svmviz.scene.frame import to_json
from tests.lessons.frames import frame_of, scene_of
from tests.test_session import ENDLESS, HARD, Client

LONG = scene_of("leave-one-out", view="samples", m=200, trials=10_000)
SHORT = scene_of("leave-one-out", view="samples", m=20, trials=1500)


@pytest.fixture
def new_client(monkeypatch):
    monkeypatch.setattr(jobs, "JOB_SECONDS", 3600)
    clients = []

    def new_client():
        clients.append(Client())
        return clients[-1]

    yield new_client
    for client in clients:
        client.session.close()


def progress(reply):
    return reply["frame"] and reply["frame"]["progress"]


def is_final(reply):
    return reply["final"]


def unbroken(scene):
    return json.loads(to_json(frame_of(scene, seconds=600)))


def test_boards_of_every_shape_share_an_experiment_until_the_last_leaves(new_client):
    clients = [new_client() for _ in range(3 * jobs.WORKERS)]
    for number, client in enumerate(clients):
        client.ask(LONG, id=number, window=(-5 - number, 5 + number, -5, 5))
    assert [client.until(progress)["id"] for client in clients] == list(range(len(clients)))
    (job,) = {client.job() for client in clients}
    for client in clients[:-1]:
        client.session.close()
    assert not job.cancelled
    clients[-1].session.close()
    assert job.ended.wait(timeout=60)


def test_different_frames_share_no_job(new_client):
    requests = [
        (LONG, {}),
        (LONG.but(seed=1), {}),
        (LONG, {"notation": "usual"}),
        (ENDLESS, {"window": (0, 1, 0, 1)}),
        (ENDLESS, {"window": (0, 2, 0, 1)}),
    ]
    found = set()
    for scene, more in requests:
        client = new_client()
        client.ask(scene, **more)
        assert not client.next()["final"]
        found.add(client.job())
    assert len(found) == len(requests)


@pytest.mark.parametrize("long_scene", [LONG, ENDLESS], ids=["experiments", "solves"])
def test_a_brief_job_passes_long_ones_which_are_told_that_they_wait(
    new_client, monkeypatch, long_scene
):
    monkeypatch.setattr(jobs, "_LONG_TURN_SECONDS", 3600)
    hogs, brief = [new_client() for _ in range(jobs.WORKERS + 2)], new_client()
    for seed, hog in enumerate(hogs):
        hog.ask(long_scene.but(seed=seed))
        hog.next()
    assert hogs[-1].until(lambda reply: reply["waiting"])["frame"]
    hogs[-1].until(lambda reply: not reply["waiting"])
    brief.ask(HARD)
    assert "256-bit" in brief.until(is_final)["frame"]["trust"]
    assert not any(hog.job().ended.is_set() for hog in hogs)


def until_cancelled(deadline, publish):
    while not deadline.has_passed:
        time.sleep(0.01)


def echo(deadline, publish, name):
    return name


def test_a_file_request_passes_the_frames_that_wait():
    reports = queue.SimpleQueue()
    hogs = [jobs.QUICK.submit(Order(until_cancelled, (), 120), print) for _ in range(jobs.WORKERS)]
    while not all(hog.turn_began for hog in hogs):
        time.sleep(0.01)
    for name in ("frame 1", "frame 2", "file"):
        jobs.QUICK.submit(Order(echo, (name,), 60), reports.put, goes_first=name == "file")
    hogs[0].cancel()
    names = [reports.get(timeout=60).value for _ in range(3)]
    hogs[1].cancel()
    assert names == ["file", "frame 1", "frame 2"]


def test_a_solve_that_has_had_a_long_turn_ends_if_another_waits(new_client, monkeypatch):
    monkeypatch.setattr(jobs, "_LONG_TURN_SECONDS", 1)
    hogs = [new_client() for _ in range(jobs.WORKERS + 1)]
    for seed, hog in enumerate(hogs):
        hog.ask(ENDLESS.but(seed=seed))
        hog.next()
    assert hogs[0].until(is_final)["out_of_time"]


def test_an_experiment_that_gives_way_ends_as_an_unbroken_one(new_client, monkeypatch):
    monkeypatch.setattr(jobs, "_SHORT_TURN_SECONDS", 0)
    monkeypatch.setattr(jobs, "_LONG_TURN_SECONDS", 3600)
    hog, runner, brief, scene = new_client(), new_client(), new_client(), SHORT.but(seed=100)
    hog.ask(LONG)
    hog.until(progress)
    runner.ask(scene)
    share, job = progress(runner.until(progress)), runner.job()
    brief.ask(HARD)
    assert progress(runner.until(lambda reply: reply["waiting"])) >= share
    hog.session.close()
    assert runner.until(is_final)["frame"] == unbroken(scene)
    assert job.seconds_used > 0


def test_an_experiment_goes_on_after_each_time_out(new_client, monkeypatch):
    monkeypatch.setattr(jobs, "JOB_SECONDS", 0.4)
    client, scene, shares = new_client(), SHORT.but(seed=200), []
    for _ in range(500):
        client.ask(scene)
        last = client.until(is_final)
        if not last["out_of_time"]:
            break
        shares.append(progress(last) or 0)
    assert shares
    assert shares == sorted(shares)
    assert last["frame"] == unbroken(scene)


@pytest.mark.parametrize(
    "scene", [SHORT, scene_of("margin-bounds", N=500_000)], ids=lambda scene: scene.lesson
)
def test_an_experiment_goes_on_after_stop(new_client, scene):
    client, scene = new_client(), scene.but(seed=300)
    client.ask(scene)
    share = progress(client.until(progress))
    client.ask(scene, id=2, stop=True)
    while client.next()["id"] != 2:
        pass
    client.ask(scene, id=3)
    replies = client.until_final()
    assert all(progress(reply) >= share for reply in replies[:-1])
    assert replies[-1]["frame"] == unbroken(scene)


def test_a_board_gets_what_another_has_already_run(new_client):
    first, second, scene = new_client(), new_client(), LONG.but(seed=400)
    first.ask(scene)
    share = progress(first.until(lambda reply: (progress(reply) or 0) > 0.01))
    first.session.close()
    second.ask(scene)
    assert progress(second.until(progress)) > share


def test_every_board_is_told_when_their_worker_is_lost(new_client, monkeypatch):
    pool = jobs.TurnTakingPool(niceness=0, solver_bytes=44_000_000)
    monkeypatch.setattr(jobs, "SLOW", pool)
    worker, clients = pool._idle[-1], [new_client(), new_client()]
    for client in clients:
        client.ask(LONG.but(seed=500))
        client.until(progress)
    worker._process.kill()
    for client in clients:
        assert "was stopped" in client.until(is_final)["error"]
