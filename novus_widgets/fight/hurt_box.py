"""The limits on what the GM types in a fighter's Hurt box, in any game."""

import re

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole, Words

LONGEST = Words(80)
ROUNDS = Whole(0, 1000)

_DICE = re.compile(r"(?<![^\W\d])d\s*[\d%]", re.I)


def checked_entry(text: str) -> str:
    """Return the text without the space around it. Refuse one that is too long, or has dice."""
    text = LONGEST.check(text).strip()
    if _DICE.search(text):
        raise InputError("The Hurt box rolls no dice. Roll them, and type the result, such as 7.")
    return text
