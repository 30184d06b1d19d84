"""The record that a page has open: its steps, undo and redo, and saving after each of them."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Generic

from novus_widgets.core.errors import InputError
from novus_widgets.storage.envelope import digest
from novus_widgets.storage.history import Held, History
from novus_widgets.storage.record import Label, Record
from novus_widgets.storage.saver import Saver
from novus_widgets.storage.shared import SharedStore
from novus_widgets.storage.slots import Slots
from novus_widgets.storage.store import Store


@dataclass(frozen=True)
class Conflict:
    """A version that differs from the open record, and is saved as a copy until the user picks."""

    copy: Record[Any]
    source: str  # where it comes from, such as "in the link"


@dataclass(frozen=True)
class _State(Generic[Held]):
    """All that a failed action must put back."""

    record: Record[Held]
    has_begun: bool = False
    is_preview: bool = False
    undo_ids: tuple[str, ...] = ()  # the records switched away from since the last step
    redo_ids: tuple[str, ...] = ()  # for each Redo, the record to switch to, or "" for a step
    conflict: Conflict | None = None
    news: str = ""
    warning: str = ""
    # By id, each record that is waiting to be saved, and the slots where it becomes current.
    to_save: Mapping[str, tuple[Record[Held], Sequence[str]]] = field(default_factory=dict)


class Document(Generic[Held]):
    """Owns the open record and saves it after every step. Before the first, nothing is written.

    `slots` name the places whose current record this is. No save overwrites changes that were
    made somewhere else.
    """

    def __init__(
        self, store: Store[Held], history: History[Held], slots: Sequence[str] = ()
    ) -> None:
        self.store, self.kind, self.slots = store, store.kind, Slots(store, slots)
        self.listeners: list[Callable[[], object]] = []
        self.follows_slot = False  # whether it opens whatever another page makes current
        self.is_in_transaction = False
        self._state = _State(Record(store.new_id(), history))
        self._first = self.value
        self._token = secrets.token_hex(8)
        self._saver = Saver(store)
        self._unreadable: list[Label] = []

    @property
    def record(self) -> Record[Held]:
        return self._state.record

    @property
    def history(self) -> History[Held]:
        return self.record.history

    @property
    def value(self) -> Held:
        return self.record.value

    @property
    def has_begun(self) -> bool:
        """Whether it has made a step or opened a stored record."""
        return self._state.has_begun

    @property
    def is_shared(self) -> bool:
        """Whether other pages of this process change it as a matter of course."""
        return isinstance(self.store, SharedStore)

    @property
    def conflict(self) -> Conflict | None:
        return self._state.conflict

    @property
    def news(self) -> str:
        """What happened to it without a step. The next step clears this."""
        return self._state.news

    @property
    def warnings(self) -> list[str]:
        advice = f"You can go on, and every change tries again. {self.kind.if_unsaved}".strip()
        failures = [f"Not saved {error}. {advice}" for error in self.store.errors]
        return [*failures, self._state.warning] if self._state.warning else failures

    def tell(self, news: str) -> None:
        self._set(news=news)

    def warn(self, warning: str) -> None:
        self._set(warning=warning)

    # Steps

    def start(self, value: Held) -> None:
        """Go back to an unsaved record that holds only `value`."""
        self._state, self._first = (
            _State(Record(self.store.new_id(), self.kind.first(value))),
            value,
        )
        self._notify()

    def step(self, value: Held, merge: bool = False) -> None:
        """Change the value. With `merge`, this replaces the last step, so one Undo takes both."""
        if value != self.value or self.kind.is_log:
            history = self.history.undo() if merge else self.history
            self._change(self.kind.extended(history, value), undo_ids=(), redo_ids=())

    def adjust(self, value: Held) -> None:
        """Change the value with no step and no save, for what every page derives by itself."""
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

    def _revised(self, record: Record[Held]) -> Record[Held]:
        # A page is a different writer for each record, so unrelated records never seem related.
        writer = digest(f"{self._token} {record.id}".encode())[:6]
        return replace(record, revision=record.revision.next(writer))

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
        """Open a record and save it, but leave the current one current until there is a step."""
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

    def _new(self, history: History[Held], id: str = "") -> Record[Held]:
        return self._revised(Record(id or self.store.new_id(), self.kind.limited(history)))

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

    # Saving

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Save once, at the end. After an error nothing is saved, and the steps are taken back."""
        if self.is_in_transaction:
            yield
            return
        before, self.is_in_transaction = self._state, True
        try:
            yield
        except BaseException:
            has_changed, self._state = self.history is not before.record.history, before
            if has_changed:
                self._notify()
            raise
        finally:
            self.is_in_transaction = False
        if self._state.to_save:
            self.flush()

    def _commit(self, record: Record[Held], slots: Sequence[str], **state: Any) -> None:
        if (label := self.store.label(record.id)) and label.is_read_only:
            record = replace(self._new(record.history), replaced=record.replaced)
        if record.id != self.record.id:
            self._saver.remember(self.record)
        to_save = dict(self._state.to_save)
        _, claimed = to_save.pop(record.id, (record, ()))
        to_save[record.id] = record, (*claimed, *slots)
        self._set(record=record, has_begun=True, is_preview=False, news="", warning="")
        self._set(to_save=to_save, **state)
        self.flush()

    def flush(self) -> None:
        """Save what is waiting, and whatever could not be saved before, unless in a transaction."""
        if not self.is_in_transaction:
            to_save = self._state.to_save
            self._set(to_save={})
            self._save_again([each for each in self._saver.failed() if each.id not in to_save])
            for record, slots in to_save.values():
                self._save(record, slots)
        self._notify()

    def retry(self) -> None:
        """Save the open record again, and with it whatever else could not be saved."""
        self._commit(self.record, self.slots.for_using(self.record))

    def _save_again(self, records: list[Record[Held]]) -> None:
        for record in records:
            is_used = record.id == self.record.id and not self._state.is_preview
            self._save(record, self.slots.for_using(record) if is_used else ())

    def _save(self, record: Record[Held], slots: Sequence[str]) -> None:
        collision = self._saver.save(record, slots)
        if collision and record.id == self.record.id:
            conflict = collision.copy and Conflict(collision.copy, "in this tab")
            self._set(record=collision.winner, undo_ids=(), redo_ids=(), conflict=conflict)

    def _save_too(self, record: Record[Held]) -> None:
        """Have a record that is not the open one saved, and current nowhere."""
        self._set(to_save={**self._state.to_save, record.id: (record, ())})

    def _set(self, **changes: Any) -> None:
        self._state = replace(self._state, **changes)

    def _notify(self) -> None:
        for listener in self.listeners:
            listener()

    # What else the store has

    def earlier(self) -> dict[str, str]:
        """Return the titles of the other records by id, without repeats, the last used first."""
        unsaved = (each for each in self._saver.failed() if each.id != self.record.id)
        found = {each.id: f"{self.kind.title(each.value)} (not saved)" for each in unsaved}
        labels = self.store.recent() | self.store.labels()
        seen = {self.store.digest(self.history)} if labels else set()
        for id, label in labels.items():
            if id != self.record.id and (label.digest or id) not in seen:
                found.setdefault(id, f"{label.title}, {_time(label)}")
                seen.add(label.digest or id)
        return found

    def find(self, id: str) -> Record[Held]:
        """Return a record without opening it, also one that could not be saved."""
        return self._saver.find(id)

    def peek(self, id: str) -> Record[Held] | None:
        """Return a stored record, or None with a warning if it cannot be read."""
        if (label := self.store.label(id)) is None or label in self._unreadable:
            return None
        try:
            return self.store.load(id)
        except InputError as error:
            self._unreadable.append(label)
            self.warn(
                f"The last {self.kind.noun} that was saved cannot be read here, and is left as it "
                f"is. {error}"
            )
            return None

    def load(self, id: str) -> bool:
        """Open a stored record without saving it. Return whether the value changed."""
        if (record := self.peek(id)) is None:
            return False
        is_changed, conflict = record.value != self.value, self.conflict
        self._set(conflict=conflict if id == self.record.id else None)
        self._set(record=record, has_begun=True, undo_ids=(), redo_ids=())
        self._notify()
        return is_changed

    def catch_up(self) -> None:
        """Load what an earlier run or another tab has saved."""
        if refused := self._saver.take_refused():
            self._save_again(refused)
            self._notify()
        if self.record.id in self.store.failed and not self.is_shared:
            return  # only this page has the last steps
        had_begun = self.has_begun
        id = (self.follows_slot and self.slots.current()) or self.record.id
        label = self.store.label(id)
        is_new = label and (
            id != self.record.id or not self.record.revision.includes(label.revision)
        )
        if label and is_new and self.load(id):
            if had_begun and not self.is_shared:
                self.tell(
                    f"Your {self.kind.noun} was changed in another tab, and is up to date here."
                )
            elif not (self.kind.is_personal or self.is_shared):
                self.tell(f"Your {self.kind.noun} is back as you left it ({_time(label)}).")


def _time(label: Label) -> str:
    when = datetime.fromtimestamp(label.saved)
    return f"{when.day} {when:%b %H:%M:%S}" if label.saved else "from an earlier release"
