"""`svmviz paper --students`, on class lists as lecturers save them."""

import io

import openpyxl
import pytest

from svmviz.cli import main, paper
from svmviz.course.syllabus import read_course
from svmviz.export.homework.paper import question_pages
from tests.homework.students import EXAMPLE

IDS = ["ab1234", "cd5678"]
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (5021)
    Points Possible,,,,,10.00
"Lee, Ann",101,900001,ab1234,A,
"Ray, Bo",102,900002,cd5678,A,
"""


def run_paper(folder, content, *options):
    if content is not None:
        (folder / "list").write_bytes(content if isinstance(content, bytes) else content.encode())
    return paper.run(
        [str(EXAMPLE), "--students", str(folder / "list"), "--out", str(folder), *options]
    )


def has_papers_for(folder, ids):
    expected = question_pages(read_course(EXAMPLE).sheets[0], ids)
    return (folder / "week-1.tex").read_text(encoding="utf-8") == expected


@pytest.mark.parametrize(
    "content",
    [
        "ab1234\n\n cd5678 \nab1234",
        "student_id\nab1234\ncd5678\n",
        "\ufeffStudent ID\r\nab1234\r\ncd5678\r\n",
        "学号\nab1234\ncd5678\n",
        "Kennung\rab1234\rcd5678\r",
        "Machine learning 2027\n\nID\nab1234\ncd5678\n",
        "ab1234,Ann Lee\ncd5678,Bo Ray\n",
        "ab1234\ncd5678, Bo Ray\n",
        "ab1234,Lee, Ann\ncd5678,Bo\n",
        '"Lee, Ann",ab1234,Student\n"Ray, Bo",cd5678,Student\n',
        "Lee, Ann;ab1234\nRay, Bo;cd5678\n",
        ",ID\n,ab1234\n,cd5678\n",
        "| ID | Name |\n| --- | --- |\n| ab1234 | Ann Lee |\n| cd5678 | Bo Ray |\n",
        "ab1234 Ann Lee\ncd5678 Bo\n",
        "1. Ann Lee (ab1234)\n2. Bo Ray (cd5678)\n",
        "Ann Lee <ab1234>\nBo Ray <cd5678>\n",
        "sep=;\nNr;Prénom;Nom;Identifiant\n1;Zoë;Lee;ab1234\n2;Bo;Ray;cd5678\n".encode("cp1252"),
        "Name\tUsername\nAnn Lee\tab1234\nBo Ray\tcd5678\n".encode("utf-16"),
        "Class list,,\n,,\nid,name,group\nab1234,Ann Lee,G1\ncd5678,Bo Ray,G1\n,,\n",
    ],
)
def test_a_class_list_gives_the_papers_of_its_ids(tmp_path, content):
    assert run_paper(tmp_path, content) == 0
    assert has_papers_for(tmp_path, IDS)


@pytest.mark.parametrize(
    "ids",
    [["jsmith", "jsmith2", "alee3"], ["Ann Lee", "Bo Ray"], ["AB 1234", "CD 5678"], ["1", "007"]],
)
def test_ids_that_are_one_to_a_line_are_taken_whole(tmp_path, ids):
    assert run_paper(tmp_path, "\n".join(ids)) == 0
    assert has_papers_for(tmp_path, ids)


def test_an_id_that_the_console_cannot_show_still_gets_its_paper(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    monkeypatch.setattr("sys.argv", ["svmviz", "paper", str(EXAMPLE), "--students", "list"])
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list").write_text("αβ12", encoding="utf-8")
    with pytest.raises(SystemExit, match="0"):
        main()
    assert has_papers_for(tmp_path, ["αβ12"])


def test_a_workbooks_numbers_are_ids_without_decimals(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Number"], ["Ann Lee", 20270000001], ["Bo Ray", "007"]):
        book.active.append(row)
    book.save(tmp_path / "list")
    assert run_paper(tmp_path, None) == 0
    assert has_papers_for(tmp_path, ["20270000001", "007"])


@pytest.mark.parametrize("column", ["sis login id", "4"])
def test_of_several_columns_of_ids_the_lecturer_chooses(tmp_path, capsys, column):
    assert run_paper(tmp_path, CANVAS) == 2
    assert "--column 4  “SIS Login ID”, as in “ab1234”" in capsys.readouterr().err
    assert run_paper(tmp_path, CANVAS, "--column", column) == 0
    assert has_papers_for(tmp_path, IDS)
    assert "No paper for line 2: “Points Possible, 10.00”" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "It lists no students."),
        ("ID,Name\n", "It lists no students."),
        ("Lee, Ann\nRay, Bo\n", "It is not clear which column"),
        ("Иван1\nОльга2\n".encode("cp1251"), "is not in UTF-8"),
        ("ID\n2.027E+11\n", "Line 2: a spreadsheet has rounded an ID"),
        ('ab1234,"Ann\ncd5678,Bo\n', "Line 1 has a quote"),
        (b"%PDF-1.7\0", "neither text nor a workbook"),
        (b"PK\x03\x04", "no workbook, or is damaged"),
    ],
)
def test_a_list_that_cannot_be_trusted_gives_no_papers(tmp_path, capsys, content, cause):
    assert run_paper(tmp_path, content) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.glob("*.tex"))
