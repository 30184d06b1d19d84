"""The frame of a seated player's tabs: picking a seat, waiting, the order and recent events."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, Protocol, TypeVar

from markupsafe import Markup

from novus_widgets.views.blocks import Fold, Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.table import TableViews
from novus_widgets.widgets.fight.prompts import Prompts
from novus_widgets.widgets.fight.seat import AnySeat
from novus_widgets.widgets.live_page import LivePage

STEPS_SHOWN = 4


class SeatForms(Protocol):
    """What a player has entered for one character in one fight."""

    @property
    def prompts(self) -> Prompts[Any, Any]: ...


Forms = TypeVar("Forms", bound=SeatForms)


class _ByIdentity:
    """A cache key that compares views by identity, which is quicker than hashing them."""

    def __init__(self, view: object) -> None:
        self.view = view

    def __hash__(self) -> int:
        return id(self.view)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.view is self.view


@lru_cache(maxsize=2)
def _order_and_events(views: TableViews[Any], shown: _ByIdentity) -> Markup:
    """Draw once what is the same on every phone. It has no controls."""
    view = shown.view
    return LivePage().render([views.order(view), views.recent_events(view, STEPS_SHOWN)])


class Seated(Generic[AnySeat, Forms]):
    """Draws a player's part of the table. It reads the fight only through its seat's view."""

    views: TableViews[Any]

    def __init__(self, seat: AnySeat) -> None:
        self.seat = seat
        self.forms: Forms | None = None  # None while the seat has nobody in the fight
        self._forms_are_for: object = None

    def new_forms(self) -> Forms:
        """Return empty forms for the seat's character, who is in the fight."""
        raise NotImplementedError

    def status_sitting_out(self) -> Content:
        """Return the hits and conditions of the seat's character, who sits this fight out."""
        raise NotImplementedError

    def look(self) -> None:
        """Take in the table as it is now. Call this once before each drawing of the page."""
        seat = self.seat
        seat.look()
        fighter = (seat.fight_id, seat.name, seat.me.id) if seat.is_in_the_fight else None
        if fighter != self._forms_are_for:
            self.forms = self.new_forms() if fighter else None
            self._forms_are_for = fighter

    def prompts(self) -> Content:
        """Return what stands above every tab."""
        return Section("", self.forms.prompts.compose() if self.forms else None, key="Prompts")

    def last_result(self) -> Content:
        """Return what last happened to the character, if they are in the fight."""
        seat = self.seat
        return self.forms is not None and Section(
            "", self.views.own_result(seat.view, seat.me.id), key="Now"
        )

    def tab(self, name: str, content: Callable[[Forms], Content]) -> Content:
        """Return a tab with the order and recent events below it, or else the seats to pick."""
        seat = self.seat
        if seat.name is None:
            return Section("", seat.picker(), key="Seats")
        parts: Content = [
            Section("", content(self.forms) if self.forms else self._absent(), key=name),
            _order_and_events(self.views, _ByIdentity(seat.view)),
            name == "Me" and Fold("Another character", Row(seat.leave_button())),
        ]
        return Section("", parts, id="at the table")

    def _absent(self) -> Blocks:
        if me := self.seat.absentee:
            yield [Text(me.name, quiet=True), self.status_sitting_out()]
            if me.health == "dead" or self.seat.scene.is_between_fights:
                return
        yield Note(f"{self.seat.name} is not in this fight. The GM can add them.")
