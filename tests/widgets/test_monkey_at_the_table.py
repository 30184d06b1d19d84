"""A seeded monkey taps twice, taps late, opens tabs, reloads and restarts.

Nothing that a screen confirmed may be lost: it is there on coming back, or it can be had by Undo,
Redo or the menu of earlier ones, unless the monkey itself undid it and went another way.
"""

import os
from random import Random

import pytest

from novus_widgets.widgets.controls import Button
from tests.driver import Driver, Storage
from tests.length import repeats
from tests.monkey import something_for
from tests.widgets.documents import CASES, HOSTS
from tests.widgets.test_monkey import SEED

STEPS = int(os.environ.get("MONKEY_STEPS", repeats(15, 50)))


def values(page):
    return [each.document.value for each in page.widget.histories]


def is_within_reach(value, document):
    stored = (document.store.load(name).history for name in document.store.labels())
    return any(step.value == value for history in stored for step in history.steps)


class Table:
    """The tabs of one browser on one widget."""

    def __init__(self, case, random):
        self.case, self.random, self.storage = case, random, Storage()
        self.tabs = [case.open(self.storage)]
        self.aimed = []  # taps that are still on their way

    def a_tap(self, page):
        id = self.random.choice([id for id, each in page.controls.items() if not each.disabled])
        sent = something_for(page.controls[id], self.random)
        return {"control": id, "value": sent, "seen": page.widget._screen["serial"]}

    def use(self, page):
        """What the tab showed, and what it shows now, can both be had again."""
        page.return_to_it()
        before = [
            (each.document.has_begun, each.document.history) for each in page.widget.histories
        ]
        page.post(self.a_tap(page))
        for each, (had_begun, history) in zip(page.widget.histories, before, strict=True):
            document = each.document
            assert not document.has_begun or is_within_reach(document.value, document)
            was_merged = len(document.history.done) == len(history.done)
            assert not had_begun or was_merged or is_within_reach(history.present.value, document)

    def tap_twice(self, page):
        tap = self.a_tap(page.return_to_it())
        control = page.controls[tap["control"]]
        once = values(page.post(tap))
        if isinstance(control, Button) and not control.repeats:
            assert values(page.post(tap)) == once, control.label

    def aim(self, page):
        self.aimed.append((page, self.a_tap(page)))

    def land(self, _):
        if self.aimed:
            page, tap = self.aimed.pop(0)
            is_gone = tap["control"] not in page.return_to_it().controls
            before = values(page)
            assert values(page.post(tap)) == before or not is_gone

    def reload(self, page):
        """JupyterLab keeps the kernel, so a new page meets the same widget."""
        before = values(page.return_to_it())
        self._replace(page, Driver(page.widget, self.storage, is_reload=True))
        assert values(self.tabs[-1]) == before

    def restart(self, page):
        """The tab that saved last comes back as it was."""
        page.return_to_it()
        lasts = [each.document for each in page.widget.histories]
        is_last = [k.has_begun and k.slots.current() == k.record.id for k in lasts]
        self._replace(page, self.case.open(self.storage, is_reload=True))
        for document, value, must in zip(lasts, values(self.tabs[-1]), is_last, strict=True):
            assert value == document.value or not must

    def open_a_tab(self, _):
        self.tabs = [*self.tabs[-2:], self.case.open(self.storage)]

    def _replace(self, old, new):
        self.tabs = [*(tab for tab in self.tabs if tab is not old), new]
        self.aimed = [pair for pair in self.aimed if pair[0] is not old]


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("name", CASES)
def test_nothing_that_was_confirmed_is_lost(name, host, monkeypatch, seeded_dice):
    for variable, setting in HOSTS[host].items():
        monkeypatch.setenv(variable, setting)
    random = Random(f"{SEED} {name} {host}")
    seeded_dice(random)
    table = Table(CASES[name], random)
    table.case.write(table.tabs[0], 21)
    moves = [table.use, table.tap_twice, table.aim, table.land]
    moves += [table.reload, table.restart, table.open_a_tab]
    for move in random.choices(moves, [10, 4, 2, 2, 1, 2, 1], k=STEPS):
        move(random.choice(table.tabs))
