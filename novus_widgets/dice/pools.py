"""Pools of identical dice, which can be rerolled, explode, be kept or dropped, and be counted."""

from collections.abc import Iterable, Iterator
from math import ceil, comb, inf
from typing import Literal, NamedTuple

import numpy as np

from novus_widgets.dice.chains import longest_chain, uneven_chain_odds
from novus_widgets.dice.distribution import ALMOST_NEVER, Distribution, Floats
from novus_widgets.dice.sources import FATE, FATE_FACES, Dice

Explosion = Literal["", "!", "!!"]
Pick = Literal["", "kh", "kl", "dh", "dl"]


class Span(NamedTuple):
    """The faces from `low` to `high`. A `low` of 1 or a `high` of infinity means no bound."""

    low: int
    high: float

    def holds(self, face: int) -> bool:
        return self.low <= face <= self.high

    def __str__(self) -> str:
        if self.low == self.high:
            return f"={self.low}"
        return f">={self.low}" if self.high == inf else f"<={self.high}"


class Die(NamedTuple):
    """One rolled die. Under `!!` it has a face for each throw of its chain."""

    faces: tuple[int, ...]
    kept: bool = True


class PoolRoll(NamedTuple):
    """One rolled pool of a formula. `factor` is what its kept dice are multiplied by."""

    name: str
    dice: tuple[Die, ...]
    factor: int = 1
    rerolled: tuple[int, ...] = ()  # faces that were thrown again, and so are not in `dice`
    worth: int | None = None  # replaces the dice's sum: a count of successes, a max, a quotient
    among: tuple[int, ...] = ()  # the totals that a max or a min chose from, or the one divided
    divisor: int | None = None
    divided: "tuple[PoolRoll, ...]" = ()  # the pools of a quotient's dividend
    is_fate: bool = False

    @property
    def total(self) -> int:
        summed = sum(sum(die.faces) for die in self.dice if die.kept)
        return self.factor * (summed if self.worth is None else self.worth)

    def __repr__(self) -> str:
        parts = self._asdict().items()
        used = ((name, x) for name, x in parts if x not in ((), None) and x is not False)
        return f"PoolRoll({', '.join(f'{name}={part!r}' for name, part in used)})"


