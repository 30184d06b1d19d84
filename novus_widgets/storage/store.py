"""The stored histories of one kind, on one shelf or several."""

import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, Generic

from novus_widgets.core.errors import InputError
from novus_widgets.storage import envelope
from novus_widgets.storage.envelope import Label
from novus_widgets.storage.history import Held, History
from novus_widgets.storage.kinds import Kind


class ChangedElsewhere(Exception):
    """A shelf holds a later version than the one that this writer went on from."""


class Backend:
    """A place for stored histories of one kind, each under a name."""

    where: str  # completes "Not saved …"

    def __init__(self, kind: Kind[Any]) -> None:
        self.kind = kind
        self.trouble = ""  # why the last write failed, if it did

    def labels(self) -> dict[str, Label]:
        raise NotImplementedError

    def label(self, name: str) -> Label | None:
        raise NotImplementedError

    def read(self, name: str) -> bytes:
        raise NotImplementedError

    def write(self, name: str, data: bytes, label: Label, after: float) -> None:
        """Raises `ChangedElsewhere` if what is there was saved later than `after`."""
        raise NotImplementedError

    def refused(self, name: str) -> bool:
        """Whether a write that seemed to go through has since met another writer's."""
        return False

    def whereabouts(self, name: str | None) -> str:
        """A sentence on where things go. `name` is what is being saved now, if anything is."""
        raise NotImplementedError

    def check_unchanged(self, name: str, after: float) -> None:
        if (label := self.label(name)) and label.saved > after:
            raise ChangedElsewhere(name)


def released_label(kind: Kind[Any], data: bytes, saved: float, name: str) -> Label:
    """The label of something that has no header."""
    with suppress(InputError):
        return Label(kind.title(kind.read_released(data)), saved)
    return Label(name, saved)


class Store(Generic[Held]):
    """Writes to every shelf, and reads from the one that has the latest version."""

    def __init__(self, kind: Kind[Held], backends: Sequence[Backend] = ()) -> None:
        self.kind, self.backends = kind, backends
        # Completes a history of an earlier version with what that version stored elsewhere.
        self.migrate: Callable[[History[Held]], History[Held]] = lambda history: history

    def new_name(self) -> str:
        return f"{self.kind.name}-{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(3)}.json"

    def labels(self) -> dict[str, Label]:
        """By name, the latest first."""
        found = [pair for backend in self.backends for pair in backend.labels().items()]
        latest: dict[str, Label] = {}
        for name, label in sorted(found, key=lambda pair: pair[1].saved, reverse=True):
            latest.setdefault(name, label)
        return latest

    def _latest(self, name: str) -> tuple[Backend, Label] | None:
        found = [(backend, label) for backend in self.backends if (label := backend.label(name))]
        return max(found, key=lambda pair: pair[1].saved, default=None)

    def label(self, name: str) -> Label | None:
        found = self._latest(name)
        return found and found[1]

    def load(self, name: str) -> tuple[History[Held], Label]:
        if (found := self._latest(name)) is None:
            raise InputError(f"That {self.kind.noun} is no longer there.")
        backend, label = found
        data = backend.read(name)
        if not label.digest:
            with suppress(InputError):
                return self.migrate(self.kind.first(self.kind.read_released(data))), label
        history = envelope.from_bytes(self.kind, data, "utf-8")
        is_current = envelope.version_in(data) == self.kind.version
        return history if is_current else self.migrate(history), label

    def save(self, name: str, history: History[Held], origin: str, after: float) -> float:
        """Gives the time of the save. A shelf that fails says why in its `trouble`."""
        present = history.present
        saved = round(max(time.time(), after + 0.001), 6)  # a clock may be set back
        label = Label(self.kind.title(present.value), saved, origin, self.digest(history))
        data = envelope.to_bytes(self.kind, history, label)
        for backend in self.backends:
            backend.check_unchanged(name, after)
        for backend in self.backends:
            backend.write(name, data, label, after)
        return saved

    def digest(self, history: History[Held]) -> str:
        """Equal for two that would come to the same if they were opened."""
        if self.kind.is_log:
            return secrets.token_hex(8)
        return envelope.digest(self.kind.step(None, history.present.value).line)

    @property
    def troubles(self) -> list[str]:
        return [
            f"{backend.where}: {backend.trouble}" for backend in self.backends if backend.trouble
        ]
