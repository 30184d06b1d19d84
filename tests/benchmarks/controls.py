"""The kernel's time for a control change, over the number boxes of every chapter's widgets."""

import os
import tempfile

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.tactics.advisor import Tactics
from novus_widgets.widgets.controls import Number
from tests.benchmarks.measure import baseline_ms, in_baselines, median_ms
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
    changes = []
    with tempfile.TemporaryDirectory() as os.environ["NOVUS_SAVE_DIR"]:
        for widget in (each for stem in STEMS for each in widgets(stem)):
            if not isinstance(getattr(widget, "value", None), OWN_BUDGET):
                page = Driver(widget)
                boxes = [
                    k for k, c in page.controls.items() if isinstance(c, Number) and not c.disabled
                ]
                times = [change_ms(page, key) for key in boxes[:BOXES]]
                # The machine's speed drifts, so each widget's baseline is taken right after it.
                baseline = times and baseline_ms()
                changes += [(time, baseline, type(widget).__name__) for time in times]
    changes.sort(key=lambda each: each[0] / each[1])
    slowest = {name: (time / baseline, time) for time, baseline, name in changes}
    time, baseline, _ = changes[len(changes) // 2]
    kinds = f"{len(slowest)} kinds of widget"
    yield in_baselines("A control change in the kernel, median", time, 2, kinds, baseline)
    time, baseline, _ = changes[-1]
    names = sorted(slowest, key=slowest.get, reverse=True)[:3]
    others = ", ".join(f"{name} {slowest[name][1]:.0f} ms" for name in names)
    yield in_baselines("A control change, slowest widget", time, 5, others, baseline)

    attack = novus.Attack(foe_dodges=True).replace(attacker__attack_bonus=24)
    page = Driver(nw.explore(novus.MultipleAttacks(attack=attack, attacks=3)))
    name = "A control change, three attacks on a dodging foe"
    yield in_baselines(name, change_ms(page, page.key("attacker/Base Damage")), 5)
