"""What becomes of a test whose program is missing."""

import os
import subprocess
import sys

import pytest

from tests.browser.harness import ROOT

_SAMPLE = """
from tests.programs import program

def test_one(): program("nginx")
def test_two(): program("nginx")
def test_that_needs_nothing(): pass
"""


@pytest.mark.parametrize(
    ("ci", "status", "says"),
    [
        ("", 0, "nginx is not installed (Debian has it in nginx-light):\n     2 in test_sample.py"),
        ("true", 1, "2 failed, 1 passed"),
    ],
)
def test_it_is_listed_at_the_end_and_in_ci_it_fails(tmp_path, ci, status, says):
    (tmp_path / "test_sample.py").write_text(_SAMPLE)
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tests.conftest"],
        cwd=tmp_path,
        env=os.environ | {"PATH": str(tmp_path), "PYTHONPATH": str(ROOT), "CI": ci},
        capture_output=True,
        text=True,
    )
    assert run.returncode == status
    assert says in run.stdout
