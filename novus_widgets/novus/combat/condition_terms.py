"""What a fighter's conditions add to rolls and to DEF, as the terms of a sum."""

from collections.abc import Collection
from typing import get_args

from novus_widgets.core.modifiers import Term, terms_that_apply
from novus_widgets.novus.combat.condition_table import CONDITIONS, Condition, ModifierTarget
from novus_widgets.novus.combat.conditions import Conditions, WoundSpot
from novus_widgets.novus.ruleset.rulebook import Rulebook

_MODIFYING = {
    on: [row for row in CONDITIONS.values() if on in row.modifiers]
    for on in get_args(ModifierTarget)
}


def rows_modifying(*targets: ModifierTarget) -> list[Condition]:
    """Return the rows of the table that have a modifier on any of these."""
    return [row for row in CONDITIONS.values() if not row.modifiers.keys().isdisjoint(targets)]


# The conditions that make a fighter easier or harder to hit.
TARGET_CONDITIONS = rows_modifying("attacks_on", "melee_attacks_on", "defense")


def condition_terms(book: Rulebook, conditions: Conditions, on: ModifierTarget) -> list[Term]:
    """Return a term for each of the fighter's conditions that has a modifier on `on`."""
    suffix = " foe" if on in ("attacks_on", "melee_attacks_on") else ""
    return [
        Term(row.name + suffix, row.modifier(on, book, amount))
        for row in _MODIFYING[on]
        if (amount := getattr(conditions, row.id))
    ]


def action_terms(
    book: Rulebook, conditions: Conditions, limbs: Collection[WoundSpot], of: Collection[str] = ()
) -> list[Term]:
    """Return the modifiers on an action roll, from conditions, wounds and the round's actions.

    `limbs` are the limbs that the action uses. `of` has the action's own ids, which are skipped
    because a run does not hinder itself.
    """
    table, blows = book.round.actions, conditions.blows_on(limbs)
    others = [table[k] for k in dict.fromkeys(conditions.actions) if k in table and k not in of]
    return [
        *(Term(action.name, action.others) for action in others if action.others),
        *condition_terms(book, conditions, "actions"),
        *terms_that_apply((blows, "Wounded limb", blows * book.combat.wounded_limb)),
    ]
