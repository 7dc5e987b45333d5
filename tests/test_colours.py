"""Each colour has one meaning, in both themes and in the words that name it."""

import colorsys
import re
from itertools import combinations

import pytest

from svmviz.course.catalogue import guide_of
from svmviz.course.order import NAMES
from svmviz.scene.frame import Panel
from svmviz.scene.theme import PALETTES, Role
from tests.catalogue import attempt_at

CLASSES = ("plus", "minus", "third", "fourth", "fifth")
HUES = (*CLASSES, "accent", "alert")
WORDS = {"purple": "accent", "red": "alert"}


def roles_in(colour):
    return {role for role in Role if role.look.colour == colour}


def channels(colour):
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def degrees_apart(one, other):
    turn = abs(colorsys.rgb_to_hsv(*channels(one))[0] - colorsys.rgb_to_hsv(*channels(other))[0])
    return 360 * min(turn, 1 - turn)


def test_purple_is_only_what_the_student_made_or_can_move():
    own = {role for role in Role if role.startswith("own_")}
    assert roles_in("accent") == own | {Role.TILE_CHOSEN}


def test_red_is_only_an_error_its_cost_or_its_cause():
    errors = r".*(error|failed|wrong).*|small_cross|level_\d"
    costs_and_causes = r"slack|overlap|witness.*"
    named_so = {role for role in Role if re.fullmatch(f"{errors}|{costs_and_causes}", role)}
    assert roles_in("alert") == named_so


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_has_its_colour_to_itself(name):
    signed = {Role.FIELD, Role.HEAT}  # blue where positive, and orange where negative
    assert roles_in(name) - signed == {role for role in Role if name in role.split("_")}


@pytest.mark.parametrize("name", HUES)
def test_a_colour_keeps_its_hue_in_the_dark(name):
    assert degrees_apart(PALETTES["light"][name], PALETTES["dark"][name]) < 10


@pytest.mark.parametrize("theme", PALETTES)
def test_no_two_meanings_share_a_hue(theme):
    palette = PALETTES[theme]
    assert min(degrees_apart(palette[a], palette[b]) for a, b in combinations(HUES, 2)) > 24


def test_the_dark_orange_field_is_as_vivid_as_the_blue_one():
    def saturation(wash):
        paper, full = (channels(PALETTES["dark"][name]) for name in ("paper", wash))
        mixed = [p + Role.FIELD.look.fill * (c - p) for p, c in zip(paper, full, strict=True)]
        return colorsys.rgb_to_hsv(*mixed)[1]

    assert saturation("minus_wash") >= saturation("plus_wash")


def colours_named_in(step):
    words = re.findall(r"\w+", f"{step.text} {step.ask} {step.then}".lower())
    return {WORDS[word] for word in words if word in WORDS}


@pytest.mark.parametrize("lesson", NAMES)
def test_a_step_names_only_colours_that_it_draws(lesson):
    for step in filter(colours_named_in, guide_of(lesson).steps):
        drawn = set()
        for scene in (step.start, step.solution):
            frame = attempt_at(scene, step.start).frame
            panels = [one for one in (frame.stage, *frame.panels) if isinstance(one, Panel)]
            marks = [*frame.board, *(mark for panel in panels for mark in panel.marks)]
            drawn |= {mark.role.look.colour for mark in marks}
        assert colours_named_in(step) <= drawn, step.name
