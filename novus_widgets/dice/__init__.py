"""Dice of any game: exact distributions, and notation such as "4d6kh3"."""

from novus_widgets.dice.distribution import Distribution
from novus_widgets.dice.notation import Formula, odds, roll

__all__ = ["Distribution", "Formula", "odds", "roll"]
