"""`svmviz site`: the course as a folder for any static host. See docs/static-site.md."""

import argparse
import os
import sys
from pathlib import Path

from svmviz.course.syllabus import SETTING, CourseError, read_course
from svmviz.hosts.site import output
from svmviz.scene.scene import Refusal

FAILED, BAD_INPUT = 1, 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svmviz site",
        allow_abbrev=False,
        description="Write the course as a static site, in which each browser does the computing.",
        epilog=f"Exit status: 0 written, {FAILED} the build failed, {BAD_INPUT} bad input.",
    )
    add = parser.add_argument
    add("out", type=Path, metavar="OUT", help="a folder that is new, empty, or an earlier site")
    add(
        "--course",
        metavar="FILE",
        default=os.environ.get(SETTING),
        help=f"a course file; default: the one that {SETTING} names, if any",
    )
    add("--zip", action="store_true", help="also write OUT.zip")
    return parser


def _report(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _fail(cause: Refusal | OSError, status: int) -> int:
    if isinstance(cause, OSError) and cause.filename:
        _report(f"svmviz site: {cause.filename}: {cause.strerror}.")
    else:
        _report(f"svmviz site: {cause}")
    return status


def _take_course(name: str | None) -> None:
    if name:
        try:
            read_course(Path(name))
        except CourseError as error:
            raise Refusal(f"The course file {name} cannot be used.\n{error}") from None
    os.environ[SETTING] = name or ""


def run(arguments: list[str]) -> int:
    """Run `svmviz site` with the words that follow it, and return its exit status."""
    options = _parser().parse_args(arguments)
    folder = options.out.resolve()
    archive = folder.parent / f"{folder.name}.zip"
    try:  # before the build, which takes a while
        output.check_folder(folder)
        if options.zip:
            output.check_zip(archive)
        _take_course(options.course)
    except (Refusal, OSError) as cause:
        return _fail(cause, BAD_INPUT)

    from threadpoolctl import threadpool_limits

    from svmviz.hosts.site.build import site_files

    try:
        with threadpool_limits(1):  # the matrices are small, and idle BLAS threads spin
            files = site_files(_report)
        output.write_folder(folder, files)
        megabytes = sum(map(len, files.values())) / 1e6
        _report(f"Wrote {folder}: {len(files)} files, {megabytes:.0f} MB")
        if options.zip:
            output.write_zip(archive, files)
            _report(f"Wrote {archive}: {archive.stat().st_size / 1e6:.0f} MB")
    except (Refusal, OSError) as cause:
        return _fail(cause, FAILED)
    _report(f'To try it: python -m http.server --bind 127.0.0.1 --directory "{folder}"')
    return 0
