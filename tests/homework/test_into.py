"""`svmviz grade --into`, on files in the forms that Moodle and Canvas write."""

import csv
import io

import pytest

from svmviz.cli import grade
from svmviz.course.syllabus import read_course
from tests.homework.students import EXAMPLE, hand_in, right_answer

WORKSHEET = """\ufeffIdentifier,"Full name","ID number","Email address",Status,Grade,\
"Maximum grade","Grade can be changed","Last modified (grade)","Feedback comments"
"Participant 11","Ann Lee",900001,ab1@example.org,Submitted,,100.00,Yes,-," Good,\r\nso far "
"Participant 12","Zoë O'Ray",900002,cd2@example.org,Submitted,,100.00,Yes,-,
"Participant 13","Ann Lee",900003,ef3@example.org,"No submission",55.00,100.00,Yes,-,=1
"""
GERMAN = """ID;Vollständiger Name;Abteilung;Status;Gruppe;Bewerter/in;Bewertung;Bestwertung;\
Status des Bewertungsworkflows;Bewertung kann geändert werden;Zuletzt geändert (Bewertung)
Teilnehmer/in11;Ann Lee;7;Abgegeben;A;;;7,50;Unbewertet;Ja;-
Teilnehmer/in12;Zoë O'Ray;7;Abgegeben;A;;;7,50;Unbewertet;Ja;-
"""
BLIND = """Identifier,Status,Grade,"Maximum grade","Grade can be changed","Last modified (grade)"
"Participant 11",Submitted,,20.00,Yes,-
"Participant 12",Submitted,,20.00,Yes,-
"""
MOODLE = """Prénom,Nom,"Numéro d’identification",Institution,"Adresse de courriel",\
"Devoir : Week 1 (Brut)","Devoir : Week 1 (Feedback)","Total du cours (Brut)",\
"Dernier téléchargement depuis ce cours"
Ann,Lee,900001,,ab1@example.org,-,,-,1798880000
Zoë,O'Ray,900002,,cd2@example.org,-,,-,1798880000
Ann,Lee,900003,,ef3@example.org,55.00,Bien,55.00,1798880000
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Week 10 (5020),Week 1 (5021),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Lee, Ann",11,900001,ab1,A,4.00,,80.00
"O'Ray, Zoë",12,900002,cd2,A,,,
"Lee, Ann",13,900003,ef3,A,,5.50,55.00
"""
ANN, ZOE = "Ann Lee_11_assignsubmission_file_a", "Zoë ORay_12_assignsubmission_file_a"
HIDDEN = "Participant_11_assignsubmission_file_a", "Participant_12_assignsubmission_file_a"
OUT_OF = ("--out-of", "100")


