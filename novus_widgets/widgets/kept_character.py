"""Keeping a character in the browser, and settling it when a link brings another."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from novus_widgets.core.errors import InputError
from novus_widgets.novus.character import Character
from novus_widgets.novus.rules import Rules
from novus_widgets.reference.character_links import read_character, write_character
from novus_widgets.views.blocks import Group, Note, Row
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Button, Remember

if TYPE_CHECKING:
    from novus_widgets.widgets.novus.character import CharacterSheet


class KeptCharacter:
    """`word` is the character in use, packed, or "" while there is none."""

    def __init__(self) -> None:
        self.word = ""
        self._sheet: CharacterSheet | None = None
        self._rival = ""  # what the browser keeps, while the player has not chosen between two
        self._unreadable = ""

    def load(self, word: str) -> None:
        character = read_character(word)
        self.word = word
        if self._sheet is not None:
            self._sheet.show(character)

    def sheet(self, rules: Rules) -> "CharacterSheet":
        """The sheet, made when first needed. A new character starts under `rules`."""
        if self._sheet is None:
            from novus_widgets.widgets.novus.character import CharacterSheet

            character = read_character(self.word) if self.word else Character(rules=rules)
            self._sheet = CharacterSheet(character)
            self._sheet.observe(lambda change: self._edited(change["new"]), "value")
        return self._sheet

    def _edited(self, character: Character) -> None:
        self.word, self._unreadable = write_character(character), ""

    def found_in_browser(self, word: str) -> None:
        try:
            read_character(word)
        except InputError:
            self._unreadable = word
            return
        if self.word:
            self._rival = word
        else:
            self.load(word)

    def _choose(self, word: str) -> None:
        self.load(word)
        self._rival = ""

    def remember(self, on_found: Callable[[str], object]) -> Remember:
        return Remember("character", self._rival or self._unreadable or self.word, on_found)

    def notices(self) -> Blocks:
        yield bool(self._unreadable) and Note(
            "The character that this browser keeps cannot be read here; it may come from a newer "
            "release. It stays as it is unless you edit My character.",
            "warn",
        )
        if self._rival:
            kept = read_character(self._rival).name or "no name"
            text = f"This browser keeps a character ({kept}) that differs from the one in the link."
            choices = [
                Button("Use the browser's", lambda: self._choose(self._rival)),
                Button("Keep the link's in its place", lambda: self._choose(self.word)),
            ]
            yield Group("", [Note(text, "warn"), Row(choices)], key="Two characters")
