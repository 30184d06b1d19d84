"""Playing an attack a step at a time: `start`, then `buy` until the result's stage is "done"."""

from collections.abc import Sequence
from typing import Literal

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import Modifier, Term, total
from novus_widgets.core.value import Value
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.check import RollResult, boon_points, snag_points
from novus_widgets.novus.combat import stats, wounds
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.boon import ON_DAMAGE, Boon, EffectName
from novus_widgets.novus.combat.buying import check_purchase, cost_of, find_boons, forced_save
from novus_widgets.novus.combat.damage import addition, armor_left, before_dice, best_set
from novus_widgets.novus.combat.defenses import DefenseResult
from novus_widgets.novus.combat.sets import gain_of
from novus_widgets.novus.throw import throw


class Effect(Value):
    """What one boon did beyond damage. If the foe made its Save, nothing.

    `amount` is hits a round (bleed), rounds (daze, stun), feet (disarm, shuffle) or a modifier.
    """

    boon: str
    effect: EffectName
    amount: int
    save: RollResult | None = None

    @property
    def happens(self) -> bool:
        return not (self.save and self.save.success)


class AttackResult(Value):
    """An attack as far as it has been played, with every die.

    Its stage is "boons" while points wait to be spent, "head" while a head shot's do, or "done".
    """

    attack: Attack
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
        """All the Boon Points of this attack, which set the TN of its Saves."""
        return self.boon_points + self.head_points

    @property
    def boons(self) -> list[Boon]:
        return find_boons(self.attack.book, self.bought)

    @property
    def points_left(self) -> int:
        return self.earned - cost_of(self.boons)

    @property
    def damage_terms(self) -> tuple[Term, ...]:
        """The damage of a hit, itemized, before it is held to 0."""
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
        """The amount of each effect of this kind that took hold."""
        return tuple(e.amount for e in self.effects if e.effect == effect and e.happens)

    @property
    def disarms(self) -> bool:
        armed = stats.weapon_kind(self.attack.defender).value != "unarmed"
        return armed and bool(self.amounts("disarm"))

    @property
    def hits_left(self) -> int:
        return self.attack.defender.hits - self.hits_owed - self.damage

    @property
    def health(self) -> wounds.Health:
        is_slain = self.already_dead or self.amounts("death")
        return "dead" if is_slain else wounds.health(self.attack.book, self.hits_left)

    @property
    def spot_damage(self) -> int:
        """The total on the limb or head that a Called Shot aimed at, this hit included."""
        return self.attack.spot_damage + self.damage

    @property
    def limb_useless(self) -> bool:
        endures = wounds.limb_endures(self.attack.book, self.attack.defender)
        return self.attack.called_shot in ("arm", "leg") and self.spot_damage > endures


def start(attack: Attack, dice: Dice) -> AttackResult:
    """Roll the foe's Dodge, the attack, and the foe's Block if the attack would hit."""
    dodge = _dodge(attack, dice)
    thrown = throw(attack.book, dice, "the attack's")
    roll = RollResult(name="Attack", dice=thrown, terms=attack.terms, tn=_defense(attack, dodge))
    result = AttackResult(attack=attack, roll=roll, dodge=dodge, block=_block(attack, roll, dice))
    if not result.success:
        return result.replace(roll__snag_points=int(snag_points(attack.book, roll.margin)))
    points = int(boon_points(attack.book, roll.margin))
    result = result.replace(roll__boon_points=points, stage="boons")
    return result if points else buy(result, (), dice)


def buy(result: AttackResult, bought: Sequence[str], dice: Dice) -> AttackResult:
    """Spend points, then play on: the damage, a head shot's extra points, and last the Saves."""
    if result.stage == "done":
        raise InputError("this attack is over, so it can buy no more boons.", field="bought")
    attack, after_damage = result.attack, result.stage == "head"
    boons = find_boons(attack.book, bought)
    check_purchase(boons, result.points_left, attack, result.boons if after_damage else None)
    result = result.replace(bought=(*result.bought, *bought))
    if not after_damage:
        result = _dealt(result, dice)
        if attack.called_shot == "head" and result.points_left:
            return result.replace(stage="head")
    effects = [_effect(result, boon, dice) for boon in result.boons if boon.effect not in ON_DAMAGE]
    return result.replace(stage="done", effects=effects)


