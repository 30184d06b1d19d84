"""The dice on the table, which stay there while the question that they answer is corrected."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice, NeedsDie, Result, TypedDice


class ThrownDie(NamedTuple):
    sides: int
    why: str
    face: int


class LyingDice(Dice):
    """Gives each of the `lying` dice to what it was thrown for, and takes the rest from `more`."""

    def __init__(self, lying: Iterable[ThrownDie] = (), more: Dice | None = None) -> None:
        self.spare = list(lying)
        self.used: list[ThrownDie] = []
        self._more = more or TypedDice([])

    def throw(self, sides: int, why: str) -> int:
        die = next((each for each in self.spare if (each.sides, each.why) == (sides, why)), None)
        if die is None:
            die = ThrownDie(sides, why, self._more.throw(sides, why))
        else:
            self.spare.remove(die)
        self.used.append(die)
        return die.face


def play_again(
    play: Callable[[Dice], Result], dice: Sequence[ThrownDie]
) -> tuple[Result, list[ThrownDie]]:
    """A result from the same dice, and the dice as they now lie. May raise `NeedsDie`."""
    try:
        return play(table := LyingDice(dice)), [*table.used, *table.spare]
    except NeedsDie:
        # After a new name the same dice are asked for in other words.
        with suppress(InputError):
            result = play(table := LyingDice(more=TypedDice([die.face for die in dice])))
            if [die.sides for die in table.used] == [die.sides for die in dice]:
                return result, table.used
        raise
