"""The pages that are open: whose they are, which socket each has, and when they end."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Literal, NamedTuple, Protocol

from tornado.ioloop import IOLoop

from novus_widgets.app.table import limits
from novus_widgets.app.table.messages import Closing, Frame, Refused
from novus_widgets.app.table.served_page import ServedPage
from novus_widgets.widgets.panel import Panel

Role = Literal["player", "gm", "tv"]


class PageKey(NamedTuple):
    """Names a page. The browser chooses `id`, which means nothing from another device."""

    role: Role
    device: str
    id: str


class Socket(Protocol):
    def send(self, frame: Frame) -> None: ...

    def close(self, code: int) -> None: ...


class Presence(Protocol):
    """Is told of each player's socket that opens or closes."""

    def connect(self, device: str) -> object: ...

    def disconnect(self, device: str) -> object: ...


@dataclass
class _Entry:
    address: str
    page: ServedPage = field(init=False)
    socket: Socket | None = None
    screen: Frame | None = None  # the last one, for a socket that comes later
    left_at: float = 0.0


class OpenPages:
    """Keeps each page for a while beyond its socket. Only `update` is for other threads."""

    def __init__(self, presence: Presence | None = None) -> None:
        self._presence = presence
        self._entries: dict[PageKey, _Entry] = {}
        self._paces: dict[str, limits.Pace] = {}
        # The seats may wait for the table's lock, which the event loop must never do.
        self._reporter = ThreadPoolExecutor(1, "presence")

    def connect(
        self, key: PageKey, address: str, socket: Socket, build: Callable[[], Panel] | None
    ) -> None:
        """Give a page its socket, or raise `Refused`. With `build`, the page may be a new one."""
        if self.count_message(key):
            raise Refused(Closing.FLOOD)
        if key not in self._entries:
            if build is None:
                raise Refused(Closing.GONE)
            self._make_room(key, address)
            self._start(key, address, build)
        entry = self._entries[key]
        earlier, entry.socket = entry.socket, socket
        if earlier:
            earlier.close(Closing.REPLACED)
        elif self._presence and key.role == "player":
            self._reporter.submit(self._presence.connect, key.device)
        entry.page.drop_waiting()
        if self._presence:
            entry.page.update()
        if entry.screen:
            socket.send(entry.screen)

    def disconnect(self, key: PageKey, socket: Socket, ends_page: bool = False) -> None:
        entry = self._entries.get(key)
        if entry is None or entry.socket is not socket:
            return
        entry.socket, entry.left_at = None, monotonic()
        if self._presence and key.role == "player":
            self._reporter.submit(self._presence.disconnect, key.device)
        if ends_page:
            self._end(key)

    def receive(self, key: PageKey, socket: Socket, frame: Frame) -> None:
        """Pass a message on to its page, or raise `Refused`."""
        if (entry := self._entries.get(key)) and entry.socket is socket:
            entry.page.put(frame, self.count_message(key, len(frame)))

    def count_message(self, key: PageKey, size: int = 0) -> float:
        """Return the seconds that a device's message must wait, or raise `Refused` for a flood."""
        if key.role == "gm":
            return 0.0
        delay = self._paces.setdefault(key.device, limits.Pace()).take(size)
        if delay is None:
            raise Refused(Closing.FLOOD)
        return delay

    def update(self) -> None:
        """Have every connected page take in what changed at the table."""
        for entry in self._entries.copy().values():
            if entry.socket:
                entry.page.update()

    def expire(self) -> None:
        """End the pages whose sockets have stayed away for too long."""
        for key, entry in list(self._entries.items()):
            if not entry.socket and monotonic() - entry.left_at > limits.KEPT_SECONDS:
                self._end(key)
        self._paces = {device: each for device, each in self._paces.items() if not each.is_rested}

    def _make_room(self, key: PageKey, address: str) -> None:
        """End the longest abandoned page of each full group, but never a connected one."""
        is_gm = key.role == "gm"
        peers = {each: x for each, x in self._entries.items() if (each.role == "gm") == is_gm}
        groups = [
            ([each for each in peers if each.device == key.device], limits.MOST_PAGES_PER_DEVICE),
            ([k for k, x in peers.items() if x.address == address], limits.MOST_PAGES_PER_ADDRESS),
            (list(peers), limits.MOST_PAGES),
        ]
        for group, most in groups:
            present = [each for each in group if each in self._entries]
            if len(present) < most:
                continue
            if abandoned := [each for each in present if not peers[each].socket]:
                self._end(min(abandoned, key=lambda each: peers[each].left_at))
            elif not is_gm:
                raise Refused(Closing.FULL)

    def _start(self, key: PageKey, address: str, build: Callable[[], Panel]) -> None:
        entry, in_loop = _Entry(address), IOLoop.current().add_callback
        entry.page = ServedPage(
            build,
            send=partial(in_loop, self._deliver, entry),
            on_failure=partial(in_loop, self._fail, key, entry),
            most_file_bytes=(
                limits.MOST_BYTES_FROM_GM if key.role == "gm" else limits.MOST_FILE_BYTES
            ),
        )
        self._entries[key] = entry

    def _deliver(self, entry: _Entry, frame: Frame, is_screen: bool) -> None:
        if is_screen:
            entry.screen = frame
        if entry.socket:
            entry.socket.send(frame)

    def _fail(self, key: PageKey, entry: _Entry, why: Closing) -> None:
        if self._entries.get(key) is entry:
            if socket := entry.socket:
                self.disconnect(key, socket)
                socket.close(why)
            self._end(key)

    def _end(self, key: PageKey) -> None:
        self._entries.pop(key).page.end()
