"""What becomes of a test's program that will not end."""

import subprocess
import sys

import psutil

from tests.processes import running

_STUBBORN = """
import signal, subprocess, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(900)"])
print(child.pid, flush=True)
time.sleep(900)
"""


def test_it_is_killed_with_its_children():
    with running([sys.executable, "-c", _STUBBORN], stdout=subprocess.PIPE) as process:
        child = psutil.Process(int(process.stdout.readline()))
    assert process.returncode != 0
    _, left = psutil.wait_procs([child], timeout=1)
    # In a container, there may be no process to collect a dead orphan.
    assert all(one.status() == psutil.STATUS_ZOMBIE for one in left)
