"""Forms for a magic attack, a mishap and a counterspell."""

from dataclasses import replace
from functools import partial

from novus_widgets.core.wording import capital
from novus_widgets.nord.character import SAVES
from novus_widgets.nord.counterspell import Counterspell
from novus_widgets.nord.magic import MagicAttack
from novus_widgets.nord.mishap import Mishap
from novus_widgets.views.blocks import Row
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Button, Number, remove_button
from novus_widgets.widgets.live_page import Item
from novus_widgets.widgets.nord.calculators.protection import protection_fold
from novus_widgets.widgets.nord.calculators.sheet_calculator import SheetCalculator


class MagicCalculator(SheetCalculator[MagicAttack]):
    asks = (MagicAttack,)

    def levers(self) -> dict[str, str]:
        return {"save": "Target's save score", "casting_modifier": "Casting ability modifier"}

    def situation_form(self) -> Blocks:
        fields, spell = self.fields, self.value
        yield fields.row("spell_level", "save", "targets")
        for index, score in enumerate(spell.other_saves):
            name = f"target {spell.targets + index + 1}"
            rescore = partial(fields.splice, "other_saves", index, index + 1)
            drop = partial(fields.remove, "other_saves", index)
            box = Number(f"Score of {name}", score, rescore, key="Score")
            row = Row([box, remove_button(name, drop)])
            yield Item("other_saves", spell.other_saves, index, row, capital(name))
        add = partial(fields.append, "other_saves", spell.save)
        yield Row(Button("Add a target with another score", add))
        yield Row([fields("damage_dice"), bool(spell.damage_dice) and fields("on_save")])

    def character_form(self) -> Content:
        return self.fields.row("casting_modifier", "standard_modifier")

    def protection_form(self) -> Content:
        return protection_fold(self.fields, "Target's resistances")

    def extra_form(self) -> Content:
        return [self.fields.row("instantaneous"), self.fields.modifiers()]


class MishapRoller(Calculator[Mishap]):
    asks = (Mishap,)

    def form(self) -> Content:
        return self.fields.row("spell_level", "instantaneous")


class CounterspellCalculator(SheetCalculator[Counterspell]):
    asks = (Counterspell,)

    def _set_level(self, level: int) -> None:
        """Set the enemy spell's level, and raise your slot's level to it if that is lower."""
        self.fields.edit({"spell_level": level, "slot_level": max(level, self.value.slot_level)})

    def levers(self) -> dict[str, str]:
        return {"caster_level": "Your caster level", "spellcraft": "Your Spellcraft"}

    def situation_form(self) -> Blocks:
        fields = self.fields
        level = replace(fields("spell_level"), on=self._set_level)  # type: ignore[call-arg]
        yield Row([level, *map(fields, ("enemy_caster_level", "slot_level", "match"))])
        yield Row([fields("aimed_at"), self.value.spell is not None and fields("enemy_modifier")])

    def character_form(self) -> Content:
        save = [name for name in SAVES if name == self.value.aimed_at]
        return self.fields.row("spellcraft", "caster_level", *save, "improved")

    def extra_form(self) -> Content:
        return self.fields.row("aware", "denied_dex")
