"""What damage does to a fighter: to the whole body, a limb or the head."""

from typing import Any

import numpy as np

from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import plain
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.conditions import Health
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.ruleset.rulebook import Rulebook


def health(book: Rulebook, hits_left: int) -> Health:
    if hits_left > 0:
        return "fighting"
    return "dead" if hits_left < book.combat.dead_below else "helpless"


def check_standing(**fighters: Fighter) -> None:
    """Refuse a fighter who has no hits left. Each keyword is the name of their field."""
    for field, each in fighters.items():
        if each.present_hits <= 0:
            text = f"{each.name} is at {plain(each.present_hits)} hits, and so is out of the fight."
            raise InputError(text, field=f"{field}.hits_left", rule="hits")


def bleeding_tn(book: Rulebook, bleeding: int) -> int:
    """Return the TN of the First Aid that stops the loss of this many hits a round."""
    return book.combat.bleeding_tn + book.combat.bleeding_tn_step * bleeding


def limb_endures(book: Rulebook, fighter: Fighter) -> int:
    """Return the most damage that a limb can take in all and still be used."""
    return stats.constitution(book, fighter).value


def head_step(book: Rulebook, fighter: Fighter) -> int:
    """Return how much damage to the head earns one extra Boon Point."""
    bonus = stats.stat_bonus(book, stats.constitution(book, fighter).value)
    return max(bonus + book.combat.head_step, 1)


def head_points(book: Rulebook, fighter: Fighter, before: int, damage: Any) -> Any:
    """Return the extra Boon Points for a head that had taken `before`. `damage` may be an array."""
    step = head_step(book, fighter)
    return np.maximum(before + damage - 1, 0) // step - max(before - 1, 0) // step
