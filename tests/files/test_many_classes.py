"""Tables and exports with more than two classes."""

import csv
import io
import re

import pytest

from svmviz.data.points import class_positions
from svmviz.engine.importing import Choices, preview
from svmviz.export.guided import without_answer
from svmviz.export.interactive import interactive_page
from svmviz.export.script import script
from svmviz.export.spreadsheet import spreadsheet
from svmviz.export.worked import worked_solution
from tests.files.test_exports import AXES, CLASSES, compiled, result_of
from tests.lessons.test_more_classes import SCENES, by_peers_scores, peers


def table_of(*labels):
    return "x,y,kind\n" + "".join(f"{k}.5,{k * k},{label}\n" for k, label in enumerate(labels))


def imported(text, keep="all"):
    return preview(text.encode(), Choices(limit=1000, keep=keep))


@pytest.mark.parametrize(
    ("labels", "classes", "expected"),
    [
        (("owl", "Cat", "dog", "Cat", "NA", "cat"), ("Cat", "dog", "owl"), (3, 1, -1, 1, 1)),
        (("10", "2", "2.0", "0", "7", "3"), ("0", "2", "3", "7", "10"), (5, -1, -1, 1, 4, 3)),
        (("no", "yes"), ("yes", "no"), (-1, 1)),
    ],
)
def test_a_table_keeps_its_classes_in_order(labels, classes, expected):
    data = imported(table_of(*labels)).data
    assert (data.classes, data.labels) == (classes, expected)


def test_the_preview_shows_a_class_that_is_only_a_slip():
    notes = imported(table_of("owl", "cat", "owl.", "cat", "dog")).notes
    assert "The classes are “cat” (2), “dog” (1), “owl” (1), “owl.” (1)." in notes


def test_six_classes_are_refused_until_two_are_kept():
    table = table_of(*"abcdef")
    assert "has 6 classes, and the board takes at most 5" in imported(table).error
    assert imported(table, keep="two").data.classes == ("a", "b")


@pytest.mark.parametrize("name", ["penguins", "row", "five clouds"])
def test_the_csv_and_the_script_have_scikit_learns_answers(name):
    scene = SCENES[name]
    result, data = result_of(scene), scene.data
    X, y = data.arrays()
    by_pairs, by_rest = peers(scene)
    voted, scored = by_pairs.predict(X).tolist(), by_peers_scores(by_rest, X).tolist()
    rows = list(csv.DictReader(io.StringIO(spreadsheet(result))))
    assert [data.classes.index(row["one against one"]) for row in rows] == voted
    assert [data.classes.index(row["one against the rest"]) for row in rows] == scored
    ran = {}
    exec(script(result), ran)
    assert ran["by_votes"].tolist() == ran["peer_by_votes"].tolist() == voted
    assert ran["by_scores"].tolist() == scored
    assert ran["peer_by_scores"].tolist() == by_rest.predict(X).tolist()
    assert ran["numbers"]["rest_errors"] == (scored != class_positions(y)).sum()


def test_the_latex_has_scikit_learns_scores():
    rows = re.findall(
        r"\$(\S+)\\,x_1 (. \S+)\\,x_2 (. \S+)\$", worked_solution(result_of(SCENES["tie"]))
    )
    by_pairs, by_rest = peers(SCENES["tie"])
    expected = [
        number
        for peer in (by_pairs, *by_rest.estimators_)
        for w, intercept in zip(peer.coef_, peer.intercept_, strict=True)
        for number in (*w, intercept)
    ]
    written = [float(number.replace(" ", "")) for row in rows for number in row]
    assert written == pytest.approx(expected, abs=2e-5)


def test_names_stay_text_and_the_csv_comes_back_in_its_order(tmp_path):
    data = SCENES["five"].data.but(axes=AXES, classes=(*CLASSES, "NA", "=1+1", "a_b $\\x"))
    result = result_of(SCENES["five"].but(data=data))
    back = imported(spreadsheet(result)).data
    assert (back.points, back.labels, back.classes) == (data.points, data.labels, data.classes)
    cells = [cell for row in csv.reader(io.StringIO(spreadsheet(result)[1:])) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "@", "-2+"))]
    ran = {}
    exec(script(result), ran)
    assert tuple(ran["classes"]) == data.classes
    assert not re.search("<img src=x|zebra </script", interactive_page(result))
    assert "=1+1" in compiled(worked_solution(result), tmp_path)


def test_a_hidden_answer_is_in_no_export():
    result = without_answer(result_of(SCENES["tie"]))
    assert spreadsheet(result).splitlines()[1] == "-0.6,2.6,blue,1,,"
    assert "svmviz.fit" not in script(result)
    assert "The solution" not in worked_solution(result)
