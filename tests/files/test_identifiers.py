"""A column that may be an identifier is not fitted while two other features remain."""

import json

import pytest
from sklearn import datasets

from svmviz.engine.importing import Choices, preview
from tests.files.test_formats import FORMS, each_row, read

A = [0.5, 3.5, 1.5, 2.5, 0.25, 1.5, 2.5, 0.75, 3.25, 1.25]
B = [2, 2, 3, 4, 3, 0, -1, 0, -2, -1]
KINDS = "uuuuuvvvvv"
BY_SEVENS = [1000 + 7 * k for k in range(10)]
CODES = {
    "by sevens": BY_SEVENS,
    "shuffled": [BY_SEVENS[k] for k in (3, 9, 0, 4, 7, 1, 8, 2, 6, 5)],
    "falling": list(range(50, 0, -5)),
    "rising with gaps": [101, 104, 105, 133, 140, 162, 163, 170, 215, 300],
    "long": [842302, 542517, 143009, 843483, 243584, 943786, 344359, 744582, 444981, 645010],
    "with thousands": [f'"{code:,}"' for code in BY_SEVENS],
    "with spaces for thousands": [f"{code:,}".replace(",", " ") for code in BY_SEVENS],
    "with one missing": [*BY_SEVENS[:4], "NA", *BY_SEVENS[5:]],
}


def table(name, codes, position):
    columns = [["a", *A], ["b", *B], ["kind", *KINDS]]
    columns.insert(position, [name, *codes])
    return "".join(",".join(map(str, row)) + "\n" for row in zip(*columns, strict=True))


@pytest.mark.parametrize("position", range(3))
@pytest.mark.parametrize("name", ["patient", "Tier"])
@pytest.mark.parametrize("codes", CODES)
def test_an_identifier_is_left_out_and_named(fit, codes, name, position):
    content = table(name, CODES[codes], position)
    _, printed, said = fit(content, "--json")
    assert (json.loads(printed)["features"], json.loads(printed)["n"]) == (["a", "b"], 10)
    assert said.splitlines()[1].startswith("Not used")
    assert f"“{name}”" in said
    shown = preview(content.encode(), Choices(limit=10))
    assert shown.data.axes == ("a", "b")
    components = preview(content.encode(), Choices(limit=10, axes="components"))
    assert components.notes[-1] == "The components are those of “a”, “b”."
    assert [components.columns[k] for k in components.features] == ["a", "b"]


def test_a_suspect_can_still_be_chosen(fit):
    content = table("Tier", BY_SEVENS, 0)
    assert "--features" in fit(content)[2]
    assert "“Tier”" in preview(content.encode(), Choices(limit=10)).notes[0]
    assert json.loads(fit(content, "--json", "--features", "Tier", "a")[1])["features"][0] == "Tier"
    assert preview(content.encode(), Choices(limit=10, across=0)).data.axes == ("Tier", "a")


def test_an_index_is_reported_and_can_still_be_named():
    content = FORMS["an index headed Obs."]
    assert read(content).notes == ["Not used, being a row index or an ID: “Obs.”."]
    assert read(content, features=["Obs."]).X.ravel().tolist() == [1, 2, 3, 4]


def test_a_patient_who_has_several_rows_is_no_feature():
    assert read(table("Patient no", [1, 1, 2, 2, 3, 3, 4, 4, 5, 5], 1)).features == ["a", "b"]


def test_an_identifier_in_an_arff_file():
    head = "".join(f"@attribute {name} real\n" for name in ("a", "Tier", "b"))
    rows = table("Tier", BY_SEVENS, 1).partition("\n")[2]
    assert read(f"{head}@attribute k {{u,v}}\n@data\n{rows}").suspects == ["Tier"]


@pytest.mark.parametrize(
    "content",
    [
        "5200,0,2,a\n5900,3,2,a\n1100,1,0,b\n1700,2,-1,b\n",
        "a,Tier,b,k\n" + each_row("{a},1{n},{b},{word}"),
    ],
)
def test_a_few_rows_are_enough_for_a_suspicion(content):
    assert read(content).X.tolist() == [[0, 2], [3, 2], [1, 0], [2, -1]]


def test_a_suspect_makes_up_two_features_with_a_warning():
    data = read("Tier,b,k\n" + each_row("{n},{b},{word}"))
    assert data.features == ["Tier", "b"]
    assert data.notes[0].startswith("“Tier” is used as a feature, but looks like an identifier")


@pytest.mark.parametrize(
    "content",
    [
        "x1,x2,x3,k\n" + each_row("{n},{a},{b},{word}"),
        table("height", [170, 180, 155, 162, 191, 158, 174, 166, 183, 149], 0),
        table("span (mm)", BY_SEVENS, 0),
        table("dose", range(10, 110, 10), 1),
        table("Tier", [f"{code / 1000:.3f}" for code in BY_SEVENS], 0),
        table("student", [0, 1] * 5, 0),
        table("pay", [52000, 31000, 78000, 45000, 61000, 39000, 84000, 27000, 58000, 66000], 1),
    ],
)
def test_a_measurement_is_kept(content):
    data = read(content)
    assert (len(data.features), data.notes) == (3, [])


@pytest.mark.parametrize("load", [datasets.load_wine, datasets.load_digits, datasets.load_linnerud])
def test_public_sets_keep_every_feature(load):
    frame = load(as_frame=True).data
    frame = frame.assign(kind=frame.index % 2)
    assert read(frame.to_csv(index=False, header=False)).X.shape[1] == frame.shape[1] - 1
