"""Each format gives the same four points, and a file that is not read is named for what it is."""

import bz2
import datetime
import gzip
import io
import lzma
import pickle
import re
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import svmviz
from svmviz.data.tables.limits import TableError
from svmviz.data.tables.selection import select
from svmviz.data.tables.table import read_table
from svmviz.engine.importing import Choices, preview
from svmviz.export.spreadsheet import spreadsheet
from svmviz.hosts.confined import confined
from tests.files.test_exports import result_of
from tests.files.writers import (
    mat,
    npz,
    ods,
    rewritten,
    saved,
    strict_workbook,
    workbook,
    xls,
    zipped,
)
from tests.lessons.frames import scene_of

X, Y = [[0, 2], [3, 2], [1, 0], [2, -1]], [1, 1, -1, -1]
WORDS = ["yes", "yes", "no", "no"]
HEAD = ["a", "b", "kind"]
ROWS = [[*point, word] for point, word in zip(X, WORDS, strict=True)]
SHEET = "xl/worksheets/sheet1.xml"


def read(content, **choices):
    content = content.encode() if isinstance(content, str) else content
    return select(read_table(content, confine=confined), **choices)


def each_row(form):
    """A line for each point: {n} counts from 1, {y} is its sign and {word} is yes or no."""
    return "".join(
        form.format(n=n, a=a, b=b, y=y, word=word) + "\n"
        for n, ((a, b), y, word) in enumerate(zip(X, Y, WORDS, strict=True), start=1)
    )


def arff(rows, kind="{no, yes}"):
    return f"@relation r\n@attribute a real\n@attribute b real\n@attribute k {kind}\n@data\n{rows}"


