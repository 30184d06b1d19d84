"""The Nord fight tracker, which fills the shared frame with Nord's table and tabs."""

from collections.abc import Iterable
from typing import Any

from novus_widgets.core.json_text import compact_json
from novus_widgets.core.value import spelled_out
from novus_widgets.fight.history import Snapshot
from novus_widgets.nord.character import Character
from novus_widgets.nord.encounter import commands
from novus_widgets.nord.encounter.fight import Fight
from novus_widgets.nord.encounter.hurt_box import HELP
from novus_widgets.nord.encounter.scene import Scene
from novus_widgets.nord.fields import OPTIONAL_RULES, Options
from novus_widgets.nord.forecast.sides import SAMPLE_FOES, SAMPLE_PARTY
from novus_widgets.storage.envelope import digest
from novus_widgets.views.blocks import Row
from novus_widgets.views.nord import fight as views
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import rule_cards
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.files_tab import FilesTab
from novus_widgets.widgets.fight.log_tab import LogTab
from novus_widgets.widgets.fight.order_list import OrderList
from novus_widgets.widgets.fight.party_tracker import PartyTracker
from novus_widgets.widgets.nord.gm.fighters_tab import FightersTab
from novus_widgets.widgets.nord.gm.next_fight import NextNordFight
from novus_widgets.widgets.nord.gm.odds_tab import OddsTab
from novus_widgets.widgets.nord.gm.overrule_tab import OverruleTab
from novus_widgets.widgets.nord.gm.roster import NordRoster
from novus_widgets.widgets.nord.gm.settings import SETTINGS, Settings
from novus_widgets.widgets.nord.gm.turn_tab import TurnTab
from novus_widgets.widgets.nord.options import rules_fold

RULES = (
    *("nord.turn", "nord.reaction", "nord.surprise", "pf1.initiative", "pf1.delay"),
    *("pf1.duration", "pf1.hit-points", "pf1.dying", "pf1.conditions", "pf1.maneuver-results"),
    *("pf1.rest", "nord.tracker-model", "nord.battle-model"),
)


class NordTracker(PartyTracker[Scene]):
    """Runs a Nord fight between a party and its foes, and saves every step.

    Each side is a list of Characters. With neither, it has a sample fight. `value` is the present
    state.
    """

    fight: Fight
    next_fight: NextNordFight
    hits_word = "hit points"

    def __init__(
        self,
        party: Iterable[Character] | None = None,
        foes: Iterable[Character] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        is_sample = party is None and foes is None
        sides = (SAMPLE_PARTY, SAMPLE_FOES) if is_sample else (party or (), foes or ())
        self._sides = tuple(sides[0]), tuple(sides[1])
        self.next_fight = NextNordFight(self, lambda: self.roster)
        self._open_history(self._key)
        self.fight = Fight(self.history.document)
        self.fight_log = views.fight_log(self.fight)
        self.order = OrderList(
            self,
            views.order_table,
            lambda ids, text: commands.HurtBoxEntry(fighters=ids, text=text),
            HELP,
            commands.SetVisibility,
        )
        settings = self._saved_beside_the_fights(SETTINGS, Settings(), self._key).document
        self._turn = TurnTab(self, settings)
        self.tabs = {
            "Turn": self._turn,
            "Odds": OddsTab(self),
            "Fighters": FightersTab(self, lambda: self.roster.foes),
            "Overrule": OverruleTab(self),
            "Log": LogTab(self),
            "Files": FilesTab(self, self._options_menu, self._new_fight_form),
        }
        if self.seats:
            self.tabs["Table"] = self.seats
        self.fight_changed()
        self.history.resume_now()

    @property
    def roster(self) -> NordRoster:
        return NordRoster(self._sides[0], {"The foes": self._sides[1]})

    @property
    def _key(self) -> str:
        """What tells this tracker's saves from those of others."""
        return digest(compact_json(spelled_out(self._sides)))

    def _first_fight(self) -> Fight:
        return self._fight_against(self.roster.foes)

    def _fight_against(self, foes: Iterable[Character]) -> Fight:
        campaign = self.context.campaign
        if campaign is None:
            return Fight.start(self.roster.party, foes)
        return Fight.start(self.roster.party, foes, campaign.options, targets=campaign.targets)

    def _new_fight_form(self) -> Content:
        return Row(Button("Start it again", lambda: self.begin(self._first_fight())))

    def _options_menu(self) -> Content:
        return rules_fold(Fields(self.scene.options, self._change_options))

    def _change_options(self, options: Options) -> None:
        if options != self.scene.options:
            self.do(commands.ChangeOptions(options=options))

    @property
    def rules_title(self) -> str:
        off = sum(not self.scene.options.at(rule) for rule in OPTIONAL_RULES)
        return f"Nord, with {off} of its optional rules off" if off else "Nord"

    def headline(self) -> Content:
        return views.headline(self.scene)

    def turn_buttons(self) -> Content:
        return self._turn.turn_buttons()

    def step_title(self, step: Snapshot[Scene]) -> str:
        return views.step_title(step)

    def compose(self) -> Blocks:
        yield from super().compose()
        yield rule_cards(RULES)

    def __repr__(self) -> str:
        return f"NordTracker({self.fight.title!r}, round={self.scene.round})"
