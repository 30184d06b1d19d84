"""Where a widget keeps its work: in the save folder, or for a visitor, in their own browser."""

import base64
import json
import os
import time
import zlib
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from novus_widgets.core.autosave import Autosave, Shelf, save_folder
from novus_widgets.core.errors import InputError
from novus_widgets.core.text_files import read_bytes
from novus_widgets.reference.binder import on_binder
from novus_widgets.views.blocks import Note, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Remember

MOST_LISTED = 50
BROWSER_SLOTS = 6


def serves_visitors() -> bool:
    """Whether this kernel's user may be a stranger to its machine. A Binder is the user's own."""
    in_voila = os.environ.get("SERVER_SOFTWARE", "").startswith("voila")
    return os.environ.get("NOVUS_VISITORS") == "1" or (in_voila and not on_binder())


class Kind(NamedTuple):
    """What is kept. `title_of` tells one file from another in a list."""

    noun: str
    suffix: str
    most_bytes: int
    title_of: Callable[[Path], str]


class Unsaved(NamedTuple):
    title: str
    data: bytes


class Keeper:
    """Saves one thing as it changes, and offers earlier ones. It writes nothing until `save`."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.trouble = ""  # why the last save failed, if it did
        self.parted = False  # another tab had the same thing open, so this one went to a copy
        self._latest: Unsaved | None = None
        self._unsaved: list[Unsaved] = []

    def save(self, title: str, data: bytes) -> None:
        self._latest = Unsaved(title, data)
        self._write(title, data)

    def earlier(self, most: int = MOST_LISTED) -> dict[Any, str]:
        """What can be opened, by key, the latest first. What is open now is left out."""
        unsaved = {each: f"{each.title} (not saved)" for each in reversed(self._unsaved)}
        return unsaved | self._listed(most)

    def read(self, key: Any) -> bytes:
        return key.data if isinstance(key, Unsaved) else self._read(key)

    def turn_to(self, key: Any = None, data: bytes = b"") -> None:
        """From now on save to what was read as `key`, or with no key, to somewhere new."""
        if self.trouble and self._latest:
            self._unsaved.append(self._latest)
        self._latest, self.trouble, self.parted = None, "", False
        self._turn_to(None if isinstance(key, Unsaved) else key, data)

    def warnings(self) -> Blocks:
        """To be shown at all times."""
        noun = self.kind.noun
        yield self.trouble and Note(
            f"Not saved: {self.trouble}. You can go on, and every change tries again. "
            f"Download the {noun} to be safe.",
            "warn",
        )
        yield self.parted and Note(
            f"This {noun} was changed somewhere else too, perhaps in another tab. "
            "That version is untouched, and this one now goes on as a copy.",
            "warn",
        )

    def whereabouts(self) -> Content:
        raise NotImplementedError

    def _write(self, title: str, data: bytes) -> None:
        raise NotImplementedError

    def _listed(self, most: int) -> dict[Any, str]:
        raise NotImplementedError

    def _read(self, key: Any) -> bytes:
        raise NotImplementedError

    def _turn_to(self, key: Any, data: bytes) -> None:
        raise NotImplementedError


def _labelled(title: str, when: datetime) -> str:
    return f"{title}, {when.day} {when:%b %H:%M:%S}"


@lru_cache(maxsize=4 * MOST_LISTED)
def _file_label(kind: Kind, path: Path, saved: datetime) -> str:
    return _labelled(kind.title_of(path), saved)


class FolderKeeper(Keeper):
    def __init__(self, kind: Kind) -> None:
        super().__init__(kind)
        self._shelf = Shelf(save_folder(), kind.noun, kind.suffix)
        self._file = Autosave(self._shelf)

    def warnings(self) -> Blocks:
        yield super().warnings()
        yield on_binder() and Note(
            f"Binder keeps nothing after this session. Download the {self.kind.noun} to keep it."
        )

    def whereabouts(self) -> Content:
        saved = self._latest and not self.trouble
        where = f"Saved as {self._file.path}" if saved else f"Saves go to {self._shelf.folder}"
        return Text(where, quiet=True)

    def _write(self, title: str, data: bytes) -> None:
        self._file.save(data)
        self.trouble, self.parted = self._file.trouble, bool(self._file.parted_from)

    def _listed(self, most: int) -> dict[Any, str]:
        others = [each for each in self._shelf.files() if each[0] != self._file.path][:most]
        return {path: _file_label(self.kind, path, when) for path, when in others}

    def _read(self, key: Any) -> bytes:
        return read_bytes(key, self.kind.most_bytes)

    def _turn_to(self, key: Any, data: bytes) -> None:
        self._file = Autosave(self._shelf, key and (key, data))


class Slot(NamedTuple):
    """What one place in the browser's storage holds."""

    time: float
    title: str
    packed: str


