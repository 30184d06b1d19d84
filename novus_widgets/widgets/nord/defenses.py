"""Forms for a dodge, a parry, and the choice between them."""

from typing import Any

from novus_widgets.nord.defenses import Dodge, Parry
from novus_widgets.nord.reaction_advice import ShouldIReact
from novus_widgets.views.blocks import Row
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.nord.forms import FedCalculator, NordFields

STATE = ("stance", "aware", "denied_dex")


def _enemy(fields: NordFields[Any]) -> Blocks:
    defense = fields.value
    several = defense.attacks > 1
    may_wait = defense.or_later or (several and defense.defense_declared == "after")
    yield Row([fields("attack_bonus"), fields("attacks"), several and fields("react_to")])
    yield may_wait and fields.row("or_later")


class DodgeCalculator(FedCalculator[Dodge]):
    asks = (Dodge,)

    def situation(self) -> Content:
        return _enemy(self.fields)

    def yours(self) -> Content:
        return self.fields.row("ac", "acrobatics", "bab", "improved")

    def rare(self) -> Content:
        return self.fields.row(*STATE)


class ParryCalculator(FedCalculator[Parry]):
    asks = (Parry,)

    def situation(self) -> Blocks:
        fields = self.fields
        yield _enemy(fields)
        ally_ac = self.value.for_ally and fields("ac", "Ally's AC")
        yield Row([fields("size_gap"), fields("for_ally"), ally_ac])

    def yours(self) -> Blocks:
        own_ac = [] if self.value.for_ally else ["ac"]
        yield self.fields.row(*own_ac, "parry_bonus", "bab")
        yield self.fields.row("parry_trait", "improved", "deflect_arrows")

    def rare(self) -> Content:
        return self.fields.row(*STATE, "ranged")


class ReactionAdvisor(FedCalculator[ShouldIReact]):
    asks = (ShouldIReact,)

    def situation(self) -> Content:
        return self.fields.row("attack_bonus", "attacks", "size_gap", "ranged")

    def yours(self) -> Blocks:
        yield self.fields.row("ac", "acrobatics", "parry_bonus", "bab")
        yield self.fields.row("parry_trait", "improved_dodge", "improved_parry", "deflect_arrows")

    def rare(self) -> Content:
        return self.fields.row(*STATE, *["dex_in_ac"] * self.value.denied_dex)
