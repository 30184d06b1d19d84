"""What every benchmark reports, and how it takes a time."""

import statistics
import time
from typing import NamedTuple

from tests.benchmarks.with_icepool import opposed


class Figure(NamedTuple):
    """One measured figure beside its target: give `at_most`, `at_least` or neither."""

    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def is_met(self):
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )


def median_ms(call, inputs):
    """The median time of `call` over inputs that all differ, so that no cached answer is timed."""
    times = []
    for each in inputs:
        start = time.perf_counter()
        call(each)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def baseline_ms():
    """Return icepool's time for an opposed roll right now."""
    return median_ms(lambda edge: opposed(edge, 0), range(15))


def in_baselines(name, ms, at_most, detail="", baseline=None):
    """Express a time as a multiple of the baseline, which is measured now unless it is given."""
    baseline = baseline or baseline_ms()
    times = f"{ms:.1f} ms against {baseline:.1f} ms"
    detail = f"{times}; {detail}" if detail else times
    return Figure(name, ms / baseline, "× icepool's opposed roll", at_most, None, detail)
