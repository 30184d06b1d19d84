"""The tabs Me and Turn for the character that this browser keeps."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.saved import SavedCharacter
from novus_widgets.novus.ruleset.rules import Rules, rulebook
from novus_widgets.views.blocks import Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.panel import Embed, Panel

if TYPE_CHECKING:
    from novus_widgets.widgets.novus.player.character import CharacterSheet
    from novus_widgets.widgets.novus.player.character_turn import CharacterTurn


class PrivateTabs:
    """Shows a stored character, or the ways to get one.

    The rules of combat are loaded only once there is a character, so a first roll comes sooner.
    `who_are_you` returns the menu of the campaign's party, and `open_me` switches to Me.
    `to_improve` is the button that leads to the Improve tab.
    """

    def __init__(
        self,
        character: HistoryControls[SavedCharacter],
        who_are_you: Callable[[], Content],
        open_me: Callable[[], object],
        to_improve: Button,
    ) -> None:
        self._to_improve = to_improve
        self._character, self._who_are_you, self._open_me = character, who_are_you, open_me
        self._rules: Rules = character.document.value.sheet.rules
        self._sheet: CharacterSheet | None = None
        self._turn: CharacterTurn | None = None

    def sync(self, rules: Rules) -> None:
        """Show the document's present value. `rules` are those of the page's other tabs."""
        self._rules, document = rules, self._character.document
        blank = SavedCharacter(sheet=Character(rules=rules))
        is_blank = document.value.replace(sheet__rules=rules) == blank
        if is_blank and not document.has_begun and document.value != blank:
            document.start(blank)
        if self._sheet is not None:
            self._sheet.sync()

    def stop_editing(self) -> None:
        if self._sheet is not None:
            self._sheet.is_editing = False

    @property
    def _has_character(self) -> bool:
        return self._character.document.value.sheet.can_roll

    def _built_sheet(self) -> "CharacterSheet":
        from novus_widgets.widgets.novus.player.character import CharacterSheet

        self._sheet = self._sheet or CharacterSheet(
            self._character, self._who_are_you, self._to_improve
        )
        return self._sheet

    def _set_up(self) -> None:
        self._built_sheet().is_editing = True
        self._open_me()

    def _ways_to_a_character(self) -> Blocks:
        set_up = Button("Set up my character", self._set_up, despite_errors=True)
        earlier = self._character.earlier("Earlier characters")
        yield Row([self._who_are_you(), set_up, earlier, self._character.undo_redo()])

    def ways_to_edit(self) -> Blocks:
        """Yield the way to the editor of the character, or the ways to get one."""
        if self._has_character:
            yield Row(Button("Edit my character", self._set_up))
        else:
            yield self._ways_to_a_character()

    def _other_rules(self, sheet: "CharacterSheet") -> Blocks:
        if sheet.character.rules != self._rules:
            theirs, other = (rulebook(each).title for each in (sheet.character.rules, self._rules))
            other = f"another version of {other}" if theirs == other else other
            text = f"Your character uses the rules {theirs}; the other tabs use {other}."
            yield Note(text, "warn")
            use = partial(sheet.use_rules, self._rules)
            yield Row(Button(f"Use {other} here too", use, key="Use them"))

    def me(self, plain_roll: Callable[[], Panel]) -> Blocks:
        """Yield the Me tab. With no character, it has the panel that `plain_roll` returns."""
        if self._has_character or (self._sheet is not None and self._sheet.is_editing):
            yield self._other_rules(sheet := self._built_sheet())
            yield Embed(sheet, "My character")
            return
        yield self._ways_to_a_character()
        yield Text("With a character, your hits and AP are kept here, and each roll is one tap.")
        yield Section("Or just roll", Embed(plain_roll()), boxed=True, key="Dice")

    def turn(self) -> Blocks:
        """Yield the Turn tab."""
        if not self._has_character:
            yield Note("Turn tracks your AP and shows what you can do. Choose a character first.")
            yield self._ways_to_a_character()
            return
        from novus_widgets.widgets.novus.player.character_turn import CharacterTurn

        self._turn = self._turn or CharacterTurn(self._built_sheet())
        yield Embed(self._turn, "Turn")
