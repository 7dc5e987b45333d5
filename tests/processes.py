"""Runs a program for the length of a test. None can hold up the run by refusing to end."""

import subprocess
from contextlib import contextmanager, suppress

import psutil

_GRACE_SECONDS = 3


@contextmanager
def running(command, **options):
    """Gives the process. Afterwards it is asked to end, and then it and its children are killed."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            _end(process)


def _end(process):
    if process.poll() is not None:
        return
    children = psutil.Process(process.pid).children(recursive=True)
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(_GRACE_SECONDS)
    process.kill()
    for child in children:
        with suppress(psutil.NoSuchProcess):
            child.kill()
