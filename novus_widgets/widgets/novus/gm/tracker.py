"""The encounter tracker: the fight, its saving, and a tab for each thing done with it."""

from functools import partial
from typing import TYPE_CHECKING, Any

import traitlets

from novus_widgets.core.json_text import compact_json
from novus_widgets.core.value import spelled_out
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.encounter.commands import ChangeRules, Command
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.saved import FIGHT
from novus_widgets.novus.roster.fighter_list import sample_roster
from novus_widgets.novus.roster.fighters import Fighters, as_roster
from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.storage.envelope import digest
from novus_widgets.views.blocks import Desk, Note, Row, Section, Text
from novus_widgets.views.novus import fight as views
from novus_widgets.views.novus.fight_log import last_step_text, log_frame
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import rule_cards
from novus_widgets.widgets.controls import Button, Choice, FullScreen, LiveOnly, setter
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.fighter_form import fighters_in
from novus_widgets.widgets.novus.gm.odds_tab import OddsTab
from novus_widgets.widgets.novus.gm.order import Order
from novus_widgets.widgets.novus.gm.record_tabs import FilesTab, LogTab
from novus_widgets.widgets.novus.gm.rolls_tab import RollsTab
from novus_widgets.widgets.novus.gm.roster import Roster
from novus_widgets.widgets.novus.gm.ruling_tabs import FightersTab, OverruleTab
from novus_widgets.widgets.novus.gm.tab import Tab
from novus_widgets.widgets.novus.gm.table_rules import TableRules
from novus_widgets.widgets.novus.gm.turn_tab import TurnTab
from novus_widgets.widgets.novus.rules_choice import RulesChoice
from novus_widgets.widgets.panel import Panel

if TYPE_CHECKING:
    import pandas as pd

RULES = (
    "declaration",
    "fight-timing",
    "fight-declarations",
    "fight-wounds",
    "fight-shortcuts",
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
        self.table_rules = TableRules(self.context, rules)
        rules = self.table_rules.present
        if isinstance(roster, Roster):  # new fights and newcomers come from it as it was left
            self.histories += roster.histories
        # A roster widget stands for itself, whoever is in it by now.
        start = roster.histories[0].document.slots[0] if isinstance(roster, Roster) else self.roster
        key = digest(compact_json(spelled_out((start, rules))))
        first = Fight.start(self.roster, rules).document.value
        self._history = HistoryControls(self, FIGHT, first, self._changed, key=key)
        self._history.document.slots = [*self._shared_slots(), *self._history.document.slots]
        self.fight = Fight(self._history.document)
        self._has_roster_changed, self._ignored = False, Fighters()
        self._order, self._turn, self._overrule = Order(self), TurnTab(self), OverruleTab(self)
        self._tabs: dict[str, Tab] = {
            "Turn": self._turn,
            "Rolls": RollsTab(self),
            "Odds": OddsTab(self, self, self._turn.attacking.foe_of),
            "Fighters": FightersTab(self),
            "Overrule": self._overrule,
            "Log": LogTab(self),
            "Files": FilesTab(
                self, self._history, RulesChoice(self, follows=False), self.table_rules
            ),
        }
        self._tab = "Turn"
        self._first_step: object = None
        self._last_play: object = None
        self._changed()
        self.follow(roster, self._roster_changed)
        self._history.resume_now()

    def _shared_slots(self) -> list[str]:
        """Return the slots in which other pages look for the same fight."""
        return []

    @property
    def roster(self) -> Fighters:
        return as_roster(fighters_in(self._roster))

    def catch_up(self) -> None:
        super().catch_up()
        if self.fight.scene.rules != self.table_rules.present:
            self._set_up_again()

    def _set_up_again(self) -> None:
        """Have a fight that has not begun follow the roster and the rules."""
        if not self.fight.document.has_begun:
            fight = Fight.start(self.roster, self.table_rules.present)
            self.fight.document.start(fight.document.value)

    def _roster_changed(self, change: object) -> None:
        self._set_up_again()
        self._has_roster_changed = self.fight.document.has_begun
        self.refresh()

    def _changed(self) -> None:
        first, last_play = self.fight.document.history.steps[0], self.fight.last_play
        for tab in (self._order, *self._tabs.values()):
            if first is not self._first_step:
                tab.fight_replaced()
            if last_play is not self._last_play:
                tab.play_moved_on()
        self._first_step, self._last_play = first, last_play
        self._history.show_as_value(self.fight.scene)

    def do(self, command: Command, dice: Dice | None = None) -> None:
        """Carry out a command as the GM, with random dice unless others are given."""
        self.fight.do(command, dice)

    def begin(self, fight: Fight) -> None:
        """Go on with another fight, which is saved apart from the last."""
        self._tab, self._ignored, self._has_roster_changed = "Turn", self.roster, False
        self.fight.document.begin(fight.document.history)

    def resume(self, key: str) -> None:
        """Go on with a fight in the store, by the name of its file."""
        self.fight.document.open(key)
        self._tab = "Turn"
        self.refresh()

    def to_frame(self) -> "pd.DataFrame":
        """The log: a row for each step, or for each fighter whose hits that step changed."""
        return log_frame(self.fight)

    def compose(self) -> Blocks:
        fight, scene = self.fight, self.fight.scene
        about = Text(f"{fight.title} · {scene.book.title}", quiet=True)
        yield Section("", LiveOnly(self._notices()), key="Notices")
        order = [
            Row([Section("", views.headline(scene), key="Round"), LiveOnly(FullScreen())]),
            Section("", self._order.compose(), key="Standings"),
            about,
        ]
        yield Desk(order, LiveOnly(self._controls()))
        yield rule_cards(RULES, scene)

    def _notices(self) -> Blocks:
        yield self._history.notices()
        yield self.fight.notice and Note(self.fight.notice, "warn")
        yield self._history.offer("Resume it")
        rules = self.fight.scene.rules
        yield self.table_rules.notice(rules, lambda new: self.do(ChangeRules(rules=new)))
        yield self._tab != "Overrule" and self._overrule.reminder()
        if self._is_behind_the_roster:
            yield Note("The roster has changed. This fight has begun, so it no longer follows it.")
            start = Button("Set up a new fight", partial(setattr, self, "_tab", "Files"))
            yield Row([start, Button("Go on with this one", self._ignore_the_roster)])

    @property
    def _is_behind_the_roster(self) -> bool:
        if not self.fight.document.has_begun or self._ignored == self.roster:
            return False
        scenes = (self.fight.steps[0].scene, self.fight.scene)
        sheets = {each.sheet for scene in scenes for each in scene.fighters}
        names = {each.name for each in sheets}
        # A fight may have been started with only some of the roster.
        return any(
            each not in sheets and (each.name in names or self._has_roster_changed)
            for each in self.roster
        )

    def _ignore_the_roster(self) -> None:
        self._ignored = self.roster

    def _controls(self) -> Blocks:
        fight, scene = self.fight, self.fight.scene
        turn = (scene.round, scene.up)
        end = scene.attack is None and About(turn, self._turn.turn_buttons())
        yield Section("", Row([end, self._history.undo_redo()]), key="Go on")
        news = last_step_text(fight)
        yield scene.attack is None and Section("", news and Note(news), key="Last step")
        names = {name: name for name in self._tabs}
        yield Choice("Tracker", names, self._tab, setter(self, "_tab"), "tabs")
        present = tuple(each.id for each in scene.fighters)
        yield Section("", About((turn, present), self._tabs[self._tab].compose()), key=self._tab)

    def __repr__(self) -> str:
        return f"EncounterTracker({self.fight.title!r}, round={self.fight.scene.round})"
