"""A record's value as a link carries it, and what opening such a link does to a document."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from novus_widgets.core.errors import InputError
from novus_widgets.storage.document import Document
from novus_widgets.storage.history import Held, History
from novus_widgets.storage.link_payload import DAMAGED
from novus_widgets.storage.record import Record
from novus_widgets.storage.revision import Revision
from novus_widgets.storage.store import Store

WRITERS_IN_A_LINK = 8  # more would make a QR code hard to scan
IN_THE_LINK = "in the link"


@dataclass(frozen=True)
class Linked(Generic[Held]):
    """What a link brings. The GM's links and those of earlier releases have no id."""

    value: Held
    id: str = ""
    revision: Revision = field(default_factory=Revision)
    # For a link that carries only part of a value: what it makes of a stored one.
    merge_into: Callable[[Held], Held] | None = None

    def applied_to(self, stored: Held) -> Held:
        return self.merge_into(stored) if self.merge_into else self.value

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


def open_link(document: Document[Held], link: Linked[Held]) -> bool:
    """Open the record that a link is a copy of, and return whether the link was out of date.

    The newer version is opened. If neither follows from the other, both are saved and the user is
    asked. Another character than the player's own becomes current only once it is used.
    """
    stored = _stored_version(document, link)
    if stored is None:
        id = link.id if link.id and not document.store.label(link.id) else document.store.new_id()
        _show(document, Record(id, document.kind.first(link.value), link.revision))
        return False
    value = link.applied_to(stored.value)
    is_same = value == stored.value
    history = stored.history if is_same else document.kind.extended(stored.history, value)
    is_older = _is_older(link, stored)
    if not is_older and _is_newer(link, stored):
        revision = link.revision.merged(stored.revision)
        _show(document, replace(stored, history=history, revision=revision))
        return False
    _show(document, stored)
    if not (is_same or is_older):
        document.set_aside(_copy(document.store, stored, history, link), IN_THE_LINK)
    return is_older and not is_same


def _show(document: Document[Held], record: Record[Held]) -> None:
    is_someone_else = document.slots.current() not in (None, record.id)
    (document.preview if document.kind.is_personal and is_someone_else else document.enter)(record)


def _stored_version(document: Document[Held], link: Linked[Held]) -> Record[Held] | None:
    """Return the record with the link's id or title, or else one that it was opened as before."""
    store = document.store
    digest = store.digest(document.kind.first(link.value))
    unused = (id for id, each in store.labels().items() if not each.slots and each.digest == digest)
    id = link.id if link.id and store.label(link.id) else None
    id = id or document.slots.named(document.kind.title(link.value)) or next(unused, None)
    return document.peek(id) if id else None


def _is_older(link: Linked[Held], stored: Record[Held]) -> bool:
    """Return whether the stored version follows from the link's, or is the same."""
    if link.id:
        return stored.revision.includes(link.revision)
    return any(link.applied_to(step.value) == step.value for step in stored.history.steps)


def _is_newer(link: Linked[Held], stored: Record[Held]) -> bool:
    """Return whether the link's version follows from the stored one."""
    # With no revision, a record is as the GM gave it, or has steps from an earlier release.
    is_comparable = stored.revision.number or len(stored.history.steps) == 1
    return bool(link.id and is_comparable) and link.revision.includes(stored.revision)


def _copy(
    store: Store[Held], stored: Record[Held], history: History[Held], link: Linked[Held]
) -> Record[Held]:
    """Return the link's version as a record of its own, which is the same at every opening."""
    digest = store.digest(history)
    id = store.id_for("copy", f"{stored.id} {digest}")
    label = store.label(id)
    if label and label.digest != digest:  # the user has since played on with that copy
        id, label = store.new_id(), None
    return Record(id, history, link.revision.merged(label.revision) if label else link.revision)
