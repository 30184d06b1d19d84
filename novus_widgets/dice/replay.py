"""Reuses dice that were already thrown, so that correcting a question does not reroll them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice, NeedsDie, Result, TypedDice


class ThrownDie(NamedTuple):
    """A die that was thrown. `why` is the purpose that `Dice.throw` was given."""

    sides: int
    why: str
    face: int


class ReplayedDice(Dice):
    """Replays each earlier die for the purpose it was thrown for, and takes others from `more`.

    `used` lists the dice that were given out, and `spare` the earlier dice that were not.
    """

    def __init__(self, earlier: Iterable[ThrownDie] = (), more: Dice | None = None) -> None:
        self.spare = list(earlier)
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
    """Replay a roll with the same dice. Return the result and the dice, the used ones first.

    Raises `NeedsDie` if the roll now needs a die that was not thrown.
    """
    try:
        return play(replayed := ReplayedDice(dice)), [*replayed.used, *replayed.spare]
    except NeedsDie:
        # A renamed fighter changes each die's `why`, so try the same faces in order instead.
        with suppress(InputError):
            result = play(replayed := ReplayedDice(more=TypedDice([die.face for die in dice])))
            if [die.sides for die in replayed.used] == [die.sides for die in dice]:
                return result, replayed.used
        raise
