"""`novus-workbook play`: the players' view, from this computer."""

import logging
import mimetypes
import os
import secrets
import shutil
import socket
import tempfile
import threading
import webbrowser
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psutil
from jupyter_client.manager import KernelManager
from tornado.ioloop import PeriodicCallback
from tornado.web import RedirectHandler, RequestHandler
from traitlets.config import Config
from voila.app import Voila

from novus_widgets.app import files
from novus_widgets.app.campaign import serving
from novus_widgets.app.table_kernels import HANDLER_OVERRIDES, TableKernels
from novus_widgets.app.terminal_qr import print_qr_code
from novus_widgets.core.errors import InputError
from novus_widgets.hosts.binder import launch_address
from novus_widgets.reference.chapters import CAMPAIGN_FOLDER, PLAY

LOOPBACK = "127.0.0.1"
PLAY_PATH = f"/voila/render/workbooks/{PLAY.stem}.ipynb"


class RefusingHandler(RequestHandler):
    """Refuses requests for Jupyter's login form and for the pages that list or serve files."""

    def get(self) -> None:
        status = HTTPStatus.FORBIDDEN if self.request.path == "/login" else HTTPStatus.NOT_FOUND
        page = self.settings["voila_jinja2_env"].get_template("error.html")
        self.set_status(status)
        self.write(page.render(status_code=status, status_message=status.phrase, base_url="/"))


class TableServer(Voila):
    """The players' server. Voila passes widget messages to a kernel, but never code to run."""

    wants_browser = False

    def init_handlers(self) -> list[Any]:
        closed = r"/(?:login|logout|voila/(?:tree|files|api/contents)\b.*)"
        return [
            ("/", RedirectHandler, {"url": PLAY_PATH, "permanent": False}),
            (closed, RefusingHandler),
            serving.chapters_beside_handouts("/"),
            *(
                (path, HANDLER_OVERRIDES.get(handler, handler), *options)
                for path, handler, *options in super().init_handlers()
            ),
            (".*", RefusingHandler),
        ]

    def listen(self) -> None:
        """Start listening, with two fixes for Windows that Jupyter's server has and Voila lacks."""
        # The registry may give these another type, and a browser then refuses them.
        mimetypes.add_type("text/javascript", ".js")
        mimetypes.add_type("text/css", ".css")
        # On Windows, Ctrl+C does not wake a waiting event loop.
        PeriodicCallback(lambda: None, 1000).start()
        super().listen()

    def launch_browser(self) -> None:
        """Print the address, and open it if asked.

        Voila calls this once it has its port, which may not be the one asked for.
        """
        here = self._address(LOOPBACK)
        print(f"The play page is at:\n\n    {here}\n")
        if self.ip != LOOPBACK:
            self._print_network_links()
        print("Press Ctrl+C to stop.", flush=True)
        if self.wants_browser:
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()

    def _address(self, host: str) -> str:
        return f"http://{host}:{self.port}/?token={self.token}"

    def _print_network_links(self) -> None:
        # The likeliest comes last, since the others scroll out of sight.
        links = [self._address(host) for host in reversed(own_addresses())]
        if not links:
            print("This computer is on no network. Join the table's Wi-Fi and start again.")
            return
        for link in links:
            which = (
                "this network" if len(links) == 1 else f"the network of {urlsplit(link).hostname}"
            )
            print(f"Players on {which} scan the code, or open:\n\n    {link}\n")
            print_qr_code(link)
            print()


def own_addresses() -> list[str]:
    """Return this computer's network addresses, with the kind that home routers give first."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET
    ]
    usable = [each for each in found if not each.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda x: (not x.startswith("192.168."), not x.startswith("10.")))


def _repo_for_links(given: str | None) -> str:
    """Return OWNER/NAME as given or from the git remote, or "", as play does not need one."""
    try:
        return launch_address(given).partition("/v2/gh/")[2].rpartition("/")[0]
    except InputError:
        if given is not None:
            raise
        return ""


def serve(
    port: int, network: bool, open_browser: bool, repo: str | None, campaign: Path | None = None
) -> None:
    """Serve the players' view until stopped. `campaign` is the folder of a players' copy."""
    os.environ["NOVUS_REPO"] = _repo_for_links(repo)
    os.environ["NOVUS_NETWORK"] = next(iter(own_addresses()), "") if network else ""
    files.put_first("JUPYTER_PATH", files.JUPYTER_DATA)
    with tempfile.TemporaryDirectory(prefix="novus-play-") as root:
        # Visitors get a folder that holds the chapters and nothing of the GM's.
        (folder := Path(root, "workbooks")).mkdir()
        for chapter in files.chapter_files():
            shutil.copy(chapter, folder)
        served = Path(shutil.copytree(campaign, Path(root, CAMPAIGN_FOLDER))) if campaign else None
        os.environ.update(files.visitors_environment(Path(root, "saves"), served))
        settings = Config(
            VoilaConfiguration=Config(
                template=files.TEMPLATE.name,
                allow_template_override="NO",
                allow_theme_override="NO",
                multi_kernel_manager_class=TableKernels,
            ),
        )
        if served:
            settings.VoilaConfiguration.update(serving.voila_settings(served))
        if hasattr(KernelManager, "transport_encryption"):  # only in newer releases
            settings.KernelManager.transport_encryption = "auto"
        server = TableServer(
            config=settings,
            config_file_paths=[],  # a voila.json meant for other work must not loosen this server
            root_dir=root,
            ip="0.0.0.0" if network else LOOPBACK,
            port=port,
            token=secrets.token_hex(16),
            log_level=logging.ERROR,
        )
        server.wants_browser = open_browser
        server.initialize([])
        server.start()
