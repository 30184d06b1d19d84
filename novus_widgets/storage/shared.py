"""A store that several pages of one process share."""

from collections.abc import Callable, Sequence

from novus_widgets.storage.history import Held
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.record import Label, Record
from novus_widgets.storage.store import Backend, Store, freshness


class SharedStore(Store[Held]):
    """Hands what one page saved to the others from memory, even if the disk refused it.

    So a step is never parsed again, and its objects stay the same for every page. What another
    process saves is seen after `refresh`. Callers hold one lock around all their changes.
    """

    def __init__(self, kind: Kind[Held], backends: Sequence[Backend]) -> None:
        super().__init__(kind, backends)
        self.on_save: Callable[[], object] = lambda: None
        self._labels = super().labels()
        self._last_read: Record[Held] | None = None

    def refresh(self) -> None:
        """Take in the labels that other processes have written.

        A record that could not be saved keeps its label, so that its next save meets the conflict.
        """
        written = (pair for pair in super().labels().items() if pair[0] not in self.failed)
        found = [*self._labels.items(), *written]
        self._labels = dict(sorted(found, key=lambda pair: freshness(pair[1])))

    def labels(self) -> dict[str, Label]:
        return self._labels

    def label(self, id: str) -> Label | None:
        return self._labels.get(id)

    def load(self, id: str, backend: Backend | None = None) -> Record[Held]:
        if (label := self.label(id)) and not backend:
            for known in (self.in_memory.get(id), self._last_read):
                if known and (known.id, known.revision) == (id, label.revision):
                    return known
        self._last_read = super().load(id, backend)
        return self._last_read

    def _write(self, record: Record[Held], label: Label) -> None:
        super()._write(record, label)
        self._labels = self._labels | {record.id: label}
        self.on_save()
