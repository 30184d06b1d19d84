"""One practice question, and the random source that its numbers are drawn from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from novus_widgets.core.modifiers import Term
from novus_widgets.dice.sources import RandomDice
from novus_widgets.novus.ruleset.rules import Rules

Element = TypeVar("Element")
YES_OR_NO = ("Yes", "No")


class Exercise(NamedTuple):
    """One practice question.

    `answer` is one of `options`, or a number if there are no options. `terms` are the parts that
    add up to a numeric answer, and `rules` are the ids of rule cards.
    """

    scene: str
    ask: str
    answer: int | str
    why: str
    rules: tuple[str, ...]
    options: tuple[str, ...] = ()
    terms: tuple[Term, ...] = ()


def yes_or_no(scene: str, ask: str, yes: bool, why: str, rules: tuple[str, ...]) -> Exercise:
    return Exercise(scene, ask, "Yes" if yes else "No", why, rules, YES_OR_NO)


class DrillRandom(RandomDice):
    """The random source of an exercise.

    Its dice favor the top face and the 1, because those teach the most.
    """

    def throw(self, sides: int, why: str) -> int:
        return self.pick([sides, sides, 1, *[self.between(1, sides)] * 9])

    def between(self, low: int, high: int) -> int:
        return low - 1 + super().throw(high - low + 1, "")

    def pick(self, items: Sequence[Element]) -> Element:
        return items[self.between(0, len(items) - 1)]

    def some(self, items: Sequence[Element], count: int) -> list[Element]:
        """Return this many different items, or all of them if there are fewer."""
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(min(count, len(left)))]

    def flip(self) -> bool:
        return self.between(0, 1) == 1


ExerciseFactory = Callable[[DrillRandom, Rules], Exercise]
