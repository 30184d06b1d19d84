"""Forms for weapon attacks, and for comparing them across stances and with Pathfinder."""

from novus_widgets.nord.attack import Attack
from novus_widgets.nord.attack_advice import BestStance, FullAttack
from novus_widgets.views.blocks import Row
from novus_widgets.views.page import Content
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.nord.calculators.protection import protection_fold
from novus_widgets.widgets.nord.calculators.sheet_calculator import Asked, SheetCalculator
from novus_widgets.widgets.nord.options import stance_control


def _attacker(fields: Fields[Attack]) -> Content:
    return fields.row("bonus", "bab", "damage_dice", "grip", "threat", "multiplier")


def _extras(fields: Fields[Attack]) -> Content:
    kinds = fields.row("spell_level", "miss_chance", "touch", "opportunity")
    return [fields.row("extra_dice", "effects"), kinds, fields.modifiers()]


def _turn(fields: Fields[Attack]) -> Content:
    attack = fields.value
    timed = attack.stance_from > 1 or (attack.stance != "balanced" and attack.attacks > 1)
    stance = [stance_control(fields), attack.stances and timed and fields("stance_from")]
    return Row([*map(fields, ("ac", "hit_points", "attacks")), stance])


class _AboutAttacks(SheetCalculator[Asked]):
    """The folds of a question that is an attack, or holds one."""

    @property
    def ruled_fields(self) -> Fields[Attack]:
        return self.fields.inside("attack")

    def protection_form(self) -> Content:
        attack = self.ruled_fields
        return protection_fold(attack, "Target's DR and resistances", attack("overcomes"))

    def extra_form(self) -> Content:
        return _extras(self.ruled_fields)


class AttackCalculator(_AboutAttacks[Attack]):
    asks = (Attack,)

    def levers(self) -> dict[str, str]:
        return {"ac": "Target's AC", "bonus": "Attack bonus"}

    def situation_form(self) -> Content:
        is_spell = self.value.spell_level is not None
        return [_turn(self.fields), is_spell and self.fields.row("spell_level", "damage_dice")]

    def character_form(self) -> Content:
        return _attacker(self.fields)

    @property
    def ruled_fields(self) -> Fields[Attack]:
        return self.fields


class StanceCalculator(_AboutAttacks[BestStance]):
    asks = (BestStance,)

    def situation_form(self) -> Content:
        return self.fields.row("attack.ac", "attack.attacks", "attack.stance_from", "enemy_bonus")

    def character_form(self) -> Content:
        return [_attacker(self.fields.inside("attack")), self.fields.row("own_ac")]


class FullAttackCalculator(_AboutAttacks[FullAttack]):
    asks = (FullAttack,)

    def situation_form(self) -> Content:
        return _turn(self.fields.inside("attack"))

    def character_form(self) -> Content:
        return [
            _attacker(self.fields.inside("attack")),
            self.fields.row("standard_bonus", "offensive_feat", "defensive_feat"),
        ]
