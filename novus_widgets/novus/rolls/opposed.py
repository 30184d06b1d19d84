"""Opposed rolls: the higher margin wins."""

from functools import lru_cache
from typing import ClassVar

import numpy as np

from novus_widgets.core.value import Value
from novus_widgets.dice.distribution import Distribution, Floats, uncertain
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.novus.check import CheckOrSave
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.rolls.throw import dice_odds
from novus_widgets.novus.ruleset.rulebook import Rulebook


@lru_cache(maxsize=64)
def _lead(first: Rulebook, second: Rulebook) -> tuple[Distribution, Floats]:
    """Return the distribution of the first side's dice minus the second's, and a table of wins.

    For each outcome, the table has the first side's chance to win if that outcome is a tie.
    """
    lead = dice_odds(first) - dice_odds(second)
    above = np.append(np.cumsum(lead.chances[::-1])[::-1][1:], 0)
    below = np.append(0, np.cumsum(lead.chances)[:-1])
    # A tie raises both TNs alike, so the rolls that follow are the same contest again.
    return lead, above / (above + below)


class OpposedResult(Value):
    """The pairs of rolls in order: any ties, and then the pair that decided the contest."""

    rounds: tuple[tuple[RollResult, RollResult], ...]
    names: tuple[str, str]

    @property
    def first(self) -> RollResult:
        return self.rounds[-1][0]

    @property
    def second(self) -> RollResult:
        return self.rounds[-1][1]

    @property
    def first_wins(self) -> bool:
        return self.first.margin > self.second.margin

    @property
    def winner(self) -> str:
        return self.names[0 if self.first_wins else 1]


class Opposed(Playable[OpposedResult]):
    """Two sides, each against its own TN. Typed dice go first side, second side, and so on.

    Args:
        first: The side whose chance is asked for.
        second: The side that opposes it.
    """

    kind: ClassVar[str] = "novus.opposed"

    first: CheckOrSave
    second: CheckOrSave

    @property
    def names(self) -> tuple[str, str]:
        return self.first.name or "First side", self.second.name or "Second side"

    @property
    def _handicap(self) -> int:
        """The difference in dice at which the two margins are equal."""
        first, second = self.first, self.second
        return (second.total_bonus - second.target) - (first.total_bonus - first.target)

    @property
    def lead(self) -> Distribution:
        """The first side's margin less the second's, on one pair of rolls."""
        return _lead(self.first.book, self.second.book)[0] - self._handicap

    @property
    def chance(self) -> float:
        """The chance that the first side wins, with ties rolled again."""
        lead, wins = _lead(self.first.book, self.second.book)
        index = self._handicap - lead.low
        chance = 1.0 if index < 0 else 0.0 if index >= len(wins) else float(wins[index])
        can_lose, can_win = lead.endless[0] or index > 0, lead.endless[1] or index < len(wins) - 1
        return uncertain(chance) if can_lose and can_win else chance

    @property
    def swapped(self) -> "Opposed":
        return Opposed(first=self.second, second=self.first)

    def play(self, dice: Dice) -> OpposedResult:
        rounds: list[tuple[RollResult, RollResult]] = []
        while not rounds or rounds[-1][0].margin == rounds[-1][1].margin:
            shift = len(rounds) * self.first.book.rolls.tie_step
            whose = [f"{name}'s{' new' if rounds else ''}" for name in self.names]
            rounds.append(
                (self.first.play(dice, whose[0], shift), self.second.play(dice, whose[1], shift))
            )
        return OpposedResult(rounds=tuple(rounds), names=self.names)

    def describe(self) -> str:
        return f"{self.first.describe()}, opposed by {self.second.describe()}"

    def figures(self) -> dict[str, float]:
        return {"chance": self.chance, "tie_chance": self.lead.chance_of(0)}
