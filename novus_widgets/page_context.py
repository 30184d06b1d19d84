"""Everything that belongs to one page and to no other: its host, its campaign and its rules."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from novus_widgets.campaign.folder import CampaignFolder
from novus_widgets.hosts.host import Host, host_from_environment, running_cell
from novus_widgets.novus.ruleset.rules import Rules, default_rules, defaulting_to
from novus_widgets.storage.history import Held
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.store import Store

if TYPE_CHECKING:
    from novus_widgets.campaign.contents import Campaign
    from novus_widgets.fight.table import Table

Shared = TypeVar("Shared")
_ACTIVE: "ContextVar[PageContext | None]" = ContextVar("page_context", default=None)


class PageContext:
    """What the panels of one page share. A panel keeps the context that it was made in.

    A process that serves several pages builds each one inside `with context.active():`. A kernel
    is one page, and its context comes from the environment.

    Args:
        host: Where the page runs, and its address.
        rules: The default rules if there is no campaign. None leaves them to `use_rules`.
        table: The shared table that the page is at, if it is at one.
        device: What tells this browser from the others at that table.
        campaign_folder: The host's campaign, if it has been read already.
    """

    def __init__(
        self,
        host: Host,
        rules: Rules | None = "standard",
        table: "Table[Any, Any] | None" = None,
        device: str = "",
        campaign_folder: CampaignFolder | None = None,
    ) -> None:
        self.host, self._rules, self.table, self.device = host, rules, table, device
        if host.campaign and not campaign_folder:
            campaign_folder = CampaignFolder(host.campaign, host.is_private)
        self.campaign_folder = campaign_folder
        self.is_handout = False  # its rolls then take the reader's own bonus
        self.seat: str | None = None  # whom a handout's reader plays at the shared table
        self._holds_the_table = False
        self._shared: dict[Any, Any] = {}
        self._makers: dict[str, list[tuple[str, int]]] = defaultdict(list)
        self._made_in_run: Counter[tuple[str, str]] = Counter()

    @property
    def campaign(self) -> "Campaign | None":
        """The campaign in force. It has its foes only on the GM's own pages."""
        return self.campaign_folder.campaign if self.campaign_folder else None

    def campaign_of(self, game: str) -> "Campaign | None":
        """Return the campaign in force if it is of this game, since a page may be the other's."""
        return self.campaign if self.campaign and self.campaign.game == game else None

    def party_of(self, game: str) -> tuple[Any, ...]:
        """Return the party of the campaign in force, or nobody if it is the other game's."""
        return campaign.party if (campaign := self.campaign_of(game)) else ()

    @property
    def rules(self) -> Rules:
        """The rules that a question on this page follows unless it names others."""
        return self.campaign.rules if self.campaign else self._rules or default_rules()

    @contextmanager
    def active(self) -> Iterator[None]:
        """Make this the context of the panels, and the source of default rules, in a block."""
        token = _ACTIVE.set(self)
        try:
            with defaulting_to(self.campaign.rules if self.campaign else self._rules):
                yield
        finally:
            _ACTIVE.reset(token)

    def store(self, kind: Kind[Held]) -> Store[Held]:
        """Return the store for a kind of record. At a table, the GM's fights are in its store."""
        if self.table and self.host.is_private and kind is self.table.store.kind:
            return cast(Store[Held], self.table.store)
        return self.host.store(kind)

    @contextmanager
    def table_locked(self, catches_up: bool = True) -> Iterator[None]:
        """Keep players' steps waiting during a block in which the GM's page may make one.

        With `catches_up`, the table first looks in the folder for what other programs have saved.
        """
        if not (self.table and self.host.is_private):
            yield
            return
        with self.table.lock:
            self._holds_the_table = True
            try:
                if catches_up:
                    self.table.catch_up()
                yield
            finally:
                self._holds_the_table = False

    @contextmanager
    def table_unlocked(self) -> Iterator[None]:
        """Let players go on during long work inside `table_locked`. That work must make no step."""
        if not (self.table and self._holds_the_table):
            yield
            return
        self.table.lock.release()
        self._holds_the_table = False
        try:
            yield
        finally:
            self.table.lock.acquire()
            self._holds_the_table = True

    def refresh_campaign(self) -> bool:
        """Take in the GM's edits, and return whether there were any. Players have a fixed copy."""
        folder = self.campaign_folder
        return bool(folder and self.host.is_private and folder.refresh())

    def shared(self, make: Callable[[], Shared]) -> Shared:
        """Return this page's one instance of a class, which is made at the first call."""
        if make not in self._shared:
            self._shared[make] = make()
        found: Shared = self._shared[make]
        return found

    def duplicate_index(self, key: str) -> int:
        """Return 0 for the first widget made with a key, 1 for the second, and so on.

        A cell that is run again keeps its number.
        """
        run, cell = running_cell()
        if not run:
            return 0
        self._made_in_run[key, run] += 1
        maker = (cell or run, self._made_in_run[key, run])
        if maker not in self._makers[key]:
            self._makers[key].append(maker)
        return self._makers[key].index(maker)


def current_context() -> PageContext:
    """Return the active context, or else the one that the environment describes."""
    return _ACTIVE.get() or _context_for(host_from_environment())


@lru_cache(maxsize=1)
def _context_for(host: Host) -> PageContext:
    return PageContext(host, rules=None)
