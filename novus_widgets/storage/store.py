"""The stored records of one kind, in a folder, in a browser or in both."""

import re
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, Generic

from novus_widgets.core.errors import InputError
from novus_widgets.storage import envelope
from novus_widgets.storage.history import Held, History
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.record import Label, Record
from novus_widgets.storage.revision import Revision

MOST_SLOTS = 12  # that one record remembers


class Backend:
    """A place that holds the records of one kind, each under its id."""

    where: str  # completes "Not saved …"

    def __init__(self, kind: Kind[Any]) -> None:
        self.kind = kind
        self.failed: dict[str, str] = {}  # by id, why the last write of a record failed

    def labels(self) -> dict[str, Label]:
        """Return the label of every record, by id."""
        raise NotImplementedError

    def label(self, id: str) -> Label | None:
        raise NotImplementedError

    def read(self, id: str) -> bytes:
        raise NotImplementedError

    def write(self, id: str, data: bytes, label: Label) -> None:
        """Store a record, or note in `failed` why not. It may raise `ChangedElsewhere`."""
        raise NotImplementedError

    def take_refused(self) -> set[str]:
        """Return, once, the ids whose write seemed to succeed but met another writer's."""
        return set()

    def whereabouts(self, id: str | None) -> str:
        """Return a sentence on where saves go. `id` is the open record's, if it has been saved."""
        raise NotImplementedError

    def check_unchanged(self, id: str, revision: Revision) -> None:
        """Raise `ChangedElsewhere` unless `revision` follows from the one that is stored."""
        if (label := self.label(id)) and not revision.includes(label.revision):
            raise ChangedElsewhere(self)


class ChangedElsewhere(Exception):
    """A backend holds changes to a record that this writer has not seen."""

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend.where)
        self.backend = backend


def first_release_label(kind: Kind[Any], data: bytes, saved: float, id: str) -> Label:
    """Return the label of something that was stored with no header."""
    with suppress(InputError):
        return Label(kind.title(kind.read_headerless(data)), saved)
    return Label(id, saved)


def freshness(label: Label) -> tuple[int, int]:
    """Return a key that is higher for the later of two labels of one record."""
    return label.revision.number, max(label.slots.values(), default=0)


class Store(Generic[Held]):
    """Writes to every backend, and reads from the one that has the highest revision."""

    def __init__(self, kind: Kind[Held], backends: Sequence[Backend] = ()) -> None:
        self.kind, self.backends = kind, backends
        self.in_memory: dict[str, Record[Held]] = {}  # the last that a `Saver` had of each record
        # Completes a history of an earlier version with what that version stored elsewhere.
        self.migrate: Callable[[History[Held]], History[Held]] = lambda history: history

    def new_id(self) -> str:
        """Return an unused id. The date in it only helps someone who looks through the folder."""
        return f"{self.kind.name}-{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(3)}.json"

    def id_for(self, group: str, key: str) -> str:
        """Return an id that is the same on every device for the same `group` and `key`."""
        return f"{self.kind.name}-{group}-{envelope.digest(key.encode())}.json"

    def is_id(self, text: object) -> bool:
        """Return whether text from a link is safe to use as an id, and so as a file's name."""
        return bool(re.fullmatch(rf"{self.kind.name}-[a-z0-9-]{{1,40}}\.json", str(text)))

    def labels(self) -> dict[str, Label]:
        """Return the label of every record, by id."""
        found = [pair for backend in self.backends for pair in backend.labels().items()]
        return dict(sorted(found, key=lambda pair: freshness(pair[1])))

    def _freshest(self, id: str) -> tuple[Backend, Label] | None:
        found = [(backend, label) for backend in self.backends if (label := backend.label(id))]
        return max(found, key=lambda pair: freshness(pair[1]), default=None)

    def label(self, id: str) -> Label | None:
        found = self._freshest(id)
        return found and found[1]

    def recent(self, slot: str | None = None) -> dict[str, Label]:
        """Return the records that were used in a slot, or in any, with the current one first."""
        # Earlier releases did not number their saves, so among those the time has to decide.
        labels = self.labels()
        uses = [
            (number, label.saved, id)
            for id, label in labels.items()
            for name, number in label.slots.items()
            if slot in (None, name)
        ]
        return {id: labels[id] for *_, id in sorted(uses, reverse=True)}

    def load(self, id: str, backend: Backend | None = None) -> Record[Held]:
        """Read a record, from `backend` if one is given."""
        if backend is None and (found := self._freshest(id)):
            backend = found[0]
        if backend is None or (label := backend.label(id)) is None:
            raise InputError(f"That {self.kind.noun} is no longer there.")
        data = backend.read(id)
        if label.is_read_only:
            with suppress(InputError):
                return Record(id, self.migrate(self.kind.first(self.kind.read_headerless(data))))
        label = envelope.label_in(data, label.saved) or label  # it may have been saved meanwhile
        history = envelope.from_bytes(self.kind, data, "utf-8")
        if envelope.version_in(data) != self.kind.version:
            history = self.migrate(history)
        return Record(id, history, label.revision, label.replaced)

    def save(self, record: Record[Held], slots: Sequence[str] = ()) -> None:
        """Write a record, and make it the current one in `slots`.

        It raises `ChangedElsewhere` instead of overwriting changes that the record lacks.
        """
        if not self.backends:
            return
        labels = self.labels()
        last = max((n for label in labels.values() for n in label.slots.values()), default=0)
        known = labels[record.id].slots if record.id in labels else {}
        numbered = {**known, **dict.fromkeys(slots, last + 1)}
        label = Label(
            self.kind.title(record.value),
            round(time.time(), 3),
            self.digest(record.history),
            record.revision,
            dict(sorted(numbered.items(), key=lambda pair: pair[1])[-MOST_SLOTS:]),
            record.replaced,
        )
        self._write(record, label)

    def _write(self, record: Record[Held], label: Label) -> None:
        data = envelope.to_bytes(self.kind, record.history, label)
        for backend in self.backends:
            backend.check_unchanged(record.id, record.revision)
        for backend in self.backends:
            backend.write(record.id, data, label)

    def digest(self, history: History[Held]) -> str:
        """Return a hash that is equal for two histories that would be the same when opened."""
        if self.kind.is_log:
            return secrets.token_hex(8)
        return envelope.digest(self.kind.step(None, history.present.value).line)

    @property
    def failed(self) -> set[str]:
        """The ids of the records whose last write failed on some backend."""
        return {id for backend in self.backends for id in backend.failed}

    @property
    def errors(self) -> list[str]:
        """Where and why writes are failing, such as "to disk: No space left on device"."""
        found = (f"{each.where}: {why}" for each in self.backends for why in each.failed.values())
        return list(dict.fromkeys(found))
