"""`novus-workbook play`: Voila's server for the chapters, with our own pages beside them."""

import logging
import mimetypes
import os
import shutil
import tempfile
import threading
import time
import webbrowser
from collections import defaultdict
from pathlib import Path
from typing import Any

from jupyter_client.manager import KernelManager
from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.iostream import IOStream
from tornado.web import RedirectHandler, RequestHandler
from traitlets.config import Config
from voila.app import Voila

from novus_widgets.app import files
from novus_widgets.app.campaign import serving
from novus_widgets.app.table import limits
from novus_widgets.app.table.access import Access, device_of
from novus_widgets.app.table.addresses import own_addresses, print_addresses
from novus_widgets.app.table.game import SharedGame
from novus_widgets.app.table.handlers import RefusingHandler, Services, routes
from novus_widgets.app.table.kernels import HANDLER_OVERRIDES, TableKernels
from novus_widgets.app.table.keys import Keys, kept_keys, new_keys
from novus_widgets.app.table.open_pages import OpenPages
from novus_widgets.app.table.site import PLAY_PATH, Site
from novus_widgets.app.table.warming import warm_up
from novus_widgets.core.errors import InputError
from novus_widgets.hosts.binder import launch_address
from novus_widgets.hosts.host import OWN_COMPUTER, saves_folder
from novus_widgets.reference.chapters import CAMPAIGN_FOLDER

POLL_SECONDS = 1.0


class LimitedServer(HTTPServer):
    """Limits each other computer's connections, so that none can use up the open files."""

    def initialize(self, *arguments: Any, **options: Any) -> None:
        super().initialize(*arguments, **options)
        self._streams: dict[str, list[IOStream]] = defaultdict(list)

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if address[0] != OWN_COMPUTER:
            streams = self._streams[address[0]]
            streams[:] = [each for each in streams if not each.closed()]
            if len(streams) >= limits.MOST_CONNECTIONS_PER_ADDRESS:
                stream.close()
                return
            streams.append(stream)
        super().handle_stream(stream, address)


class TableServer(Voila):
    """The table's server. Voila passes widget messages to a kernel, but never code to run."""

    wants_browser = False
    keys: Keys
    site: Site
    pages: OpenPages

    def init_handlers(self) -> list[Any]:
        access = Access(self.keys, self.identity_provider)
        repo, network = os.environ["NOVUS_REPO"] or None, os.environ["NOVUS_NETWORK"]
        services = Services(self.site, access, self.pages, repo, network)
        closed = r"/(?:login|logout|voila/(?:tree|files|api/contents)\b.*)"
        return [
            ("/", RedirectHandler, {"url": PLAY_PATH, "permanent": False}),
            *routes(services),
            (closed, RefusingHandler, {"services": services}),
            serving.chapters_beside_handouts("/"),
            *(
                (path, HANDLER_OVERRIDES.get(handler, handler), *options)
                for path, handler, *options in super().init_handlers()
            ),
            (".*", RefusingHandler, {"services": services}),
        ]

    def listen(self) -> None:
        """Start listening, with two fixes for Windows that Jupyter's server has and Voila lacks."""
        # The registry may give these another type, and a browser then refuses them.
        mimetypes.add_type("text/javascript", ".js")
        mimetypes.add_type("text/css", ".css")
        # On Windows, Ctrl+C does not wake a waiting event loop, but this does.
        PeriodicCallback(self.pages.expire, 1000).start()
        # A refused request would otherwise print its address, which may hold a secret.
        for name in ("tornado.access", "tornado.general"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        # Voila tries each port through this method, and has no setting for the server behind it.
        self.app.listen = LimitedServer(self.app, max_body_size=limits.MOST_BODY_BYTES).listen
        super().listen()

    def launch_browser(self) -> None:
        """Print the addresses, and open one if asked.

        Voila calls this once it has its port, which may not be the one asked for.
        """
        has_table = "gm" in self.site.documents
        here = print_addresses(self.port, self.keys, self.ip != OWN_COMPUTER, has_table)
        if self.wants_browser:
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()


def _repo_for_links(given: str | None) -> str:
    """Return OWNER/NAME as given or from the git remote, or "", as play does not need one."""
    try:
        return launch_address(given).partition("/v2/gh/")[2].rpartition("/")[0]
    except InputError:
        if given is not None:
            raise
        return ""


def serve(
    port: int,
    network: bool,
    open_browser: bool,
    repo: str | None,
    campaign: Path | None = None,
    copy: Path | None = None,
    new_secrets: bool = False,
) -> None:
    """Serve until stopped. `campaign` is the GM's folder, and `copy` the players' copy of it."""
    os.environ["NOVUS_REPO"] = _repo_for_links(repo)
    os.environ["NOVUS_NETWORK"] = next(iter(own_addresses()), "") if network else ""
    files.put_first("JUPYTER_PATH", files.JUPYTER_DATA)
    saves = saves_folder().resolve()  # before the environment becomes that of the kernels
    with tempfile.TemporaryDirectory(prefix="novus-play-") as root:
        # Visitors get a folder that holds the chapters and nothing of the GM's.
        (folder := Path(root, "workbooks")).mkdir()
        for chapter in files.chapter_files():
            if chapter.name != Path(PLAY_PATH).name:
                shutil.copy(chapter, folder)
        served = Path(shutil.copytree(copy, Path(root, CAMPAIGN_FOLDER))) if copy else None
        os.environ.update(files.visitors_environment(Path(root, "saves"), served))
        game = SharedGame(campaign, served, saves) if campaign and served else None
        keys = kept_keys(saves, game.key, new_secrets) if game else new_keys()
        server = TableServer(
            config=_settings(served, game),
            config_file_paths=[],  # a voila.json meant for other work must not loosen this server
            root_dir=root,
            ip="0.0.0.0" if network else OWN_COMPUTER,
            port=port,
            token=keys.players,
            cookie_secret=keys.cookies.encode(),
            log_level=logging.ERROR,
        )
        server.wants_browser, server.keys = open_browser, keys
        server.site, server.pages = (
            Site(served, game),
            OpenPages(game.table.seats if game else None),
        )
        warm_up(server.site)
        if game:
            game.table.listeners.append(server.pages.update)
            threading.Thread(target=_keep_polling, args=[game], name="poll", daemon=True).start()
        server.initialize([])
        server.start()


def _keep_polling(game: SharedGame) -> None:
    has_failed = False
    while True:
        time.sleep(POLL_SECONDS)
        try:
            game.poll()
            has_failed = False
        except Exception:
            if not has_failed:  # one report, and not one a second
                logging.getLogger("novus_widgets").exception("The table's files could not be read")
            has_failed = True


def _settings(campaign: Path | None, game: SharedGame | None) -> Config:
    def seat_of(request: RequestHandler) -> str | None:
        device = device_of(request)
        return game.table.seats.seat_of(device) if game and device else None

    settings = Config(
        VoilaConfiguration=Config(
            template=files.TEMPLATE.name,
            allow_template_override="NO",
            allow_theme_override="NO",
            multi_kernel_manager_class=TableKernels,
        ),
    )
    if campaign:
        settings.VoilaConfiguration.update(serving.voila_settings(campaign, seat_of))
    if hasattr(KernelManager, "transport_encryption"):  # only in newer releases
        settings.KernelManager.transport_encryption = "auto"
    return settings
