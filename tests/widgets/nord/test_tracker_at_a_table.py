"""The Nord tracker while a player's commands come in through a table."""

from types import SimpleNamespace

import pytest

from novus_widgets.dice.sources import TypedDice
from novus_widgets.fight.seats import Seats
from novus_widgets.fight.table import Table
from novus_widgets.hosts.host import Host
from novus_widgets.nord.encounter import commands as c
from novus_widgets.nord.encounter.fight import Fight
from novus_widgets.page_context import PageContext
from novus_widgets.storage.document import Document
from novus_widgets.storage.shared import SharedStore
from novus_widgets.widgets.nord.gm.tracker import NordTracker
from tests.driver import Driver
from tests.nord.encounter.fights import BRUTE, HERO

SIDES = [HERO.replace(hit_points=300)], [BRUTE, BRUTE]


class OpenTable(Table):
    """It hides nothing, since these tests are about the GM's side."""

    def players_view(self, steps):
        return SimpleNamespace(scene=steps[-1].scene, recent=())


@pytest.fixture
def room(tmp_path):
    """Return the GM's page, and a function that sends one of Runa's commands."""
    with PageContext(Host(tmp_path)).active():
        first = NordTracker(*SIDES).fight.document
    store = SharedStore(Fight.kind, first.store.backends)
    fight = Fight(Document(store, first.history, first.slots.own))
    table = OpenTable(fight, store, Seats(tmp_path / "seats.json"))
    table.set_party({"Runa": "party"}, first.value)
    with PageContext(Host(tmp_path), table=table).active():
        page = Driver(NordTracker(*SIDES))

    def send(command, faces=""):
        table.do("Runa", command, TypedDice(faces))
        page.widget.update()

    page.press("Ask for initiative")
    send(c.RollInitiative(who=1), "20")
    assert "Rolled: Runa (23)" in page.text
    page.set("Dice", "5")
    return page, send


def test_a_plain_turn_stops_for_the_player_and_a_late_tap_skips_no_attack(room):
    page, send = room
    send(c.EndTurn(who=1))
    late = page.press("Whole group").aim("Go on: no reaction")
    send(c.React(who=1, reaction="none"), "2")
    page.post(late)
    assert "Brute attacks Runa at +2" in page.text
    send(c.React(who=1, reaction="dodge"), "2 20  2  2 2 2")
    assert "Last turn: Runa dodges. 0 of 5 attacks landed." in page.text


def test_a_players_step_leaves_the_gms_half_made_reaction(room):
    page, send = room
    send(c.EndTurn(who=1))
    page.press("End").press("End").set("Acting", "Brute 2")
    send(c.Act(who=1, step="walk"))
    assert "Brute 2 attacks Runa with club, as an attack of" in page.press("opportunity 0").text
