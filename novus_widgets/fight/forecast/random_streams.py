"""Dice for simulated fights, which give the same rolls whatever else is changed.

Each fighter in each fight has a stream of random numbers, and each roll has a fixed place in it. So
in two battles with one seed, the second foe's attack in round 3 of fight 17 has the same dice.
"""

from functools import lru_cache, partial
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from novus_widgets.dice.distribution import Distribution, Floats, Ints

Streams = NDArray[np.uint64]
PARTS = 1024
# These are arrays, since numpy converts a plain number anew each time that it is used.
_constant = partial(np.array, dtype=np.uint64)
_MIXING = [
    (_constant(30), _constant(0xBF58476D1CE4E5B9)),
    (_constant(27), _constant(0x94D049BB133111EB)),
]
_LAST_SHIFT, _SPARE_BITS, _LEAST_STEP = _constant(31), _constant(11), np.array(2.0**-53)


def streams(seed: int, side: int, place: int, fights: int, battles_before: int = 0) -> Streams:
    """Return one fighter's stream for each fight. Each battle of a day has other streams."""
    source = np.random.PCG64([seed, side, place]).jumped(battles_before)
    return np.random.Generator(source).integers(2**64, size=fights, dtype=np.uint64)


@lru_cache(maxsize=1024)
def _place_of(purpose: str) -> Streams:
    return np.array(crc32(purpose.encode()) * 0x9E3779B97F4A7C15 % 2**64, dtype=np.uint64)


def uniform(of: Streams, purpose: str) -> Floats:
    """Return a number from 0 to below 1 from each stream, at the place that `purpose` names.

    It uses SplitMix64, since numpy cannot jump ahead in many streams at once.
    """
    mixed = of + _place_of(purpose)
    for shift, factor in _MIXING:
        mixed ^= mixed >> shift
        mixed *= factor
    mixed ^= mixed >> _LAST_SHIFT
    mixed >>= _SPARE_BITS
    drawn: Floats = mixed.view(np.int64).astype(np.float64) * _LEAST_STEP
    return drawn


class Roller:
    """Draws a total with these odds from each stream."""

    def __init__(self, odds: Distribution) -> None:
        self._low, self._edges = odds.low, np.cumsum(odds.chances)[: odds.quantile(1) - odds.low]
        # Searching is slow, so the total is noted for each part of 0 to 1 that has only one.
        passed = self._edges.searchsorted(np.arange(PARTS + 1) / PARTS, side="right")
        self._passed = np.where(passed[:-1] == passed[1:], passed[:-1], -1).astype(np.int64)

    def __call__(self, of: Streams, purpose: str) -> Ints:
        drawn = uniform(of, purpose)
        passed: Ints = self._passed.take((drawn * PARTS).astype(np.intp))
        if len((mixed := (passed < 0).nonzero())[0]):
            passed[mixed] = self._edges.searchsorted(drawn[mixed], side="right")
        return passed + self._low