class BrowserKeeper(Keeper):
    """Keeps the last few in the browser's storage. It never touches the host's disk."""

    def __init__(self, kind: Kind) -> None:
        super().__init__(kind)
        self._held: dict[int, Slot] = {}
        self._written = [""] * BROWSER_SLOTS
        self._mine: int | None = None
        self._had_slot = False  # as against finding that a slot thought free is taken

    def warnings(self) -> Blocks:
        yield super().warnings()
        for slot, text in enumerate(self._written):
            name = f"{self.kind.noun}-{slot + 1}"
            found, refused = partial(self._found, slot), partial(self._refused, slot)
            yield Remember(name, text, found, on_refused=refused)

    def whereabouts(self) -> Content:
        return Text(
            f"Nothing is kept on the host. This browser keeps your last {BROWSER_SLOTS} "
            f"{self.kind.noun}s; download one to keep it for good.",
            quiet=True,
        )

    def _found(self, slot: int, text: str) -> None:
        try:
            when, title, packed = json.loads(text)
            datetime.fromtimestamp(when)
            self._held[slot] = Slot(when, str(title)[:80], str(packed))
        except (ValueError, TypeError, OverflowError, OSError, RecursionError):
            self._held.pop(slot, None)

    def _refused(self, slot: int, text: str | None) -> None:
        """The browser did not write: its storage is full or off, or another tab had the slot."""
        if text is None:
            if slot == self._mine:
                self.trouble = "this browser's storage is full or turned off"
            return
        self._found(slot, text)
        if slot == self._mine and self._latest:
            self.parted, self._mine = self.parted or self._had_slot, None
            self._write(*self._latest)

    def _write(self, title: str, data: bytes) -> None:
        if self._mine is None:
            ages = {slot: held.time for slot, held in self._held.items()}
            self._mine = min(range(BROWSER_SLOTS), key=lambda slot: ages.get(slot, 0))
        else:
            self._had_slot = True
        held = Slot(time.time(), title, base64.b64encode(zlib.compress(data, 3)).decode())
        self._held[self._mine], self._written[self._mine] = held, json.dumps(held)
        self.trouble = ""

    def _listed(self, most: int) -> dict[Any, str]:
        latest = sorted(self._held.items(), key=lambda pair: pair[1], reverse=True)
        others = [(slot, held) for slot, held in latest if slot != self._mine][:most]
        return {
            slot: _labelled(held.title, datetime.fromtimestamp(held.time)) for slot, held in others
        }

    def _read(self, key: Any) -> bytes:
        try:
            packed = base64.b64decode(self._held[key].packed)
            return zlib.decompressobj().decompress(packed, self.kind.most_bytes + 1)
        except (KeyError, ValueError, zlib.error):
            raise InputError(f"The browser's copy of that {self.kind.noun} is damaged.") from None

    def _turn_to(self, key: Any, data: bytes) -> None:
        self._mine, self._had_slot = key, False


def keeper(kind: Kind) -> Keeper:
    return BrowserKeeper(kind) if serves_visitors() else FolderKeeper(kind)
