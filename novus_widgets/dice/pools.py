"""Pools of like dice, which may explode and of which only some may be kept."""

from collections.abc import Iterator
from math import ceil, comb, log
from typing import Literal, NamedTuple

import numpy as np

from novus_widgets.dice.chains import chain_odds, throw_chain
from novus_widgets.dice.distribution import ALMOST_NEVER, NEGLIGIBLE, Distribution
from novus_widgets.dice.sources import Dice

Explosion = Literal["", "!", "!!"]
Pick = Literal["", "kh", "kl", "dh", "dl"]

_SCALE = ALMOST_NEVER**-0.5


class Die(NamedTuple):
    """One die as it fell. Under `!!` it has a face for each throw of its chain."""

    faces: tuple[int, ...]
    kept: bool = True


class Pool(NamedTuple):
    """Dice such as 4d6!kh3. Under `!` each extra throw is a die of its own; `!!` adds them up."""

    number: int
    sides: int
    explosion: Explosion = ""
    pick: Pick = ""
    picked: int = 0

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}{self.explosion}{self.pick}{self.picked or ''}"

    def kept(self, thrown: int) -> int:
        """How many dice count when this many lie on the table."""
        return self.picked if self.pick.startswith("k") else thrown - self.picked

    @property
    def keeps_high(self) -> bool:
        return self.pick in ("kh", "dl")

    @property
    def _longest_chain(self) -> int:
        return ceil(log(NEGLIGIBLE, 1 / self.sides)) if self.explosion else 0

    @property
    def width(self) -> int:
        """About how many totals its odds have to list."""
        dice = self.kept(self.number) + self._longest_chain
        return dice * (self.sides if self.explosion else self.sides - 1)

    @property
    def effort(self) -> int:
        """About how many multiplications it takes to work out which dice are kept."""
        if not self.pick:
            return 0
        kept = self.kept(self.number)
        faces = self.sides * (self._longest_chain if self.explosion == "!!" else 1)
        cases = 1
        if self.explosion == "!" and self.pick in ("kh", "dh"):
            cases, kept = self.picked, self.picked if self.pick == "kh" else self.number
        # The second term is numpy's cost for each call, in the same unit.
        return cases * faces * kept * ((kept - 1) * faces**2 // 6 + 50_000)

    def throw(self, dice: Dice) -> tuple[Die, ...]:
        thrown: list[tuple[int, ...]] = []
        again_on = self.sides if self.explosion else 0
        for nth in range(1, self.number + 1):
            why = f"die {nth} of {self}" if self.number > 1 else str(self)
            chain = throw_chain(dice, self.sides, again_on, why)
            thrown += [(face,) for face in chain] if self.explosion == "!" else [chain]
        order = sorted(range(len(thrown)), key=lambda i: sum(thrown[i]), reverse=self.keeps_high)
        kept = set(order[: self.kept(len(thrown))])
        return tuple(Die(faces, index in kept) for index, faces in enumerate(thrown))

    def odds(self) -> Distribution:
        if self.explosion == "!" and self.pick:
            mixed = Distribution.mix(self._by_explosions())
            return Distribution(mixed.low, mixed.chances, (False, self.pick.startswith("d")))
        die = chain_odds(self.sides, self.sides) if self.explosion else Distribution.die(self.sides)
        return _kept(die, self.number, self.kept(self.number), self.keeps_high)

    def _by_explosions(self) -> Iterator[tuple[float, Distribution]]:
        """Each chain ends on a face below the top, so the table holds `number` of those and a
        top face for each explosion. This gives the kept total for each number of explosions.
        """
        again = chain_odds(self.sides, self.sides).map(lambda total: total // self.sides)
        explosions = _repeated(Distribution(0, again.chances, (False, True)), self.number)
        ordinary: dict[int, Distribution] = {}
        # Even where it is too rare to be stored, every kept die can show the top face.
        for tops in range(max(explosions.high, self.picked) + 1):
            kept = self.kept(self.number + tops)
            low = max(kept - tops, 0) if self.keeps_high else min(kept, self.number)
            if low not in ordinary:
                below_top = Distribution.die(self.sides - 1)
                ordinary[low] = _kept(below_top, self.number, low, self.keeps_high)
            yield explosions.chance_of(tops), ordinary[low] + (kept - low) * self.sides


def added(first: Distribution, second: Distribution) -> Distribution:
    """`first + second` for sums of hundreds of dice.

    Scaling up keeps the rarest totals from underflowing to "impossible", and an endless tail is
    cut where it no longer matters, so that it does not grow with every die.
    """
    scaled = np.convolve(first.chances * _SCALE, second.chances * _SCALE)
    chances = np.where(scaled > 0, np.maximum(scaled, 1.0) * ALMOST_NEVER, 0.0)
    below, above = (first.endless[side] or second.endless[side] for side in (0, 1))
    start = int(np.searchsorted(np.cumsum(chances), NEGLIGIBLE)) if below else 0
    cut = int(np.searchsorted(np.cumsum(chances[::-1]), NEGLIGIBLE)) if above else 0
    low = first.low + second.low + start
    return Distribution(low, chances[start : len(chances) - cut], (below, above))


def _repeated(die: Distribution, times: int) -> Distribution:
    if times <= 1:
        return die if times else Distribution.constant(0)
    half = _repeated(die, times // 2)
    return added(added(half, half), die) if times % 2 else added(half, half)


def _kept(die: Distribution, count: int, kept: int, highest: bool) -> Distribution:
    """The sum of the highest or lowest `kept` of `count` dice."""
    if kept in (0, count):
        return _repeated(die, kept)
    if not highest:
        return -_kept(-die, count, kept, highest=True)
    # Split by the face of the lowest die kept. With `above` dice over that face, the others
    # must all be at or under it, and no more than `count - kept` of them under it.
    dropped = np.arange(count - kept + 1)
    ways = np.array(
        [[comb(count, a) * comb(count - a, d) for d in range(len(dropped))] for a in range(kept)],
        dtype=np.float64,
    )
    ties = count - np.arange(kept)[:, None] - dropped
    under = np.concatenate(([0.0], np.cumsum(die.chances)))
    chances = np.zeros(kept * (len(die.chances) - 1) + 1)
    for face in np.flatnonzero(die.chances):
        weights = (ways * die.chances[face] ** ties * under[face] ** dropped).sum(axis=1)
        excess = np.concatenate(([0.0], die.chances[face + 1 :]))
        total = weights[-1:]
        for weight in weights[-2::-1]:  # Horner's rule, over the number of dice above
            total = np.convolve(total, excess)
            total[0] += weight
        chances[kept * face : kept * face + len(total)] += total
    chances[[0, -1]] = np.maximum(chances[[0, -1]], ALMOST_NEVER)
    return Distribution(kept * die.low, chances, die.endless)
