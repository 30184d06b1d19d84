"""The Novus dice: their exact odds, and one throw of them."""

from functools import lru_cache
from itertools import combinations_with_replacement

from novus_widgets.dice.chains import chain_odds, throw_chain
from novus_widgets.dice.distribution import Distribution, trimmed
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.rolls.roll_result import Chain, Throw
from novus_widgets.novus.ruleset.numbers import DiceNumbers
from novus_widgets.novus.ruleset.rulebook import Rulebook

ORDINALS = ("first", "second", "third", "fourth")


def _brings_more(numbers: DiceNumbers, face: int) -> bool:
    return (numbers.explode and face == numbers.sides) or (numbers.implode and face == 1)


def _is_nova(numbers: DiceNumbers, openings: list[int]) -> bool:
    return numbers.nova and sorted(openings) == [1, numbers.sides]


def throw(book: Rulebook, dice: Dice, whose: str = "the") -> Throw:
    """Throw the ruleset's dice. `whose` names the roller in prompts, such as "the helper's"."""
    numbers = book.dice
    names = [f"{whose} {ordinal} die" for ordinal in ORDINALS[: numbers.count]]
    openings = [dice.throw(numbers.sides, name) for name in names]
    nova = _is_nova(numbers, openings)
    chains = []
    for name, face in zip(names, openings, strict=True):
        if _brings_more(numbers, face) and not nova:
            why = f"{name}'s {face}, to {'subtract' if face == 1 else 'add'}"
            more = throw_chain(dice, numbers.sides, face, why)
            chains.append(Chain(opening=face, more=more, downward=face == 1))
        else:
            chains.append(Chain(opening=face))
    return Throw(chains=tuple(chains), nova=nova)


@lru_cache(maxsize=64)
def dice_odds(book: Rulebook) -> Distribution:
    """Return the distribution of `throw(...).total`."""
    numbers = book.dice
    sides = numbers.sides

    def opening(face: int) -> Distribution:
        if not _brings_more(numbers, face):
            return Distribution.constant(face)
        return face - chain_odds(sides, face) if face == 1 else face + chain_odds(sides, face)

    by_face = {face: opening(face) for face in range(1, sides + 1)}
    if numbers.nova:
        odds = Distribution.mix(
            (
                (1 if a == b else 2) / sides**2,
                Distribution.constant(a + b)
                if _is_nova(numbers, [a, b])
                else by_face[a] + by_face[b],
            )
            for a, b in combinations_with_replacement(by_face, 2)
        )
    else:
        odds = Distribution.mix((1 / sides, die) for die in by_face.values()).repeat(numbers.count)
    return trimmed(odds)
