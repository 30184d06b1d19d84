"""A Nord table for testing the phones. It tells them which foes are unknown, and hides nothing."""

from dataclasses import replace
from typing import NamedTuple

from novus_widgets import nord
from novus_widgets.app.cli import main
from novus_widgets.dice.sources import TypedDice
from novus_widgets.fight.scene import names_in
from novus_widgets.fight.seats import Seats
from novus_widgets.fight.table import Table
from novus_widgets.fight.viewers import SPECTATOR
from novus_widgets.fight.visibility import RECENT_STEPS, SeenStep, visible_and_known
from novus_widgets.hosts.host import Host
from novus_widgets.nord.character_file import sample_character
from novus_widgets.nord.encounter import commands
from novus_widgets.nord.encounter.fight import Fight
from novus_widgets.page_context import PageContext
from novus_widgets.storage.document import Document
from novus_widgets.storage.shared import SharedStore
from novus_widgets.widgets.both_games.play_page import PlayPage
from tests.table.room import HOST, Screen

IRIA, BO, BRUTE, IMP = 1, 2, 3, 4
PARTY = [sample_character(), sample_character().replace(name="Bo")]
# Each has +5 for 1d8, AC 15, CMD 15 and saves of 10.
FOES = [nord.Character(name=name, bab=5, armor=5, hit_points=30) for name in ("Brute", "Imp")]


class View(NamedTuple):
    scene: object
    known: frozenset
    recent: tuple


class OpenTable(Table):
    def players_view(self, steps):
        scene = steps[-1].scene
        _, known = visible_and_known(scene, self.party_in(scene))
        viewer = SPECTATOR._replace(knows=known)
        seen = (tuple(filter(None, (e.seen_by(viewer) for e in s.events))) for s in steps[::-1])
        recent = tuple(SeenStep(events, names_in(scene)) for events in seen if events)
        unknown = ("ac", "cmd", "saves")
        fighters = [f if f.id in known else f.replace(unknown=unknown) for f in scene.fighters]
        return View(scene.replace(fighters=fighters), known, recent[:RECENT_STEPS])


class NordRoom:
    def __init__(self, folder, **options):
        self.campaign, self.screens = folder / "campaign", []
        assert main(["new", str(self.campaign), "--game", "nord"]) == 0
        first = Fight.start(PARTY, FOES, PARTY[0].options.replace(**options)).document
        store = SharedStore(Fight.kind, Host(folder / "saves").store(Fight.kind).backends)
        self._fight = Fight(Document(store, first.history, ["table"]))
        self.table = OpenTable(self._fight, store, Seats(folder / "seats.json"))
        self.table.set_party({each.name: "party" for each in PARTY}, first.value)

    def phone(self, device, query=""):
        host = replace(HOST, campaign=self.campaign, query=query)
        context = PageContext(host, table=self.table, device=device)
        with context.active():
            self.screens.append(Screen(self, PlayPage()))
        return self.screens[-1]

    def seated(self, name):
        return self.phone(name).press(name)

    def settle(self):
        for screen in self.screens:
            screen.widget.update()

    def rule(self, command, dice=None):
        """Make a step as the GM. `dice` are typed faces."""
        self._fight.do(command, None if dice is None else TypedDice(dice))
        self.table.catch_up()
        self.settle()
        return self

    def start(self):
        """Begin the fight in the order of the ids."""
        return self.rule(commands.StartFight(called={f.id: 30 - f.id for f in self.scene.fighters}))

    @property
    def scene(self):
        return self._fight.scene
