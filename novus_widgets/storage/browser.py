"""A browser's storage as a shelf.

Python cannot reach it. So the page tells what is there with each message, this keeps a copy, and
writes go back with the screen that confirms them.
"""

import base64
import json
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from novus_widgets.core.errors import InputError
from novus_widgets.core.json_text import parse_json
from novus_widgets.storage.envelope import HEADER_ROOM, LATEST, Label, label_in
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.store import Backend, Store, released_label

MOST_KEPT = 20


class Slot(NamedTuple):
    label: Label
    packed: bytes


class BrowserBackend(Backend):
    """A stored text is `[time, title, zlib in base64]`."""

    where = "in this browser"

    def __init__(self, kind: Kind[Any]) -> None:
        super().__init__(kind)
        self.writes: dict[str, dict[str, Any]] = {}  # since the page's last message
        self._slots: dict[str, Slot] = {}
        self._told: dict[str, float] = {}  # the time of what the page last found under each name
        self._refused: set[str] = set()

    def hear(self, news: Mapping[str, Any]) -> None:
        """Take in what the page `found`, and the writes that it `refused` or that `failed`."""
        self.writes = {}
        self._refused.update(filter(self._is_ours, news.get("refused", ())))
        if any(map(self._is_ours, news.get("failed", ()))):
            self.trouble = "its storage is full or turned off"
        for name, text in news.get("found", {}).items():
            if not self._is_ours(name):
                continue
            if text is None:
                self._slots.pop(name, None)
            else:
                self._slots[name] = self._slot(name, str(text))
                self._told[name] = self._slots[name].label.saved

    def _is_ours(self, name: str) -> bool:
        return name == self.kind.name or name.startswith(f"{self.kind.name}-")

    def _slot(self, name: str, text: str) -> Slot:
        with suppress(ValueError, TypeError, zlib.error):
            saved, title, letters = parse_json(text)
            packed = base64.b64decode(letters)
            start = zlib.decompressobj().decompress(packed, HEADER_ROOM)
            if 0 < saved < LATEST:
                return Slot(label_in(start, saved) or Label(str(title)[:80], saved), packed)
        data = text.encode(errors="replace")  # the first release stored a character as it is
        return Slot(released_label(self.kind, data, 0, name), zlib.compress(data))

    def labels(self) -> dict[str, Label]:
        return {name: slot.label for name, slot in self._slots.items()}

    def label(self, name: str) -> Label | None:
        return self._slots[name].label if name in self._slots else None

    def read(self, name: str) -> bytes:
        try:
            packed = self._slots[name].packed
            return zlib.decompressobj().decompress(packed, self.kind.most_bytes + 1)
        except zlib.error:
            raise InputError(f"The browser's copy of that {self.kind.noun} is damaged.") from None

    def write(self, name: str, data: bytes, label: Label, after: float) -> None:
        slot = self._slots[name] = Slot(label, zlib.compress(data, 3))
        self._order(
            name, json.dumps([label.saved, label.title, base64.b64encode(slot.packed).decode()])
        )
        self.trouble = ""
        ours = [each for each, slot in self._slots.items() if slot.label.digest]
        for old in sorted(ours, key=lambda each: self._slots[each].label.saved)[:-MOST_KEPT]:
            del self._slots[old]
            self._order(old, None)

    def _order(self, name: str, text: str | None) -> None:
        self.writes[name] = {"text": text, "over": self._told.get(name)}

    def refused(self, name: str) -> bool:
        was_refused = name in self._refused
        self._refused.discard(name)
        return was_refused

    def whereabouts(self, name: str | None) -> str:
        return f"This browser keeps your last {MOST_KEPT}. Download one to keep it for good."


def _backends(stores: Iterable[Store[Any]]) -> list[BrowserBackend]:
    return [each for store in stores for each in store.backends if isinstance(each, BrowserBackend)]


def tell(stores: Iterable[Store[Any]], news: Mapping[str, Any]) -> None:
    for backend in _backends(stores):
        backend.hear(news)


def orders(stores: Iterable[Store[Any]]) -> dict[str, Any]:
    """The kinds that a page is to tell of, and the writes that it is to make."""
    backends = _backends(stores)
    return {
        "kinds": [backend.kind.name for backend in backends],
        "writes": {name: write for backend in backends for name, write in backend.writes.items()},
    }
