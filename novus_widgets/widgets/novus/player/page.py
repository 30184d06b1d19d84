"""Novus's tabs of the play page."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.question import Question, to_data
from novus_widgets.core.rules_inside import rules_of
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.saved import (
    CHARACTER,
    CHARACTER_KEY,
    IDENTITY_KEY,
    PLAY_KEY,
    WOUNDS_KEY,
    SavedCharacter,
    full_query,
)
from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.reference.chapters import PLAY
from novus_widgets.views.blocks import Heading, Note, Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.whatif.links import QUESTION_KEY, read_question
from novus_widgets.widgets.both_games.play_settings import (
    SETTINGS,
    TAB_KEY,
    Settings,
    on_another_tab,
)
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.fight.player_page import NOT_THE_TABLES, PlayerPage
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.novus.player.calculator_tabs import CALCULATORS, CalculatorTabs
from novus_widgets.widgets.novus.player.character_sources import linked_character, with_wounds_from
from novus_widgets.widgets.novus.player.own_attack import attack_as
from novus_widgets.widgets.novus.player.private_tabs import PrivateTabs
from novus_widgets.widgets.panel import Embed
from novus_widgets.widgets.view_state import ViewState

if TYPE_CHECKING:
    from novus_widgets.widgets.both_games.search import RuleSearch
    from novus_widgets.widgets.novus.player.upgrades_tab import UpgradesTab
    from novus_widgets.widgets.novus.table.player import SeatedPlayer

# Links hold these ids, so they never change.
ME, TURN, RULES, IMPROVE = "character", "turn", "rules", "improve"
SEAT, SEAT_TURN = "seat", "seat-turn"
QUESTION_TABS = {
    "shared": "Shared",
    "dice": "Dice",
    "tn": "TN",
    "attack": "Attack",
    "boons": "Boons",
}
SAVED_TABS = QUESTION_TABS | {IMPROVE: "Improve"}  # those that the settings have a part for
WHAT_HELPS = "What helps me most?"
PERSONAL_KEYS = (IDENTITY_KEY, CHARACTER_KEY, WOUNDS_KEY, PLAY_KEY)


class NovusPlay(PlayerPage):
    """Has the tabs Me, Turn and Rules, and calculators and a shared question under More.

    At a shared table, Me and Turn are the seat's, and the stored character's two go under More.
    """

    character_tab = ME
    character: HistoryControls[SavedCharacter]

    def __init__(self, question: Question | None = None) -> None:
        super().__init__(ME)
        self._seated: SeatedPlayer | None = None
        me, turn = ME, TURN
        self._to_improve = Button(WHAT_HELPS, partial(self.switch, IMPROVE), despite_errors=True)
        if seated := self.context.table is not None and not self.context.campaign_of("nord"):
            from novus_widgets.widgets.novus.table import player  # only a table needs it

            self._seated, me, turn = player.SeatedPlayer(self, self._to_improve), SEAT, SEAT_TURN
            self.tab = me
        self.tab_names = {me: "Me", turn: "Turn", RULES: "Rules"}
        self.more_names = SAVED_TABS | ({ME: "Own sheet", TURN: "Own turn"} if seated else {})
        self._names = {**self.tab_names, **self.more_names}
        self._calculators = CalculatorTabs(self._asked)
        self._search: RuleSearch | None = None
        self._linked = Settings("dice", {})  # the questions that the page was opened with
        self._is_personal_link = False
        blank = SavedCharacter(sheet=Character(rules=self.context.rules))
        self.character = HistoryControls(self, CHARACTER, blank, self._sync)
        self._private = PrivateTabs(
            self.character, self.who_are_you, partial(self.switch, ME), self._to_improve
        )
        self.character.differences = _differences
        self.character.document.store.migrate = lambda history: with_wounds_from(
            self._settings.document, history
        )
        if question is None:
            self._read_questions()
        else:
            self._take(question)
        self._settings = HistoryControls(self, SETTINGS, self._linked, self._sync)
        if question is None:
            self._read_character()
        self._sync()

    @property
    def question(self) -> Question | None:
        """The question on the open tab, if it has one."""
        shown = self._calculators.built.get(self.tab)
        return None if shown is None else shown.value

    @property
    def has_shared(self) -> bool:
        return "shared" in self._settings.document.value.parts

    def as_listed(self, name: str) -> SavedCharacter:
        from novus_widgets.novus.player import party_member  # the page opens sooner

        party = self.context.party_of("novus")
        row = next(each for each in party if each.name == name)
        return party_member.saved_character_of(row, self.context.rules)

    # What the page opens on

    def _take(self, question: Question) -> None:
        self.tab = self._calculators.add(question)
        asked = Settings(self.tab, {self.tab: to_data(question)}, rules_of(question))
        self._linked = asked.over(self._linked)

    def _read_questions(self) -> None:
        """Read the one question in a link from Share, or each tab's in a wake-up link."""
        setting = self.context.host.setting
        for key in ("shared", *CALCULATORS, QUESTION_KEY):
            if (word := setting(key)) is not None:
                try:
                    self._take(read_question(word))
                except InputError as error:
                    self.errors.append(f"What was shared could not be opened. {error}")
        tab = setting(TAB_KEY)
        if tab in self._names and not (tab in QUESTION_TABS and self._linked.parts):
            self.tab = tab

    def _read_character(self) -> None:
        link, error = linked_character(self.context, self.character.document)
        self.errors += [error] if error else []
        if link is None:
            return
        linked_tab = self.context.host.setting(TAB_KEY)
        if not self._linked.parts and linked_tab not in (*self.tab_names, TURN):
            self.tab = ME
        self._is_personal_link = True
        self.character.show_link(link)

    def on_first_message(self, is_reload: bool) -> None:
        """Lay a link's question over the settings last used. A reload keeps the changes to it."""
        settings = self._settings.document
        has_questions = bool(self._linked.parts)
        self.character.on_first_message()
        own = is_reload and has_questions and settings.slots.current()
        last = own or next(iter(settings.store.recent()), None)
        if last and not settings.has_begun:
            if own or not has_questions:
                settings.load(last)
            elif stored := settings.peek(last):
                settings.start(self._linked.over(stored.value))
        if is_reload and (tab := self.context.host.setting(TAB_KEY)) in self._names:
            self.tab = tab
        self.last_of_more = settings.value.tab if settings.value.tab in SAVED_TABS else ""
        if self._linked.rules is None:  # a shared question keeps the rules that it was asked under
            self._use_campaigns_rules()
        self._sync()

    def _use_campaigns_rules(self) -> None:
        """Move the settings and the character to the campaign's rules, which may have changed."""
        settings, character = self._settings.document, self.character.document
        if campaign := self.context.campaign:
            character.adjust(character.value.replace(sheet__rules=campaign.rules))
            if self._rules != campaign.rules:
                settings.step(settings.value._replace(rules=campaign.rules))

    def pick(self, name: str) -> None:
        self._private.stop_editing()
        super().pick(name)
        character = self.character.document  # it may have been saved under last week's rules
        character.adjust(character.value.replace(sheet__rules=self.context.rules))

    # Keeping the tabs and the settings in step

    @property
    def _rules(self) -> Rules:
        """The rules of all the calculators."""
        usual = self.context.campaign or self.character.document.value.sheet
        return self._settings.document.value.rules or usual.rules

    def _asked(self, tab: str, question: Question) -> None:
        settings, rules = self._settings.document, rules_of(question)
        asked = Settings(tab, {tab: to_data(question)}, rules if rules != self._rules else None)
        settings.step(asked.over(settings.value))

    def _sync(self) -> None:
        """Have the open tab show what is saved."""
        if self.tab not in self._names or (self.tab == "shared" and not self.has_shared):
            self.tab = "dice"
        try:
            self._open(self._settings.document.value.parts)
        except InputError as error:
            self.errors.append(
                f"What was set on {self._names[self.tab]} could not be opened. {error}"
            )
            self.tab = "dice" if self.tab == "shared" else self.tab
            self._open({})

    def _open(self, saved: Mapping[str, Any]) -> None:
        if self.tab in (ME, TURN, IMPROVE):
            self._private.sync(self._rules)
            if self.tab == ME and not self.character.document.value.sheet.can_roll:
                self._calculators.show("dice", saved.get("dice"), self._rules)
        elif self.tab == RULES:
            from novus_widgets.widgets.both_games.search import RuleSearch

            self._search = self._search or RuleSearch(game="Novus")
            self._search.use_rules(self._rules)
            self._search.shortcuts = {"upgrades": self._to_improve}
        elif self.tab in QUESTION_TABS:
            self._calculators.show(self.tab, saved.get(self.tab), self._rules)

    # What the user does

    def switch(self, tab: str) -> None:
        super().switch(tab)
        self._sync()

    def _roll_against_tn(self) -> None:
        check = self._calculators.built["tn"].value.check
        self.switch("dice")
        self._calculators.built["dice"].value = check

    def _undo_or_redo(self, move: Callable[[], None]) -> None:
        """Make the move, and open the tab that it changed."""
        before = self._settings.document.value.parts
        move()
        after = self._settings.document.value.parts
        self.switch(
            next((tab for tab in SAVED_TABS if before.get(tab) != after.get(tab)), self.tab)
        )

    # The page

    def notices(self) -> Blocks:
        if (campaign := self.context.campaign) and self._rules != campaign.rules:
            yield Note(f"This page is not under the present rules of {campaign.name}.", "warn")
            yield Row(Button("Use the campaign's rules", self._use_campaigns_rules))
        if self._seated:
            self._seated.look()
            yield self._seated.prompts()
            yield self.tab not in (SEAT, SEAT_TURN) and self._seated.last_result()

    def tab_content(self) -> Blocks:
        seated = self._seated
        yield bool(seated and self.tab in (ME, TURN)) and Note(NOT_THE_TABLES, "warn")
        if seated and self.tab in (SEAT, SEAT_TURN):
            yield seated.me_tab() if self.tab == SEAT else seated.turn_tab()
        elif self.tab == ME:
            yield self._private.me(self._calculators.plain_roll)
        elif self.tab == TURN:
            yield self._private.turn()
        elif self._search is not None and self.tab == RULES:
            yield Embed(self._search, "Rules")
        elif self.tab == IMPROVE:
            upgrades = self._upgrades.compose(
                self.character.document.value, self._private.ways_to_edit()
            )
            yield Section("", [Heading(WHAT_HELPS), upgrades], key="Improve")
            yield Row(self._undo_redo())
        else:
            calculator = self._calculators.in_full(self.tab)
            if self.tab == "attack":
                character = (seated and seated.character) or self.character.document.value
                yield attack_as(character, calculator)
            yield Section("", Embed(calculator, QUESTION_TABS[self.tab]), id="in play")
            onward = self.tab == "tn" and Button("Roll against this TN", self._roll_against_tn)
            yield Row([onward, self._undo_redo()])

    def _undo_redo(self) -> Content:
        about = partial(on_another_tab, self.tab, SAVED_TABS)
        # Steps that an earlier release made on the character are now undone on Me.
        is_moved = self._settings.document.value.tab == "character"
        return not is_moved and self._settings.undo_redo(self._undo_or_redo, about)

    @cached_property
    def _upgrades(self) -> "UpgradesTab":
        from novus_widgets.widgets.novus.player import upgrades_tab  # the page opens sooner

        return upgrades_tab.UpgradesTab(self._settings.document, IMPROVE, self._seated)

    def view_state(self) -> ViewState:
        """Return the open tab, the character and the other tabs' questions, in that order."""
        document = self.character.document
        saved = self._settings.document.value.parts
        questions = {tab: saved[tab] for tab in saved if tab in QUESTION_TABS and tab != self.tab}
        parts: dict[str, Any] = {TAB_KEY: self.tab}
        parts[QUESTION_KEY] = self.question and to_data(self.question)
        if document.value.sheet != Character(rules=document.value.sheet.rules):
            with suppress(InputError):  # too much for a link
                parts |= full_query(document.record)
        parts |= questions
        personal = PERSONAL_KEYS if self._is_personal_link and document.has_begun else ()
        return ViewState(parts, PLAY.stem, in_link=parts.keys(), in_address=(TAB_KEY, *personal))

    def restore(self, parts: Mapping[str, Any]) -> None:
        self.switch(parts[TAB_KEY])


def _differences(one: SavedCharacter, other: SavedCharacter, *where: str) -> list[str]:
    from novus_widgets.views.novus.character import character_differences  # the page opens sooner

    return character_differences(one, other, *where)