def play_by_policy(attack: Attack, dice: Dice) -> AttackResult:
    result = start(attack, dice)
    if result.stage == "boons":
        result = buy(result, best_set(attack.book, attack.profile, result.margin), dice)
    return buy(result, (), dice) if result.stage == "head" else result


def second_attack(first: Attack, modifier: int) -> Attack:
    """The attack that Lightning Attack buys: like the first, but neither aimed nor hurried."""
    return first.replace(
        follow_up=modifier, called_shot=None, spot_damage=0, fast=False, loaded=False
    )


def lightning_attack(result: AttackResult, other: Attack | None = None) -> Attack:
    """The second attack that `result` bought, on the same foe or as `other` on another."""
    modifier = _bought(result, "second-attack", "Lightning Attack")
    return second_attack(other or same_foe_after(result, result.attack), modifier)


def same_foe_after(result: AttackResult, attack: Attack) -> Attack:
    """A later attack of the round on the foe of `result`, who is now as that attack left it."""
    if result.dodge:
        attack = with_dodge(attack, result.dodge.defense_bonus)
    if result.disarms:
        attack = attack.replace(foe_to_defense=0)
    same_spot = attack.called_shot and attack.called_shot == result.attack.called_shot
    return attack.replace(
        defender__hits=max(min(result.hits_left, attack.defender.hits), 1),
        foe_blocks=False,
        foe_prone=attack.foe_prone or bool(result.amounts("prone")),
        foe_dazed=attack.foe_dazed or bool(result.amounts("daze")),
        spot_damage=result.spot_damage if same_spot else attack.spot_damage,
    )


def with_dodge(attack: Attack, gain: int) -> Attack:
    """An attack on a foe whose Dodge is already rolled."""
    if not gain:
        return attack.replace(foe_dodges=False)
    rolled = Modifier(name="Dodge", value=gain)
    return attack.replace(foe_dodges=False, defense_modifiers=(*attack.defense_modifiers, rolled))


def dual_strike(result: AttackResult, other: Attack, dice: Dice) -> AttackResult:
    """Hold the total of `result` against the foe of `other`: plain damage, and no points."""
    _bought(result, "second-foe", "Dual Strike")
    attack = other.replace(called_shot=None, spot_damage=0)
    dodge = _dodge(attack, dice)
    roll = result.roll.replace(tn=_defense(attack, dodge), boon_points=0)
    block = _block(attack, roll, dice)
    struck = AttackResult(attack=attack, roll=roll, dodge=dodge, block=block, dual=True)
    return _dealt(struck, dice) if struck.success else struck


def _bought(result: AttackResult, effect: EffectName, name: str) -> int:
    if not result.amounts(effect):
        raise InputError(f"this attack has not bought {name}.", rule="combat-boons")
    return result.amounts(effect)[0]


def _dodge(attack: Attack, dice: Dice) -> DefenseResult | None:
    return dodge.play(dice, "the Dodge's") if (dodge := attack.dodge) else None


def _block(attack: Attack, roll: RollResult, dice: Dice) -> DefenseResult | None:
    return block.play(dice, "the Block's") if roll.success and (block := attack.block) else None


def _defense(attack: Attack, dodge: DefenseResult | None) -> int:
    return total(attack.defense_terms) + (dodge.defense_bonus if dodge else 0)


def _dealt(result: AttackResult, dice: Dice) -> AttackResult:
    attack, boons = result.attack, result.boons
    faces = [dice.throw(boon.amount, boon.title) for boon in boons if boon.effect == "die"]
    damage = max(before_dice(attack.profile, result.margin, gain_of(boons)) + sum(faces), 0)
    extra = 0
    if attack.called_shot == "head":
        extra = int(wounds.head_points(attack.book, attack.defender, attack.spot_damage, damage))
    return result.replace(damage_dice=faces, damage=damage, head_points=extra)


def _effect(result: AttackResult, boon: Boon, dice: Dice) -> Effect:
    save = forced_save(result.attack, boon, result.earned)
    rolled = save.play(dice, f"the {save.name}'s") if save else None
    effect = Effect(boon=boon.id, effect=boon.effect, amount=boon.amount, save=rolled)
    if boon.effect == "disarm" and effect.happens:
        return effect.replace(amount=dice.throw(boon.amount, "how many feet the weapon flies"))
    return effect
