"""Events, which record what happened in a fight, and the rules for who sees their fields."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self, TypeVar

from novus_widgets.core.fields import Name, Whole
from novus_widgets.fight.messages import Message
from novus_widgets.fight.viewers import Viewer


@dataclass(frozen=True)
class SeenBy:
    """Marks an event's field as visible to those who may see the numbers of one fighter.

    That fighter's id is in the field `owner`. With no owner, everyone sees it.
    """

    owner: str | None = None


T = TypeVar("T")
Public = Annotated[T, SeenBy()]
Own = Annotated[T, SeenBy("who")]
Id = Annotated[int, Whole(0, 10**7)]


class Event(Message):
    """One thing that happened, as data. The views put it into words.

    Only the GM sees a field that is not marked `Public`, `Own` or `SeenBy`. A hidden field reads
    as its default, and the whole event is hidden if that field has no default.
    """

    # True if it is no action in the round, like a ruling of the GM's or a declaration.
    is_aside: ClassVar[bool] = False

    def seen_by(self, viewer: Viewer) -> Self | None:
        """Return the event with only the fields that a viewer may see, or None if it is hidden."""
        if viewer.is_gm:
            return self
        visible = {}
        for name, field in type(self).model_fields.items():
            marks = [mark for mark in field.metadata if isinstance(mark, SeenBy)]
            if any(
                m.owner is None or viewer.sees_numbers_of(getattr(self, m.owner)) for m in marks
            ):
                visible[name] = getattr(self, name)
            elif field.is_required():
                return None
        return type(self)(**visible) if visible else None

    @classmethod
    def _descendants(cls) -> Iterator[type[Any]]:
        yield from super()._descendants()
        yield from SharedAside.__subclasses__()


class SharedAside(Event):
    """An event that is no action in the round, and that a saved fight of any game may hold.

    Its subclasses belong in this file, since a saved event can only be read as a loaded class.
    """

    is_aside: ClassVar[bool] = True


class Renamed(SharedAside):
    before: Name
    after: Name


class LeftTheParty(SharedAside):
    who: Id


class PartyUpdated(SharedAside):
    """The party took the state that it had in another fight."""


AnyEvent = TypeVar("AnyEvent", bound=Event)


def visible_events(events: Iterable[AnyEvent], viewer: Viewer) -> tuple[AnyEvent, ...]:
    """Return what a viewer may see of these events."""
    return tuple(seen for event in events if (seen := event.seen_by(viewer)) is not None)
