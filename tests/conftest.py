from collections import Counter, defaultdict

import pytest

# One lesson of each sort: the front page, points, a slider, a field, a search and an experiment.
_SAMPLE_OF_LESSONS = {"start", "hulls", "box", "gaussian", "tuning", "transductive"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A sweep is thorough for each lesson that is not in the sample."""
    for item in items:
        if item.get_closest_marker("sweep"):
            given = item.callspec.params
            if given.get("lesson", given.get("name")) not in _SAMPLE_OF_LESSONS:
                item.add_marker("thorough")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter):
    """Ends the run with the checks that were left out, by reason and by file."""
    yield
    left_out = defaultdict(Counter)
    for report in terminalreporter.stats.get("skipped", []):
        _, _, reason = report.longrepr
        left_out[reason.removeprefix("Skipped: ")][report.nodeid.partition("::")[0]] += 1
    if left_out:
        terminalreporter.section("checks that were left out", yellow=True)
    for reason, files in sorted(left_out.items()):
        terminalreporter.line(f"{reason}:")
        for file, count in sorted(files.items()):
            terminalreporter.line(f"{count:6} in {file}")
