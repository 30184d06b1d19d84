"""The combat modifiers of a rulebook. data/combat.toml holds their values."""

from typing import Annotated

from novus_widgets.core.fields import Whole
from novus_widgets.core.value import Value
from novus_widgets.novus.numbers import Shift, Step

Size = Annotated[int, Whole(0, 100)]
Penalty = Annotated[int, Whole(-100, 0)]


class CombatNumbers(Value):
    called_limb: Shift
    called_head: Shift
    fast_attack: Shift
    improvised: Shift
    off_hand: Shift
    dazed: Shift
    wounded_limb: Shift
    prone_foe: Shift
    surprised_foe: Shift
    great_modifier: Size

    two_hands_damage: Shift
    improvised_damage: Penalty
    called_armor_factor: Annotated[int, Whole(0, 10)]
    head_step: Shift

    points_per_attack: Step
    extra_attack: Penalty
    extra_foe: Penalty

    untrained_defense: Shift
    unarmed_defense_rate: Step
    dodge_defense: Size
    dodge_step: Step
    block_tn: Shift

    dead_below: Penalty
    stabilize_tn: Shift
    bleeding_tn: Shift
    bleeding_tn_step: Size

    average_stat: Size
    stat_step: Step
    save_bonus: Shift
    base_hits: Size
    base_defense: Shift
    ranks_per_defense: Step
    small_shield: Size
    normal_shield: Size
    full_shield: Size
    armor_piece: Size
