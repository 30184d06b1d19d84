"""The record of an attack that has been rolled."""

from typing import Literal

from novus_widgets.core.modifiers import Term
from novus_widgets.core.value import Value
from novus_widgets.novus.combat import wounds
from novus_widgets.novus.combat.boon import Boon
from novus_widgets.novus.combat.buying import cost_of, find_boons
from novus_widgets.novus.combat.conditions import MOST_TALLIED, Conditions, Health
from novus_widgets.novus.combat.damage import addition, armor_left
from novus_widgets.novus.combat.defenses import DefenseResult
from novus_widgets.novus.combat.effects import Effect, EffectName
from novus_widgets.novus.combat.sets import gain_of
from novus_widgets.novus.combat.setup import AttackSetup
from novus_widgets.novus.rolls.roll_result import RollResult


class AttackResult(Value):
    """An attack as far as it has been played, with every die.

    Its stage is "boons" while points wait to be spent, "head" while a head shot's do, or "done".
    """

    attack: AttackSetup
    roll: RollResult
    dodge: DefenseResult | None = None
    block: DefenseResult | None = None
    stage: Literal["boons", "head", "done"] = "done"
    bought: tuple[str, ...] = ()
    damage_dice: tuple[int, ...] = ()
    damage: int = 0
    head_points: int = 0
    effects: tuple[Effect, ...] = ()
    snags: tuple[str, ...] = ()  # those that the player took for a bad miss
    # A Fighter has at least 1 hit, so these tell of a foe whom an earlier blow already felled.
    hits_owed: int = 0
    already_dead: bool = False
    dual: bool = False  # the second foe of a Dual Strike
    astray: bool = False  # rolled at an ally, for a snag

    @property
    def total(self) -> int:
        return self.roll.total

    @property
    def margin(self) -> int:
        return self.roll.margin

    @property
    def nova(self) -> bool:
        return self.roll.nova

    @property
    def blocked(self) -> bool:
        return bool(self.block and self.block.success)

    @property
    def success(self) -> bool:
        return self.roll.success and not self.blocked

    @property
    def boon_points(self) -> int:
        return self.roll.boon_points

    @property
    def snag_points(self) -> int:
        return self.roll.snag_points

    @property
    def earned(self) -> int:
        """All the Boon Points that this attack earned, which set the TN of its Saves."""
        return self.boon_points + self.head_points

    @property
    def boons(self) -> list[Boon]:
        return find_boons(self.attack.book, self.bought)

    @property
    def points_left(self) -> int:
        return self.earned - cost_of(self.boons)

    @property
    def damage_terms(self) -> tuple[Term, ...]:
        """The terms of a hit's damage, whose sum may be below the least that a hit deals."""
        profile, gain = self.attack.profile, gain_of(self.boons)
        plain = profile.base_damage + self.margin
        boosts = (
            Term(f"Multiplied by {gain.multiplier}", plain * (gain.multiplier - 1)),
            Term("Added by boons", addition(profile, gain)),
            Term("Damage dice", sum(self.damage_dice)),
        )
        return (
            Term("Base Damage", profile.base_damage),
            Term("Margin", self.margin),
            *(term for term in boosts if term.value),
            Term("AR, pierced" if gain.divisor > 1 else "AR", -armor_left(profile, gain)),
        )

    def amounts(self, effect: EffectName) -> tuple[int, ...]:
        """Return the amount of each effect of this kind that was not resisted."""
        return tuple(e.amount for e in self.effects if e.effect == effect and e.happens)

    @property
    def foe_after(self) -> Conditions:
        """The foe's conditions as this attack leaves them."""
        conditions = self.attack.foe.conditions
        if self.dodge:
            conditions = conditions.replace(dodge=self.dodge.defense_bonus)
        for effect in self.effects:
            if effect.kind.on == "foe":
                conditions = effect.applied(conditions)
        return conditions

    @property
    def hits_left(self) -> int:
        return self.attack.defender.present_hits - self.hits_owed - self.damage

    @property
    def health(self) -> Health:
        is_slain = self.already_dead or self.foe_after.health == "dead"
        return "dead" if is_slain else wounds.health(self.attack.book, self.hits_left)

    @property
    def spot_damage(self) -> int:
        """The total damage to the spot that a Called Shot aimed at, with this hit."""
        return min(self.attack.spot_damage + self.damage, MOST_TALLIED)

    @property
    def limb_useless(self) -> bool:
        endures = wounds.limb_endures(self.attack.book, self.attack.defender)
        return self.attack.called_shot in ("arm", "leg") and self.spot_damage > endures
