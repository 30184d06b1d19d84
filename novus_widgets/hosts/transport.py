"""What takes a widget's screens to a page, and brings back its user's messages."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import traitlets

Post = Callable[
    [Mapping[str, Any], bytes | None], object
]  # a message, and a file that goes with it


class Transport(traitlets.HasTraits):
    """Serves a widget through any function, such as one that posts to a worker or a socket.

    A widget implements `on_shown` and `on_message`, and calls `show` and `send_file`.
    """

    _screen = traitlets.Dict().tag(sync=True)
    _post: Post | None = None

    def __init__(self, **options: Any) -> None:
        self._handled: dict[str, int] = {}  # the number of each view's last message
        super().__init__(**options)

    def on_shown(self) -> None:
        """Call `show` with the first screen."""
        raise NotImplementedError

    def on_message(self, message: Mapping[str, Any], data: bytes) -> None:
        """Act on a page's message, and call `show`. `data` is a file that came with it."""
        raise NotImplementedError

    def open_on(self, post: Post) -> None:
        """Send each screen and each file to `post` from now on."""
        self._post = post
        self.on_shown()

    def close(self) -> None:
        self._post = None

    @property
    def is_shown(self) -> bool:
        return self._post is not None

    def is_transport(self, trait: str) -> bool:
        """Return whether a trait belongs to the transport, so that its change needs no redraw."""
        return trait == "_screen"

    def show(self, screen: Mapping[str, Any], is_answer: bool = True) -> None:
        """Send a screen. A page sends its next message only once it has an answer to the last."""
        handled = dict(self._handled) if is_answer else self._screen.get("handled", {})
        self._screen = {**screen, "handled": handled}
        if self._post:
            self._post({"screen": self._screen}, None)

    def send_file(self, message: Mapping[str, Any], data: bytes) -> None:
        if self._post:
            self._post({"message": message}, data)

    def receive(self, message: Mapping[str, Any], buffers: Sequence[bytes]) -> bool:
        """Handle a message. Return False for one that was sent again after a dropped connection."""
        if "number" in message:
            view, number = str(message["view"]), int(message["number"])
            if number <= self._handled.get(view, 0):
                return False
            self._handled[view] = number
        self.on_message(message, bytes(buffers[0]) if buffers else b"")
        return True
