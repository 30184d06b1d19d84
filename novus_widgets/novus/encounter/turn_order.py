"""The order in which a fight's fighters declare and act."""

from collections.abc import Iterable, Sequence

from novus_widgets.fight.order import by_initiative
from novus_widgets.novus.encounter.scene import LAST_COUNT, Combatant
from novus_widgets.novus.round.order import (
    InitiativeRoll,
    Intent,
    Moment,
    declaring_order,
    resolving_order,
)


def _rolled(fighters: Iterable[Combatant]) -> tuple[list[Combatant], list[InitiativeRoll]]:
    rolled = [each for each in by_initiative(fighters) if each.count is not None]
    rolls = [
        InitiativeRoll(name=f.name, count=f.count or 0, place=place, loses_round=f.turn == "lost")
        for place, f in enumerate(rolled)
    ]
    return rolled, rolls


def declaring(fighters: Iterable[Combatant]) -> list[Combatant]:
    """Return those who get to act this round, in the order in which they declare."""
    rolled, rolls = _rolled(each for each in fighters if each.fighting)
    return [rolled[index] for index in declaring_order(rolls)]


def acting(fighters: Iterable[Combatant]) -> list[tuple[Combatant, Moment]]:
    """Return every turn of this round in order, then the attacks that wait for its end."""
    rolled, rolls = _rolled(fighters)
    intents = [
        Intent(1 + (each.turn == "extra"), _held_until(each), each.cancel_at) for each in rolled
    ]
    return [(rolled[moment.actor], moment) for moment in resolving_order(rolls, intents)]


def in_order(fighters: Sequence[Combatant]) -> list[Combatant]:
    """Return each fighter once, in the order of their first turn, and then those who have none."""
    first = [each for each, _ in acting(fighters)]
    return list({each.id: each for each in (*first, *by_initiative(fighters))}.values())


def _held_until(each: Combatant) -> int | None:
    """Return the count that a holder acts on. One who names none comes after all the others."""
    return LAST_COUNT if each.has_held and each.hold_until is None else each.hold_until


def remaining_turns(fighters: Iterable[Combatant]) -> list[tuple[Combatant, Moment]]:
    """Return the turns of `acting` that are not over yet, the present one first."""
    return [
        (each, moment)
        for each, moment in acting(each for each in fighters if each.turn != "done")
        if each.turn == "waiting" or moment.timing == "extra"
    ]
