"""The game master's page: the tracker, with its roster in a tab."""

from typing import Any

from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.page_context import current_context
from novus_widgets.views.blocks import Text
from novus_widgets.views.page import Content
from novus_widgets.widgets.novus.gm.recap import RecapTab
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


class GMPage(EncounterTracker):
    """It starts from `roster`: Fighters or a file.

    Left out, that is the campaign's party and foes, or with no campaign the sample.
    """

    def __init__(self, roster: Any = None, rules: Rules | None = None, **options: Any) -> None:
        campaign = current_context().campaign if roster is None else None
        self._runs_the_campaign = campaign is not None
        if campaign:
            roster = self._listed = (*campaign.party, *campaign.foes)
        self._own = roster if isinstance(roster, Roster) else Roster(roster)
        super().__init__(self._own, rules, **options)
        self.tabs["Recap"] = RecapTab(self)
        self.tabs["Roster"] = RosterTab(self, self._own)

    def catch_up(self) -> None:
        """Take in edits to the campaign's party and foes too. The roster's Undo takes them back."""
        super().catch_up()
        campaign = self.context.campaign if self._runs_the_campaign else None
        if campaign and (listed := (*campaign.party, *campaign.foes)) != self._listed:
            self._listed = self._own.value = listed
