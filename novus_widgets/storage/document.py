"""The changes that a user makes to an open record: steps, undo, redo and switching records."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from novus_widgets.storage.history import Held, History
from novus_widgets.storage.open_record import Conflict, OpenRecord, State
from novus_widgets.storage.record import Record
from novus_widgets.storage.store import Store


class Document(OpenRecord[Held]):
    """Makes steps in the open record, undoes and redoes them, and switches to other records.

    Every step is saved. Before the first one, nothing is written.
    """

    def __init__(
        self, store: Store[Held], history: History[Held], slots: Sequence[str] = ()
    ) -> None:
        super().__init__(store, history, slots)
        self._first = self.value

    # Steps

    def start(self, value: Held) -> None:
        """Go back to an unsaved record that holds only `value`."""
        self._state, self._first = (
            State(Record(self.store.new_id(), self.kind.first(value))),
            value,
        )
        self._notify()

    def step(self, value: Held, merge: bool = False) -> None:
        """Change the value. With `merge`, this replaces the last step, so one Undo takes both."""
        if value != self.value or self.kind.is_log:
            history = self.history.undo() if merge else self.history
            self._change(self.kind.extended(history, value), undo_ids=(), redo_ids=())

    def adjust(self, value: Held) -> None:
        """Change the value without a step or a save, for changes that each page can derive."""
        if value != self.value:
            history = self.history.with_present(self.kind.step(None, value))
            self._set(record=replace(self.record, history=history))
            self._notify()

    @property
    def can_undo(self) -> bool:
        return bool(self._state.undo_ids or self.history.can_undo or self.record.replaced)

    @property
    def can_redo(self) -> bool:
        return any(self._state.redo_ids[-1:]) or self.history.can_redo

    @property
    def undo_switches(self) -> bool:
        """Whether Undo leads to another record."""
        return (
            bool(self._state.undo_ids) or not self.history.can_undo or self.history.present.is_swap
        )

    @property
    def redo_switches(self) -> bool:
        """Whether Redo leads to another record."""
        return any(self._state.redo_ids[-1:]) or self.history.redo().present.is_swap

    def undo(self) -> None:
        """Take back the last step, or the last switch to another record."""
        history, undo_ids, redo_ids = self.history, self._state.undo_ids, self._state.redo_ids
        if undo_ids or (self.record.replaced and not history.can_undo):
            earlier = self._find_or_first(undo_ids[-1] if undo_ids else self.record.replaced)
            self.enter(earlier, undo_ids=undo_ids[:-1], redo_ids=(*redo_ids, self.record.id))
        elif history.present.is_swap:
            self.enter(self._new(history.undo()), redo_ids=(*redo_ids, self.record.id))
        else:
            self._change(history.undo(), redo_ids=(*redo_ids, ""))

    def redo(self) -> None:
        *redo_ids, id = self._state.redo_ids or ("",)
        undo_ids = (*self._state.undo_ids, self.record.id)
        if id:
            self.enter(self._saver.find(id), undo_ids=undo_ids, redo_ids=tuple(redo_ids))
        elif (history := self.history.redo()).present.is_swap:
            self.enter(self._new(history), undo_ids=undo_ids)
        else:
            self._change(history, undo_ids=(), redo_ids=tuple(redo_ids))

    def _change(self, history: History[Held], **state: Any) -> None:
        record = self._revised(replace(self.record, history=history))
        self._commit(record, self.slots.for_using(record), **state)

    # Switching to another record

    def swap(self, value: Held, merge: bool = False) -> None:
        """Switch to a record that holds `value`. The open one stays stored, and Undo returns to it.

        With `merge`, this corrects the last swap.
        """
        if merge and not self.history.can_undo:
            self._change(self.kind.limited(self.kind.first(value)))
        elif value != self.value:
            self.switch_to(self._record_with(value) or self._new(self.kind.first(value)))

    def begin(self, history: History[Held]) -> None:
        """Switch to a new record with this history, in every slot where the open one is current."""
        id = self.record.id
        slots = [s for s in self.slots.shared_by(id) if id == next(iter(self.store.recent(s)))]
        self.enter(self._new(history), slots)

    def open(self, id: str) -> None:
        """Switch to a stored record. A fight becomes current wherever it was shown before, too."""
        record = self._saver.find(id)
        if self.kind.is_log:
            self.enter(record, self.slots.shared_by(id))
        elif id != self.record.id:
            self.switch_to(record)
        elif self._state.is_preview:
            self.enter(record)

    def switch_to(self, record: Record[Held]) -> None:
        """Open a record in such a way that Undo comes back to the present one."""
        if not self.store.label(record.id):
            record = replace(record, replaced=self.record.id)
        self.enter(record, undo_ids=(*self._state.undo_ids, self.record.id))

    def enter(self, record: Record[Held], slots: Iterable[str] = (), **state: Any) -> None:
        """Open a record and save it as the current one, here and in further `slots`."""
        state = {"undo_ids": (), "redo_ids": (), "conflict": None} | state
        self._commit(record, (*slots, *self.slots.for_using(record)), **state)

    def preview(self, record: Record[Held]) -> None:
        """Open a record and save it. It becomes the current one only when a step is made in it."""
        self._commit(record, (), is_preview=True)

    def behind_preview(self) -> Record[Held] | None:
        """Return the current record, while another is only being previewed."""
        current = self._state.is_preview and self.slots.current()
        return self.peek(current) if current and current != self.record.id else None

    def _find_or_first(self, id: str) -> Record[Held]:
        """Return a record, or the widget's first value, which is not saved until it is changed."""
        if self._saver.has(id):
            return self._saver.find(id)
        return self._record_with(self._first) or self._new(self.kind.first(self._first), id)

    def _record_with(self, value: Held) -> Record[Held] | None:
        wanted, slot = self.store.digest(self.kind.first(value)), next(iter(self.slots.own), "")
        ours = self.slots.recent() if self.kind.is_personal else self.store.recent(slot)
        found = (self._saver.find(id) for id, label in ours.items() if label.digest == wanted)
        return next(found, None)

    # Two versions of one record

    def set_aside(self, copy: Record[Held], source: str) -> None:
        """Save a version that conflicts with the open record, and ask the user which to use."""
        self._set(conflict=Conflict(copy, source))
        self._save_too(copy)
        self.flush()

    def resolve(self, use_copy: bool) -> None:
        """End the conflict. The chosen version keeps the record's id, and the other is the copy."""
        if self.conflict is None:
            return
        copy, history = self._saver.find(self.conflict.copy.id), self.history
        self._set(record=replace(self.record, revision=self.record.revision.merged(copy.revision)))
        if use_copy:
            self._save_too(self._revised(replace(copy, history=history)))
        self._change(copy.history if use_copy else history, undo_ids=(), redo_ids=(), conflict=None)