class Pool(NamedTuple):
    """Dice such as 4d6!kh3. Under `!` each extra throw is a die of its own; `!!` adds them up.

    Every throw is first rerolled, and may then explode. Keeping comes next, and counting last.
    """

    number: int
    sides: int
    explosion: Explosion = ""
    pick: Pick = ""
    picked: int = 0
    explodes_on: Span | None = None  # None if only the top face explodes
    rerolls: tuple[Span, ...] = ()
    rerolls_once: bool = False
    counts: Span | None = None
    label: str = ""
    is_fate: bool = False  # such dice can only be kept or dropped
    typed_pick: str = ""  # how the user wrote `pick` and `picked`, such as "-L"

    @property
    def dice(self) -> str:
        """The notation of the dice alone, such as "4d6"."""
        return f"{self.number}d{'F' if self.is_fate else self.sides}"

    def __str__(self) -> str:
        reroll = "ro" if self.rerolls_once else "r"
        parts = [
            self.dice,
            *(reroll + str(each).removeprefix("=") for each in self.rerolls),
            f"x{self.explodes_on}" if self.explodes_on else self.explosion,
            self.typed_pick,
            f"cs{self.counts}" if self.counts else "",
            f" [{self.label}]" if self.label else "",
        ]
        return "".join(parts)

    def kept(self, thrown: int) -> int:
        """Return how many dice count toward the total when `thrown` dice were thrown."""
        return self.picked if self.pick.startswith("k") else thrown - self.picked

    @property
    def keeps_high(self) -> bool:
        return self.pick in ("kh", "dl")

    @property
    def exploding(self) -> tuple[Span, ...]:
        return (self.explodes_on or Span(self.sides, self.sides),) if self.explosion else ()

    def _mask(self, *spans: Span) -> Floats:
        """Return, for each face from 1 up, 1 if it is in one of the spans and 0 otherwise."""
        mask = np.zeros(self.sides)
        for low, high in spans:
            mask[low - 1 : int(min(high, self.sides))] = 1
        return mask

    @property
    def rerolled_share(self) -> float:
        return float(self._mask(*self.rerolls).mean())

    @property
    def _faces(self) -> Floats:
        """The chance of each face from 1 up, once any rerolls are done."""
        stays = 1 - self._mask(*self.rerolls)
        if self.rerolls_once:
            return (stays + self.rerolled_share) / self.sides
        return stays / float(stays.sum())

    @property
    def exploding_chance(self) -> float:
        faces, mask = self._faces, self._mask(*self.exploding)
        return float(faces @ mask) if faces @ (1 - mask) else 1.0

    @property
    def throws(self) -> float:
        """The average number of throws, counting rerolls and explosions."""
        share = self.rerolled_share
        each = 1 + share if self.rerolls_once else 1 / (1 - share)
        return self.number * each / (1 - self.exploding_chance)

    @property
    def width(self) -> int:
        """An estimate of how many totals the pool's distribution has."""
        dice = self.kept(self.number)
        if self.explosion and (self.explodes_on or self.rerolls):
            dice = ceil(dice / (1 - self.exploding_chance))
        dice += longest_chain(self.exploding_chance)
        return dice * (1 if self.counts else self.sides if self.explosion else self.sides - 1)

    @property
    def effort(self) -> int:
        """An estimate of the multiplications needed to follow chains and choose the kept dice."""
        chain = longest_chain(self.exploding_chance)
        following = (chain * self.sides) ** 2 + chain * 200_000 if self.explodes_on else 0
        if not self.pick:
            return following
        kept = self.kept(self.number)
        faces = 2 if self.counts else self.sides * (chain if self.explosion == "!!" else 1)
        cases = 1
        if self.explosion == "!" and self.pick in ("kh", "dh"):
            cases, kept = self.picked, self.picked if self.pick == "kh" else self.number
        # The second term is numpy's cost for each call, in the same unit.
        return cases * faces * kept * ((kept - 1) * faces**2 // 6 + 50_000)

    def throw(self, dice: Dice) -> PoolRoll:
        thrown: list[tuple[int, ...]] = []
        rerolled: list[int] = []
        name = str(self)
        for nth in range(1, self.number + 1):
            why = f"die {nth} of {name}" if self.number > 1 else name
            chain = [self._face(dice, why, rerolled)]
            while any(span.holds(chain[-1]) for span in self.exploding):
                chain.append(self._face(dice, f"{why}, which showed another {chain[-1]}", rerolled))
            thrown += [(face,) for face in chain] if self.explosion == "!" else [tuple(chain)]
        order = sorted(range(len(thrown)), key=lambda i: sum(thrown[i]), reverse=self.keeps_high)
        kept = set(order[: self.kept(len(thrown))])
        successes = sum(self.counts.holds(sum(thrown[i])) for i in kept) if self.counts else None
        rolled = tuple(Die(faces, index in kept) for index, faces in enumerate(thrown))
        return PoolRoll(name, rolled, 1, tuple(rerolled), successes, is_fate=self.is_fate)

    def _face(self, dice: Dice, why: str, rerolled: list[int]) -> int:
        face = dice.throw(FATE if self.is_fate else self.sides, why)
        while any(span.holds(face) for span in self.rerolls):
            rerolled.append(face)
            face = dice.throw(self.sides, f"{why}, in place of its {face}")
            if self.rerolls_once:
                break
        return face

    def odds(self) -> Distribution:
        if not self.explosion:
            die = Distribution(FATE_FACES[0] if self.is_fate else 1, self._faces)
            return self._kept_of(self._contribution(die), self.kept(self.number))
        chance, faces, mask = self.exploding_chance, self._faces, self._mask(*self.exploding)
        again, last = (
            Distribution(1, part / part.sum()) for part in (faces * mask, faces * (1 - mask))
        )
        if self.explosion == "!!":
            die = self._contribution(uneven_chain_odds(chance, again, last))
            return self._kept_of(die, self.kept(self.number))
        again, last = self._contribution(again), self._contribution(last)
        if not self.pick:
            return uneven_chain_odds(chance, again, last).repeat(self.number)
        mixed = Distribution.mix(self._by_explosions(again.low, last))
        return Distribution(
            mixed.low, mixed.chances, (False, self.pick[0] == "d" and again.low > 0)
        )

    def _contribution(self, die: Distribution) -> Distribution:
        """Return the distribution of what a die adds to the total: its face, or 1 for a success."""
        if not self.counts:
            return die
        success = die.between(*self.counts)
        return Distribution(0, [1 - success, success])

    def _kept_of(self, worth: Distribution, kept: int) -> Distribution:
        # Where low faces are the successes, the highest dice are those that are worth least.
        low_is_good = self.counts is not None and self.counts.high != inf and self.counts.low == 1
        return _kept(worth, self.number, kept, self.keeps_high != low_is_good)

    def _by_explosions(self, top: int, last: Distribution) -> Iterator[tuple[float, Distribution]]:
        """Yield the chance of each number of explosions, with the kept total in that case.

        Each chain ends on a face below the top, so the dice thrown are `number` such faces and one
        top face for each explosion.
        """
        one, none = Distribution.constant(1), Distribution.constant(0)
        explosions = uneven_chain_odds(self.exploding_chance, one, none).repeat(self.number)
        ordinary: dict[int, Distribution] = {}
        # Even where it is too rare to be stored, every kept die can show the top face.
        for tops in range(max(explosions.high, self.picked) + 1):
            kept = self.kept(self.number + tops)
            low = max(kept - tops, 0) if self.keeps_high else min(kept, self.number)
            if low not in ordinary:
                ordinary[low] = self._kept_of(last, low)
            yield explosions.chance_of(tops), ordinary[low] + (kept - low) * top


def successes(chances: Iterable[float]) -> Distribution:
    """Return the distribution of the number of successes among independent rolls."""
    rolls = (Distribution(0, [1 - chance, chance]) for chance in chances)
    return sum(rolls, Distribution.constant(0))


def _kept(die: Distribution, count: int, kept: int, highest: bool) -> Distribution:
    """Return the distribution of the sum of the highest or lowest `kept` of `count` dice."""
    if kept in (0, count):
        return die.repeat(kept)
    if not highest:
        return -_kept(-die, count, kept, highest=True)
    # Split by the face of the lowest die kept. With `above` dice over that face, the others
    # must all be at or under it, and no more than `count - kept` of them under it.
    dropped = np.arange(count - kept + 1)
    combinations = np.array(
        [[comb(count, a) * comb(count - a, d) for d in range(len(dropped))] for a in range(kept)],
        dtype=np.float64,
    )
    ties = count - np.arange(kept)[:, None] - dropped
    under = np.concatenate(([0.0], np.cumsum(die.chances)))
    chances = np.zeros(kept * (len(die.chances) - 1) + 1)
    for face in np.flatnonzero(die.chances):
        weights = (combinations * die.chances[face] ** ties * under[face] ** dropped).sum(axis=1)
        excess = np.concatenate(([0.0], die.chances[face + 1 :]))
        total = weights[-1:]
        for weight in weights[-2::-1]:  # Horner's rule, over the number of dice above
            total = np.convolve(total, excess)
            total[0] += weight
        chances[kept * face : kept * face + len(total)] += total
    chances[[0, -1]] = np.maximum(chances[[0, -1]], ALMOST_NEVER)
    return Distribution(kept * die.low, chances, die.endless)
