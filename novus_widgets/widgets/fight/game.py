"""What a game tells the shared parts of the GM's page about its party."""

from collections.abc import Callable
from typing import Any, NamedTuple

from novus_widgets.fight.commands import Command
from novus_widgets.fight.events import Event
from novus_widgets.fight.party import PartyRules
from novus_widgets.views.party import PartyView


class Game(NamedTuple):
    """A game's party: its rules, how it is drawn, and the commands and events between fights."""

    party: PartyRules[Any, Any, Any]
    view: PartyView[Any]

    end_fight: Callable[[], Command[Any]]
    rest: Callable[..., Command[Any]]  # takes `fighters` and `nights`
    give_row: Callable[..., Command[Any]]  # takes `who` and `row`
    drop_row: Callable[..., Command[Any]]  # takes `who`
    bring_state: Callable[..., Command[Any]]  # takes `members`

    fight_ended: type[Event]
    rested: type[Event]
    party_updated: type[Event]
