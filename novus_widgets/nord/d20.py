"""The d20: when it succeeds, how often, and the record of one throw."""

from collections.abc import Callable
from functools import lru_cache

from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.value import Value
from novus_widgets.dice.sources import Dice
from novus_widgets.nord.tables import TURN

SIDES = 20
FACES = range(1, SIDES + 1)

# Whether a face with a bonus succeeds against a target.
Test = Callable[[int, int, int], bool]


def passes(face: int, bonus: int, target: int) -> bool:
    """Return whether a check succeeds. A natural 1 or 20 is just a number."""
    return face + bonus >= target


def hits(face: int, bonus: int, target: int) -> bool:
    """Return whether an attack roll hits.

    A natural 1 always misses, and a natural 20 always hits.
    """
    return face == SIDES or (face != 1 and passes(face, bonus, target))


@lru_cache(maxsize=1024)
def chance(bonus: int, target: int, test: Test = hits, faces: range = FACES) -> float:
    """Return the chance that the die shows one of `faces` and succeeds."""
    return sum(test(face, bonus, target) for face in faces) / SIDES


def attack_step(nth: int) -> Term:
    """Return the multiple attack penalty on a turn's nth Attack action."""
    return Term("Multiple attacks", -TURN["attack_step"] * (nth - 1))


def nonzero(*terms: Term) -> tuple[Term, ...]:
    return tuple(term for term in terms if term.value)


def ordinal(nth: int) -> str:
    return ("first", "second", "third", "fourth")[nth - 1]


class D20(Value):
    """One throw, with every named modifier. `target` is the least total that succeeds."""

    name: str
    face: int
    terms: tuple[Term, ...]
    target: int
    success: bool

    @property
    def total(self) -> int:
        return self.face + total(self.terms)

    @classmethod
    def of(
        cls, name: str, face: int, terms: tuple[Term, ...], target: int, test: Test = hits
    ) -> "D20":
        success = test(face, total(terms), target)
        return cls(name=name, face=face, terms=terms, target=target, success=success)


def throw(dice: Dice, name: str, terms: tuple[Term, ...], target: int, test: Test = hits) -> D20:
    """Roll a d20 against a target. `name` says what it is for, as in "the first attack"."""
    return D20.of(name, dice.throw(SIDES, name), terms, target, test)
