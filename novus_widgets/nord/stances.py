"""What each stance changes, and the standard Pathfinder feats that stances replace."""

from typing import NamedTuple

from novus_widgets.core.modifiers import Term
from novus_widgets.nord.tables import GRIPS, STANCE, STANCES


class StanceEffect(NamedTuple):
    name: str
    attack: int = 0
    damage: int = 0
    ac: int = 0

    @property
    def to_hit(self) -> Term:
        return Term(self.name, self.attack)


def _effect(name: str, stance: str, tier: int, halves: int) -> StanceEffect:
    if stance == "offensive":
        return StanceEffect(name, -tier, damage=STANCE["damage_per_tier"] * tier * halves // 2)
    if stance == "defensive":
        return StanceEffect(name, -tier, ac=tier)
    return StanceEffect(name)


def _tier(bab: int) -> int:
    return 1 + bab // STANCE["bab_per_tier"]


def stance_effect(stance: str, bab: int, grip: str = "one-handed") -> StanceEffect:
    tier = min(STANCE["top_tier"], _tier(bab))
    return _effect(STANCES[stance].label, stance, tier, GRIPS[grip].stance)


def standard_effect(stance: str, bab: int, grip: str) -> StanceEffect:
    """Return the effect of the standard feat nearest to a stance.

    Its name is "" if there is none.
    """
    held = GRIPS[grip]
    if stance == "offensive" and bab >= 1:
        name = "Deadly Aim" if held.ranged else "Power Attack"
        return _effect(name, stance, _tier(bab), held.power_attack)
    if stance == "defensive" and not held.ranged:
        return _effect("Combat Expertise", stance, _tier(bab), held.power_attack)
    return StanceEffect("")
