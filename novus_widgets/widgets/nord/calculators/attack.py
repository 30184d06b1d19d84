"""Forms for weapon attacks, and for comparing them across stances and with Pathfinder."""

from novus_widgets.nord.attack import Attack
from novus_widgets.nord.attack_advice import BestStance, FullAttack
from novus_widgets.views.blocks import Row
from novus_widgets.views.page import Content
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.nord.calculators.sheet_calculator import SheetCalculator, option_controls


def _attacker(fields: Fields[Attack]) -> Content:
    return fields.row("bonus", "bab", "damage_dice", "grip", "threat", "multiplier")


def _extras(fields: Fields[Attack]) -> Content:
    kinds = fields.row("spell_level", "touch", "opportunity")
    return [fields.row("extra_dice", "effects"), kinds, fields.modifiers()]


def _turn(fields: Fields[Attack]) -> Content:
    attack = fields.value
    timed = attack.stance_from > 1 or (attack.stance != "balanced" and attack.attacks > 1)
    return Row([*map(fields, ("ac", "attacks", "stance")), timed and fields("stance_from")])


class AttackCalculator(SheetCalculator[Attack]):
    asks = (Attack,)

    def levers(self) -> dict[str, str]:
        return {"ac": "Target's AC", "bonus": "Attack bonus"}

    def situation_form(self) -> Content:
        is_spell = self.value.spell_level is not None
        return [_turn(self.fields), is_spell and self.fields.row("spell_level", "damage_dice")]

    def character_form(self) -> Content:
        return _attacker(self.fields)

    def extra_form(self) -> Content:
        return _extras(self.fields)


class StanceCalculator(SheetCalculator[BestStance]):
    asks = (BestStance,)

    def situation_form(self) -> Content:
        return self.fields.row("attack.ac", "attack.attacks", "attack.stance_from", "enemy_bonus")

    def character_form(self) -> Content:
        return [_attacker(self.fields.inside("attack")), self.fields.row("own_ac")]

    def extra_form(self) -> Content:
        attack = self.fields.inside("attack")
        return [_extras(attack), option_controls(attack)]


class FullAttackCalculator(SheetCalculator[FullAttack]):
    asks = (FullAttack,)

    def situation_form(self) -> Content:
        return _turn(self.fields.inside("attack"))

    def character_form(self) -> Content:
        return [
            _attacker(self.fields.inside("attack")),
            self.fields.row("standard_bonus", "offensive_feat", "defensive_feat"),
        ]

    def extra_form(self) -> Content:
        attack = self.fields.inside("attack")
        return [_extras(attack), option_controls(attack)]
