"""The game master's page: the tracker, with its roster in a tab."""

import os
from typing import Any

from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.page_context import current_context
from novus_widgets.storage.envelope import digest
from novus_widgets.views.blocks import Text
from novus_widgets.views.page import Content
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
        self._folder = current_context().campaign_folder if roster is None else None
        if self._folder:
            roster = (*self._folder.campaign.party, *self._folder.campaign.foes)
        own = roster if isinstance(roster, Roster) else Roster(roster)
        super().__init__(own, rules, **options)
        self.tabs["Roster"] = RosterTab(self, own)

    def _shared_slots(self) -> list[str]:
        """Return the campaign's slot, which no edit to its party, foes or rules changes."""
        folder = self._folder and os.fsencode(self._folder.path.resolve())
        return [f"campaign-{digest(folder)}"] if folder else []
