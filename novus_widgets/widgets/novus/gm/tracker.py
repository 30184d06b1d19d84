"""The Novus encounter tracker, which fills the shared frame with a roster, rules and tabs."""

from functools import lru_cache, partial
from typing import Any

from novus_widgets.core.json_text import compact_json
from novus_widgets.core.value import spelled_out
from novus_widgets.fight.history import FightHistory, Snapshot
from novus_widgets.fight.names import stem_of
from novus_widgets.novus.combat.any_fighter import all_under
from novus_widgets.novus.encounter import party
from novus_widgets.novus.encounter.commands import ChangeRules, HurtBoxEntry, SetVisibility
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.gm_commands import HELP
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.roster.fighter_list import sample_roster
from novus_widgets.novus.roster.fighters import Fighters, as_roster, by_encounter
from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.storage.envelope import digest
from novus_widgets.views.blocks import Note, Row
from novus_widgets.views.novus import fight as views
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import rule_cards
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.fight.files_tab import FilesTab
from novus_widgets.widgets.fight.log_tab import LogTab
from novus_widgets.widgets.fight.new_fight_form import NewFightForm
from novus_widgets.widgets.fight.order_list import OrderList
from novus_widgets.widgets.fight.party_tracker import PartyTracker
from novus_widgets.widgets.novus.fighter_form import fighters_in
from novus_widgets.widgets.novus.gm.fighters_tab import FightersTab
from novus_widgets.widgets.novus.gm.next_fight import NextNovusFight
from novus_widgets.widgets.novus.gm.odds_tab import OddsTab
from novus_widgets.widgets.novus.gm.overrule_tab import OverruleTab
from novus_widgets.widgets.novus.gm.rolls_tab import RollsTab
from novus_widgets.widgets.novus.gm.roster import Roster
from novus_widgets.widgets.novus.gm.table_rules import TableRules
from novus_widgets.widgets.novus.gm.turn_tab import TurnTab
from novus_widgets.widgets.novus.rules_choice import RulesChoice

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
    "rest",
)

_checked_roster = lru_cache(maxsize=4)(as_roster)  # One drawing asks for the roster many times.


