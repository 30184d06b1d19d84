"""Forms for weapon attacks, and for the two comparisons of them."""

from novus_widgets.nord.attack import Attack
from novus_widgets.nord.attack_advice import BestStance, FullAttack
from novus_widgets.views.blocks import Row
from novus_widgets.views.page import Content
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.nord.calculators.forms import FedCalculator, readings


def _attacker(fields: Fields[Attack]) -> Content:
    return fields.row("bonus", "bab", "damage_dice", "grip", "threat", "multiplier")


def _rare(fields: Fields[Attack]) -> Content:
    kinds = fields.row("spell_level", "touch", "opportunity")
    return [fields.row("extra_dice", "effects"), kinds, fields.modifiers()]


def _turn(fields: Fields[Attack]) -> Content:
    attack = fields.value
    timed = attack.stance_from > 1 or (attack.stance != "balanced" and attack.attacks > 1)
    return Row([*map(fields, ("ac", "attacks", "stance")), timed and fields("stance_from")])


class AttackCalculator(FedCalculator[Attack]):
    asks = (Attack,)

    def levers(self) -> dict[str, str]:
        return {"ac": "Target's AC", "bonus": "Attack bonus"}

    def situation(self) -> Content:
        is_spell = self.value.spell_level is not None
        return [_turn(self.fields), is_spell and self.fields.row("spell_level", "damage_dice")]

    def yours(self) -> Content:
        return _attacker(self.fields)

    def rare(self) -> Content:
        return _rare(self.fields)


class StanceCalculator(FedCalculator[BestStance]):
    asks = (BestStance,)

    def situation(self) -> Content:
        return self.fields.row("attack.ac", "attack.attacks", "attack.stance_from", "enemy_bonus")

    def yours(self) -> Content:
        return [_attacker(self.fields.inside("attack")), self.fields.row("own_ac")]

    def rare(self) -> Content:
        attack = self.fields.inside("attack")
        return [_rare(attack), readings(attack)]


class FullAttackCalculator(FedCalculator[FullAttack]):
    asks = (FullAttack,)

    def situation(self) -> Content:
        return _turn(self.fields.inside("attack"))

    def yours(self) -> Content:
        return [
            _attacker(self.fields.inside("attack")),
            self.fields.row("standard_bonus", "offensive_feat", "defensive_feat"),
        ]

    def rare(self) -> Content:
        attack = self.fields.inside("attack")
        return [_rare(attack), readings(attack)]
