"""One phone's seat at a shared table: picking it, and sending commands from it."""

from functools import partial
from typing import Any, Generic, TypeVar, cast

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.commands import Command
from novus_widgets.fight.scene import AnyParticipant, AnyScene
from novus_widgets.fight.table import Table
from novus_widgets.fight.visibility import View
from novus_widgets.views.blocks import Heading, Note, Row, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button


class Seat(Generic[View, AnyScene, AnyParticipant]):
    """All that a player's page gets of the table.

    `view` and `name` change only in `look`, so that one drawing of the page shows one moment.
    """

    def __init__(self, table: Table[Any, View], device: str) -> None:
        self._table, self._device = table, device
        self._last_name: str | None = None  # of the seat that it had, unless the player left it
        self.look()

    def look(self) -> None:
        table = self._table
        self.view, self.fight_id, playing = table.showing
        self.name = table.seats.seat_of(self._device)
        self._last_name = self.name or self._last_name
        who = playing.get(self.name or "")
        self._who = who if any(each.id == who for each in self.scene.fighters) else None

    @property
    def scene(self) -> AnyScene:
        return cast(AnyScene, self.view.scene)

    @property
    def is_in_the_fight(self) -> bool:
        return self._who is not None

    @property
    def me(self) -> AnyParticipant:
        """The seat's character, who must be in the fight."""
        return cast(AnyParticipant, next(f for f in self.scene.fighters if f.id == self._who))

    @property
    def absentee(self) -> AnyParticipant | None:
        """The seat's character, if they sit this fight out."""
        found = (each for each in self.scene.absent if each.name == self.name)
        return cast(AnyParticipant | None, next(found, None))

    def do(self, command: Command[Any], dice: Dice | None = None) -> None:
        """Send a command as whoever has this seat now. The GM may just have given it to another."""
        with self._table.lock:
            if (name := self._table.seats.seat_of(self._device)) is None:
                raise InputError("You have no seat at this table. Pick your character.")
            self._table.do(name, command, dice)

    def picker(self) -> Blocks:
        """Yield a button for each character, or word that the GM has been asked for one."""
        seats, device = self._table.seats, self._device
        if (claim := seats.claim_of(device)) and claim.name in seats.names:
            yield Note(
                f"Another phone plays {claim.name}. The GM has been asked to give you the seat."
            )
            yield Row(Button("Pick someone else", partial(seats.leave, device)))
            return
        if refused := seats.refused_to(device):
            yield Note(f"The GM has not given you {refused}'s seat.", "warn")
        elif self._last_name:
            yield Note(f"This phone no longer has {self._last_name}'s seat.", "warn")
        if not seats.names:
            yield Note("This campaign has no party yet, so there is nobody to play.")
            return
        yield Heading("Who are you?")
        yield Row(map(self._pick_button, seats.names))
        yield Text("This phone keeps the character that you pick.", quiet=True)

    def _pick_button(self, name: str) -> Button:
        seats = self._table.seats
        is_taken = seats.is_taken(name)
        hint = "Taken. Tap to ask the GM." if is_taken else ""
        return Button(name, partial(seats.pick, self._device, name), not is_taken, hint=hint)

    def leave_button(self) -> Content:
        hint = "Your wounds stay with the character."
        return Button(f"Stop playing {self.name}", self._leave, hint=hint, key="Leave")

    def _leave(self) -> None:
        self._last_name = None
        self._table.seats.leave(self._device)


AnySeat = TypeVar("AnySeat", bound=Seat[Any, Any, Any])
