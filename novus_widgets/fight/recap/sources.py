"""Where a recap finds its fights: in a store, in files, or open in a tracker."""

import os
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from novus_widgets.core.text_files import read_bytes
from novus_widgets.storage import envelope
from novus_widgets.storage.document import Document
from novus_widgets.storage.folder import FolderBackend
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.record import Label, Record
from novus_widgets.storage.slots import Slots
from novus_widgets.storage.store import Store

IN_USE = 10**13  # higher than any slot's number


class Source(NamedTuple):
    """A fight that has not been read yet.

    Args:
        name: Its file's name or path.
        version: Something that changes whenever the fight does.
        size: Its bytes, as a measure of how long it takes to read.
        last_use: Higher for a fight that was opened later. It is -1 for a conflict's unused copy.
        time: When it was played, for a fight whose steps do not say.
        is_wanted: False for a file that is read only to learn whether it is damaged.
    """

    name: str
    version: Hashable
    size: int
    load: Callable[[], Record[Any]]
    last_use: int = 0
    time: float = 0
    is_wanted: bool = True


def open_source(document: Document[Any]) -> Source:
    """Return the fight that a tracker shows, as it is now."""
    record = document.record
    time = _time_in(record.id) or 0
    return Source(record.id, record.revision, record.history.size, lambda: record, IN_USE, time)


def file_source(kind: Kind[Any], given: str | os.PathLike[str]) -> Source:
    """Return the fight in a file. A missing file raises its error only when it is loaded."""
    path, size, changed = os.fspath(given), 0, 0.0
    label = None
    with suppress(OSError, ValueError, RuntimeError):
        file = Path(path).expanduser()
        size, changed = file.stat().st_size, file.stat().st_mtime
        label = FolderBackend(kind, file.parent).label(file.name)
    label = label or Label("", changed)

    def load() -> Record[Any]:
        history = envelope.from_bytes(kind, read_bytes(path, kind.most_bytes))
        return Record(path, history, label.revision)

    time = _time_in(Path(path).name) or label.saved
    return Source(path, (size, changed), size, load, _last_use(label), time)


def saved_sources(store: Store[Any], campaign: list[str]) -> Iterator[Source]:
    """Yield the fights that were used in one of a campaign's slots, or with no slots them all."""
    store = Store(store.kind, store.backends)  # a table's own store may be used only under its lock
    slots = Slots(store)
    slots.campaign = campaign
    for id, label in store.labels().items():
        is_ours = not (label.slots.keys().isdisjoint(campaign) or slots.is_foreign(label))
        is_wanted = is_ours or not campaign
        has_no_header = label.title == id  # so it cannot say whose it is
        if is_wanted or has_no_header:
            version = label.revision if label.revision.number else (label.saved, label.digest)
            load, time = partial(store.load, id), _time_in(id) or label.saved
            yield Source(id, version, _size(store, id), load, _last_use(label), time, is_wanted)


def _last_use(label: Label) -> int:
    return max(label.slots.values(), default=-1)


def _size(store: Store[Any], id: str) -> int:
    for backend in store.backends:
        if isinstance(backend, FolderBackend):
            with suppress(OSError):
                return (backend.folder / id).stat().st_size
    return 0


def _time_in(id: str) -> float | None:
    """Return the time in a record's id, which reopening the record does not change."""
    with suppress(ValueError, OverflowError, OSError):
        if found := re.search(r"-(\d{4}-\d\d-\d\d-\d{4})-", id):
            return datetime.strptime(found[1], "%Y-%m-%d-%H%M").timestamp()
    return None
