"""The foe against whom a player tries out upgrades, made only of what that player knows."""

from collections.abc import Collection
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, Self

from novus_widgets.core.fields import Amount, Words
from novus_widgets.core.value import Value
from novus_widgets.novus.combat.from_stats import FromStats
from novus_widgets.novus.fighter import Fighter, Numbers, Pairs
from novus_widgets.novus.ruleset.rules import Rules

NUMBERS = ("hits", "attack_bonus", "base_damage", "defense", "armor", "initiative")
# Not the sample roster's foes, whose numbers are secrets in a campaign that uses them.
EXAMPLES: dict[str, dict[str, Any]] = {
    "a novice": {"ranks": 2, "weapon": "club", "armor": "soft-leather"},
    "a soldier": {"ranks": 6, "strength": 13, "armor": "chain", "shield": "normal"},
    "a champion": {"ranks": 12, "strength": 16, "armor": "plate", "weapon": "greatsword"},
}


class TrialFoe(NamedTuple):
    """A foe on the menu. `open` has the numbers that the player may type.

    The foe `is_real` if it stands in the player's fight. Its open numbers are then guesses.
    """

    sheet: Fighter
    open: tuple[str, ...] = NUMBERS
    is_real: bool = False


@lru_cache(maxsize=4)
def example_foes(rules: Rules) -> dict[str, TrialFoe]:
    """Return some foes that are built by the rules, by their labels."""
    return {
        f"Example: {name}": TrialFoe(FromStats(name=name, rules=rules, **stats).fighter)
        for name, stats in EXAMPLES.items()
    }


def real_foe(own: Fighter, seen: Fighter, known: Collection[str]) -> TrialFoe:
    """Return a foe of the player's fight. What is not `known` starts as the player's own.

    Unless every number is known, only the name and the known numbers are read from `seen`.
    """
    if unknown := tuple(name for name in NUMBERS if name not in known):
        seen = own.replace(name=seen.name, **{name: seen.at(name) for name in known})
    return TrialFoe(seen.replace(hits_left=None), unknown, is_real=True)


class Trial(Value):
    """What a player has chosen and typed. These fields are stored with the page's settings.

    Args:
        weapon: Which of the character's `attacks` is in hand.
        foe: The label of the foe on the menu, or "" until one is chosen.
        typed: That foe's numbers that the player has changed, by field.
    """

    weapon: Amount = 0
    foe: Annotated[str, Words(120)] = ""
    typed: Numbers = Pairs()

    def sheet_of(self, foe: TrialFoe) -> Fighter:
        """Return the foe with the typed numbers, but for any that have since become known."""
        return foe.sheet.replace(
            **{name: number for name, number in self.typed if name in foe.open}
        )

    def describing(self, foe: TrialFoe, edited: Fighter) -> Self:
        """Return the trial with the numbers that an edit of the foe has changed."""
        before = self.sheet_of(foe)
        changed = {n: edited.at(n) for n in foe.open if edited.at(n) != before.at(n)}
        return self.replace(typed=dict(self.typed) | changed)