PLAIN = each_row("{a},{b},{word}")
TABBED = each_row("{a}\t{b}\t{word}")
FORMS = {
    **{
        f"an index headed {name}": f"{name},a,b,kind\n" + each_row("{n},{a},{b},{word}")
        for name in ("Obs.", "Observation", "i", "n", "Point", "Example", "Nº", "S/N", "样本")
    },
    "an index with full stops": "Case a b kind\n" + each_row("{n}. {a} {b} {word}"),
    "an index that is not first": "a,Obs.,b,kind\n" + each_row("{a},{n},{b},{word}"),
    "each line in quotes": '"a,b,kind"\n' + each_row('"{a},{b},{word}"'),
    "each line in quotes, with quotes inside": each_row('"{a};{b};""{word}""",,'),
    "each line in quotes, under a title": "Pets\n" + each_row('"{a}\t{b}\t{word}"'),
    "each tuple in quotes": each_row('"({a}, {b}, {word})"'),
    "lines in column A": workbook([[line] for line in ["a,b,kind", *PLAIN.splitlines()]]),
    "lines in column B, behind a cover": workbook(
        [["Pets"], ["Weighed in 2020"]], [[None, line] for line in TABBED.splitlines()]
    ),
    "lines in an ods": ods([[line] for line in each_row("{a},0;{b};{word}").splitlines()]),
    **{f"a negative as {form}": PLAIN.replace("-1", form) for form in ("(1.0)", "(1)", "( 1.00 )")},
    "a negative with a unit": each_row("{a},{b}%,{word}").replace("-1%", "(1%)"),
    "a negative with a unit outside": each_row("{a};{b} €;{word}").replace("-1 €", "(1,0) €"),
    "rows numbered in brackets": each_row("({n}) {a} {b} {word}"),
    "classes in brackets": PLAIN.replace("yes", "(1)").replace("no", "(2)"),
    "ARFF, single quotes": arff(each_row("{a},{b},'{word}'"), "{'no','yes'}"),
    "ARFF, double quotes": arff(each_row('{a}, {b}, "{word}" % checked'), '{"no", "yes"}'),
    "ARFF, some quotes": arff("0,2,'yes'\n3,2,yes\n1,0,no\n2,-1,\"no\"\n"),
    "ARFF, tabs": arff(TABBED).replace(" ", "\t"),
    "ARFF, spaces": arff(each_row("{a} {b} '{word}'")),
    "ARFF, indented": "".join(f"  {line}\r\n" for line in arff(PLAIN).upper().splitlines()),
    "ARFF, sparse": arff("{1 2, 2 yes}\n{0 3, 1 2, 2 'yes'}\n{0 1}\n{0 2,1 -1}\n"),
    "ARFF, weights": arff(each_row("{a},{b},{word},{{5}}")),
    "ARFF, a missing value": arff(PLAIN + "?,1,yes\n1,1,?\n"),
    "ARFF, a date": "@attribute d date 'yyyy'\n" + arff(each_row("202{n},{a},{b},{word}")),
    "ARFF, a class called NA": arff(PLAIN.replace("yes", "NA"), "{NA,no}"),
    "KEEL": "@attribute a real[0,3]\n@attribute b integer [-1, 2]\n@attribute k{no,yes}\n"
    "@inputs a, b\n@outputs k\n@data\n" + PLAIN,
    "libsvm, exponents": each_row("{y:e} 1:{a:e} 2:{b:e}"),
    "libsvm, three decimals": each_row("{y:+.3f} 1:{a:.3f} 2:{b:.3f}"),
    "Strict Open XML": strict_workbook([HEAD, *ROWS]),
    "xls": xls([HEAD, *ROWS]),
    "ods": ods([HEAD, *ROWS]),
    "xlsx with dates": workbook(
        [["day", *HEAD], *([datetime.date(2020, 1, 9), *row] for row in ROWS)]
    ),
    "xlsx with an error": workbook([HEAD, *ROWS, ["#DIV/0!", 1, "no"]]),
    "dollars": "a,b,k\n$0,$2.00,yes\n$3,+$2,yes\n$1,$0,no\n$2,-$1.00,no\n",
    **{
        f"a debt as {debt}": each_row("{a},${b},{word}").replace("$-1", debt)
        for debt in ("$-1", "−$1", "($1.00)", "$(1.00)")
    },
    **{
        error: f"{PLAIN}{error},1,no\n1,{error},yes\n1,1,{error}\n"
        for error in ("Err:502", "#¡DIV/0!", "#¿NOMBRE?", "#N/D", "#ДЕЛ/0!", "Fehler:522")
    },
    "npz": npz(X=X, y=Y),
    "npz, unnamed": npz(Y, X),
    "npz, words": npz(x=np.float32(X), Y=WORDS),
    "npz, bytes": npz(data=X, target=np.array(WORDS, "S")),
    "npz, true and false": npz(X=X, y=np.array(Y) > 0),
    "npz, a missing value": npz(X=[*X, [np.nan, 1], [1, 1]], y=[*Y, 1, np.nan]),
    "mat": mat(X=X, y=np.uint8([[1], [1], [0], [0]]), Xval=X, yval=Y),
    "mat, points in columns": mat(X=np.transpose(X), y=Y),
    "mat, sparse": mat(X=scipy.sparse.csc_array(np.array(X, float)), y=Y),
    "mat, characters": mat(X=X, y=WORDS),
    "mat, cells": mat(X=X, y=np.array(WORDS, object)),
    "Orange": "a\tb\tk\ncontinuous\tcontinuous\tdiscrete\n\t\tclass\n" + TABBED,
    "Orange, letters": "a\tb\tk\nc\tc\tno yes\n\t\tc\n" + TABBED,
    "Orange, no roles": "a\tb\tk\nc\tc\td\n\t\t\n" + TABBED,
    "Orange, the class first": "k\ta\tb\tyear\nd\tc\tc\tc\nclass\t\t\tmeta\n"
    + each_row("{word}\t{a}\t{b}\t19{a}0"),
    "types and roles in other words": "a,b,k\nfloat,float,text\n,,target\n" + PLAIN,
    "a title above types for names": "Runs\ntime,c,text\n,m,\n" + PLAIN,
    "tuples": each_row("({a},{b},{word})").replace("yes", "+").replace("no", "-"),
    "tuples from Python": each_row("    ({a}, {b}, '{word}'),"),
    "tuples under a header": "(a, b, k)\n" + each_row("({a}, {b}, {y})"),
    "lists": each_row("[{a}, {b}, {y}],"),
    "a pair and a label": each_row("({a}, {b}) {y:+}"),
    "a pair in a pair": each_row("(({a}; {b}), {y})"),
    "labels in single quotes": each_row("{a},{b},'{word}'"),
    "names that start as binary files do": "PAR1,BMI,MZ\n" + PLAIN,
}


@pytest.mark.parametrize("name", FORMS)
def test_every_format_gives_the_same_machine(name):
    data = read(FORMS[name])
    assert (data.X.tolist(), data.y.tolist()) == (X, Y)
    svm = svmviz.fit(data.X, data.y)
    assert (svm.w.tolist(), svm.b, svm.margin) == ([0, 1], 1, 1)


@pytest.mark.parametrize("name", FORMS)
def test_the_dialog_proposes_the_same_points(name):
    content = FORMS[name]
    shown = preview(content.encode() if isinstance(content, str) else content, Choices(limit=10))
    assert [part.tolist() for part in shown.data.arrays()] == [X, Y]


