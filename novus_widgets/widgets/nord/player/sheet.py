"""The one Nord character, which feeds the calculators that are given this sheet."""

import re
from contextlib import suppress
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.text_files import decode, noting_guessed_encoding
from novus_widgets.nord.character import Character
from novus_widgets.nord.character_file import (
    MOST_BYTES,
    read_character,
    sample_character,
    write_character,
)
from novus_widgets.nord.player.saved import CHARACTER, SavedCharacter, with_v1_state
from novus_widgets.storage.history import History
from novus_widgets.views.blocks import Chips, Fold, Row, Section, Text
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import rule_cards
from novus_widgets.widgets.both_games.play_settings import NORD_SETTINGS
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Button, Choice, File, LiveOnly, setter
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.nord.options import option_controls
from novus_widgets.widgets.nord.player.feats import FeatList, feat_toggles
from novus_widgets.widgets.nord.sheet_form import ROWS, rare_defenses, weapon_forms
from novus_widgets.widgets.nord.stat_block_box import StatBlockBox
from novus_widgets.widgets.storage_notices import browser_limits
from novus_widgets.widgets.text_upload import TextUpload
from novus_widgets.widgets.view_state import ViewState

TABS = ("Body", "Weapon", "Defense", "Magic", "Feats", "Options", "Keep")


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
        self._paste = StatBlockBox("Put it on the sheet", self._take_pasted)
        self._starts_open = value is not None
        super().__init__(value, **options)
        first = SavedCharacter(sheet=self.value)
        self.history = HistoryControls(self, CHARACTER, first, self._saved_changed, remember)
        self.observe(self._on_new_sheet, "value")
        if remember:
            self._old_settings = self.context.host.store(NORD_SETTINGS)
            self.history.stores.append(self._old_settings)
            self.history.document.store.migrate = self._with_v1_state
            self.history.show_value_in_address()
            self.history.resume_now()

    def example(self) -> Character:
        return self.under_the_campaign(sample_character())

    def under_the_campaign(self, sheet: Character) -> Character:
        """Return a sheet with the options of the Nord campaign that is in force, if one is."""
        campaign = self.context.campaign
        return sheet.replace(options=campaign.options) if campaign and campaign.options else sheet

    def feat_list(self) -> FeatList:
        """Return a widget that explains every feat, and ticks them on this sheet."""
        return FeatList(self)

    def _with_v1_state(self, history: History[SavedCharacter]) -> History[SavedCharacter]:
        for id in self._old_settings.recent():
            with suppress(InputError):  # damaged settings must not lock the character away
                return with_v1_state(history, self._old_settings.load(id).history)
        return history

    def resume_unedited_v1(self) -> None:
        """Restore the sample's state of play. The second release saved no unedited sheet."""
        document = self.history.document
        if not document.has_begun:
            for step in self._with_v1_state(document.history).done:
                document.step(step.value)

    def _with_sheet(self, sheet: Character) -> SavedCharacter:
        return self.history.document.value.replace(sheet=sheet)

    def _on_new_sheet(self, change: Any) -> None:
        self.history.set_from_code(self._with_sheet(change["new"]))

    def _saved_changed(self) -> None:
        self._upload.forget()
        self.history.show_as_value(self.history.document.value.sheet)

    def ask(self, question: Character) -> None:
        self.history.document.step(self._with_sheet(question))

    def become(self, sheet: Character) -> None:
        """Switch to a character from a link. A stored one of that name keeps their wounds."""
        if self._open_namesake(sheet):
            self.ask(self.under_the_campaign(sheet))
        else:
            self._start(self.under_the_campaign(sheet))

    def _open_namesake(self, sheet: Character) -> bool:
        """Open the character whose name a sheet has, since a file or a shared sheet has no id."""
        document = self.history.document
        if id := document.slots.named(sheet.name):
            document.open(id)
        return id is not None

    def _start(self, sheet: Character) -> None:
        self.history.document.swap(SavedCharacter(sheet=sheet))

    def _take_pasted(self, creature: Character, count: int) -> None:
        self.become(creature.replace(options=self.value.options))

    def view_state(self) -> ViewState:
        own = super().view_state()
        if not self._remembers:
            return own
        saved = self.history.view_state()
        return ViewState({**own.parts, **saved.parts}, in_link=saved.in_link)

    def _download(self) -> File:
        stem = re.sub(r"\W+", "-", self.value.name).strip("-") or "character"
        return File(f"{stem}.nord.json", write_character(self.value).encode())

    def _load(self, file: File, encoding: str | None) -> str | None:
        text, guessed = decode(file.data, encoding)
        with noting_guessed_encoding(guessed):
            sheet = read_character(text)
            is_update = not self.history.has_just_read(file) and self._open_namesake(sheet)
            value = self._with_sheet(sheet) if is_update else SavedCharacter(sheet=sheet)
            self.history.take_upload(file, value, adds=is_update)
        return guessed

    def _keeping(self) -> Blocks:
        host = self.context.host
        limits = "" if host.is_private else f"{browser_limits(host)} "
        kept = (
            f"Your character is kept from chapter to chapter. {limits}" if self._remembers else ""
        )
        yield LiveOnly(Text(f"{kept}Download it to have it on another device.", quiet=True))
        sample, swap = sample_character(), self._start
        yield Row(
            [
                Button("Download", self._download),
                self._upload.button("Upload", ".json", MOST_BYTES),
                Button("Start a blank sheet", lambda: swap(Character())),
                Button(f"Use {sample.name}, the sample", lambda: swap(sample), key="Sample"),
            ]
        )
        yield [self._upload.menu(), Row(self.history.earlier("Earlier characters"))]

    def form(self) -> Blocks:
        fields, tab = self.fields, self._tab
        yield Choice("Part of the sheet", {t: t for t in TABS}, tab, setter(self, "_tab"), "tabs")
        parts = [
            [fields.row(*paths) for paths in ROWS.get(tab, ())],
            tab == "Weapon" and weapon_forms(fields),
            tab == "Defense" and rare_defenses(fields),
            tab == "Feats" and feat_toggles(fields),
            tab == "Options" and option_controls(fields.inside("options")),
            tab == "Keep" and self._keeping(),
        ]
        yield [Section("", parts, key=tab), not self.is_in_play and Row(self.history.undo_redo())]

    def compose(self) -> Blocks:
        told = self.report()
        yield Section(self.value.describe(), told.answer, key="Figures")
        yield not self.is_in_play and self.history.notices()  # the play page has them on top
        edit = Fold("Edit the character", self.form(), open=self._starts_open, key="Edit")
        paste = LiveOnly(Fold("Paste a stat block", self._paste.blocks()))
        yield Chips(
            [edit, paste, Fold("Chances to hit", told.chart), told.working, rule_cards(told.rules)]
        )
        yield self.footer()
