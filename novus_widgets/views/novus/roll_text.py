"""Rolls as one line of text."""

from novus_widgets.core.wording import signed
from novus_widgets.novus.encounter.events import Roll
from novus_widgets.novus.rolls.roll_result import Throw


def dice_text(throw: Throw) -> str:
    """Return every face of a throw, such as "dice 8, 10+5"."""
    chains = (
        ("−" if chain.downward else "+").join(map(str, (chain.opening, *chain.more)))
        for chain in throw.chains
    )
    return f"dice {', '.join(chains)}" + (", a Nova Roll" if throw.nova else "")


def roll_text(roll: Roll, tn: int | None, against: str = "TN") -> str:
    """Return a roll with its working: "28 (dice 8, 10+5; Bonus +5) against TN 18"."""
    terms = [f"{name} {signed(value)}" for name, value in roll.terms]
    parts = [dice_text(roll.dice), *terms] if roll.dice.chains else terms
    return f"{roll.total} ({'; '.join(parts)})" + ("" if tn is None else f" against {against} {tn}")
