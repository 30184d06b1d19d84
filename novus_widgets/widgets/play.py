"""The play page: what a player needs during a game, and where every shared link lands."""

from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.question import Question
from novus_widgets.novus.rules import Rules, default_rules, rulebook, rules_inside, with_rules
from novus_widgets.reference.character_links import CHARACTER_KEY
from novus_widgets.reference.links import QUESTION_KEY, page_setting, read_question
from novus_widgets.reference.payload import MOST_CHARACTERS
from novus_widgets.views.blocks import Note, Row
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.calculator import Calculator, explore
from novus_widgets.widgets.controls import Button, Choice
from novus_widgets.widgets.kept_character import KeptCharacter
from novus_widgets.widgets.panel import Embed, Panel

if TYPE_CHECKING:
    from novus_widgets.widgets.search import RuleSearch

TABS = {
    "shared": "Shared",
    "dice": "Dice",
    "tn": "TN",
    "attack": "Attack",
    "boons": "Boons",
    "rules": "Rules",
    "character": "My character",
}
TAB_KEY = "tab"
# By name, since a tab's code is loaded only when it is first opened.
CALCULATORS = {
    "dice": ("roll_builder", "RollBuilder"),
    "tn": ("tn_calculator", "TNCalculator"),
    "attack": ("attack", "AttackBuilder"),
    "boons": ("boon_picker", "BoonPicker"),
}


class PlayPage(Panel):
    """Roll, TN, attack, boons, the rules and My character, a tab each.

    It opens on `question`, or on whatever the address of its Voila page carries.
    """

    def __init__(self, question: Question | None = None, **options: Any) -> None:
        super().__init__(**options)
        self._tab = "dice"
        self._rules = default_rules()  # the ruleset goes along from tab to tab
        self._rules_are_set = False  # until they are, the character's count
        self._calculators: dict[str, Calculator[Any]] = {}
        self._search: RuleSearch | None = None
        self._character = KeptCharacter()
        self._faults: list[str] = []
        if question is None:
            self._follow_link()
        else:
            self._show(question)
        self._is_aimed = bool(self._calculators) or self._tab != "dice"
        self._open(self._tab)

    @property
    def question(self) -> Question | None:
        """The question on the open tab, if it has one."""
        shown = self._calculators.get(self._tab)
        return None if shown is None else shown.value

    def _show(self, question: Question) -> None:
        calculator = explore(question)
        tabs = {name: tab for tab, (_, name) in CALCULATORS.items()}
        self._tab = tabs.get(type(calculator).__name__, "shared")
        self._calculators[self._tab] = calculator
        self._note_rules()

    def _follow_link(self) -> None:
        """A link from Share has one question. One that wakes the page has a question a tab."""
        if (word := page_setting(CHARACTER_KEY)) is not None:
            try:
                self._character.load(word)
                self._tab = "character"
            except InputError as error:
                self._faults.append(f"The character in this link could not be opened. {error}")
        for key in ("shared", *CALCULATORS, QUESTION_KEY):
            if (word := page_setting(key)) is not None:
                try:
                    self._show(read_question(word))
                except InputError as error:
                    self._faults.append(f"What was shared could not be opened. {error}")
        if (tab := page_setting(TAB_KEY)) in ("rules", "character"):
            self._tab = tab

    def _note_rules(self) -> None:
        if found := next((rules for _, rules in rules_inside(self.question)), None):
            self._rules, self._rules_are_set = found, True

    def _open(self, tab: str) -> None:
        if tab in CALCULATORS and tab not in self._calculators:
            module, name = CALCULATORS[tab]
            made = getattr(import_module(f"novus_widgets.widgets.novus.{module}"), name)
            self._calculators[tab] = made()
        if tab in CALCULATORS:
            _put_under(self._calculators[tab], self._rules)
        elif tab == "rules":
            from novus_widgets.widgets.search import RuleSearch

            self._search = self._search or RuleSearch()
            self._search.use_rules(self._rules)
        self._tab = tab

    def _switch(self, tab: str) -> None:
        self._note_rules()
        if self._tab == "character" and not self._rules_are_set:
            self._rules = self._character.sheet(self._rules).value.rules
        self._open(tab)
        self._faults = []

    def _found_character(self, word: str) -> None:
        self._character.found_in_browser(word)
        if self._character.word and not self._is_aimed:
            self._open("character")

    def _roll_against_tn(self) -> None:
        check = self._calculators["tn"].value.check
        self._switch("dice")
        self._calculators["dice"].value = check

    def _character_tab(self) -> Blocks:
        sheet = self._character.sheet(self._rules)
        if self._rules_are_set and sheet.value.rules != self._rules:
            own, other = (rulebook(each).title for each in (sheet.value.rules, self._rules))
            yield Note(f"Your character uses the rules {own}; the other tabs use {other}.", "warn")
            yield Row(Button(f"Use {other} here too", lambda: sheet.use_rules(self._rules)))
        yield Embed(sheet, "My character")

    def compose(self) -> Blocks:
        tabs = {
            tab: name for tab, name in TABS.items() if tab != "shared" or tab in self._calculators
        }
        yield [Note(fault, "warn") for fault in dict.fromkeys(self._faults)]
        yield self._character.notices()
        yield Choice("Play page", tabs, self._tab, self._switch, "tabs")
        if self._tab == "character":
            yield self._character_tab()
        elif self._search is not None and self._tab == "rules":
            yield Embed(self._search, "Rules")
        else:
            yield self._tab == "tn" and Row(Button("Roll against this TN", self._roll_against_tn))
            yield Embed(self._calculators[self._tab], TABS[self._tab])
        yield self._character.remember(self._found_character)

    def resume_query(self) -> dict[str, str]:
        """The open tab, the character and the other tabs, as far as an address has room."""
        query = {} if self._tab in self._calculators else {TAB_KEY: self._tab}
        words = {QUESTION_KEY: "", CHARACTER_KEY: self._character.word}
        for tab, calculator in self._calculators.items():
            with suppress(InputError):  # too much for a link
                key = QUESTION_KEY if tab == self._tab else tab
                words[key] = calculator.resume_query()[QUESTION_KEY]
        for key, word in words.items():
            if word and len(word) + sum(map(len, query.values())) <= MOST_CHARACTERS:
                query[key] = word
        return query


def _put_under(calculator: Calculator[Any], rules: Rules) -> None:
    if all(found == rules for _, found in rules_inside(calculator.value)):
        return
    try:
        calculator.value = with_rules(calculator.value, rules)
    except InputError:  # it uses something that these rules lack, such as a house boon
        calculator.value = with_rules(calculator.example(), rules)
