"""Where a page runs, and how a kernel learns that from its environment."""

import os
import sys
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
    """The server that a page comes from, and the address that it was opened at."""

    folder: Path | None  # None where the user may be a stranger to the machine
    binder: str = ""  # the address that starts this Binder anew
    is_table: bool = False  # `novus-workbook play`, whose players can publish nothing
    repo: str | None = None
    query: str = field(default="", repr=False)  # of the address; it may hold the server's token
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
        """Return one setting from the page's address. It is "" in a link cut off at the key."""
        return next(iter(parse_qs(self.query, keep_blank_values=True).get(key, [])), None)

    def store(self, kind: Kind[Held]) -> Store[Held]:
        """Return the store for a kind of record: the save folder, the browser or both."""
        backends: list[Backend] = [FolderBackend(kind, self.folder)] if self.folder else []
        # Binder's folder goes with its server, and a character follows its player's browser.
        if self.binder or kind.is_personal or not backends:
            backends.append(BrowserBackend(kind))
        return Store(kind, backends)


def host_from_environment() -> Host:
    """Return the host that this process's environment variables describe."""
    told = os.environ.get
    hub, request = told("BINDER_LAUNCH_HOST"), told("BINDER_PERSISTENT_REQUEST")
    binder = f"{hub.rstrip('/')}/{request.strip('/')}" if hub and request else ""
    is_table = told("NOVUS_VISITORS") == "1"
    # Anyone may be looking at a Voila page, but a Binder is its user's own.
    is_voila, site = told("SERVER_SOFTWARE", "").startswith("voila"), told("NOVUS_SITE", "")
    has_visitors = is_table or bool(site) or (is_voila and not binder)
    folder = None if has_visitors else saves_folder()
    campaign = Path(named) if (named := told("NOVUS_CAMPAIGN")) else None
    repo, address = told("NOVUS_REPO") or None, told("QUERY_STRING", "")
    server = told("SERVER_NAME") or OWN_COMPUTER, told("SERVER_PORT"), told("NOVUS_NETWORK", "")
    table = table_address(*server) if is_table else ""
    return Host(folder, binder, is_table, repo, address, campaign, table, site)


def saves_folder() -> Path:
    """Return the folder where this computer's own user has their work saved."""
    return Path(os.environ.get("NOVUS_SAVE_DIR") or "~/novus-saves").expanduser()


def table_address(name: str, port: int | str | None, network: str) -> str:
    """Return the address that a page came by, or on the GM's computer the one for phones."""
    if name in (OWN_COMPUTER, "localhost"):
        name = network or name
    return f"http://{name}:{port or 80}/"


def running_shell() -> Any:
    """Return the IPython shell that runs this code, if one does."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def running_cell() -> tuple[str, str]:
    """Return the id of the request that a kernel is running, and the id of its cell.

    Only an editor such as JupyterLab names the cell. Voila, nbval and scripts do not.
    """
    request = getattr(running_shell(), "parent_header", None) or {}
    return request.get("header", {}).get("msg_id", ""), request.get("metadata", {}).get(
        "cellId", ""
    )
