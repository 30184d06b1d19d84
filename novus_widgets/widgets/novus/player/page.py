"""Novus's tabs of the play page."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from novus_widgets.campaign.current import current_campaign
from novus_widgets.core.errors import InputError
from novus_widgets.core.question import Question, to_data
from novus_widgets.core.rules_inside import rules_inside, rules_of, with_rules
from novus_widgets.hosts.host import current_host
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.saved import (
    CHARACTER,
    PLAY_KEY,
    WOUNDS_KEY,
    SavedCharacter,
    full_query,
    personal_query,
    read_query,
    with_released_play,
)
from novus_widgets.novus.ruleset.rules import Rules, default_rules, rulebook
from novus_widgets.storage.history import History, HistoryStep
from novus_widgets.views.blocks import Note, Row, Section
from novus_widgets.views.page import Blocks
from novus_widgets.whatif.links import QUESTION_KEY, question_in, read_question
from novus_widgets.widgets.both_games.play_settings import (
    SETTINGS,
    TAB_KEY,
    Settings,
    as_query,
    on_another_tab,
)
from novus_widgets.widgets.calculator import Calculator, explore
from novus_widgets.widgets.controls import Button, Choice
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.novus.player.own_attack import attack_as
from novus_widgets.widgets.novus.player.party import other_rules_notice, who_are_you
from novus_widgets.widgets.panel import Embed, Panel

if TYPE_CHECKING:
    from novus_widgets.widgets.both_games.search import RuleSearch
    from novus_widgets.widgets.novus.player.character import CharacterSheet

TABS = {
    "shared": "Shared",
    "dice": "Dice",
    "tn": "TN",
    "attack": "Attack",
    "boons": "Boons",
    "rules": "Rules",
    "character": "My character",
}
# By name, since a tab's code is loaded only when it is first opened.
CALCULATORS = {
    "dice": ("roll_builder", "RollBuilder"),
    "tn": ("tn_calculator", "TNCalculator"),
    "attack": ("attack", "AttackBuilder"),
    "boons": ("boon_picker", "BoonPicker"),
}


class NovusPlay(Panel):
    """Roll, TN, attack, boons, the rules and My character, a tab each."""

    def __init__(self, question: Question | None = None) -> None:
        super().__init__()
        self._tab = "dice"
        self._calculators: dict[str, Calculator[Any]] = {}
        self._shown: dict[str, Any] = {}  # the part of the settings that each built tab shows
        self._is_syncing = False
        self._search: RuleSearch | None = None
        self._sheet: CharacterSheet | None = None
        self._faults: list[str] = []
        self._linked = Settings("dice", {})
        self._declined: SavedCharacter | None = None  # a link's, with other wounds than are kept
        brought = self._follow_link() if question is None else None
        self._is_personal_link = brought is not None
        if question is not None:
            self._take(question)
        self._settings = HistoryControls(self, SETTINGS, self._linked, self._sync)
        blank = SavedCharacter(sheet=Character(rules=default_rules()))
        self._character = HistoryControls(self, CHARACTER, blank, self._sync)
        self._character.differences = _differences
        self._character.document.store.migrate = self._with_released_play
        if brought:
            campaign = current_campaign()
            rules = campaign.rules if campaign else brought.sheet.rules
            self._character.bring(brought.replace(sheet__rules=rules))
        self._sync()

    @property
    def question(self) -> Question | None:
        """The question on the open tab, if it has one."""
        shown = self._calculators.get(self._tab)
        return None if shown is None else shown.value

    # What the page opens on

    def _take(self, question: Question) -> None:
        calculator = explore(question)
        tabs = {name: tab for tab, (_, name) in CALCULATORS.items()}
        self._tab = tab = tabs.get(type(calculator).__name__, "shared")
        self._adopt(tab, calculator)
        self._shown[tab] = to_data(question)
        self._linked = Settings(tab, {tab: self._shown[tab]}, rules_of(question)).over(self._linked)

    def _follow_link(self) -> SavedCharacter | None:
        """A link from Share has one question. One that wakes the page has a part for each tab."""
        setting = current_host().setting
        character, fault = read_query(setting)
        self._tab = "character" if character else self._tab
        self._faults += [fault] if fault else []
        for key in ("shared", *CALCULATORS, QUESTION_KEY):
            if (word := setting(key)) is not None:
                try:
                    self._take(read_question(word))
                except InputError as error:
                    self._faults.append(f"What was shared could not be opened. {error}")
        if (tab := setting(TAB_KEY)) in ("rules", "character"):
            self._tab = tab
        return character

    def _with_released_play(self, history: History[SavedCharacter]) -> History[SavedCharacter]:
        """Give a character from an earlier release the wounds that it kept in the settings."""
        settings = self._settings.document
        for found in settings.store.labels().items():
            if (stored := settings.peek(*found)) and "character" in stored.present.value.parts:
                steps = (HistoryStep(s.value.parts.get("character"), b"") for s in stored.steps)
                return with_released_play(history, History(tuple(steps), stored.undone))
        return history

    def _prefer_stored_wounds(self, is_reload: bool) -> None:
        """Open the stored character if the link has its sheet, and offer the link's wounds."""
        document = self._character.document
        linked, found = document.value, document.resumable()
        if self._is_personal_link and not document.has_begun and found:
            stored = document.peek(*found)
            steps = () if not stored else stored.steps if is_reload else (stored.present,)
            if stored and any(step.value.sheet == linked.sheet for step in steps):
                self._declined = linked if linked.wounds and not is_reload else None
                self._character.bring(stored.present.value)

    def _use_links_wounds(self, linked: SavedCharacter) -> None:
        document, self._declined = self._character.document, None
        document.step(document.value.replace(play=linked.play))

    def _meet_page(self, is_reload: bool) -> None:
        """A link's question goes over the settings last used, but a reload resumes its changes."""
        document, character = self._settings.document, self._character.document
        is_aimed = bool(self._linked.parts) or self._tab != "dice"
        self._prefer_stored_wounds(is_reload)
        self._character.meet_page(is_reload)
        character.catch_up()
        self._sheet = None  # it may have opened as the editor of a blank character
        own = is_reload and bool(self._linked.parts) and document.latest(document.origin)
        if not document.has_begun and (found := own or document.latest()):
            if own or not self._linked.parts:
                document.take_up(*found)
            elif stored := document.peek(*found):
                document.start(self._linked.over(stored.present.value))
        if own or not is_aimed or (is_reload and character.has_begun and not self._linked.parts):
            saved = [each.place.saved if each.place else -1 for each in (document, character)]
            was_playing = is_reload and saved[0] > saved[1]
            self._tab = (
                "character" if character.has_begun and not was_playing else document.value.tab
            )
        if self._linked.rules is None:  # a shared question keeps the rules that it was asked under
            self._use_campaigns_rules()
        self._sync()

    def _use_campaigns_rules(self) -> None:
        """The GM may have changed them since this browser kept its settings and its character."""
        document, character = self._settings.document, self._character.document
        if campaign := current_campaign():
            if character.value.sheet.rules != campaign.rules:
                character.step(character.value.replace(sheet__rules=campaign.rules))
            if self._rules != campaign.rules:
                document.step(document.value._replace(rules=campaign.rules))

    # Keeping the tabs and the settings in step

    @property
    def _rules(self) -> Rules:
        """They go along from tab to tab."""
        usual = current_campaign() or self._character.document.value.sheet
        return self._settings.document.value.rules or usual.rules

    def _adopt(self, tab: str, calculator: Calculator[Any]) -> None:
        self._calculators[tab], calculator.is_in_play = calculator, True
        calculator.observe(lambda change: self._asked(tab, change["new"]), "value")

    def _asked(self, tab: str, question: Question) -> None:
        if not self._is_syncing:
            self._shown[tab] = to_data(question)
            rules = rules_of(question)
            self._set(tab, self._shown[tab], rules if rules != self._rules else None)

    def _set(self, tab: str, part: Any, rules: Rules | None = None) -> None:
        document = self._settings.document
        document.step(Settings(tab, {tab: part}, rules).over(document.value))

    def _sync(self) -> None:
        """Have the open tab show what the settings say."""
        parts = self._settings.document.value.parts
        if self._tab not in TABS or (self._tab == "shared" and "shared" not in parts):
            self._tab = "dice"
        tab, was_syncing, self._is_syncing = self._tab, self._is_syncing, True
        try:
            self._open(tab, parts.get(tab))
        except InputError as error:
            self._faults.append(f"What was set on {TABS[tab]} could not be opened. {error}")
            self._tab = "dice" if tab == "shared" else tab
            self._open(self._tab, None)
        finally:
            self._is_syncing = was_syncing

    def _open(self, tab: str, part: Any) -> None:
        if tab == "character":
            self._open_sheet()
        elif tab == "rules":
            from novus_widgets.widgets.both_games.search import RuleSearch

            self._search = self._search or RuleSearch(game="Novus")
            self._search.use_rules(self._rules)
        else:
            self._open_calculator(tab, part)

    def _open_calculator(self, tab: str, part: Any) -> None:
        calculator = self._calculators.get(tab)
        if calculator is None or part != self._shown.get(tab):
            question = None if part is None else question_in(part)
            if tab in CALCULATORS and calculator is not None:
                calculator.ask(question or calculator.example())
            elif tab in CALCULATORS:
                module, name = CALCULATORS[tab]
                made = getattr(
                    import_module(f"novus_widgets.widgets.novus.calculators.{module}"), name
                )
                self._adopt(tab, made(question))
            else:
                self._adopt(tab, explore(question))
            self._shown[tab] = part
        if tab in CALCULATORS:
            _put_under(self._calculators[tab], self._rules)

    def _open_sheet(self) -> None:
        from novus_widgets.widgets.novus.player.character import CharacterSheet

        character = self._character.document
        blank = SavedCharacter(sheet=Character(rules=self._rules))
        is_blank = character.value.replace(sheet__rules=self._rules) == blank
        if is_blank and not character.has_begun and character.value != blank:
            character.start(blank)
        if self._sheet is None:
            self._sheet = CharacterSheet(self._character)
        self._sheet.sync()

    # What the user does

    def _switch(self, tab: str) -> None:
        self._tab, self._faults = tab, []
        self._sync()

    def _become(self, character: Character) -> None:
        document, self._sheet = self._character.document, None
        present = document.value
        if present.sheet.name == character.name:
            document.swap(present.replace(sheet=character))
        else:
            found = document.store.labels().items()
            stored = next((document.peek(*f) for f in found if f[1].title == character.name), None)
            play = stored.present.value.play if stored else None
            picked = SavedCharacter(sheet=character, play=play)
            (document.swap if present.sheet.can_roll else document.step)(picked)
        self._switch("character")

    def _roll_against_tn(self) -> None:
        check = self._calculators["tn"].value.check
        self._switch("dice")
        self._calculators["dice"].value = check

    def _travel(self, move: Callable[[], None]) -> None:
        """Undo or redo, on the tab where it shows."""
        before = self._settings.document.value.parts
        move()
        after = self._settings.document.value.parts
        self._switch(next((tab for tab in TABS if before.get(tab) != after.get(tab)), self._tab))

    def _character_tab(self, sheet: "CharacterSheet") -> Blocks:
        if sheet.character.rules != self._rules:
            theirs, other = (rulebook(each).title for each in (sheet.character.rules, self._rules))
            other = f"another version of {other}" if theirs == other else other
            text = f"Your character uses the rules {theirs}; the other tabs use {other}."
            yield Note(text, "warn")
            use = partial(sheet.use_rules, self._rules)
            yield Row(Button(f"Use {other} here too", use, key="Use them"))
        linked, own = self._declined, self._character.document.value
        if linked and linked.sheet == own.sheet and linked.wounds != own.wounds:
            yield Note("The link has other wounds or conditions than are kept here.", "warn")
            yield Row(Button("Use the link's wounds", partial(self._use_links_wounds, linked)))
        yield Embed(sheet, "My character")

    def compose(self) -> Blocks:
        parts = self._settings.document.value.parts
        tabs = {tab: name for tab, name in TABS.items() if tab != "shared" or tab in parts}
        yield [Note(fault, "warn") for fault in dict.fromkeys(self._faults)]
        yield [self._character.notices(), self._settings.notices()]
        yield other_rules_notice(self._rules, self._use_campaigns_rules)
        if self._tab == "character" or not self._character.document.value.sheet.can_roll:
            yield who_are_you(self._character.document.value.sheet, self._become)
        yield Choice("Play page", tabs, self._tab, self._switch, "tabs")
        if self._sheet is not None and self._tab == "character":
            yield self._character_tab(self._sheet)
        elif self._search is not None and self._tab == "rules":
            yield Embed(self._search, "Rules")
        else:
            if self._tab == "attack":
                yield attack_as(self._character.document.value, self._calculators["attack"])
            yield Section("", Embed(self._calculators[self._tab], TABS[self._tab]), id="in play")
            onward = self._tab == "tn" and Button("Roll against this TN", self._roll_against_tn)
            about = partial(on_another_tab, self._tab, TABS)
            # Steps that an earlier release made on My character are now undone on that tab.
            is_moved = self._settings.document.value.tab == "character"
            yield Row([onward, not is_moved and self._settings.undo_redo(self._travel, about)])

    def _address(self) -> dict[str, str]:
        """A personal link follows its character."""
        document = self._character.document
        if self._is_personal_link:
            # What a waking link brought would later go over newer wounds.
            spent = [WOUNDS_KEY, *([PLAY_KEY] if document.has_begun else [])]
            with suppress(InputError):  # too much for a link
                return dict.fromkeys(spent, "") | personal_query(document.value)
        return {}

    def _keepsake(self) -> Any:
        return self._tab

    def _restore(self, keepsake: Any) -> None:
        self._switch(keepsake)

    def resume_query(self) -> dict[str, str]:
        """The open tab, the character and the other tabs, as far as an address has room."""
        character, parts = self._character.document.value, dict(self._settings.document.value.parts)
        if self.question is not None:
            parts[self._tab] = to_data(self.question)
        is_blank = character.sheet == Character(rules=character.sheet.rules)
        words = {} if is_blank else full_query(character)
        return as_query(self._tab, parts, words)


def _differences(one: SavedCharacter, other: SavedCharacter, *where: str) -> list[str]:
    from novus_widgets.views.novus.character import character_differences  # the page opens sooner

    return character_differences(one, other, *where)


def _put_under(calculator: Calculator[Any], rules: Rules) -> None:
    if all(found == rules for _, found in rules_inside(calculator.value)):
        return
    try:
        calculator.ask(with_rules(calculator.value, rules))
    except InputError:  # it uses something that these rules lack, such as a house boon
        calculator.value = with_rules(calculator.example(), rules)
