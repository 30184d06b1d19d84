"""Dice of any game: exact distributions, and notation such as "4d6kh3"."""

from novus_widgets.dice.distribution import Distribution

__all__ = ["Distribution"]
