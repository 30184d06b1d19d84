"""Commands, which ask for a change to a fight, and the one function that carries them out."""

from typing import ClassVar, Generic, NamedTuple, TypeVar

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.events import Event
from novus_widgets.fight.messages import Message
from novus_widgets.fight.viewers import Viewer

State = TypeVar("State")


class Outcome(NamedTuple, Generic[State]):
    """The state after a command, and the events that led to it."""

    scene: State
    events: tuple[Event, ...]


class Command(Message, Generic[State]):
    """A request to change a fight. Only the GM may send one, unless it names a `player_fighter`."""

    # True if it can pause for a choice, with no events, and be sent again to go on.
    can_pause: ClassVar[bool] = False
    # True if a player may send it before the fight has started, too.
    is_for_any_time: ClassVar[bool] = False

    @property
    def player_fighter(self) -> int | None:
        """The id of the fighter whose player may send this command, if any player may."""
        return None

    def outcome(self, scene: State, dice: Dice) -> Outcome[State]:
        """Work out the command by the game's rules. Callers use `apply`, which checks who asks."""
        raise NotImplementedError


def apply(scene: State, command: Command[State], asker: Viewer, dice: Dice) -> Outcome[State]:
    """Return the new state and the events of a command. Nothing is changed in place.

    Raises an InputError if the asker may not send the command, or the rules forbid it.
    """
    check_asker(command, asker)
    return command.outcome(scene, dice)


def check_asker(command: Command[State], asker: Viewer) -> None:
    """Raise an InputError if someone may not send a command, whatever the state of the fight."""
    if not asker.controls(command.player_fighter):
        who = "the GM" if command.player_fighter is None else "the GM or that fighter's player"
        raise InputError(f"Only {who} can do that.")
