"""A record is one saved character, fight, roster or ruleset, and a label is its summary."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic

from novus_widgets.storage.history import Held, History
from novus_widgets.storage.revision import Revision


@dataclass(frozen=True)
class Record(Generic[Held]):
    """A history under an id, which is also the name of its file and stays for life."""

    id: str
    history: History[Held]
    revision: Revision = field(default_factory=Revision)
    replaced: str = ""  # the id of the record whose place it took, where Undo leads back to

    @property
    def value(self) -> Held:
        return self.history.present.value


@dataclass(frozen=True)
class Label:
    """What a store knows of a record from its first line alone.

    A slot is a place that has one current record: a notebook's cell, a campaign or a player.
    Each time a record is used in a slot, it gets a higher number there than any other record has.
    """

    title: str
    saved: float  # the time, which is only for display
    digest: str = ""  # a hash of the present value; the first release stored none
    revision: Revision = field(default_factory=Revision)
    slots: Mapping[str, int] = field(default_factory=lambda: {"": 0})
    replaced: str = ""

    @property
    def is_read_only(self) -> bool:
        """Whether it is a downloaded file or from the first release, so never overwritten."""
        return not self.digest
