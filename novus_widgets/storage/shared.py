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
        self._last: Record[Held] | None = None

    def refresh(self) -> None:
        """Take in the labels that other processes have written."""
        found = [*self._labels.items(), *super().labels().items()]
        self._labels = dict(sorted(found, key=lambda pair: freshness(pair[1])))

    def labels(self) -> dict[str, Label]:
        return self._labels

    def label(self, id: str) -> Label | None:
        return self._labels.get(id)

    def load(self, id: str, backend: Backend | None = None) -> Record[Held]:
        last, label = self._last, self.label(id)
        if last and label and not backend and (last.id, last.revision) == (id, label.revision):
            return last
        self._last = super().load(id, backend)
        return self._last

    def _write(self, record: Record[Held], label: Label) -> None:
        super()._write(record, label)
        self._labels, self._last = self._labels | {record.id: label}, record
        self.on_save()
