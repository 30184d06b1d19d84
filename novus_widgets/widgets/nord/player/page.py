"""Nord's tabs of the play page."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.question import Question, to_data
from novus_widgets.nord.character import Character
from novus_widgets.nord.player.saved import SavedCharacter
from novus_widgets.nord.reaction_advice import ShouldIReact
from novus_widgets.reference.chapters import PLAY
from novus_widgets.storage.linked import Linked
from novus_widgets.views.blocks import Note, Row, Section
from novus_widgets.views.page import Blocks
from novus_widgets.whatif.links import QUESTION_KEY, question_in, read_question
from novus_widgets.widgets.both_games.play_settings import (
    GAME_KEY,
    NORD_SETTINGS,
    TAB_KEY,
    Settings,
)
from novus_widgets.widgets.both_games.search import RuleSearch
from novus_widgets.widgets.calculator import Calculator, explore
from novus_widgets.widgets.controls import Button, Choice, setter
from novus_widgets.widgets.fight.player_page import NOT_THE_TABLES, PlayerPage
from novus_widgets.widgets.history_controls import SAVED_VALUE_KEY, HistoryControls
from novus_widgets.widgets.nord.player.private_tabs import PrivateTabs
from novus_widgets.widgets.nord.player.sheet import NordSheet
from novus_widgets.widgets.nord.turn.spells import SpellTab
from novus_widgets.widgets.panel import Embed
from novus_widgets.widgets.view_state import ViewState

if TYPE_CHECKING:
    from novus_widgets.widgets.nord.table.player import SeatedPlayer

# Links hold the tabs' ids, so they never change.
OWN_TABS = {"me": "Me", "turn": "Turn", "reaction": "React", "spells": "Spells"}
SEAT_TABS = {f"seat-{tab}": name for tab, name in OWN_TABS.items()}
OWN_TABS_AT_A_TABLE = {
    "me": "Own sheet",
    "turn": "Own turn",
    "reaction": "Own reaction",
    "spells": "Own spells",
}
TAKING_A_SHEET = (
    "If you already have a character with this name, they get these numbers and keep their "
    "wounds. Your other characters stay under “Earlier characters”."
)
SPELLS = {"magic": "Magic attack", "ray": "Against AC", "counter": "Counterspell"}
ADVICE = "advice"  # the part of the settings that holds the question of "Should I react?"


class NordPlay(PlayerPage):
    """Has a tab each for the character, the turn, the reaction, spells and the rules.

    At a shared table the first four are the seat's, and the stored character's go under More.
    """

    character_tab = "me"
    character: HistoryControls[SavedCharacter]

    def __init__(self, question: Question | None = None) -> None:
        super().__init__("me")
        self._seated: SeatedPlayer | None = None
        self.tab_names = {"shared": "Shared", **OWN_TABS, "rules": "Rules"}
        if (table := self.context.table) and self.context.campaign_of("nord"):
            from novus_widgets.widgets.nord.table import player  # only a table needs it

            self._seated, self.tab = player.SeatedPlayer(table, self.context.device), "seat-me"
            self.tab_names = {**SEAT_TABS, "rules": "Rules"}
            self.more_names = {"shared": "Shared", **OWN_TABS_AT_A_TABLE}
        self._spell: SpellTab = "magic"
        self._advises = False
        self._advice: Calculator[Any] | None = None
        self._search: RuleSearch | None = None
        self._is_syncing = False
        self._sheet = NordSheet(remember=True)
        self._sheet.is_in_play = True
        self.character = self._sheet.history
        self.histories.append(self.character)
        self._settings = HistoryControls(self, NORD_SETTINGS, Settings("me", {}), self._sync)
        self._private = PrivateTabs(self.character.document)
        question = question or self._linked_question()
        self._shared = None if question is None else explore(question)
        if self._shared:
            self.tab, self._shared.is_in_play = "shared", True
        tab = self.context.host.setting(TAB_KEY)
        if tab in {**self.tab_names, **self.more_names} and tab != "shared":
            self.tab = tab

    def _linked_question(self) -> Question | None:
        setting = self.context.host.setting
        try:
            question = None if (word := setting(QUESTION_KEY)) is None else read_question(word)
        except InputError as error:
            self.errors.append(f"What was shared could not be opened. {error}")
            return None
        if isinstance(question, Character) and setting(GAME_KEY) and not setting(TAB_KEY):
            # The second release's wake-up link carried the player's own sheet in this way.
            sheet = question
            value = SavedCharacter(sheet=sheet)
            self.character.show_link(Linked(value, merge_into=lambda own: own.replace(sheet=sheet)))
            return None
        return question

    @property
    def question(self) -> Question | None:
        """The shared question, while its tab is open."""
        return self._shared.value if self._shared and self.tab == "shared" else None

    @property
    def has_shared(self) -> bool:
        return self._shared is not None

    def as_listed(self, name: str) -> SavedCharacter:
        party = self.context.party_of("nord")
        return SavedCharacter(sheet=next(each for each in party if each.name == name))

    def on_first_message(self, is_reload: bool) -> None:
        super().on_first_message(is_reload)
        self._sheet.resume_unedited_v1()
        self._use_campaigns_options()
        if self.tab == "me" and self.context.host.setting(TAB_KEY) is None:
            self.tab = "turn" if self._private.fight.me.actions else "me"

    def _use_campaigns_options(self) -> None:
        """Give the sheet the campaign's options, which the GM may have changed since."""
        document = self.character.document
        sheet = self._sheet.under_the_campaign(document.value.sheet)
        document.adjust(document.value.replace(sheet=sheet))

    def pick(self, name: str) -> None:
        super().pick(name)
        self._use_campaigns_options()

    # Should I react?

    @property
    def _saved_question(self) -> Any:
        part = self._settings.document.value.parts.get(ADVICE)
        return ShouldIReact() if part is None else question_in(part)

    def _advice_calculator(self) -> Embed:
        if self._advice is None:
            self._advice = explore(self._saved_question, sheet=self._sheet)
            self._advice.is_in_play = True
            self._advice.observe(self._asked, "value")
        return Embed(self._advice, ADVICE)

    def _asked(self, change: Any) -> None:
        """Save the calculator's new question, unless only the sheet's numbers changed."""
        if not self._is_syncing and change["new"] != change["old"].using(self._sheet.value):
            document = self._settings.document
            document.step(Settings(self.tab, {ADVICE: to_data(change["new"])}).over(document.value))

    def _sync(self) -> None:
        """Have the calculator show what is saved, after a change in another tab."""
        self._is_syncing = True
        try:
            if self._advice and (saved := self._saved_question) != self._advice.value:
                self._advice.ask(saved.using(self._sheet.value))
        finally:
            self._is_syncing = False

    # The page

    def _become(self, sheet: Character) -> None:
        self._sheet.become(sheet)
        self.switch("me")

    def notices(self) -> Blocks:
        if self._seated:
            self._seated.look()
            yield self._seated.prompts()
            yield self.tab not in SEAT_TABS and self._seated.last_result()

    def _spell_menu(self) -> Choice:
        return Choice("Spell", SPELLS, self._spell, setter(self, "_spell"), "tabs")

    def tab_content(self) -> Blocks:
        if self._seated and self.tab in SEAT_TABS:
            yield self.tab == "seat-spells" and self._spell_menu()
            yield self._seated.named_tab(SEAT_TABS[self.tab], self._spell)
            return
        yield bool(self._seated and self.tab in OWN_TABS) and Note(NOT_THE_TABLES, "warn")
        yield Section("", self._open_tab(), id="in play")
        yield self.tab in OWN_TABS and Row(self.character.undo_redo(about=self._about_step))

    def _about_step(self, after: SavedCharacter) -> str:
        """Return the words for undoing or redoing an edit, while the sheet is out of sight."""
        history = self.character.document.history
        other = history.undo() if after is history.present.value else history
        is_edit = other.present.value.sheet != after.sheet
        return "the edit" if is_edit and self.tab != "me" else ""

    def _open_tab(self) -> Blocks:
        tab = self.tab
        if tab == "shared" and self._shared:
            if isinstance(shown := self._shared.value, Character):
                hint = TAKING_A_SHEET
                take = partial(self._become, shown)
                yield Row(Button("Make it my character", take, primary=True, hint=hint))
            yield Embed(self._shared, "Shared")
        elif tab == "rules":
            self._search = self._search or RuleSearch(game="Nord")
            yield Embed(self._search, "Rules")
        elif tab == "spells":
            yield [self._spell_menu(), self._private.spells(self._spell)]
        elif tab == "me":
            yield [self.who_are_you(), self._private.me(), Embed(self._sheet, "Sheet")]
        elif tab == "turn":
            yield self._private.turn()
        else:
            yield self._private.reaction()
            flip = partial(setattr, self, "_advises", not self._advises)
            label = "Hide the advice" if self._advises else "Should I react?"
            yield Row(Button(label, flip, key="Advice"))
            yield self._advises and self._advice_calculator()

    def view_state(self) -> ViewState:
        parts = {
            GAME_KEY: "nord",
            TAB_KEY: self.tab,
            QUESTION_KEY: self.question and to_data(self.question),
            SAVED_VALUE_KEY: self.character.for_a_link(),
        }
        folds = {"spell": self._spell, "advises": self._advises}
        return ViewState(parts | folds, PLAY.stem, in_link=parts.keys(), in_address=[TAB_KEY])

    def restore(self, parts: Mapping[str, Any]) -> None:
        self.tab, self._spell, self._advises = parts[TAB_KEY], parts["spell"], parts["advises"]
