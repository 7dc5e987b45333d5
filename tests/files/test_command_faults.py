"""A slip at the command line, a strange file or a full disk gives one plain line."""

import errno
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import svmviz
from svmviz import cli
from svmviz.cli import engine
from tests.files.test_command_line import PAIR

FULL = "The disk is full. Make room on it, and run the command again."
SCENE = {"version": 1, "lesson": "hulls"}


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "_start_app", lambda flags: print("started with", *flags))
    Path("table.csv").write_text(PAIR)

    def call(*words):
        monkeypatch.setattr(sys, "argv", ["svmviz", *words])
        try:
            status = cli.main()
        except SystemExit as ending:
            status = ending.code
        return status or 0, *capsys.readouterr()

    return call


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", refuse)


@pytest.mark.parametrize(
    ("word", "advice"),
    [
        ("fti", "Try svmviz fit."),
        ("Grade", "Try svmviz grade."),
        ("table.csv", "Try svmviz fit table.csv."),
        ("help", "See svmviz --help."),
    ],
)
def test_a_mistyped_command_starts_nothing(command, word, advice):
    status, printed, said = command(word, "course.toml")
    assert (status, printed) == (2, "")
    assert said.startswith(f"svmviz: There is no command {word!r}.")
    assert said.endswith(f"{advice}\n")


def test_flags_alone_start_the_app(command):
    assert command("--server.port", "8600") == (0, "started with --server.port 8600\n", "")


def test_the_version_is_the_projects(command):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert command("--version") == (0, f"svmviz {project['version']}\n", "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = " + "[" * 5000 + "]" * 5000, "nested too deeply"),
        ("a = " + "{a = " * 5000 + "1" + "}" * 5000, "nested too deeply"),
        ("a = " + "1" * 5000, "thousands of digits"),
        ('title = "T"\n[[part]]\ntitle = "P"\nlessons = []', "too few entries"),
        ('title = "T"\n[[scene]]\ntitle = "S"\nfile = "deep.json"', "cannot be read as JSON"),
    ],
    ids=["lists", "tables", "digits", "no lessons", "a scene"],
)
def test_a_strange_course_file_is_refused_in_words(command, text, cause):
    Path("course.toml").write_text(text)
    Path("deep.json").write_text("[" * 100_000)
    status, _, said = command("check", "course.toml")
    assert (status, cause in said) == (2, True), said


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"points": [[1, 2]] * 10_001}, "It has 10,001 entries, and the limit is 10,000."),
        ({"points": [[1, 2, 3]]}, "It has 3 entries, and the limit is 2."),
        ({"points": 3}, "It must be a list"),
        ({"pionts": []}, "There is no such key"),
        (3, "It must be an object"),
    ],
)
def test_a_scenes_fault_is_told_in_words(data, cause):
    with pytest.raises(ValueError, match=cause):
        svmviz.readouts({**SCENE, "data": data})


def test_a_deeply_nested_scene_is_refused():
    nested = []
    for _ in range(100_000):
        nested = [nested]
    with pytest.raises(ValueError, match="nested too deeply"):
        svmviz.readouts({**SCENE, "data": nested})


@pytest.mark.usefixtures("full_disk")
def test_a_full_disk_leaves_the_earlier_predictions(command):
    Path("out.csv").write_text("earlier")
    status, _, said = command("fit", "table.csv", "--test", "table.csv", "--predictions", "out.csv")
    assert (status, said.startswith(f"svmviz fit: out.csv: {FULL}")) == (2, True), said
    assert Path("out.csv").read_text() == "earlier"


@pytest.mark.usefixtures("full_disk")
def test_a_full_disk_leaves_no_half_of_an_engine(command, monkeypatch):
    Path("built/inner").mkdir(parents=True)
    Path("built/inner/file").write_text("content")
    monkeypatch.setattr(engine, "engine_folder", lambda _: Path("built"))
    assert command("engine", "out") == (1, "", f"svmviz engine: {Path('out/inner/file')}: {FULL}\n")
    assert not Path("out").exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
def test_printing_to_a_full_disk_is_one_line(tmp_path):
    (tmp_path / "course.toml").write_text('title = "T"')
    words = [sys.executable, "-m", "svmviz.cli", "check", tmp_path / "course.toml"]
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (ended.returncode, ended.stderr) == (2, f"svmviz check: {FULL}\n")
