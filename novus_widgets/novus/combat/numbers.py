"""The combat modifiers of a rulebook. data/combat.toml holds their values."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import create_model

from novus_widgets.core.fields import Whole
from novus_widgets.core.value import Value
from novus_widgets.novus.combat.condition_table import CONDITIONS
from novus_widgets.novus.ruleset.numbers import Positive, Shift

UpToHundred = Annotated[int, Whole(0, 100)]
Penalty = Annotated[int, Whole(-100, 0)]

# A number in a row of the table of conditions is a setting too, so that house rules can change it.
_FROM_CONDITIONS: dict[str, Any] = {
    name: (Shift, number)
    for row in CONDITIONS.values()
    for name, number in row.own_settings.items()
}
if TYPE_CHECKING:
    _ConditionNumbers = Value
else:
    _ConditionNumbers = create_model("_ConditionNumbers", __base__=Value, **_FROM_CONDITIONS)


class CombatNumbers(_ConditionNumbers):
    called_limb: Shift
    called_head: Shift
    fast_attack: Shift
    improvised: Shift
    off_hand: Shift
    dazed: Shift
    wounded_limb: Shift
    prone_foe: Shift
    surprised_foe: Shift
    great_modifier: UpToHundred

    least_damage: UpToHundred
    two_hands_damage: Shift
    improvised_damage: Penalty
    called_armor_factor: Annotated[int, Whole(0, 10)]
    head_step: Shift

    points_per_attack: Positive
    extra_attack: Penalty
    extra_foe: Penalty

    untrained_defense: Shift
    unarmed_defense_rate: Positive
    dodge_defense: UpToHundred
    dodge_step: Positive
    block_tn: Shift

    dead_below: Penalty
    stabilize_tn: Shift
    bleeding_tn: Shift
    bleeding_tn_step: UpToHundred
    rest_hits: UpToHundred
    rest_tn: Shift

    average_stat: UpToHundred
    stat_step: Positive
    save_bonus: Shift
    base_hits: UpToHundred
    base_defense: Shift
    ranks_per_defense: Positive
    small_shield: UpToHundred
    normal_shield: UpToHundred
    full_shield: UpToHundred
    armor_piece: UpToHundred