class EncounterTracker(PartyTracker[Scene]):
    """Runs a fight among a roster's fighters, and saves every step. `value` is its present state.

    Until its first step the fight follows the roster, and nothing is written.
    """

    fight: Fight

    def __init__(self, roster: Any = None, rules: Rules | None = None, **options: Any) -> None:
        super().__init__(**options)
        self._roster = sample_roster() if roster is None else all_under(rules, roster)
        self.table_rules = TableRules(self.context, rules)
        rules = self.table_rules.present
        if isinstance(roster, Roster):  # new fights and newcomers come from it as it was left
            self.histories += roster.histories
        # A roster widget's slot stays the same when it is edited, so the fight's does too.
        is_widget = isinstance(roster, Roster)
        start = roster.histories[0].document.slots.own[0] if is_widget else self.roster
        self._open_history(digest(compact_json(spelled_out((start, rules)))))
        slots = self.history.document.slots
        if self._runs_the_campaign and not slots.current():
            slots.own = [*slots.own, *self._slots_of_a_released_fight()]
        self.fight = Fight(self.history.document)
        self._has_roster_changed, self._ignored = False, Fighters()
        self.fight_log = views.fight_log(self.fight)
        self.order = OrderList(
            self,
            views.order_table,
            lambda ids, text: HurtBoxEntry(fighters=ids, text=text),
            HELP,
            SetVisibility,
        )
        self._turn, self._overrule = TurnTab(self), OverruleTab(self)
        self._rules_choice = RulesChoice(self, follows=False)
        self.next_fight = NextNovusFight(self, lambda: self.roster, self.table_rules)
        new_fight = NewFightForm(self.next_fight)
        self.tabs = {
            "Turn": self._turn,
            "Rolls": RollsTab(self),
            "Odds": OddsTab(self, self._turn.attacking.foe_of),
            "Fighters": FightersTab(self, lambda: self.roster),
            "Overrule": self._overrule,
            "Log": LogTab(self),
            "Files": FilesTab(self, self._rules_menu, new_fight.compose),
        }
        if self.seats:
            self.tabs["Table"] = self.seats
        self.fight_changed()
        self.follow(roster, self._roster_changed)
        self.history.resume_now()

    def _slots_of_a_released_fight(self) -> list[str]:
        """Return where a release saved this campaign's last fight, which has the party's wounds.

        That was under a hash of the roster, which changes if a file is edited or is read otherwise.
        So the fight is known by its party, and by at least one kind of foe.
        """
        document, campaign = self.history.document, self.context.campaign_of("novus")
        if campaign is None or campaign.id:  # no release wrote an id
            return []
        ours = {each.name for each in campaign.party}
        foes = {stem_of(each.name) for each in campaign.foes}
        for id, label in document.store.recent().items():
            if not label.revision.number and (record := document.peek(id)):
                scene = record.value.scene
                has_foes = foes.intersection(stem_of(each.name) for each in scene.fighters)
                if has_foes and {each.name for each in scene.party} <= ours:
                    return list(label.slots)
        return []

    @property
    def roster(self) -> Fighters:
        return _checked_roster(tuple(fighters_in(self._roster)))

    def catch_up(self) -> None:
        super().catch_up()
        scene, rules = self.fight.scene, self.table_rules
        if (scene.rules, scene.targets) != (rules.present, rules.targets()):
            self._set_up_again()

    def _first_fight(self) -> Fight:
        rules = self.table_rules
        return Fight.start(self._first_fighters(), rules.present, targets=rules.targets())

    def _first_fighters(self) -> Fighters:
        """Return the whole roster. If it has encounters, return the party and the first one."""
        roster = self.roster
        if not any(each.encounter for each in roster):
            return roster
        rows = party.party_rows(roster)
        return (*rows, *next(iter(by_encounter(f for f in roster if f not in rows).values())))

    def _roster_changed(self, change: object) -> None:
        self._set_up_again()
        self._has_roster_changed = self.fight.document.has_begun
        self.refresh()

    def begin(self, fight: FightHistory[Scene]) -> None:
        self._ignored, self._has_roster_changed = self.roster, False
        super().begin(fight)

    @property
    def rules_title(self) -> str:
        return self.fight.scene.book.title

    def headline(self) -> Content:
        return views.headline(self.fight.scene)

    def turn_buttons(self) -> Content:
        return self._turn.turn_buttons()

    def step_title(self, step: Snapshot[Scene]) -> str:
        return views.step_title(step)

    def plans(self) -> Content:
        return views.plans(self.fight.scene)

    def compose(self) -> Blocks:
        yield from super().compose()
        yield rule_cards(RULES, self.fight.scene)

    def _change_rules(self, rules: Rules) -> None:
        self.do(ChangeRules(rules=rules))

    def _rules_menu(self) -> Content:
        return self._rules_choice.controls(self.fight.scene.rules, self._change_rules)

    def notices(self) -> Blocks:
        yield super().notices()
        yield self.table_rules.notice(self.fight.scene.rules, self._change_rules)
        yield self.tab != "Overrule" and self._overrule.reminder()
        if self._is_behind_the_roster:
            yield Note(
                "The roster has changed. This fight has already begun, so it keeps the fighters "
                "that it has."
            )
            start = Button("Set up a new fight", partial(self.open_tab, "Files"))
            yield Row([start, Button("Go on with this one", self._ignore_the_roster)])

    @property
    def _is_behind_the_roster(self) -> bool:
        if not self.fight.document.has_begun or self._ignored == self.roster:
            return False
        scenes = (self.fight.steps[0].scene, self.fight.scene)
        everyone = [each for scene in scenes for each in (*scene.fighters, *scene.absent)]
        sheets = {sheet for each in everyone for sheet in (each.sheet, each.row) if sheet}
        names = {(each.name, each.encounter) for each in sheets}
        # A fight may have been started with only some of the roster.
        return any(
            sheets.isdisjoint((each, each.replace(hits_left=None)))
            and (
                (each.name, each.encounter) in names
                or (self._has_roster_changed and not each.encounter)
            )
            for each in self.roster
        )

    def _ignore_the_roster(self) -> None:
        self._ignored = self.roster

    def __repr__(self) -> str:
        return f"EncounterTracker({self.fight.title!r}, round={self.fight.scene.round})"
