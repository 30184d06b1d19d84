"""A record's value as a link carries it, and what opening such a link does to a document."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from novus_widgets.core.errors import InputError
from novus_widgets.storage.document import Document
from novus_widgets.storage.history import Held
from novus_widgets.storage.link_payload import DAMAGED
from novus_widgets.storage.record import Record
from novus_widgets.storage.revision import Revision

WRITERS_IN_A_LINK = 8
IN_THE_LINK = "in the link"


@dataclass(frozen=True)
class Linked(Generic[Held]):
    """What a link brings. The GM's links and those of earlier releases have no id."""

    value: Held
    id: str = ""
    revision: Revision = field(default_factory=Revision)
    # For a link that carries only part of a value: what it makes of a stored one.
    over: Callable[[Held], Held] | None = None

    def applied_to(self, stored: Held) -> Held:
        return self.over(stored) if self.over else self.value

    def identified(self, identity: Any, document: Document[Held]) -> "Linked[Held]":
        """Return this with the id and the revision that `identity_of` wrote, if there are any."""
        if identity is None:
            return self
        if not (isinstance(identity, dict) and document.store.is_id(identity.get("id"))):
            raise InputError(DAMAGED)
        return replace(
            self, id=identity["id"], revision=Revision.from_data(identity.get("revision"))
        )


def identity_of(record: Record[Any]) -> dict[str, Any] | None:
    """Return a record's id and revision as JSON data, or None if it has never been changed."""
    writers = record.revision.writers[-WRITERS_IN_A_LINK:]
    return {"id": record.id, "revision": dict(writers)} if writers else None


def open_link(document: Document[Held], link: Linked[Held]) -> None:
    """Open the record that a link is a copy of, in whichever version is newer.

    If neither version follows from the other, both are saved and the user is asked. A character
    who is new here does not displace the player's own until it is used.
    """
    store, stored = document.store, _stored_version(document, link)
    if stored and (label := store.label(stored.id)) and label.slots:
        _reconcile(document, link, stored)
        return
    id = link.id if link.id and not store.label(link.id) else store.new_id()
    is_unchanged = stored and stored.value == link.value
    record = (
        stored
        if stored and is_unchanged
        else Record(id, store.kind.first(link.value), link.revision)
    )
    is_visitor = store.kind.is_personal and document.current()
    (document.preview if is_visitor else document.enter)(record)


def _stored_version(document: Document[Held], link: Linked[Held]) -> Record[Held] | None:
    """Return the record with the link's id, or else the last used one with its title."""
    if link.id and document.store.label(link.id):
        return document.peek(link.id)
    title = document.kind.title(link.value)
    labels = document.store.recent() | document.store.labels()
    namesakes = (id for id, label in labels.items() if label.title == title)
    return next(map(document.peek, namesakes), None)


def _reconcile(document: Document[Held], link: Linked[Held], stored: Record[Held]) -> None:
    kind, is_same_record = document.kind, link.id == stored.id
    value = link.applied_to(stored.value)
    history = stored.history if value == stored.value else kind.extended(stored.history, value)
    if is_same_record:
        is_older = stored.revision.includes(link.revision)
    else:
        is_older = any(link.applied_to(step.value) == step.value for step in stored.history.steps)
        is_older &= not link.id  # another device may have come back to a value that this one had

    if is_same_record and not is_older and link.revision.includes(stored.revision):
        revision = link.revision.merged(stored.revision)
        document.enter(replace(stored, history=history, revision=revision))
        return
    document.enter(stored)
    if value == stored.value:
        return
    if is_older:
        document.tell(f"Your {kind.noun} has changed since this link was made, and is up to date.")
        return
    # Opening the same link again must not make another copy.
    digest = document.store.digest(history)
    id = document.store.id_for("copy", f"{stored.id} {digest}")
    label = document.store.label(id)
    if label and label.digest != digest:
        id, label = document.store.new_id(), None
    revision = link.revision.merged(label.revision) if label else link.revision
    document.set_aside(Record(id, history, revision), IN_THE_LINK)
