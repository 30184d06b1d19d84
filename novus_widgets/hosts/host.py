"""What the surroundings say about this page. No other part of a widget reads the environment."""

import os
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from novus_widgets.storage.browser import BrowserBackend
from novus_widgets.storage.folder import FolderBackend
from novus_widgets.storage.history import Held
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.store import Backend, Store

OWN_COMPUTER = "127.0.0.1"


@dataclass(frozen=True)
class Host:
    folder: Path | None  # None where the user may be a stranger to the machine
    binder: str = ""  # the address that starts this Binder anew
    is_table: bool = False  # `novus-workbook play`, whose players can publish nothing
    repo: str | None = None
    _address: str = field(default="", repr=False)  # it holds the server's token
    campaign: Path | None = None  # the folder of the campaign in force
    table: str = ""  # the address of that table's server, without its token
    site: str = ""  # the address of the live site's folder, where Python runs in the browser

    @property
    def is_private(self) -> bool:
        """Whether only the GM can be looking. Anyone can start a Binder."""
        return self.folder is not None and not self.binder

    @property
    def is_on_a_network(self) -> bool:
        """Whether another device can reach the table's address."""
        return urlsplit(self.table).hostname not in (OWN_COMPUTER, "localhost")

    def setting(self, key: str) -> str | None:
        """One setting from the page's address. It is "" in a link cut off at the key."""
        return next(iter(parse_qs(self._address, keep_blank_values=True).get(key, [])), None)

    def store(self, kind: Kind[Held]) -> Store[Held]:
        backends: list[Backend] = [FolderBackend(kind, self.folder)] if self.folder else []
        # Binder's folder goes with its server, and a character follows its player's browser.
        if self.binder or kind.is_personal or not backends:
            backends.append(BrowserBackend(kind))
        return Store(kind, backends)


def current_host() -> Host:
    told = os.environ.get
    hub, request = told("BINDER_LAUNCH_HOST"), told("BINDER_PERSISTENT_REQUEST")
    binder = f"{hub.rstrip('/')}/{request.strip('/')}" if hub and request else ""
    is_table = told("NOVUS_VISITORS") == "1"
    # Anyone may be looking at a Voila page, but a Binder is its user's own.
    is_voila, site = told("SERVER_SOFTWARE", "").startswith("voila"), told("NOVUS_SITE", "")
    has_visitors = is_table or bool(site) or (is_voila and not binder)
    folder = None if has_visitors else Path(told("NOVUS_SAVE_DIR") or "~/novus-saves").expanduser()
    campaign = Path(named) if (named := told("NOVUS_CAMPAIGN")) else None
    repo, address = told("NOVUS_REPO") or None, told("QUERY_STRING", "")
    table = _table_address() if is_table else ""
    return Host(folder, binder, is_table, repo, address, campaign, table, site)


def _table_address() -> str:
    """The one that this page came by. The GM's own page gives the one that phones can reach."""
    told = os.environ.get
    name = told("SERVER_NAME") or OWN_COMPUTER
    if name in (OWN_COMPUTER, "localhost"):
        name = told("NOVUS_NETWORK") or name
    return f"http://{name}:{told('SERVER_PORT') or 80}/"


_makers: dict[str, list[tuple[str, int]]] = defaultdict(list)
_made_by_run: dict[tuple[str, str], int] = defaultdict(int)


def running_shell() -> Any:
    """The IPython that runs this code, if one does."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def twin_number(likeness: str) -> int:
    """Tells apart widgets that start alike, and is the same when a cell is run again."""
    request = getattr(running_shell(), "parent_header", None) or {}
    if not (run := request.get("header", {}).get("msg_id")):
        return 0
    _made_by_run[likeness, run] += 1
    maker = (request.get("metadata", {}).get("cellId", run), _made_by_run[likeness, run])
    if maker not in _makers[likeness]:
        _makers[likeness].append(maker)
    return _makers[likeness].index(maker)