def run_into(folder, book, files, *options):
    """`files` has an ID, and 0, 2 or 4 of the sheet's 20 marks, for each file's name."""
    (sheet,) = read_course(EXAMPLE).sheets
    for name, (student, marks) in files.items():
        answers = {one.key: right_answer(student, one, sheet) for one in sheet.items[: marks // 2]}
        (folder / name).write_text(hand_in(student, sheet, answers), encoding="utf-8")
    (folder / "book.csv").write_bytes(book if isinstance(book, bytes) else book.encode())
    arguments = [EXAMPLE, folder, "--into", folder / "book.csv", "--out", folder, *options]
    return grade.run(list(map(str, arguments)))


def written(folder):
    return (folder / "week-1-import.csv").read_bytes().decode()


def changes(folder, book):
    """Each cell that differs, by its row and column from 0."""
    before, after = (
        csv.reader(io.StringIO(text, newline=""), delimiter=";" if ";" in book else ",")
        for text in (book, written(folder))
    )
    return {
        (row, column): new
        for row, pair in enumerate(zip(before, after, strict=True))
        for column, (old, new) in enumerate(zip(*pair, strict=True))
        if old != new
    }


@pytest.mark.parametrize(
    ("book", "names", "options", "expected"),
    [
        (WORKSHEET, (ANN, ZOE), (), {(1, 5): "20.00", (2, 5): "0.00"}),
        (WORKSHEET, "ab", (), {(1, 5): "20.00", (2, 5): "0.00"}),
        (GERMAN, (ANN, ZOE), (), {(1, 6): "1,50", (2, 6): "0,00"}),
        (BLIND, HIDDEN, (), {(1, 2): "4.00", (2, 2): "0.00"}),
        (MOODLE, (ANN, ZOE), OUT_OF, {(1, 5): "20.00", (2, 5): "0.00"}),
        (MOODLE, HIDDEN, OUT_OF, {(1, 5): "20.00", (2, 5): "0.00"}),
        (CANVAS, ("leeann_11_1_a", "orayzoë_LATE_12_2_a"), (), {(3, 6): "2.00", (4, 6): "0.00"}),
        (CANVAS, ("anon_b7Rt2_1_a", "team_a_12_2_a"), (), {(3, 6): "2.00", (4, 6): "0.00"}),
        (CANVAS, "ab", ("--column", "week 10", "--replace"), {(3, 5): "1.00", (4, 5): "0.00"}),
    ],
)
def test_the_marks_are_scaled_and_no_other_cell_changes(tmp_path, book, names, options, expected):
    files = dict(zip(names, [("AB1", 4), ("900002", 0)], strict=True))
    assert run_into(tmp_path, book, files, *options) == 0
    assert changes(tmp_path, book) == expected
    assert (tmp_path / "book.csv").read_bytes() == book.encode()


@pytest.mark.parametrize(
    ("book", "files", "expected", "reason"),
    [
        # A better copy under Ann's ID neither earns Zoë a mark nor takes Ann's away.
        (WORKSHEET, {ANN: ("ab1", 2), ZOE: ("ab1", 4)}, {(1, 5): "10.00"}, "has the ID of Ann"),
        (WORKSHEET, {ANN: ("ab1", 2), ANN + "2": ("xy", 4)}, {(1, 5): "10.00"}, "different IDs"),
        (WORKSHEET, {"a": ("11", 2)}, {}, "Nobody in the gradebook has this ID"),
        (WORKSHEET, {"a": ("Ann Lee", 2)}, {}, "More than one person"),
        (WORKSHEET, {"Team_11_assignsubmission_file_a": ("xy", 2)}, {}, "Nobody in"),
        (WORKSHEET, {"Ann Lee_77_assignsubmission_file_a": ("xy", 2)}, {}, "Nobody in"),
        (WORKSHEET, {"a": ("ef3", 2)}, {}, "has 55.00 already. With --replace, that becomes 10."),
        (GERMAN.replace("Ja", "Nein", 1), {ANN: ("ab1", 2)}, {}, "is locked"),
        (BLIND, dict.fromkeys(HIDDEN, ("ab1", 2)), {}, "Different people handed in this ID"),
        (MOODLE, {ANN: ("xy", 2)}, {}, "More than one person"),
        (MOODLE, {"a": ("O'Ray", 2)}, {}, "Nobody in"),
        (MOODLE, {ZOE: ("x", 2), ZOE.replace("12", "14"): ("y", 2)}, {}, "two senders"),
        (CANVAS, {"a": ("12", 2)}, {}, "Nobody in"),
        (CANVAS, {"stranger_99_1_a": ("ab1", 2)}, {}, "It came from stranger (99)"),
        (CANVAS.replace("5.50", "EX"), {"a": ("ef3", 2)}, {}, "has “EX” for Lee, Ann"),
    ],
)
def test_a_doubtful_mark_is_left_out_and_listed(tmp_path, capsys, book, files, expected, reason):
    assert run_into(tmp_path, book, files, *(OUT_OF if book == MOODLE else ())) == 1
    assert changes(tmp_path, book) == expected
    printed = capsys.readouterr().out
    assert reason in printed
    assert "Zoë" in printed.partition("Still without a mark:")[2] or book == BLIND
    assert "It is not entered" in (tmp_path / "week-1-report.html").read_text(encoding="utf-8")


def test_a_late_file_cannot_bring_back_the_blanks_of_an_old_download(tmp_path, capsys):
    assert run_into(tmp_path, CANVAS, {"a": ("ab1", 4)}) == 0
    (tmp_path / "a").unlink()
    imported = written(tmp_path)
    assert run_into(tmp_path, CANVAS, {"late": ("cd2", 2)}) == 2
    assert "lacks 1 mark" in capsys.readouterr().err
    assert run_into(tmp_path, imported, {}) == 0
    assert changes(tmp_path, CANVAS) == {(3, 6): "2.00", (4, 6): "1.00"}


def test_a_total_that_lacks_an_unmarked_answer_is_not_entered(tmp_path, capsys):
    (sheet,) = read_course(EXAMPLE).sheets
    (tmp_path / "a").write_text(hand_in("ab1", sheet, {"hulls/double": {"done": True}}))
    assert run_into(tmp_path, CANVAS, {"b": ("cd2", 2)}) == 1
    assert changes(tmp_path, CANVAS) == {(4, 6): "1.00"}
    assert "could not be marked: hulls/double." in capsys.readouterr().out


def test_the_same_run_can_be_repeated(tmp_path):
    for _ in range(2):
        assert run_into(tmp_path, CANVAS, {"a": ("ab1", 4)}) == 0
    assert not list(tmp_path.glob("*.1.*"))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_worksheet_that_excel_has_saved_goes_back_in_utf_8(tmp_path, encoding):
    assert run_into(tmp_path, GERMAN.encode(encoding), {ZOE: ("cd2", 2)}) == 0
    assert changes(tmp_path, GERMAN) == {(2, 6): "0,75"}


@pytest.mark.parametrize(
    ("book", "options", "cause"),
    [
        (MOODLE, (), "Give the maximum grade that is set in Moodle"),
        (MOODLE, ("--out-of", "nan"), "must be a number above 0"),
        (CANVAS, OUT_OF, "is out of 10"),
        (CANVAS.replace("Week 1 ", "Essay "), (), "--column 'Essay (5021)'"),
        (CANVAS.replace("Week 10", "Week 1"), (), "More than one column"),
        (CANVAS, ("--column", "Current Score"), "No column of marks is called"),
        (BLIND.replace("20.00", '"Fail\nPass"'), (), "type of grade to Point"),
        ("ID,Name\nab1,Ann Lee\n", (), "It is not Moodle's grading worksheet"),
        (CANVAS[:-12], (), "It ends in the middle of a row."),
        ("", (), "It lists no students."),
    ],
)
def test_a_gradebook_that_would_need_a_guess_is_refused(tmp_path, capsys, book, options, cause):
    assert run_into(tmp_path, book, {"a": ("ab1", 2)}, *options) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.glob("week-1*"))
