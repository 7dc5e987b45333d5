"""The programs that some tests need and pip cannot install.

`python -m tests.programs` installs the missing ones, where apt allows it. A test whose program is
still missing is left out, and conftest.py lists it at the end. With CI=true it fails instead.
"""

import os
import shutil
import subprocess

import pytest

DEBIAN_PACKAGES = {
    "chromium-headless-shell": "chromium-headless-shell",
    "firefox": "firefox-esr",
    "git": "git",
    "nginx": "nginx-light",
    "pdflatex": "texlive-latex-base",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}
_OTHER_NAMES = {
    # A whole browser will do, and takes twice as long to open a page.
    "chromium-headless-shell": ("chromium", "chromium-browser", "google-chrome", "chrome"),
    "firefox": ("firefox-esr",),
}


def find(name):
    """The program's path, or None."""
    folders = os.environ["PATH"].split(os.pathsep)
    # Debian keeps nginx in the sbin beside a bin, and leaves that off an ordinary user's PATH.
    folders += [f"{folder.removesuffix('/bin')}/sbin" for folder in folders]
    for candidate in (name, *_OTHER_NAMES.get(name, ())):
        if path := shutil.which(candidate, path=os.pathsep.join(folders)):
            return path
    return None


def program(name):
    """The program's path. Without it the calling test is left out, or fails if CI=true."""
    reason = f"{name} is not installed (Debian has it in {DEBIAN_PACKAGES[name]})"
    if path := find(name):
        return path
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def _way_to_root():
    """What to put before a command to run it as root with no password, or None."""
    if os.geteuid() == 0:
        return []
    sudo = ["sudo", "--non-interactive"]
    if (
        shutil.which("sudo")
        and subprocess.run([*sudo, "true"], capture_output=True).returncode == 0
    ):
        return sudo
    return None


def install_missing():
    missing = [package for name, package in DEBIAN_PACKAGES.items() if not find(name)]
    if not missing:
        return
    as_root = _way_to_root() if shutil.which("apt-get") else None
    if as_root is None:
        print(f"Not installing {', '.join(missing)}: that needs apt, and root or sudo.")
        return
    print(f"Installing {', '.join(missing)} with apt.", flush=True)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    # If apt fails, the tests still run, and say what they lack.
    subprocess.run([*apt, "update"])
    # One package that this system does not offer would stop all the others.
    offered = subprocess.run(["apt-cache", "pkgnames"], stdout=subprocess.PIPE, text=True).stdout
    packages = sorted(set(missing) & set(offered.split()))
    subprocess.run([*apt, "install", "--yes", "--no-install-recommends", "--no-upgrade", *packages])


if __name__ == "__main__":
    install_missing()
