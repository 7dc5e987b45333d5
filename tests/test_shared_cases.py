"""The rules that the page has too. tests/js/cases.test.js runs the same files."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from svmviz.course.catalogue import lesson_named
from svmviz.course.homework.hand_in import Answer, Changes, HandIn
from svmviz.course.homework.sheet_marking import _filed, is_for
from svmviz.kit.answers import read_number
from svmviz.kit.attempt import Attempt, Wrong
from svmviz.kit.movable import Movable
from svmviz.scene.migrations import migrated_scene
from svmviz.scene.scene import Data, Scene
from svmviz.scene.sharing import from_link, to_fragment


def file_of(name):
    return json.loads((Path(__file__).parent / "cases" / f"{name}.json").read_bytes())


def each_case(name):
    return pytest.mark.parametrize("case", file_of(name)["cases"])


@each_case("class-names")
def test_an_added_class_is_named_as_on_the_page(case):
    start = Scene(lesson="more-classes", data=Data(classes=case["names"]))
    changes = Changes(points=[{"at": (0, 0), "label": case["label"]}])
    assert list(changes.applied_to(start).data.classes) == case["after"]


@each_case("board-changes")
def test_a_handed_in_board_is_the_one_that_the_student_saw(case):
    start = file_of("board-changes")["start"]
    scene = Changes(**case["changes"]).applied_to(Scene(**start))
    assert scene == Scene(**start | case["differs"])


@each_case("typed-numbers")
def test_a_decimal_is_read_as_on_the_page(case):
    if case["value"] is None:
        with pytest.raises(ValueError, match="Type"):
            read_number(case["typed"], "b")
    else:
        assert float(read_number(case["typed"], "b")) == case["value"]


@each_case("renaming")
def test_answers_follow_a_renaming_as_on_the_page(case):
    course = file_of("renaming")
    items = [
        SimpleNamespace(key=item["key"], editions=item["problems"])
        for item in course["sheet"]["items"]
    ]
    sheet = SimpleNamespace(
        name=course["sheet"]["name"], items=items, other_sheets=[course["other_sheet"]]
    )
    answers = {
        key: [Answer(problem=problem, typed={"b": "1"}) for problem in problems]
        for key, problems in case["answers"].items()
    }
    hand_in = HandIn(
        format="svmviz hand-in", version=2, sheet=case["given_on"], student="1", answers=answers
    )
    assert {key: len(filed) for key, filed in _filed(sheet, hand_in).items()} == case["filed"]
    assert is_for(sheet, hand_in) == case["is_for"]


def after_move(scene, target, to):
    if isinstance(target, int):
        points = [to if k == target else point for k, point in enumerate(scene.data.points)]
        return scene.but(data=scene.data.but(points=points))
    if target.startswith("params."):
        return scene.with_params(**{target.removeprefix("params."): to})
    return scene.but(handles=scene.handles | {target: to})


@each_case("what-may-move")
def test_the_marking_allows_the_moves_that_the_board_does(case):
    scene = start = Scene(**file_of("what-may-move")["start"])
    for target, to in case["moves"]:
        scene = after_move(scene, target, to)
    lesson = lesson_named(start.lesson)
    attempt = Attempt(lesson=lesson, scene=scene, start=start, frame=None, fitted=None)
    if case["allowed"]:
        Movable(**case["limits"]).check(attempt, tools=())
    else:
        with pytest.raises(Wrong):
            Movable(**case["limits"]).check(attempt, tools=())


@each_case("older-scenes")
def test_an_older_scene_gets_the_settings_that_the_page_gives_it(case):
    stored = {"lesson": case["lesson"], "params": case["stored"]}
    assert migrated_scene(stored)["params"] == case["opened"]


@each_case("links")
def test_a_link_that_the_page_packed_opens(case):
    link = case["fragment"].replace("#points=", "#scene=")
    scene = from_link(link)
    assert scene == Scene(lesson=case["lesson"], data=Data(**case["data"]))
    key_and_version = link.partition(".")[0]
    assert f"#{to_fragment(scene)}".startswith(f"{key_and_version}.")
