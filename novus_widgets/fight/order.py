"""The order of fighters by initiative."""

from collections.abc import Iterable
from typing import Protocol, TypeVar


class InOrder(Protocol):
    """A fighter with an initiative `count`, or None before rolling. `place` settles a tie."""

    @property
    def count(self) -> int | None: ...
    @property
    def place(self) -> int: ...


AnyFighter = TypeVar("AnyFighter", bound=InOrder)


def by_initiative(fighters: Iterable[AnyFighter]) -> list[AnyFighter]:
    """Return the fighters from the highest count down, and then those who have no count."""
    return sorted(fighters, key=lambda each: (each.count is None, -(each.count or 0), each.place))
