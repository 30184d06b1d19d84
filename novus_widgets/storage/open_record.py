"""The record that a page has open, and how it is kept in step with the store."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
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
class State(Generic[Held]):
    """Everything about the open record that is restored if an action fails."""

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


class OpenRecord(Generic[Held]):
    """Holds the open record, saves it, and takes in what other pages have saved.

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
        self._state = State(Record(store.new_id(), history))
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
        """Whether other pages of this process routinely change it, as at a shared table."""
        return isinstance(self.store, SharedStore)

    @property
    def conflict(self) -> Conflict | None:
        return self._state.conflict

    @property
    def news(self) -> str:
        """A notice about a change that the user did not make here. The next step clears it."""
        return self._state.news

    @property
    def warnings(self) -> list[str]:
        advice = (
            f"You can go on, and saving is tried again after every change. {self.kind.if_unsaved}"
        ).strip()
        failures = [f"Not saved {error}. {advice}" for error in self.store.errors]
        return [*failures, self._state.warning] if self._state.warning else failures

    def tell(self, news: str) -> None:
        self._set(news=news)

    def warn(self, warning: str) -> None:
        self._set(warning=warning)

    def _revised(self, record: Record[Held]) -> Record[Held]:
        # A page is a different writer for each record, so unrelated records never seem related.
        writer = digest(f"{self._token} {record.id}".encode())[:6]
        return replace(record, revision=record.revision.next(writer))

    def _new(self, history: History[Held], id: str = "") -> Record[Held]:
        return self._revised(Record(id or self.store.new_id(), self.kind.limited(history)))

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
        """Queue another record for saving, without making it current in any slot."""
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
                f"The last {self.kind.noun} that was saved cannot be read here. It has not been "
                f"changed. {error}"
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
                    f"Your {self.kind.noun} was changed in another tab. This page now shows that "
                    "change."
                )
            elif not (self.kind.is_personal or self.is_shared):
                self.tell(f"Your {self.kind.noun} is back as you left it ({_time(label)}).")


def _time(label: Label) -> str:
    when = datetime.fromtimestamp(label.saved)
    return f"{when.day} {when:%b %H:%M:%S}" if label.saved else "from an earlier release"
