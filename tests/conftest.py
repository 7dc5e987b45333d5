from collections import Counter, defaultdict

import pytest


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
