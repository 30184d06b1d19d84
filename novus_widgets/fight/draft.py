"""A mutable copy of a scene, on which a game's rules work out one command."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Generic

from novus_widgets.fight.events import Event
from novus_widgets.fight.party import AnyMember
from novus_widgets.fight.scene import no_such_fighter


class FightDraft(Generic[AnyMember]):
    """Collects changes and events. If a command is refused halfway, the draft is thrown away."""

    def __init__(self, fighters: Iterable[AnyMember], absent: Iterable[AnyMember]) -> None:
        self.fighters = {each.id: each for each in fighters}
        self.absent = {each.id: each for each in absent}
        self.events: list[Event] = []

    @property
    def everyone(self) -> dict[int, AnyMember]:
        return self.fighters | self.absent

    @property
    def new_id(self) -> int:
        return max(self.everyone, default=0) + 1

    @contextmanager
    def including_absent(self) -> Iterator[None]:
        """Count those who sit out among the fighters during a block, so that it can change them."""
        ids, self.fighters, self.absent = list(self.absent), self.everyone, {}
        yield
        self.absent = {who: self.fighters.pop(who) for who in ids}

    def __getitem__(self, who: int) -> AnyMember:
        if who not in self.fighters:
            raise no_such_fighter(who)
        return self.fighters[who]

    def change(self, who: int, /, **changes: Any) -> None:
        self.fighters[who] = self[who].replace(**changes)

    def emit(self, *events: Event) -> None:
        self.events += events
