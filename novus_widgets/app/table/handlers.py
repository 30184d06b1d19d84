"""The server's answers to requests for its own pages, their files and their sockets."""

import gzip
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

from tornado.httputil import split_host_and_port, url_concat
from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from novus_widgets.app.table import limits
from novus_widgets.app.table.access import Access, device_of, keep_device
from novus_widgets.app.table.messages import PING, PONG, Closing, Frame, Refused
from novus_widgets.app.table.open_pages import OpenPages, PageKey, Role
from novus_widgets.app.table.site import ASSETS_PATH, PATHS, Site
from novus_widgets.hosts.host import Host, table_address


@dataclass(frozen=True)
class Services:
    """What the handlers share. `network` is this computer's address for phones, if it has one."""

    site: Site
    access: Access
    pages: OpenPages
    repo: str | None
    network: str


class _Handler(RequestHandler):
    """Shows errors as Voila's pages do, and has what Jupyter's identity provider asks for."""

    base_url = "/"

    def initialize(self, services: Services, role: Role = "player") -> None:
        self.services, self.role = services, role

    @property
    def log(self) -> Any:
        return self.settings["identity_provider"].log

    def write_error(self, status_code: int, **_: Any) -> None:
        page = self.settings["voila_jinja2_env"].get_template("error.html")
        self.finish(
            page.render(
                status_code=status_code,
                status_message=HTTPStatus(status_code).phrase,
                base_url="/",
                is_for_gm=self.role == "gm",
            )
        )


class RefusingHandler(_Handler):
    """Refuses requests for Jupyter's login form and for the pages that list or serve files."""

    def prepare(self) -> None:
        raise HTTPError(
            HTTPStatus.FORBIDDEN if self.request.path == "/login" else HTTPStatus.NOT_FOUND
        )


class DocumentHandler(_Handler):
    """Sends a role's page, which then opens its socket."""

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Content-Security-Policy", "frame-ancestors 'self'")
        self.set_header("Referrer-Policy", "same-origin")

    def get(self) -> None:
        access, secret = self.services.access, self.get_query_argument("token", None)
        is_signed_in = secret is not None and access.sign_in(self, self.role, secret)
        if not (is_signed_in or access.allows(self, self.role)):
            raise HTTPError(HTTPStatus.FORBIDDEN)
        keep_device(self)
        if secret is None:
            self.write(self.services.site.documents[self.role])
        else:  # No page has a secret in its address, so none can pass it on in a link or a Referer.
            rest = [pair for pair in parse_qsl(self.request.query, True) if pair[0] != "token"]
            self.redirect(url_concat(PATHS[self.role], rest))

    head = get


class AssetHandler(_Handler):
    """Sends a script or a style sheet, which a browser may keep for good."""

    def get(self, name: str) -> None:
        if (asset := self.services.site.assets.get(name)) is None:
            raise HTTPError(HTTPStatus.NOT_FOUND)
        self.set_header("Content-Type", asset.content_type)
        self.set_header("Cache-Control", "max-age=31536000, immutable")
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(asset.packed)
        else:
            self.write(gzip.decompress(asset.packed))

    def compute_etag(self) -> None:
        return None


class SocketHandler(_Handler, WebSocketHandler):
    """Joins a socket to its page. The address says whether the page may be a new one."""

    _key: PageKey
    _unsent = 0  # bytes

    @property
    def ping_interval(self) -> float:
        return limits.PING_SECONDS

    @property
    def ping_timeout(self) -> float:
        return limits.PING_SECONDS

    @property
    def max_message_size(self) -> int:
        return limits.MOST_BYTES_FROM_GM if self.role == "gm" else limits.MOST_BYTES

    def check_origin(self, origin: str) -> bool:
        return origin.lower().partition("://")[2] == self.request.host.lower()

    def prepare(self) -> None:
        device, origin = device_of(self), self.request.headers.get("Origin")
        # Tornado checks the origin too, but only after parsing it, which can raise.
        is_foreign = origin is not None and not self.check_origin(origin)
        if is_foreign or device is None or not self.services.access.allows(self, self.role):
            raise HTTPError(HTTPStatus.FORBIDDEN)
        self._key = PageKey(self.role, device, self.path_args[1])

    def open(self, *path: str, **_: str) -> None:
        self.set_nodelay(True)
        services, request = self.services, self.request
        name, port = split_host_and_port(request.host.lower())
        table = table_address(name, port, services.network)
        host = Host(None, is_table=True, repo=services.repo, query=request.query, table=table)
        build = services.site.builder(self._key, host) if path[0] == "open" else None
        try:
            services.pages.connect(self._key, request.remote_ip or "", self, build)
        except Refused as refusal:
            self.close(refusal.why)

    def on_message(self, message: Frame) -> None:
        try:
            if message == PING:
                self.services.pages.count_message(self._key)
                self.send(PONG)
            else:
                self.services.pages.receive(self._key, self, message)
        except Refused as refusal:
            self._drop(refusal.why)

    def on_close(self) -> None:
        self.services.pages.disconnect(self._key, self, self.close_code == Closing.LEFT)

    def log_exception(self, typ: Any, value: BaseException | None, tb: Any) -> None:
        # Tornado raises this for a closing frame whose reason is not UTF-8.
        if not isinstance(value, UnicodeDecodeError):
            super().log_exception(typ, value, tb)

    def send(self, frame: Frame) -> None:
        """Send a frame, unless so much is still unsent that the browser cannot be reading."""
        if self._unsent > self.max_message_size:
            self._drop(Closing.FLOOD)
            return
        with suppress(WebSocketClosedError):
            sent = self.write_message(frame, binary=isinstance(frame, bytes))
            self._unsent += len(frame)
            sent.add_done_callback(partial(self._on_sent, len(frame)))

    def _on_sent(self, size: int, sent: Any) -> None:
        self._unsent -= size
        if not sent.cancelled():
            sent.exception()  # asyncio would log a closed socket's error if nobody asked for it

    def _drop(self, why: Closing) -> None:
        self.services.pages.disconnect(self._key, self)
        self.close(why)


def routes(services: Services) -> list[Any]:
    """Return the handlers for each role that the site has."""
    found: list[Any] = [(f"{ASSETS_PATH}(.*)", AssetHandler, {"services": services})]
    for role in services.site.documents:
        options, path = {"services": services, "role": role}, PATHS[role].replace(".", r"\.")
        found.append((path, DocumentHandler, options))
        found.append((rf"{path}/(open|resume)/([0-9a-z]{{1,32}})", SocketHandler, options))
    return found
