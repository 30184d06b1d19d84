"""The tracker's Table tab: who has a seat, who is connected, and who asks for an occupied seat."""

from functools import partial
from typing import Any

from novus_widgets.fight.seats import Seats
from novus_widgets.views.blocks import Link, Note, Presence, Row, Section, Table, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.fight.tab import Tab, Tracker


def presence(seats: Seats, name: str) -> Presence:
    """Return whether a character's player is connected, is away, or has not taken the seat."""
    if not seats.is_taken(name):
        return Presence("no phone")
    return Presence("connected" if seats.is_connected(name) else "away")


class SeatsTab(Tab[Any, Any]):
    def __init__(self, tracker: Tracker[Any], seats: Seats) -> None:
        super().__init__(tracker)
        self._seats = seats

    def notices(self) -> Blocks:
        """Yield what needs the GM's attention on every tab."""
        seats = self._seats
        yield seats.error and Note(seats.error, "warn")
        if (table := self.tracker.context.table) and table.warning:
            dismiss = Button("Understood", partial(setattr, table, "warning", ""))
            yield Row([Note(table.warning, "warn"), dismiss])
        for number, name in seats.claims:
            held = "is connected now" if seats.is_connected(name) else "is not connected"
            has = f"The phone that has the seat {held}." if seats.is_taken(name) else ""
            answers = [
                Button(label, partial(answer, number), despite_errors=True)
                for label, answer in (("Allow", seats.allow), ("Refuse", seats.refuse))
            ]
            asking = Note(f"Another phone asks to play {name}. {has}", "warn")
            yield Section("", Row([asking, answers]), key="Claim", id=f"Claim {number}")

    def compose(self) -> Blocks:
        rows = [self._row(name) for name in self._seats.names]
        yield Table(["Character", "Player", ""], rows)
        yield Text(
            "Players open the players' address and pick their character. If you free a seat, "
            "anyone can pick it. For a player with no phone, enter the totals that they call out.",
            quiet=True,
        )
        tv = Link("Open the view for a TV", "/tv")
        yield Text([tv, ", which shows only what players may see."])

    def _row(self, name: str) -> list[Content]:
        seats = self._seats
        free = Button("Free the seat", partial(seats.free, name), name=f"Free {name}'s seat")
        return [name, presence(seats, name), seats.is_taken(name) and Section("", free, key=name)]
