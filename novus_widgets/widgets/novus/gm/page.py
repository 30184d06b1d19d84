"""The game master's page for Novus."""

from typing import Any

from novus_widgets.novus.combat.any_fighter import all_under
from novus_widgets.novus.encounter import party
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import Fighters
from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.page_context import current_context
from novus_widgets.views.blocks import Text
from novus_widgets.views.novus.party import PARTY_VIEW
from novus_widgets.views.page import Content
from novus_widgets.widgets.fight.gm_page import GMPage
from novus_widgets.widgets.novus.gm.forecaster import NovusForecaster
from novus_widgets.widgets.novus.gm.party_form import NovusPartyForm
from novus_widgets.widgets.novus.gm.recap import NovusRecap
from novus_widgets.widgets.novus.gm.rest_form import NovusRestForm
from novus_widgets.widgets.novus.gm.roster import Roster
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker
from novus_widgets.widgets.novus.gm.tracker import EncounterTracker
from novus_widgets.widgets.panel import Embed

NOT_THE_CAMPAIGNS = (
    "Changes here stay on this page. For players to get them, edit the campaign's party file."
)


class RosterTab(Tab):
    def __init__(self, tracker: Tracker, roster: Roster) -> None:
        super().__init__(tracker)
        self._roster = roster

    def compose(self) -> Content:
        return [
            bool(self._roster.context.campaign) and Text(NOT_THE_CAMPAIGNS, quiet=True),
            Embed(self._roster),
        ]


class NovusGMPage(GMPage, EncounterTracker):
    def __init__(
        self, roster: Any = None, rules: Rules | None = None, game: Any = None, **options: Any
    ) -> None:
        campaign = current_context().campaign if roster is None else None
        self._runs_the_campaign = campaign is not None
        if campaign:
            roster = self._listed = (*campaign.party, *campaign.foes)
        self._own = roster if isinstance(roster, Roster) else Roster(all_under(rules, roster))
        super().__init__(self._own, rules, **options)
        self._own.present_hits = self._present_hits
        self._add_tabs(
            self._own.histories[0].document.slots.own[0],
            NovusForecaster(),
            NovusPartyForm(self.next_fight),
            NovusRestForm(self.next_fight),
            NovusRecap([]),
            RosterTab(self, self._own),
        )

    @property
    def _starts_under_prepare(self) -> bool:
        return any(each.encounter for each in self.roster)

    def _first_fighters(self) -> Fighters:
        """Return the whole roster, or only its party if it has encounters, which Prepare starts."""
        roster = self.roster
        return party.party_rows(roster) if any(f.encounter for f in roster) else roster

    def _roster_changed(self, change: object) -> None:
        self.fight_changed()
        super()._roster_changed(change)

    def _present_hits(self) -> dict[Fighter, Content]:
        """Return what the roster shows as the hits of each row whose character is not as listed."""
        pairs = zip(self.next_fight.rows, self.next_fight.listed_members(), strict=True)
        return {
            row: PARTY_VIEW.hits_cell(f)
            for row, f in pairs
            if row.hits_left is not None or not party.is_unhurt(f)
        }

    def catch_up(self) -> None:
        """Take in edits to the campaign's party and foes too. The roster's Undo takes them back."""
        super().catch_up()
        campaign = self.context.campaign_of("novus") if self._runs_the_campaign else None
        if campaign and (listed := (*campaign.party, *campaign.foes)) != self._listed:
            self._listed = self._own.value = listed


PAGE = NovusGMPage
