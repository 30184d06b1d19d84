"""The three kinds of page that the server draws itself: their panels, documents and files."""

import gzip
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from novus_widgets.app import files
from novus_widgets.app.campaign.serving import served_heading
from novus_widgets.app.table.access import GM_PATH
from novus_widgets.app.table.game import SharedGame
from novus_widgets.app.table.open_pages import PageKey, Role
from novus_widgets.campaign.reading import read_campaign
from novus_widgets.hosts.host import Host
from novus_widgets.page_context import PageContext
from novus_widgets.reference.chapters import CONTENTS, GM, PLAY
from novus_widgets.views.page import TEMPLATES
from novus_widgets.widgets import assets
from novus_widgets.widgets.both_games.play_page import PlayPage
from novus_widgets.widgets.panel import Panel

CHAPTERS_PATH = "/voila/render/workbooks/"
PLAY_PATH = f"{CHAPTERS_PATH}{PLAY.stem}.ipynb"
PATHS: dict[Role, str] = {"player": PLAY_PATH, "gm": GM_PATH, "tv": "/tv"}
ASSETS_PATH = "/assets/"


class Asset(NamedTuple):
    content_type: str
    packed: bytes  # in gzip


class Site:
    """What the server has for each role. `campaign` is the folder of a players' copy."""

    def __init__(self, campaign: Path | None, game: SharedGame | None) -> None:
        self._campaign, self._game = campaign, game
        self.assets: dict[str, Asset] = {}
        styles = [
            (files.TEMPLATE / "static" / "page.css").read_text("utf-8"),
            assets.styles(),
            (Path(__file__).parent / "static" / "page.css").read_text("utf-8"),
        ]
        script = assets.script(
            "hosts/static/standalone.js", "hosts/static/socket.js", "app/table/static/page.js"
        )
        self._addresses = {
            "style": self._add("page.css", gzip.compress("\n".join(styles).encode(), mtime=0)),
            "script": self._add("page.js", gzip.compress(script.encode(), mtime=0)),
            "plotly": self._add("plotly.js", assets.packed_plotly_js()),
        }
        roles: list[Role] = list(PATHS) if game else ["player"]
        self.documents = {role: self._document(role) for role in roles}

    def builder(self, key: PageKey, host: Host) -> Callable[[], Panel]:
        """Return the function that makes a page's panel."""
        if self._game is None:
            return partial(_play_page, replace(host, campaign=self._campaign))
        if key.role == "player":
            return partial(self._game.player_page, host, key.device)
        return partial(self._game.gm_page if key.role == "gm" else self._game.tv_page, host)

    def _add(self, name: str, packed: bytes) -> str:
        """Keep a file under a name that changes with it, and return its address."""
        unique = f"{sha256(packed).hexdigest()[:12]}-{name}"
        content_type = "text/css" if name.endswith(".css") else "text/javascript"
        self.assets[unique] = Asset(f"{content_type}; charset=utf-8", packed)
        return ASSETS_PATH + unique

    def _document(self, role: Role) -> str:
        campaign = read_campaign(self._campaign) if self._campaign else None
        name = campaign.name if campaign else PLAY.title
        return TEMPLATES.get_template("app/table/static/page.html").render(
            role=role,
            title={"player": name, "gm": f"{GM.title} · {name}", "tv": f"TV · {name}"}[role],
            heading=served_heading(campaign, is_home=True) if campaign else "",
            contents=f"{CONTENTS.stem}.ipynb",
            chapters=CHAPTERS_PATH,
            **self._addresses,
        )


def _play_page(host: Host) -> Panel:
    with PageContext(host).active():
        return PlayPage()
