"""Rolls and fighters in the plain words of the log."""

from novus_widgets.core.wording import counted, signed
from novus_widgets.novus.encounter.scene import Mark
from novus_widgets.novus.rolls.roll_result import RollResult, Throw


def side_name(side: str) -> str:
    return side[:1].upper()[:1] + side[1:] or "No side"


def mark_text(mark: Mark) -> str:
    return mark.name + (f" for {counted(mark.turns, 'turn')}" if mark.turns else "")


def dice_text(throw: Throw) -> str:
    """Every face: "dice 8, 10+5"."""
    chains = (
        ("−" if chain.downward else "+").join(map(str, (chain.opening, *chain.more)))
        for chain in throw.chains
    )
    return f"dice {', '.join(chains)}" + (", a Nova Roll" if throw.nova else "")


def roll_text(roll: RollResult, against: str = "TN") -> str:
    """A roll with its working: "28 (dice 8, 10+5; Bonus +5) against TN 18"."""
    terms = [f"{name} {signed(value)}" for name, value in roll.terms]
    parts = [dice_text(roll.dice), *terms] if roll.dice.chains else terms
    return f"{roll.total} ({'; '.join(parts)}) against {against} {roll.tn}"
