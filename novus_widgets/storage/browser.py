"""A browser's local storage as a backend.

Python cannot reach that storage. So each message from the page says what has changed there, the
backend keeps a copy, and its writes go back with the next screen. hosts/static/storage.js is the
page's half.
"""

import base64
import json
import secrets
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from novus_widgets.core.errors import InputError
from novus_widgets.core.json_text import parse_json
from novus_widgets.storage.envelope import HEADER_ROOM, LATEST, label_in
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.record import Label
from novus_widgets.storage.store import Backend, first_release_label

TAG_LENGTH = 18  # so many characters at the start of a stored text tell it from any other


class Entry(NamedTuple):
    label: Label
    packed: bytes


class BrowserBackend(Backend):
    """Holds each record as the text `[random tag, title, the file in zlib and base64]`."""

    where = "in this browser"

    def __init__(self, kind: Kind[Any]) -> None:
        super().__init__(kind)
        self.writes: dict[str, dict[str, Any]] = {}  # since the page's last message
        self._entries: dict[str, Entry] = {}
        self._tags: dict[str, str] = {}  # of what the page last found under each id
        self._refused: set[str] = set()

    def update(self, report: Mapping[str, Any]) -> None:
        """Take in what the page `found`, and which writes it `refused` or saw `failed`."""
        self.writes = {}
        self._refused.update(filter(self._is_ours, report.get("refused", ())))
        for id in filter(self._is_ours, report.get("failed", ())):
            self.failed[id] = "its storage is full or turned off"
        for id, text in report.get("found", {}).items():
            if not self._is_ours(id):
                continue
            if text is None:
                self._entries.pop(id, None)
            else:
                self._entries[id] = self._entry(id, str(text))
                self._tags[id] = str(text)[:TAG_LENGTH]

    def _is_ours(self, id: str) -> bool:
        return id == self.kind.name or id.startswith(f"{self.kind.name}-")

    def _entry(self, id: str, text: str) -> Entry:
        with suppress(ValueError, TypeError, zlib.error):
            tag, title, letters = parse_json(text)
            packed = base64.b64decode(letters)
            saved = tag if isinstance(tag, int | float) and 0 < tag < LATEST else 0  # release 2's
            header = zlib.decompressobj().decompress(packed, HEADER_ROOM)
            return Entry(label_in(header, saved) or Label(str(title)[:80], saved), packed)
        data = text.encode(errors="replace")  # the first release stored a character as it is
        return Entry(first_release_label(self.kind, data, 0, id), zlib.compress(data))

    def labels(self) -> dict[str, Label]:
        return {id: entry.label for id, entry in self._entries.items()}

    def label(self, id: str) -> Label | None:
        return self._entries[id].label if id in self._entries else None

    def read(self, id: str) -> bytes:
        try:
            packed = self._entries[id].packed
            return zlib.decompressobj().decompress(packed, self.kind.most_bytes + 1)
        except zlib.error:
            raise InputError(f"The browser's copy of that {self.kind.noun} is damaged.") from None

    def write(self, id: str, data: bytes, label: Label) -> None:
        entry = self._entries[id] = Entry(label, zlib.compress(data, 3))
        letters = base64.b64encode(entry.packed).decode()
        self._order(id, json.dumps([secrets.token_hex(8), label.title, letters]))
        if most := self.kind.most_in_a_browser:
            uses = {
                each: max(label.slots.values(), default=0)
                for each, label in self.labels().items()
                if label.revision.number  # an earlier release's may hold more than settings
            }
            for old in sorted(uses, key=uses.__getitem__)[:-most]:
                self.delete(old)

    def delete(self, id: str) -> None:
        """Remove a record from the browser for good."""
        self._entries.pop(id, None)
        self._order(id, None)

    def _order(self, id: str, text: str | None) -> None:
        self.failed.pop(id, None)
        self.writes[id] = {"text": text, "over": self._tags.get(id)}

    def take_refused(self) -> set[str]:
        refused, self._refused = self._refused, set()
        return refused

    def whereabouts(self, id: str | None) -> str:
        return "Saves are kept in this browser. Download one to keep it for good."
