"""A ruleset's tables of weapons, armor and boons as DataFrames."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from novus_widgets.core.errors import public
from novus_widgets.novus.ruleset.rules import Rules, rulebook, rules_or_default

if TYPE_CHECKING:
    import pandas as pd


def _frame(rows: Mapping[str, Mapping[str, Any]], index: str) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name=index))


@public
def weapon_table(rules: Rules | None = None) -> "pd.DataFrame":
    """Return a row for each weapon, under the id that `FromStats(weapon=...)` takes.

    `rating` is the Base Damage before the bonus of the stat that the weapon attacks with.
    """
    weapons = rulebook(rules_or_default(rules)).weapons
    rows = {id: dict(each) for id, each in weapons.items()}
    return _frame(rows, "weapon").drop(columns="loading")


@public
def armor_table(rules: Rules | None = None) -> "pd.DataFrame":
    """Return a row for each body armor, under the id that `FromStats(armor=...)` takes.

    `rating` is its AR, and `dexterity` is what it adds to the Dexterity bonus: 0 or less.
    """
    armor = rulebook(rules_or_default(rules)).armor
    return _frame({id: dict(each) for id, each in armor.items()}, "armor")


@public
def boon_table(rules: Rules | None = None) -> "pd.DataFrame":
    """Return a row for each Combat Boon that can be bought, under its id, as in `boon_worth`.

    `cost` is in Boon Points. An attack buys at most one boon of a `group`.
    """
    book = rulebook(rules_or_default(rules))
    rows = {
        id: {
            "name": boon.title,
            "cost": boon.cost,
            "effect": boon.effect,
            "group": boon.group,
            "needs": boon.needs,
            "repeatable": boon.repeatable,
            "text": boon.describe(book),
        }
        for id, boon in book.boons.items()
        if boon.enabled
    }
    return _frame(rows, "boon")
