"""The record of a throw, and of a roll against a TN."""

from typing import Any, Self

from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.value import Value


class Chain(Value):
    """An opening die and the extra dice that it brought, which are subtracted if `downward`."""

    opening: int
    more: tuple[int, ...] = ()
    downward: bool = False

    @property
    def total(self) -> int:
        return self.opening + (-sum(self.more) if self.downward else sum(self.more))


class Throw(Value):
    """Every die of one roll."""

    chains: tuple[Chain, ...]
    nova: bool = False

    @property
    def total(self) -> int:
        return sum(chain.total for chain in self.chains)

    @property
    def faces(self) -> tuple[int, ...]:
        """The faces in the order that they are typed: the opening dice, then each chain."""
        openings = tuple(chain.opening for chain in self.chains)
        return openings + tuple(face for chain in self.chains for face in chain.more)


NO_DICE = Throw(chains=())


def called_out(total: int) -> Term:
    """Return the term for a total that a player rolled elsewhere.

    It replaces both the dice and the roller's bonuses.
    """
    return Term("Called out", total)


class RollResult(Value):
    """One roll, with every die and every named modifier."""

    name: str = ""
    dice: Throw
    terms: tuple[Term, ...]
    tn: int
    boon_points: int = 0
    snag_points: int = 0
    percentage: int | None = None

    @classmethod
    def as_called(cls, called: int, tn: int, **more: Any) -> Self:
        """Return the result of a total that a player called out."""
        return cls(dice=NO_DICE, terms=(called_out(called),), tn=tn, **more)

    @property
    def total(self) -> int:
        return self.dice.total + total(self.terms)

    @property
    def margin(self) -> int:
        return self.total - self.tn

    @property
    def success(self) -> bool:
        return self.margin >= 0

    @property
    def nova(self) -> bool:
        return self.dice.nova
