import sys
from itertools import chain

from threadpoolctl import threadpool_limits

from benchmarks import drag, leave_one_out, solver

threadpool_limits(1)  # as in the server
missed = False
for result in chain(solver.results(), leave_one_out.results(), drag.results()):
    verdict = "ok" if result.ratio >= result.target else "MISSED"
    missed |= result.ratio < result.target
    print(
        f"{result.name:42} {result.ratio:6.2f}  target {result.target:<4} {verdict:6}",
        result.detail,
        flush=True,
    )
sys.exit(missed)
