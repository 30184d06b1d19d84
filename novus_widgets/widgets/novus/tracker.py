"""The encounter tracker: the fight, its saving, and a tab for each thing done with it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import traitlets

from novus_widgets.novus.encounter import saved
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.roster.fighters import Fighters, as_roster, sample_roster
from novus_widgets.novus.rules import Rules, rules_or_default
from novus_widgets.views.blocks import Group, Note, Row, Text
from novus_widgets.views.novus import fight as views
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import rule_cards
from novus_widgets.widgets.controls import Button, Choice, LiveOnly, setter
from novus_widgets.widgets.keeping import Kind, keeper
from novus_widgets.widgets.novus.fighter_form import fighters_in
from novus_widgets.widgets.novus.roster import Roster
from novus_widgets.widgets.novus.tracker_files import FilesTab, LogTab
from novus_widgets.widgets.novus.tracker_rulings import FightersTab, OverruleTab
from novus_widgets.widgets.novus.tracker_tab import Tab
from novus_widgets.widgets.novus.tracker_turn import TurnTab
from novus_widgets.widgets.panel import Panel

FIGHT = Kind("fight", ".json", saved.MOST_BYTES, saved.title_of)
RULES = (
    "fight-timing",
    "fight-declarations",
    "fight-wounds",
    "initiative",
    "action-points",
    "surprise",
    "hits",
)


class EncounterTracker(Panel):
    """Runs a fight among a roster's fighters, and saves every step. `value` is how it stands.

    Until its first step the fight follows the roster, and nothing is written.
    """

    value = traitlets.Any(read_only=True)

    def __init__(self, roster: Any = None, rules: Rules | None = None, **options: Any) -> None:
        super().__init__(**options)
        self._roster = sample_roster() if roster is None else roster
        self._keeper = keeper(FIGHT)
        self._begun = self._resumed = False
        self._turn = TurnTab(self)
        self._tabs: dict[str, Tab] = {
            "Turn": self._turn,
            "Fighters": FightersTab(self),
            "Overrule": OverruleTab(self),
            "Log": LogTab(self),
            "Files": FilesTab(self, self._keeper),
        }
        self._tab = "Turn"
        rules = rules_or_default(rules)
        self._show(Fight.start(self.roster, rules))
        if isinstance(roster, traitlets.HasTraits):
            roster.observe(lambda _: self._roster_changed(), "value")

    @property
    def roster(self) -> Fighters:
        return as_roster(fighters_in(self._roster))

    def _roster_changed(self) -> None:
        if not self._begun:
            self._show(Fight.start(self.roster, self.fight.scene.rules))
        self.refresh()

    def _show(self, fight: Fight) -> None:
        self.fight = fight
        for tab in self._tabs.values():
            tab.scene_changed()
        self.set_trait("value", fight.scene)

    def _keep(self) -> None:
        self._begun = True
        self._keeper.save(self.fight.title, self.fight.to_bytes())
        self._show(self.fight)

    def do(self, action: Callable[..., object], *arguments: Any) -> None:
        """One step: `action` gets a draft and the arguments."""
        with self.fight.step() as draft:
            action(draft, *arguments)
        self._keep()

    def begin(self, fight: Fight) -> None:
        """Go on with another fight, which is saved apart from the last."""
        self._keeper.turn_to()
        self.fight, self._tab = fight, "Turn"
        self._keep()

    def resume(self, key: Any) -> None:
        data = self._keeper.read(key)
        fight = Fight.from_bytes(data)
        self._keeper.turn_to(key, data)
        self._begun, self._resumed, self._tab = True, True, "Turn"
        self._show(fight)

    def _travel(self, move: Callable[[], None]) -> None:
        move()
        self._keep()

    def compose(self) -> Blocks:
        fight, scene = self.fight, self.fight.scene
        yield Text(f"{fight.title} · {scene.book.title}", quiet=True)
        yield Group("", LiveOnly(self._notices()), key="Notices")
        yield Group("", views.headline(scene), key="Round")
        yield Group("", views.standings(scene), key="Standings")
        yield LiveOnly(self._controls())
        yield rule_cards(RULES, scene)

    def _notices(self) -> Blocks:
        yield self._keeper.warnings()
        yield self.fight.notice and Note(self.fight.notice, "warn")
        if not self._begun:
            for key, name in self._keeper.earlier(1).items():
                yield Note(f"Your last fight: {name}.")
                yield Row(Button("Resume it", partial(self.resume, key), primary=True))
        elif self._resumed and isinstance(self._roster, Roster):
            # New fights and newcomers come from the roster, which a restart has reset too.
            yield self._roster.offer()

    def _controls(self) -> Blocks:
        fight = self.fight
        moves = {"Undo": (fight.can_undo, fight.undo), "Redo": (fight.can_redo, fight.redo)}
        buttons = [
            Button(name, partial(self._travel, move)) for name, (can, move) in moves.items() if can
        ]
        row = Row([self._turn.end_button(), buttons])
        yield not self._turn.mid_attack and Group(
            "", [views.last_step(fight), row], key="Last step"
        )
        names = {name: name for name in self._tabs}
        yield Choice("Tracker", names, self._tab, setter(self, "_tab"), "tabs")
        yield Group("", self._tabs[self._tab].compose(), key=self._tab)

    def __repr__(self) -> str:
        return f"EncounterTracker({self.fight.title!r}, round={self.fight.scene.round})"
