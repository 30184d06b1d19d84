"""Saving records so that neither a failed write nor another writer loses one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Generic, NamedTuple

from novus_widgets.core.errors import InputError
from novus_widgets.storage.history import Held
from novus_widgets.storage.record import Record
from novus_widgets.storage.store import ChangedElsewhere, Store


class Collision(NamedTuple, Generic[Held]):
    """What came of saving a record that another writer had changed."""

    winner: Record[Held]  # the version to go on with
    copy: Record[Held] | None = None  # our version, under a new id, if it differs from theirs


class Saver(Generic[Held]):
    """Writes to a store, and keeps each record in memory in case the store does not have it."""

    def __init__(self, store: Store[Held]) -> None:
        self._store = store
        self._records = store.in_memory

    def remember(self, record: Record[Held]) -> None:
        self._records[record.id] = record

    def has(self, id: str) -> bool:
        return id in self._records or self._store.label(id) is not None

    def find(self, id: str) -> Record[Held]:
        """Return the latest version of a record, whether it is stored or only in memory."""
        own, label = self._records.get(id), self._store.label(id)
        if own and (not label or id in self._store.failed or own.revision.includes(label.revision)):
            return own
        return self._store.load(id)

    def failed(self) -> list[Record[Held]]:
        """Return the records whose last write failed."""
        return [record for id, record in self._records.items() if id in self._store.failed]

    def take_refused(self) -> list[Record[Held]]:
        """Return, once, the records that a browser did not write since it held something else."""
        ids = {id for backend in self._store.backends for id in backend.take_refused()}
        return [record for id, record in self._records.items() if id in ids]

    def save(self, record: Record[Held], slots: Sequence[str]) -> Collision[Held] | None:
        """Save a record. If another writer came first, theirs stays and ours becomes a copy."""
        self.remember(record)
        try:
            self._store.save(record, slots)
        except ChangedElsewhere as error:
            backend = error.backend
        else:
            return None
        del self._records[record.id]
        for each in self._store.backends:
            each.failed.pop(record.id, None)
        copy = replace(record, id=self._store.new_id())
        try:
            theirs = self._store.load(record.id, backend)
        except InputError:  # a newer release wrote it, so this page can only go on with the copy
            self.save(copy, slots)
            return Collision(copy)
        winner = replace(theirs, revision=theirs.revision.merged(record.revision))
        if theirs.revision.includes(record.revision) or theirs.value == record.value:
            return Collision(winner)
        self.save(copy, ())
        return Collision(winner, copy)
