"""A command's files are written whole or not at all."""

import os
import resource
from pathlib import Path

import pytest

from svmviz.cli.output import write_whole


def files_in(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize("keep_earlier", [False, True])
def test_a_disk_that_fills_at_the_second_file_changes_neither(tmp_path, keep_earlier):
    small, large = tmp_path / "a.csv", tmp_path / "b.html"
    write_whole({small: "old", large: "old"})
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(OSError, match=r"b\.html"):
            write_whole({small: "new", large: "x" * 2000}, keep_earlier=keep_earlier)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert files_in(tmp_path) == {"a.csv": "old", "b.html": "old"}


def test_earlier_files_are_kept_under_one_number_unless_nothing_has_changed(tmp_path):
    first, second = tmp_path / "a.csv", tmp_path / "b.html"
    for text in ("one", "one", "two", "three"):
        kept = write_whole({first: text, second: "same"}, keep_earlier=True)
    assert [path.name for path in kept] == ["a.2.csv", "b.2.html"]
    assert files_in(tmp_path) == {
        **{"a.csv": "three", "a.1.csv": "one", "a.2.csv": "two"},
        **dict.fromkeys(["b.html", "b.1.html", "b.2.html"], "same"),
    }


def test_a_file_that_cannot_be_renamed_brings_the_others_back(tmp_path, monkeypatch):
    paths = [tmp_path / "a.csv", tmp_path / "b.html"]
    write_whole(dict.fromkeys(paths, "old"))
    rename = Path.rename
    monkeypatch.setattr(
        Path, "rename", lambda path, to: rename(path, to if path == paths[0] else to / "nowhere")
    )
    with pytest.raises(FileNotFoundError):
        write_whole(dict.fromkeys(paths, "new"), keep_earlier=True)
    assert files_in(tmp_path) == {"a.csv": "old", "b.html": "old"}


def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    write_whole({link: "new"})
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_a_pipe_is_written_into():
    reading, writing = os.pipe()
    write_whole({Path(f"/dev/fd/{writing}"): "through"})
    os.close(writing)
    with os.fdopen(reading) as pipe:
        assert pipe.read() == "through"
