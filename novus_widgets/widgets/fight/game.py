"""What a game tells the shared parts of the GM's page about its party."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from novus_widgets.fight.commands import Command
from novus_widgets.fight.events import Event
from novus_widgets.fight.party import PartyRules
from novus_widgets.views.party import PartyView


class Commands(Protocol):
    """The commands between fights, which each game's `encounter/commands/` defines."""

    @property
    def EndFight(self) -> Callable[[], Command[Any]]: ...
    @property
    def Rest(self) -> Callable[..., Command[Any]]: ...  # takes `fighters` and `nights`
    @property
    def ChangeParty(self) -> Callable[..., Command[Any]]: ...  # takes `change`


class Events(Protocol):
    """The events between fights, which each game's `encounter/events.py` defines."""

    @property
    def FightEnded(self) -> type[Event]: ...
    @property
    def Rested(self) -> type[Event]: ...


class Game(NamedTuple):
    """A game's party: its rules, how it is drawn, and its modules of commands and events."""

    party: PartyRules[Any, Any, Any]
    view: PartyView[Any]
    commands: Commands
    events: Events
