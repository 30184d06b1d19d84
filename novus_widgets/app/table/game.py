"""A campaign's shared table, and the pages that are served from it."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from novus_widgets.campaign.contents import Campaign
from novus_widgets.campaign.folder import CampaignFolder
from novus_widgets.fight.party_fight import PartyFight
from novus_widgets.fight.seats import Seats
from novus_widgets.fight.table import Table
from novus_widgets.hosts.host import Host
from novus_widgets.nord.encounter.fight import Fight as NordFight
from novus_widgets.nord.encounter.table import NordTable
from novus_widgets.novus.encounter.fight import Fight as NovusFight
from novus_widgets.novus.encounter.table import NovusTable
from novus_widgets.page_context import PageContext
from novus_widgets.storage.document import Document
from novus_widgets.storage.shared import SharedStore
from novus_widgets.views.nord.table import TABLE_VIEWS as NORD_VIEWS
from novus_widgets.views.novus.table import TABLE_VIEWS as NOVUS_VIEWS
from novus_widgets.views.table import TableViews
from novus_widgets.widgets.both_games.play_page import PlayPage
from novus_widgets.widgets.fight.gm_page import GMPage
from novus_widgets.widgets.fight.tv import TvPage
from novus_widgets.widgets.panel import Panel

AnyPanel = TypeVar("AnyPanel", bound=Panel)


class _GameParts(NamedTuple):
    """What a table needs of its game. `first_fight` has the campaign's party alone."""

    table: type[Table[Any, Any]]
    views: TableViews[Any]
    first_fight: Callable[[Campaign], PartyFight[Any]]


_GAMES = {
    "novus": _GameParts(
        NovusTable, NOVUS_VIEWS, lambda c: NovusFight.start(c.party, c.rules, targets=c.targets)
    ),
    "nord": _GameParts(
        NordTable, NORD_VIEWS, lambda c: NordFight.start(c.party, (), c.options, targets=c.targets)
    ),
}


class SharedGame:
    """Builds every page of one table, each in a context of its own.

    Args:
        campaign: The GM's own folder, which is read again when it is edited.
        players_copy: The folder that players' pages read.
        saves: The folder of saved fights, which the GM's page in JupyterLab uses too.
    """

    def __init__(self, campaign: Path, players_copy: Path, saves: Path) -> None:
        self._saves = saves
        self._campaign = CampaignFolder(campaign, with_foes=True, is_at_a_table=True)
        self._players_copy = CampaignFolder(players_copy, with_foes=False)
        # A GM's page knows all the slots in which the campaign's current fight may be.
        context = PageContext(Host(saves, campaign=campaign))
        page = _built(context, GMPage)
        slots, history = page.fight.document.slots.own, page.fight.document.history
        fight_type = type(page.fight)
        page.close()
        self._game = self._campaign.campaign.game
        self.key = slots[0]
        store = SharedStore(fight_type.kind, context.store(fight_type.kind).backends)
        seats = Seats(saves / f"seats-{self.key}.json")
        self._fight = fight_type(Document(store, history, slots))
        self.table = _GAMES[self._game].table(self._fight, store, seats)
        self._seat_the_party()

    def _seat_the_party(self) -> None:
        campaign = self._campaign.campaign
        first = _GAMES[self._game].first_fight(campaign).document.value
        with self.table.lock:
            self._fight.rows = tuple(each.row for each in first.scene.fighters if each.row)
            self.table.set_party({each.name: each.side for each in first.scene.fighters}, first)

    def poll(self) -> None:
        """Take in edits to the campaign, and steps that the GM made in JupyterLab."""
        if self._campaign.refresh():
            self._seat_the_party()
        self.table.catch_up()

    def gm_page(self, host: Host) -> GMPage:
        host = replace(host, folder=self._saves, campaign=self._campaign.path)
        with self.table.lock:
            # With the last good reading, the page opens even while a file has a mistake in it.
            context = PageContext(host, table=self.table, campaign_folder=copy(self._campaign))
            context.refresh_campaign()
            page = _built(context, GMPage)
            page.history.on_first_message()  # its saves are on this computer, not in the browser
        return page

    def player_page(self, host: Host, device: str) -> PlayPage:
        return _built(self._for_players(host, device), PlayPage)

    def tv_page(self, host: Host) -> TvPage:
        return _built(self._for_players(host, ""), lambda: TvPage(_GAMES[self._game].views))

    def _for_players(self, host: Host, device: str) -> PageContext:
        folder = self._players_copy
        host = replace(host, folder=None, campaign=folder.path)
        return PageContext(host, table=self.table, device=device, campaign_folder=folder)


def _built(context: PageContext, make: Callable[[], AnyPanel]) -> AnyPanel:
    with context.active():
        return make()
