"""What every host does for a widget: take its screens to a page, and bring its user's messages."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import traitlets


class Transport(traitlets.HasTraits):
    """A widget writes `on_shown` and `on_message`, and calls `show` and its host's `send`."""

    restarts: ClassVar[bool] = False  # whether Python may start anew under a page that stays

    _screen = traitlets.Dict().tag(sync=True)

    def __init__(self, **options: Any) -> None:
        self._handled: dict[str, int] = {}  # the number of each view's last message
        super().__init__(**options)

    def on_shown(self) -> None:
        """Call `show` with the first screen."""
        raise NotImplementedError

    def on_message(self, message: Mapping[str, Any], data: bytes) -> None:
        """Act on a page's message, and call `show`. `data` is a file that came with it."""
        raise NotImplementedError

    def show(self, screen: Mapping[str, Any], is_answer: bool = True) -> None:
        """A page sends its next message only once it has an answer to the last."""
        handled = dict(self._handled) if is_answer else self._screen.get("handled", {})
        self._screen = {**screen, "handled": handled}

    def receive(self, message: Mapping[str, Any], buffers: Sequence[bytes]) -> bool:
        """Says whether it was new, and not one sent again after a dropped connection."""
        if "number" in message:
            view, number = str(message["view"]), int(message["number"])
            if number <= self._handled.get(view, 0):
                return False
            self._handled[view] = number
        self.on_message(message, bytes(buffers[0]) if buffers else b"")
        return True
