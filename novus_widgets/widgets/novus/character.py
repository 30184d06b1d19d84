"""My character: a button for each of a player's skills, Saves and attacks."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, get_args

import traitlets

from novus_widgets.core.modifiers import Modifier
from novus_widgets.core.wording import label, percent, signed
from novus_widgets.novus.character import Character, NamedBonus
from novus_widgets.novus.check import TN, Check, Roll, Save
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.fighter import Fighter, WeaponKind
from novus_widgets.novus.rules import Rules, rulebook
from novus_widgets.reference.character_links import CHARACTER_KEY, write_character
from novus_widgets.views.blocks import Group, Note, Row, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Number
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.novus.roll_builder import RollBuilder
from novus_widgets.widgets.panel import Embed, Panel
from novus_widgets.widgets.rules_choice import RulesChoice
from novus_widgets.widgets.share import Share

if TYPE_CHECKING:
    from novus_widgets.novus.combat.play import AttackResult
    from novus_widgets.widgets.novus.attack_play import AttackPlay

ON_AN_ATTACK = ("attack_bonus", "base_damage", "strength_bonus", "ranks")
ABOUT_THE_LINK = (
    "This link brings your character back on any phone or computer. Keep it in your notes, "
    "and make a new one after a change."
)


class CharacterSheet(Panel):
    """`value` is the Character. The TNs, the modifier and the foe belong to the moment."""

    if TYPE_CHECKING:
        value: Character
    else:
        value = traitlets.Instance(Character)

    def __init__(self, value: Character) -> None:
        self._tns: dict[str, int] = {}
        self._editing = not value.can_roll
        self._modifier = 0
        self._foe = Attack.model_fields["defender"].default.replace(name="the foe")
        self._full_hits = self._foe.hits
        self._rolled_in = ""  # the list that the last roll came from, which it is shown under
        self._rolled: Callable[[], Content] = list
        self._builder = RollBuilder()
        self._play: AttackPlay | None = None
        self._rules_choice = RulesChoice()
        self._share = Share("Personal link")
        super().__init__(value=value)

    def show(self, character: Character) -> None:
        """Put another character in this one's place."""
        self._edit(character)
        self._editing = not character.can_roll

    def use_rules(self, rules: Rules) -> None:
        self._edit(self.value.replace(rules=rules))

    def _edit(self, character: Character) -> None:
        write_character(character)  # refuses one that is too large to keep
        self.value, self._rolled_in = character, ""

    def _set(self, name: str, setting: object) -> None:
        setattr(self, name, setting)
        self._rolled_in = ""

    @property
    def _modifiers(self) -> tuple[Modifier, ...]:
        return (Modifier(value=self._modifier),) if self._modifier else ()

    def _roll(self, listed_in: str, roll: Roll) -> None:
        self._builder.value = roll
        self._builder.tray.roll()
        self._rolled_in = listed_in
        self._rolled = lambda: [Text(roll.describe(), quiet=True), self._builder.rolling()]

    def _attack(self, attack: Attack) -> None:
        from novus_widgets.widgets.novus.attack_play import AttackPlay

        play = self._play = AttackPlay(attack, on_done=self._wound, practice=True)
        play.roll()
        self._rolled_in, self._rolled = "Attacks", lambda: Embed(play)

    def _wound(self, blows: "tuple[AttackResult, ...]") -> None:
        """The next tap meets the foe as these blows left it, or a fresh one if it fell."""
        last = [each for each in blows if each.attack.defender.name == self._foe.name][-1]
        hits = last.hits_left if last.health == "fighting" else self._full_hits
        self._foe = self._foe.replace(hits=hits)

    def _face(self, foe: Fighter) -> None:
        is_correction, self._foe = foe.hits == self._foe.hits, foe
        if not is_correction:
            self._full_hits, self._rolled_in = foe.hits, ""
        elif self._play is not None and self._rolled_in == "Attacks":
            told = {"defender.defense": foe.defense, "defender.armor": foe.armor}
            attack = self._play.exchange.foes[0].replace(**told)
            self._play.correct(attack)
            self._rolled_in = "Attacks" if self._play.exchange.blows else ""

    def _buttons(self, title: str, settings: Content, buttons: list[Button]) -> Content:
        result = self._rolled_in == title and self._rolled()
        return bool(buttons) and Group(title, [Row([settings, buttons]), result], boxed=True)

    def _rolls(
        self, title: str, entries: tuple[NamedBonus, ...], made: type[Roll], usual_tn: int
    ) -> Content:
        tn = self._tns.get(title, usual_tn)
        shared = {"tn": tn, "modifiers": self._modifiers, "rules": self.value.rules}
        rolls = [made(**dict(entry), **shared) for entry in entries]  # type: ignore[arg-type]
        buttons = [
            _button(roll.name or title[:-1], roll, partial(self._roll, title, roll), index)
            for index, roll in enumerate(rolls)
        ]
        setting = Number("TN", tn, lambda new: self._set("_tns", self._tns | {title: new}), TN)
        return self._buttons(title, setting, buttons)

    def _attacks(self) -> Content:
        rules, buttons = self.value.rules, []
        for index, armed in enumerate(self.value.attacks):
            armed = armed.replace(name=armed.name or "Weapon")
            attack = Attack(
                attacker=armed, defender=self._foe, modifiers=self._modifiers, rules=rules
            )
            buttons.append(_button(armed.name, attack, partial(self._attack, attack), index))
        foe = Fields(self._foe, self._face)
        labels = {"defense": "Foe's DEF", "armor": "Foe's AR", "hits": "Foe's hits"}
        return self._buttons("Attacks", [foe(*each) for each in labels.items()], buttons)

    def _editor(self) -> Blocks:
        fields = Fields(self.value, self._edit)
        yield Note("Copy your bonuses from your character sheet. Then each is one tap to roll.")
        yield Row(fields("name"))
        for title, noun, row, new in (
            ("Skills", "skill", partial(_bonus_row, "Climbing"), NamedBonus),
            ("Saves", "Save", partial(_bonus_row, "Con"), NamedBonus),
            ("Attacks", "weapon", _attack_row, partial(Fighter, name="")),
        ):
            yield Group(title, fields.entries(title.lower(), noun, row, new), boxed=True)
        empty = "" if self.value.can_roll else "Add a skill, a Save or a weapon first."
        yield Row(Button("Done", partial(self._set, "_editing", False), True, disabled=empty))

    def _table(self) -> Blocks:
        character = self.value
        numbers = rulebook(character.rules).rolls
        yield Text(f"{character.name or 'My character'}: tap to roll.", quiet=True)
        yield self._rolls("Skills", character.skills, Check, numbers.base_tn)
        yield self._rolls("Saves", character.saves, Save, numbers.save_tn)
        yield self._attacks()
        modifier = Number("Modifier on every roll", self._modifier, partial(self._set, "_modifier"))
        yield Row([modifier, Button("Edit my character", partial(self._set, "_editing", True))])

    def compose(self) -> Blocks:
        character = self.value
        yield self._editor() if self._editing else self._table()
        yield Text("This browser keeps your character. A personal link takes it along.", True)
        rules = self._rules_choice.controls(character.rules, self.use_rules)
        yield Row([rules, self._share.button()])
        if self._share.is_open:
            yield self._share.box({CHARACTER_KEY: write_character(character)}, ABOUT_THE_LINK)


def _button(name: str, roll: Roll | Attack, on: Callable[[], object], index: int) -> Button:
    text = f"{name} {signed(roll.total_bonus)} · {percent(roll.chance)}"
    return Button(text, on, primary=True, key=f"Roll {index + 1}")


def _bonus_row(example: str, fields: Fields[NamedBonus]) -> Content:
    return [fields("name", placeholder=example), fields("bonus")]


def _attack_row(fields: Fields[Fighter]) -> Content:
    kinds = {None: "Not sure"} | {kind: label(kind) for kind in get_args(WeaponKind)}
    numbers = [fields(name) for name in ON_AN_ATTACK]
    return [fields("name", placeholder="Axe"), numbers, fields("weapon_kind", "", kinds)]
