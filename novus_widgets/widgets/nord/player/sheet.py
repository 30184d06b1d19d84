"""The one Nord character, which feeds the calculators that are given this sheet."""

import re
from functools import partial
from typing import Any

from novus_widgets.campaign.current import current_campaign
from novus_widgets.core.text_files import decode, noting_guessed_encoding
from novus_widgets.hosts.host import current_host
from novus_widgets.nord.character import MOST_WEAPONS, Character, Weapon
from novus_widgets.nord.character_file import (
    CHARACTER,
    MOST_BYTES,
    read_character,
    sample_character,
    write_character,
)
from novus_widgets.views.blocks import Chips, Fold, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import rule_cards
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Button, Choice, File, LiveOnly, remove_button, setter
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.history_controls import HistoryControls, browser_limits
from novus_widgets.widgets.live_page import Item
from novus_widgets.widgets.nord.calculators.sheet_calculator import option_controls
from novus_widgets.widgets.nord.player.feats import FeatList, feat_toggles
from novus_widgets.widgets.text_upload import TextUpload

TABS = ("Body", "Weapon", "Defense", "Magic", "Feats", "Options", "Keep")
ROWS = {
    "Body": (
        ("name", "bab", "size"),
        ("strength", "dexterity", "constitution"),
        ("intelligence", "wisdom", "charisma"),
        ("hit_points", "other_initiative", "speed", "reach"),
    ),
    "Defense": (
        ("armor", "deflection", "dodge_bonus", "acrobatics"),
        ("fortitude", "reflex", "will"),
        ("parry_shield", "heavy_armor"),
    ),
    "Magic": (("caster_class", "caster_level", "spellcraft"),),
}

WEAPON_ROWS = (
    ("name", "dice", "grip"),
    ("threat", "multiplier", "bonus"),
    ("extra_dice", "effects"),
    ("in_group", "parry_trait"),
)


def under_the_campaign(character: Character) -> Character:
    """With the options of the Nord campaign that is in force, if one is."""
    campaign = current_campaign()
    return (
        character.replace(options=campaign.options) if campaign and campaign.options else character
    )


def _weapons(fields: Fields[Character]) -> Blocks:
    who = fields.value
    yield [fields.row(*(f"weapon.{name}" for name in names)) for names in WEAPON_ROWS]
    yield fields.row("other_attack")
    for index, weapon in enumerate(who.other_weapons):
        inner, name = fields.inside(f"other_weapons.{index}"), f"Weapon {index + 2}"
        take = Button("Take it in hand", partial(fields.on, who.wielding(index + 1)))
        drop = remove_button(name, partial(fields.remove, "other_weapons", index))
        form: Content = [[inner.row(*names) for names in WEAPON_ROWS], Row([take, drop])]
        fold = Fold(f"{weapon.title}: {weapon.dice}", form, not weapon.name, key="Weapon")
        yield Item("other_weapons", who.other_weapons, index, fold, name)
    is_full = len(who.weapons) == MOST_WEAPONS
    add = partial(fields.append, "other_weapons", Weapon())
    yield Row(Button("Add a weapon", add, disabled=f"At most {MOST_WEAPONS}." if is_full else ""))


class NordSheet(Calculator[Character]):
    """A character sheet. Hand it to a calculator with `explore(question, sheet=sheet)`.

    With `remember=True` the character is kept, and the next such sheet opens on it.
    """

    asks = (Character,)

    def __init__(
        self, value: Character | None = None, remember: bool = False, **options: Any
    ) -> None:
        self._remembers = remember
        self._tab = TABS[0]
        self._upload = TextUpload(self._load)
        self._starts_open = value is not None
        super().__init__(value, **options)
        self._history = HistoryControls(self, CHARACTER, self.value, self._kept_changed, remember)
        self.observe(lambda change: self._history.propose(change["new"]), "value")
        if remember:
            self._history.bring_from_address()

    def example(self) -> Character:
        return under_the_campaign(sample_character())

    def feat_list(self) -> FeatList:
        """A widget that explains every feat, and ticks them on this sheet."""
        return FeatList(self)

    def _kept_changed(self) -> None:
        self._upload.forget()
        self._history.show_as_value(self._history.document.value)

    def become(self, character: Character) -> None:
        """The one that it replaces stays among the earlier characters."""
        self._history.document.swap(under_the_campaign(character))

    def ask(self, question: Character) -> None:
        self._history.document.step(question)

    def _way_back(self) -> tuple[str, dict[str, str]]:
        return self._history.way_back() if self._remembers else super()._way_back()

    def _download(self) -> File:
        stem = re.sub(r"\W+", "-", self.value.name).strip("-") or "character"
        return File(f"{stem}.nord.json", write_character(self.value).encode())

    def _load(self, file: File, encoding: str | None) -> str | None:
        text, guessed = decode(file.data, encoding)
        with noting_guessed_encoding(guessed):
            self._history.read_in(file, read_character(text))
        return guessed

    def _keeping(self) -> Blocks:
        limits = "" if current_host().is_private else f"{browser_limits()} "
        kept = (
            f"Your character is kept from chapter to chapter. {limits}" if self._remembers else ""
        )
        yield LiveOnly(Text(f"{kept}Download it to have it on another device.", quiet=True))
        sample, swap = sample_character(), self._history.document.swap
        yield Row(
            [
                Button("Download", self._download),
                self._upload.button("Upload", ".json", MOST_BYTES),
                Button("Start a blank sheet", lambda: swap(Character())),
                Button(f"Use {sample.name}, the sample", lambda: swap(sample), key="Sample"),
            ]
        )
        yield [self._upload.menu(), Row(self._history.earlier("Earlier characters"))]

    def form(self) -> Blocks:
        fields, tab = self.fields, self._tab
        yield Choice("Part of the sheet", {t: t for t in TABS}, tab, setter(self, "_tab"), "tabs")
        parts = [
            [fields.row(*paths) for paths in ROWS.get(tab, ())],
            tab == "Weapon" and _weapons(fields),
            tab == "Feats" and feat_toggles(fields),
            tab == "Options" and option_controls(fields.inside("options")),
            tab == "Keep" and self._keeping(),
        ]
        yield [Section("", parts, key=tab), Row(self._history.undo_redo())]

    def compose(self) -> Blocks:
        told = self.report()
        yield Section(self.value.describe(), told.answer, key="Figures")
        yield self._history.notices()
        edit = Fold("Edit the character", self.form(), open=self._starts_open, key="Edit")
        yield Chips(
            [edit, Fold("Chances to hit", told.chart), told.working, rule_cards(told.rules)]
        )
        yield self.footer()
