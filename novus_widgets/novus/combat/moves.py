"""What a player has rolled and chosen in an attack, as a value that can be saved and replayed."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Name, Whole
from novus_widgets.core.value import Value
from novus_widgets.dice.replay import ThrownDie, play_again
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.names import numbered
from novus_widgets.novus.combat.conditions import UNHINDERED, Conditions, Count
from novus_widgets.novus.combat.exchange import Exchange, ExchangeStep
from novus_widgets.novus.fighter import Fighter


class PlayedMove(Value):
    """One step of an exchange. A second blow with no `foe` was passed up."""

    step: ExchangeStep
    dice: tuple[ThrownDie, ...] = Field(default=(), max_length=1000)
    points: Annotated[int, Whole(0, 10**7)] = 0  # how many there were to spend
    bought: tuple[Name, ...] = Field(default=(), max_length=1000)
    foe: Name | None = None
    called: Count | None = None  # the attack's total, where a player called it out


class Played(Value):
    """The moves of an attack so far, and what is chosen for the next one."""

    moves: tuple[PlayedMove, ...] = Field(default=(), max_length=1000)
    ticked: tuple[Name, ...] = Field(default=(), max_length=1000)  # chosen, and not yet bought
    another: Fighter | None = None  # a second foe whose numbers were typed in
    another_conditions: Conditions = UNHINDERED


def points_to_spend(exchange: Exchange) -> int:
    if exchange.step not in ("boons", "snags"):
        return 0
    result = exchange.cause.result
    return result.points_left if exchange.step == "boons" else result.snag_points


def targets(exchange: Exchange) -> dict[str, int]:
    """Return the index of each foe that a second blow may pick, by a unique name."""
    names = numbered(each.defender.name for each in exchange.foes)
    return {names[foe]: foe for foe in exchange.targets}


def make(exchange: Exchange, move: PlayedMove, dice: Dice) -> Exchange:
    """Return the exchange after a move, or raise an InputError if the move does not fit it."""
    if (move.step, move.points) != (exchange.step, points_to_spend(exchange)):
        raise InputError("The attack no longer calls for this move.")
    if move.step == "roll":
        return exchange.roll(dice, move.called)
    if move.step in ("boons", "snags"):
        return exchange.spend(move.bought, dice)
    if move.foe is None:
        return exchange.skip()
    if move.foe not in targets(exchange):
        raise InputError("That foe is no longer in reach.")
    return exchange.strike(targets(exchange)[move.foe], dice, move.called)


def replay(plan: Exchange, moves: Sequence[PlayedMove]) -> tuple[Exchange, int]:
    """Return the exchange after as many of the moves as still fit it, and their number."""
    exchange = plan
    for count, move in enumerate(moves):
        try:
            exchange, _ = play_again(partial(make, exchange, move), move.dice)
        except InputError:
            return exchange, count
    return exchange, len(moves)
