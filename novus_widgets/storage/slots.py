"""Which record is the current one in a cell, in a campaign, or for one member of its party.

Each such place is a slot. A record's label lists the slots that it has been used in.
"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Generic

from novus_widgets.storage.envelope import digest
from novus_widgets.storage.history import Held
from novus_widgets.storage.record import Label, Record
from novus_widgets.storage.store import Store

_CAMPAIGN, _FOLDER = "campaign-", "folder-"


def campaign_slot(id: str) -> str:
    return _CAMPAIGN + digest(id.encode())


def folder_slot(folder: Path) -> str:
    """Return the slot that stands for a campaign which has no id."""
    return _FOLDER + digest(os.fsencode(folder.resolve()))


class Slots(Generic[Held]):
    """The slots of one document.

    Attributes:
        own: Its record is saved in the first of these, and looked for in each in turn.
        campaign: The slots of the page's campaign, if it has one.
        party: The name of each member of that campaign's party, by their slot.
    """

    def __init__(self, store: Store[Held], own: Sequence[str] = ()) -> None:
        self._store = store
        self.own = own
        self.campaign: Sequence[str] = ()
        self.party: Mapping[str, str] = {}

    def current(self) -> str | None:
        """Return the id of the current record. A player's is their last character in any slot."""
        if self._store.kind.is_personal:
            found = [id for slot in self.campaign for id in self._store.recent(slot)]
            return next(iter(found or self.recent()), None)
        return next((id for slot in self.own for id in self._store.recent(slot)), None)

    def recent(self) -> dict[str, Label]:
        """Return the records that have been used, the last one first, but not other campaigns'."""
        return {id: each for id, each in self._store.recent().items() if not self.is_foreign(each)}

    def is_foreign(self, label: Label | None) -> bool:
        """Return whether a record has been used in other campaigns, and never in this page's."""
        used_in = {slot for slot in label.slots if slot.startswith(_CAMPAIGN)} if label else set()
        return bool(self.campaign and used_in) and used_in.isdisjoint(self.campaign)

    def named(self, name: str) -> str | None:
        """Return the id of the last used record of that party member, or else with that title."""
        recent = self.recent()
        if name in self.party.values():
            return next((id for id in recent if self.party.get(self.member_of(id)) == name), None)
        return next((id for id, label in recent.items() if label.title == name), None)

    def member_of(self, id: str, title: str = "") -> str:
        """Return the slot of the party member whom a record is, even after a renaming, or ""."""
        label = self._store.label(id) or Label("", 0)
        by_name = (slot for slot, name in self.party.items() if name in (label.title, title))
        return next((slot for slot in (id, *label.slots, *by_name) if slot in self.party), "")

    def for_using(self, record: Record[Held]) -> list[str]:
        """Return the slots in which a record becomes current when this document uses it."""
        if not self._store.kind.is_personal:
            return [*self.own[:1]]
        member = self.member_of(record.id, self._store.kind.title(record.value))
        return [*self.own[:1], *self.campaign[:1], *filter(None, [member])]

    def shared_by(self, id: str) -> list[str]:
        """Return the slots that a record has been used in, apart from those of other campaigns."""
        label = self._store.label(id)
        slots = label.slots if label and not label.is_read_only else ()
        return [s for s in slots if s in self.campaign or not s.startswith((_CAMPAIGN, _FOLDER))]
