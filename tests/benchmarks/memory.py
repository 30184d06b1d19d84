"""The peak memory and the longest step of the heaviest questions. It needs Linux."""

import re
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.measure import Figure, baseline_ms, in_baselines
from tests.heaviest import HEAVIEST

MOST_MB = 300
MOST_STEP = 50  # baselines; with a moment of other steps before it, that is at most about a second


def measure(name):
    """Work it out and draw its widget, with the libraries loaded that a kernel has."""
    import ipykernel.ipkernel  # noqa: F401

    import novus_widgets as nw

    question, start = HEAVIEST[name](), time.process_time()
    worked, longest = start, 0.0

    def note_step(_share):
        nonlocal worked, longest
        before, worked = worked, time.process_time()
        longest = max(longest, worked - before)

    question.work_out(note_step)
    nw.explore(question)._repr_mimebundle_()
    drawn = time.process_time()
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    costly = ", costly" * question.is_costly
    detail = f"{worked - start:.1f} s{costly}; longest step {1000 * longest:.0f} ms"
    detail += f"; {drawn - worked:.1f} s to draw"
    print(int(peak) * 1024 / 1e6, 1000 * longest, detail)


def run():
    steps = []
    for name in HEAVIEST:
        told = subprocess.check_output([sys.executable, "-m", __name__, name], text=True)
        peak, step, detail = told.strip().split(" ", 2)
        steps.append((float(step), baseline_ms(), name))
        yield Figure(name, float(peak), "MB", MOST_MB, detail=detail)
    step, baseline, name = max(steps, key=lambda each: each[0] / each[1])
    yield in_baselines("The longest step that Stop waits for", step, MOST_STEP, name, baseline)


if __name__ == "__main__":
    measure(sys.argv[1])
