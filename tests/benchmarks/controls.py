"""The kernel's time for a control change, over the number boxes of every chapter's widgets."""

import os
import statistics
import tempfile

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.tactics.advisor import Tactics
from novus_widgets.widgets.controls import Number
from tests.benchmarks.measure import in_baselines, median_ms
from tests.chapters import STEMS, widgets
from tests.driver import Driver

# These two have budgets of their own, in the engine's benchmark.
OWN_BUDGET = (Tactics, Battle)
BOXES = 3


def change_ms(page, key):
    """Steps one box through new values, redrawing the whole widget each time."""
    box = page.controls[key]
    start = box.value or 0
    values = [n for n in range(start + 1, start + 8) if n <= box.limits.high] or [start - 1]
    page.waits_for_work = False  # the answer to a change may be a simulation's first figures
    time = median_ms(lambda value: page.send(key, value), values)
    page.waits_for_work = True
    page.send(key, "" if box.value is None else start)
    return time


def run():
    times = {}
    with tempfile.TemporaryDirectory() as os.environ["NOVUS_SAVE_DIR"]:
        for widget in (each for stem in STEMS for each in widgets(stem)):
            if not isinstance(getattr(widget, "value", None), OWN_BUDGET):
                page = Driver(widget)
                boxes = [
                    k for k, c in page.controls.items() if isinstance(c, Number) and not c.disabled
                ]
                for key in boxes[:BOXES]:
                    times.setdefault(type(widget).__name__, []).append(change_ms(page, key))
    slowest = sorted(((max(each), name) for name, each in times.items()), reverse=True)
    typical = statistics.median(time for each in times.values() for time in each)
    kinds = f"{len(times)} kinds of widget"
    yield in_baselines("A control change in the kernel, median", typical, 2, kinds)
    others = ", ".join(f"{name} {time:.0f} ms" for time, name in slowest[:3])
    yield in_baselines("A control change, slowest widget", slowest[0][0], 5, others)

    attack = novus.Attack(foe_dodges=True).replace(attacker__attack_bonus=24)
    page = Driver(nw.explore(novus.MultipleAttacks(attack=attack, attacks=3)))
    name = "A control change, three attacks on a dodging foe"
    yield in_baselines(name, change_ms(page, page.key("attacker/Base Damage")), 5)
