"""Scripted fights for recaps. An attack's margin is its dice, and its damage 1 more."""

from contextlib import contextmanager
from datetime import datetime
from unittest import mock

import novus_widgets as nw
from novus_widgets.novus.combat.moves import Played, PlayedMove
from novus_widgets.novus.encounter import commands as c
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.storage import kinds
from tests.novus.encounter.table import FIGHTERS, Table


class Script(Table):
    """Ash and Bo against Cur, or other `fighters`. Every attack is allowed by the GM."""

    def __init__(self, fighters=FIGHTERS, rules="standard", title="", fight=None):
        self.fight = fight or Fight.start(fighters, rules, title)

    def start(self):
        return self.do(c.CallForInitiative())

    def hit(self, who, foe, dice, *boons, **aim):
        return self.attack(who, foe, dice, *boons, free=True, **aim)

    def called_attack(self, who, foe, total):
        played = Played(moves=(PlayedMove(step="roll", called=total),))
        return self.do(c.MakeAttack(who=who, foe=foe, played=played, free=True))

    @property
    def recap(self):
        return nw.Recap(self.fight)

    def row(self, name="Ash"):
        return row_of(self.recap, name)


def row_of(recap, name="Ash"):
    return recap.to_frame().set_index("character").to_dict("index")[name]


def cur(**changes):
    """Return the usual fighters, with a changed foe."""
    return [*FIGHTERS[:2], FIGHTERS[2].replace(**changes)]


@contextmanager
def clock(when):
    """Have the steps in a block made at a local time, such as "2026-03-06 20:00"."""
    with mock.patch.object(kinds, "time") as time:
        time.time.return_value = datetime.fromisoformat(when).timestamp()
        yield
