"""The peak memory and the longest step of the heaviest questions. It needs Linux."""

import re
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path

from tests.benchmarks.measure import Figure, in_baselines
from tests.heaviest import HEAVIEST

MOST_MB = 300
MOST_STEP = 50  # baselines; with a moment of other steps before it, that is about a second


def measure(name):
    """Work it out and draw its widget, with the libraries loaded that a kernel has."""
    import ipykernel.ipkernel  # noqa: F401

    import novus_widgets as nw

    question, start = HEAVIEST[name](), time.process_time()
    steps = [start]
    question.work_out(lambda _: steps.append(time.process_time()))
    worked, longest = steps[-1], max(later - earlier for earlier, later in pairwise(steps))
    nw.explore(question)._repr_mimebundle_()
    drawn = time.process_time()
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    costly = ", costly" * question.is_costly
    detail = f"{worked - start:.1f} s{costly}; {drawn - worked:.1f} s to draw"
    print(int(peak) * 1024 / 1e6, 1000 * longest, detail)


def run():
    steps = {}
    for name in HEAVIEST:
        told = subprocess.check_output([sys.executable, "-m", __name__, name], text=True)
        peak, step, detail = told.strip().split(" ", 2)
        steps[name] = float(step)
        yield Figure(name, float(peak), "MB", MOST_MB, detail=detail)
    worst = max(steps, key=steps.get)
    yield in_baselines("The longest step that Stop waits for", steps[worst], MOST_STEP, worst)


if __name__ == "__main__":
    measure(sys.argv[1])
