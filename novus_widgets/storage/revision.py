"""Revisions, which tell without a clock whether one version of a record follows from another."""

from dataclasses import dataclass
from typing import Any, Self

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Whole, Words

MOST_WRITERS = 40
_WRITER, _NUMBER = Words(12), Whole(1, 10**9)


@dataclass(frozen=True)
class Revision:
    """A counter that rises with every change, and the last number that each writer gave it.

    A writer is one open page. The number alone would not do: two devices that both went on from
    revision 5 may each reach 7. The latest writer is last, and a record with no changes has none.
    """

    writers: tuple[tuple[str, int], ...] = ()

    @property
    def number(self) -> int:
        return max((number for _, number in self.writers), default=0)

    def next(self, writer: str) -> Self:
        """Return the revision after one more change by `writer`."""
        others = (each for each in self.writers if each[0] != writer)
        return type(self)((*others, (writer, self.number + 1))[-MOST_WRITERS:])

    def includes(self, other: "Revision") -> bool:
        """Return whether this revision is `other` or follows from it."""
        return all(dict(self.writers).get(writer, 0) >= n for writer, n in other.writers[-1:])

    def merged(self, other: "Revision") -> Self:
        """Return this revision, marked as having taken `other` into account."""
        numbers = dict(other.writers)
        for writer, number in self.writers:
            numbers[writer] = max(number, numbers.pop(writer, 0))
        pairs = list(numbers.items())
        earlier = sorted(pairs[:-1], key=lambda pair: pair[1])
        return type(self)((*earlier, *pairs[-1:])[-MOST_WRITERS:])

    @classmethod
    def from_data(cls, data: Any) -> Self:
        """Read a revision from `dict(revision.writers)`, as it is stored."""
        if not isinstance(data, dict) or len(data) > MOST_WRITERS:
            raise InputError(f"cannot be {quoted(data)}.", field="revision")
        pairs = (
            (_WRITER.check(w, "writer"), _NUMBER.check(n, "revision")) for w, n in data.items()
        )
        return cls(tuple(pairs))
