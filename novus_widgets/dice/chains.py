"""Exploding dice. A chain is a die together with the extra throws that it brings."""

from itertools import accumulate
from math import ceil, log

import numpy as np

from novus_widgets.dice.distribution import NEGLIGIBLE, Distribution
from novus_widgets.dice.sources import Dice


def longest_chain(chance: float) -> int:
    """Return the length past which a chain is too unlikely to count.

    `chance` is the chance that a throw explodes.
    """
    return ceil(log(NEGLIGIBLE, chance)) if chance else 0


def uneven_chain_odds(chance: float, again: Distribution, last: Distribution) -> Distribution:
    """Return the distribution of a chain's sum.

    Each throw explodes with this `chance`. `again` is the distribution of a throw that explodes,
    and `last` is that of the throw that ends the chain.
    """
    sums = accumulate([again] * (longest_chain(chance) - 1), Distribution.__add__, initial=last)
    mixed = Distribution.mix(((1 - chance) * chance**n, each) for n, each in enumerate(sums))
    return Distribution(mixed.low, mixed.chances, (False, again.high > 0))


def chain_odds(sides: int, again_on: int) -> Distribution:
    """Return the distribution of the sum of a die that explodes on the face `again_on`."""
    repeats = np.arange(longest_chain(1 / sides))[:, None]
    last = np.array([face for face in range(1, sides + 1) if face != again_on])
    outcomes = repeats * again_on + last
    chances = np.broadcast_to(float(sides) ** -(repeats + 1.0), outcomes.shape)
    return Distribution.tally(outcomes, chances, endless=(False, True))


def throw_chain(dice: Dice, sides: int, again_on: int, why: str) -> tuple[int, ...]:
    """Throw a die for as long as it shows `again_on`, and return the faces in order."""
    faces = [dice.throw(sides, why)]
    while faces[-1] == again_on:
        faces.append(dice.throw(sides, f"{why}, which showed another {again_on}"))
    return tuple(faces)