def test_arff_names_keep_their_spaces_and_lose_their_quotes():
    text = arff(PLAIN).replace("e a ", "e 'bill length' ").replace("e b ", 'e "it\\\'s, 5%" ')
    assert read(text).features == ["bill length", "it's, 5%"]


@pytest.mark.parametrize(
    "content",
    [
        "+1 1:1 2:1.250 3:5\n+1 1:2 2:2.100 3:5\n-1 1:3 3:4\n-1 1:4 2:900 3:4\n",
        "@attribute n real\n" + arff("1,1.250,5,yes\n2,2.100,5,yes\n3,0,4,no\n4,900,4,no\n"),
        npz(X=[[1, 1.25, 5], [2, 2.1, 5], [3, 0, 4], [4, 900, 4]], y=Y),
    ],
    ids=["libsvm", "ARFF", "npz"],
)
def test_nothing_is_guessed_where_the_format_leaves_no_doubt(content):
    data = read(content)
    assert data.X.T.tolist() == [[1, 2, 3, 4], [1.25, 2.1, 0, 900], [5, 5, 4, 4]]
    assert data.notes == []


def test_a_float32_is_the_decimal_that_was_saved():
    assert read(npz(X=np.float32([0.1, 0.7]), y=[1, 0])).X.tolist() == [[0.1], [0.7]]


@pytest.mark.parametrize("has_header", [True, False])
@pytest.mark.parametrize("position", range(4))
def test_a_column_of_formulas_with_no_saved_values_is_reported(position, has_header):
    def with_cell(row, cell):
        return [*row[:position], cell, *row[position:]]

    header = [with_cell(HEAD, "twice")] if has_header else []
    data = read(workbook([*header, *(with_cell(row, "=2*3") for row in ROWS)]))
    assert data.X.tolist() == X
    assert "formulas with no saved values" in data.notes[0]
    assert data.notes[1:] == (["Not used, being empty: “twice”."] if has_header else [])


def test_a_formula_gives_its_saved_value():
    book = workbook([HEAD, [0, "=1+1", "yes"], *ROWS[1:]])
    unsaved = re.search(rb"</f><v.*?</c>", zipfile.ZipFile(io.BytesIO(book)).read(SHEET))[0]
    data = read(rewritten(book, {unsaved: b"</f><v>2</v></c>"}))
    assert (data.X.tolist(), data.notes) == (X, [])


def test_a_fault_in_a_sheet_has_the_sheets_own_line():
    rows = [[], [], [None, None, *HEAD], *([None, None, *row] for row in [*ROWS, ["?!", 1, "no"]])]
    with pytest.raises(TableError, match="Line 8, column “a”"):
        read(workbook(rows))


@pytest.mark.parametrize("label", ["kind", "class"])
@pytest.mark.parametrize("blank", ["", "NA"])
def test_the_dialog_does_not_take_remarks_for_the_label(label, blank):
    remarks = ["check", "late", *[blank] * 16]
    rows = (f"{k * k},{k / 4},{'ab'[k % 2]},{remark}\n" for k, remark in enumerate(remarks))
    shown = preview(f"u,v,{label},remarks\n{''.join(rows)}".encode(), Choices(limit=100))
    assert (shown.columns[shown.choices.label], shown.point_count) == (label, 18)


def test_the_dialog_shows_the_readers_notes_beside_an_error():
    shown = preview(workbook([HEAD, *([a, "=A2", word] for a, _, word in ROWS)]), Choices(limit=9))
    assert "two columns of numbers" in shown.error
    assert "Not used, being empty: “b”." in shown.notes


OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
FRAME = pd.DataFrame(ROWS, columns=HEAD)
REFUSED = {
    "Parquet": saved(FRAME.to_parquet),
    "Feather": saved(FRAME.to_feather),
    "Stata": saved(FRAME.to_stata),
    "a Stata file": saved(lambda file: FRAME.to_stata(file, version=118)),
    "Python pickle": pickle.dumps(FRAME),
    "single NumPy array": saved(lambda file: np.save(file, X)),
    r"archive \(gz\). Unpack": gzip.compress(PLAIN.encode()),
    r"\(bz2\)": bz2.compress(PLAIN.encode()),
    r"archive \(zip\)": zipped({"table.csv": PLAIN}),
    "a Python pickle, which": gzip.compress(pickle.dumps(FRAME)),
    r"\(xz\). Unpack": lzma.compress(PLAIN.encode())[:30],
    "has one column": '"1,5"\n"2,5"\n"3,1"\n',
    "has one column. It": workbook([["mass"], [1.5], ["2,5"], [3]]),
    "Line 4, column “b”": workbook([["a,b,k"], ["1,2,u"], [], ["3,oops,v"], ["4,5,v"]]),
    "Line 3 has 4 cells": workbook([["a,b,k"], ["1,2,u"], ["3,1,5,v"], ["4,5,v"]]),
    "PDF": b"%PDF-1.4\n1 0 obj\n",
    "PNG": b"\x89PNG\r\n\x1a\n" + bytes(40),
    "SQLITE": b"SQLite format 3\0" + bytes(90),
    "DOCX": zipped({"[Content_Types].xml": "", "_rels/.rels": "", "word/document.xml": ""}),
    "ODT": ods(ROWS, kind="text"),
    "Word document": OLD_OFFICE + "WordDocument".encode("utf-16-le"),
    "protected by a password": OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"),
    "MATLAB 7.3.*-v7": b"MATLAB 7.3 MAT-file" + bytes(600),
    "Octave workspace": "# Created by Octave\n# name: X\n0 2\n1 0\n# name: y\n1\n0\n",
    "unknown format": bytes(range(256)),
    "pickled Python objects": npz(X=X, y=np.array(WORDS, object)),
    "holds “a”, “b”, “c”. It needs": mat(a=X, b=X, c=Y),
    "one label for each of the 4 rows": npz(X=X, y=[1, 1, 0]),
    "“X” must be a matrix of real": npz(X=np.array(X) * 1j, y=Y),
    "“x” must be a matrix of real": mat(x={"field": 1}, y=Y),
    "MATLAB file is damaged": mat(X=X, y=Y)[:-20],
    "npz file is damaged": zipped({"X.npy": b"\x93NUMPY\x01\0", "y.npy": ""}),
    "Office file is damaged": xls([HEAD, *ROWS])[:2000],
    "No sheet.*formulas": workbook([HEAD, *[["=1", "=2", "a"]] * 4]),
    "Line 7 has 2 values": arff("0,2,yes\n1,no\n"),
    "Line 6 is not of the form": arff("{7 1}\n"),
    "is empty": arff(""),
    "“1,250” is not a number": "1 1:1,250\n-1 1:2\n",
    "“NA” marks a missing value": PLAIN.replace("yes", "NA"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_is_not_read_is_named(cause):
    with pytest.raises(TableError, match=cause):
        read(REFUSED[cause])


@pytest.mark.parametrize("library", [gzip, bz2, lzma])
@pytest.mark.parametrize("start", [b"RDX3\nX\n", b"X\n\0\0\0\x03"], ids=["rda", "rds"])
def test_nobody_is_told_to_unpack_what_would_then_be_refused(library, start):
    with pytest.raises(TableError, match=r"an R data file.*write\.csv"):
        read(library.compress(start + bytes(90)))


def test_a_first_column_that_is_mostly_in_brackets_is_negative():
    data = read("(1,5);(2,0);a\n(2,5);1;a\n3,5;2;b\n(0,5);3;b\n")
    assert data.X.tolist() == [[-1.5, -2], [-2.5, 1], [3.5, 2], [-0.5, 3]]


def test_only_a_mat_file_needs_scipys_readers():
    program = "import sys, svmviz.data.tables.table; sys.exit('scipy.io' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize("axes", [("id", "NA"), ("1", "2"), ("#", "class"), ("y", "alpha")])
@pytest.mark.parametrize(
    "classes", [("NA", "EU"), ("b", "?"), ("a", "A"), ("0", "1"), ("1.0", "1"), ("no", "'yes'")]
)
def test_an_export_comes_back_with_its_names(axes, classes):
    scene = scene_of("hulls", X, Y)
    scene = scene.but(data=scene.data.but(axes=axes, classes=classes))
    back = preview(spreadsheet(result_of(scene)).encode(), Choices(limit=10)).data
    assert (back.points, back.labels) == (scene.data.points, scene.data.labels)
    assert (back.axes[0], back.classes) == (axes[0], classes)


def test_an_export_may_be_edited():
    edited = (
        "Mine\nu,v,class,y,alpha,yf,slack\n0,2,NA,1,1,1,0\n3,2,NA\n1,0,eu,-1,1,1,0\n2,-1,EU,,,,\n"
    )
    data = read(edited + "9,9,,,,,\n" + "8,,eu,-1,0,2,0\n")
    assert (data.X.tolist(), data.y.tolist(), data.classes) == (X, Y, ("NA", "eu"))
