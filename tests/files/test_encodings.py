"""Text that is not in Unicode: the assumption is told, and the user can name another encoding."""

import json

import pytest

from svmviz.cli.fit import run
from svmviz.data.tables.encodings import ENCODINGS
from svmviz.engine.importing import Choices, preview

NAMES = {
    "windows-1251": ("длина", "масса", "кот", "пёс"),
    "gbk": ("长度", "重量", "狗", "猫"),
    "cp932": ("長さ", "表", "犬", "猫"),  # some of these bytes are not in Windows-1252 at all
}


def table(encoding):
    a, b, plus, minus = NAMES[encoding]
    return f"{a},{b},k\n0,2,{plus}\n3,2,{plus}\n1,0,{minus}\n2,-1,{minus}\n".encode(encoding)


@pytest.fixture
def fit_bytes(tmp_path, capsys):
    def call(content, *options):
        (tmp_path / "table.csv").write_bytes(content)
        return run([str(tmp_path / "table.csv"), "--json", *options]), *capsys.readouterr()

    return call


@pytest.mark.parametrize("encoding", NAMES)
def test_the_command_says_what_it_assumed_and_takes_another(fit_bytes, encoding):
    said = fit_bytes(table(encoding))[2]
    assert "was read as Western European" in said
    assert "--encoding" in said
    _, printed, said = fit_bytes(table(encoding), "--encoding", encoding)
    result = json.loads(printed)
    assert (*result["features"], *result["classes"]) == NAMES[encoding]
    assert "encoding" not in said


@pytest.mark.parametrize("encoding", NAMES)
def test_the_dialog_says_what_it_assumed_and_takes_another(encoding):
    assumed = preview(table(encoding), Choices(limit=9))
    assert "was read as Western European" in assumed.notes[0]
    assert encoding in dict(assumed.encodings)
    named = preview(table(encoding), Choices(limit=9, encoding=encoding))
    assert (*named.data.axes, *named.data.classes) == NAMES[encoding]
    assert (named.notes, named.encodings) == ([], assumed.encodings)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_needs_no_word(encoding):
    shown = preview(table("gbk").decode("gbk").encode(encoding), Choices(limit=9))
    assert (shown.data.axes, shown.notes, shown.encodings) == (NAMES["gbk"][:2], [], [])


def test_utf_16_without_its_mark_can_be_named(fit_bytes):
    content = table("gbk").decode("gbk").encode("utf-16-le")
    assert json.loads(fit_bytes(content, "--encoding", "utf-16-le")[1])["features"][0] == "长度"


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("utf-8", "Line 1 is not in utf-8"), ("klingon", "no encoding"), ("hex", "no encoding")],
)
def test_a_wrong_encoding_is_refused(fit_bytes, encoding, cause):
    status, _, said = fit_bytes(table("gbk"), "--encoding", encoding)
    assert (status, cause in said, "(--encoding)" in said) == (2, True, True)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_after_any_choice_the_dialog_still_offers_the_others(encoding):
    shown = preview(table("gbk"), Choices(limit=9, encoding=encoding))
    assert len(shown.encodings) == len(ENCODINGS)
    assert shown.point_count == 4 or f"is not in {encoding}" in shown.error
