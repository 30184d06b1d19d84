"""Forms for a dodge, a parry, and the choice between them."""

from dataclasses import replace
from functools import partial
from typing import Any

from novus_widgets.core.modifiers import total
from novus_widgets.nord.defenses import Dodge, Parry
from novus_widgets.nord.reaction_advice import MOST_OTHERS, Enemy, ShouldIReact
from novus_widgets.views.blocks import Row
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.nord.calculators.protection import protection_fold
from novus_widgets.widgets.nord.calculators.sheet_calculator import SheetCalculator
from novus_widgets.widgets.nord.options import stance_control


def _state(fields: Fields[Any], *more: str) -> Row:
    return Row([stance_control(fields), *map(fields, ("aware", "denied_dex", *more))])


def _enemy(fields: Fields[Any]) -> Blocks:
    defense = fields.value
    several = defense.attacks > 1
    may_wait = defense.or_later or (several and defense.defense_declared == "after")
    yield Row([fields("attack_bonus"), fields("attacks"), several and fields("react_to")])
    yield may_wait and fields.row("or_later")


def _attacker(fields: Fields[Any], has_dr: bool) -> list[Content]:
    names = (
        "attack_bonus",
        "attacks",
        "size_gap",
        "damage_dice",
        *["overcomes"] * has_dr,
        "ranged",
    )
    return [fields.row(*names, *(["missile"] if fields.value.ranged else []))]


class DodgeCalculator(SheetCalculator[Dodge]):
    asks = (Dodge,)

    def situation_form(self) -> Content:
        return _enemy(self.fields)

    def character_form(self) -> Content:
        return self.fields.row("ac", "acrobatics", "bab", "improved")

    def extra_form(self) -> Content:
        return _state(self.fields)


class ParryCalculator(SheetCalculator[Parry]):
    asks = (Parry,)
    _other_ac: int | None = None  # yours while the parry is for an ally, and the ally's otherwise

    def _protect(self, for_ally: bool) -> None:
        """Switch between parrying for yourself and for an ally, keeping the AC of each."""
        was = self.value.ac
        parry = self.value.replace(
            for_ally=for_ally, ac=was if self._other_ac is None else self._other_ac
        )
        if self.sheet is not None and not for_ally:
            parry = parry.replace(ac=total(self.sheet.value.ac))
        self.ask(parry)
        self._other_ac = was

    def situation_form(self) -> Blocks:
        fields = self.fields
        yield _enemy(fields)
        ally_ac = self.value.for_ally and fields("ac", "Ally's AC")
        yield Row(
            [fields("size_gap"), replace(fields("for_ally"), on=self._protect), ally_ac]  # type: ignore[call-arg]
        )

    def character_form(self) -> Blocks:
        own_ac = [] if self.value.for_ally else ["ac"]
        yield self.fields.row(*own_ac, "parry_bonus", "bab")
        yield self.fields.row("parry_trait", "improved", "deflect_arrows")

    def extra_form(self) -> Content:
        return _state(self.fields, "ranged", *(["missile"] if self.value.ranged else []))


class ReactionAdvisor(SheetCalculator[ShouldIReact]):
    asks = (ShouldIReact,)

    def situation_form(self) -> Blocks:
        fields, asked = self.fields, self.value
        attacker = partial(_attacker, has_dr=bool(asked.dr))
        yield attacker(fields)
        more = Enemy(attack_bonus=asked.attack_bonus)
        add = None if len(asked.others) == MOST_OTHERS else lambda: more
        yield fields.entries("others", "further enemy", attacker, add)

    def character_form(self) -> Blocks:
        yield self.fields.row("ac", "acrobatics", "parry_bonus", "bab", "reactions")
        yield self.fields.row("parry_trait", "improved_dodge", "improved_parry", "deflect_arrows")

    def protection_form(self) -> Content:
        return protection_fold(self.fields, "Your DR and resistances")

    def extra_form(self) -> Content:
        return _state(self.fields, *(["dex_in_ac"] if self.value.denied_dex else []))
