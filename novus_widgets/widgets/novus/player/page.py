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
from novus_widgets.core.value import spelled_out
from novus_widgets.hosts.host import current_host
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.saved import (
    CHARACTER,
    CHARACTER_KEY,
    STANDING_KEY,
    personal_query,
    read_character,
    read_standing,
    write_character,
)
from novus_widgets.novus.ruleset.rules import Rules, default_rules, rulebook
from novus_widgets.storage.kinds import fields_in
from novus_widgets.storage.link_payload import unpack
from novus_widgets.views.blocks import Note, Row, Section
from novus_widgets.views.page import Blocks
from novus_widgets.whatif.links import QUESTION_KEY, question_in, read_question
from novus_widgets.widgets.both_games.play_settings import (
    SETTINGS,
    SITUATION_KEY,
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
    from novus_widgets.novus.player.situation import Situation
    from novus_widgets.novus.player.standing import Standing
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
        self._linked_standing: Standing | None = None  # until the player goes on from it
        brought = self._follow_link() if question is None else None
        self._is_personal_link = brought is not None
        if question is not None:
            self._take(question)
        self._settings = HistoryControls(self, SETTINGS, self._linked, self._sync)
        blank = Character(rules=default_rules())
        self._character = HistoryControls(self, CHARACTER, blank, self._sync)
        if brought:
            campaign = current_campaign()
            self._character.bring(brought.replace(rules=campaign.rules) if campaign else brought)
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

    def _follow_link(self) -> Character | None:
        """A link from Share has one question. One that wakes the page has a part for each tab."""
        setting, character = current_host().setting, None
        if (word := setting(CHARACTER_KEY)) is not None:
            try:
                character, self._tab = read_character(word), "character"
                if (hurt := setting(STANDING_KEY)) is not None:
                    self._linked_standing = read_standing(hurt, character)
            except InputError as error:
                what = "character's wounds" if character else "character"
                self._faults.append(f"The {what} in this link could not be opened. {error}")
        for key in (SITUATION_KEY, "shared", *CALCULATORS, QUESTION_KEY):
            if (word := setting(key)) is not None:
                try:
                    if key == SITUATION_KEY:
                        self._linked = Settings("character", {"character": unpack(word)})
                    else:
                        self._take(read_question(word))
                except InputError as error:
                    self._faults.append(f"What was shared could not be opened. {error}")
        if (tab := setting(TAB_KEY)) in ("rules", "character"):
            self._tab = tab
        return character

    def _meet_page(self, is_reload: bool) -> None:
        """A link's question goes over the settings last used, but a reload resumes its changes."""
        document, character = self._settings.document, self._character.document
        is_aimed = bool(self._linked.parts) or self._tab != "dice"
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
            if character.value.rules != campaign.rules:
                character.step(character.value.replace(rules=campaign.rules))
            if self._rules != campaign.rules:
                document.step(document.value._replace(rules=campaign.rules))

    # Keeping the tabs and the settings in step

    @property
    def _rules(self) -> Rules:
        """They go along from tab to tab."""
        usual = current_campaign() or self._character.document.value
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
            self._open_sheet(part)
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

    def _open_sheet(self, part: Any) -> None:
        from novus_widgets.novus.player.situation import Situation
        from novus_widgets.widgets.novus.player.character import CharacterSheet

        character, blank = self._character.document, Character(rules=self._rules)
        is_new = character.value.replace(rules=blank.rules) == blank and not character.has_begun
        if is_new and character.value != blank:
            character.start(blank)
        situation = Situation(**fields_in(part or {}))
        linked = self._linked_standing
        if linked and all(each.name != linked.name for each in situation.standings):
            situation = situation.with_standing(linked)
        if self._sheet is None:
            self._sheet = CharacterSheet(self._character, situation, self._situate)
        self._sheet.stand_in(situation)

    def _situate(self, situation: "Situation") -> None:
        self._linked_standing = None
        self._set("character", spelled_out(situation))

    # What the user does

    def _switch(self, tab: str) -> None:
        self._tab, self._faults = tab, []
        self._sync()

    def _become(self, character: Character) -> None:
        document, self._sheet = self._character.document, None
        (document.swap if document.value.can_roll else document.step)(character)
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
        linked, own = self._linked_standing, sheet.standing
        if linked and linked.name == own.name and linked != own.without_rolls:
            yield Note("The link has other wounds or conditions than are kept here.", "warn")
            yield Row(Button("Use the link's wounds", partial(sheet.stand_as, linked)))
        yield Embed(sheet, "My character")

    def compose(self) -> Blocks:
        parts = self._settings.document.value.parts
        tabs = {tab: name for tab, name in TABS.items() if tab != "shared" or tab in parts}
        yield [Note(fault, "warn") for fault in dict.fromkeys(self._faults)]
        yield [self._character.notices(), self._settings.notices()]
        yield other_rules_notice(self._rules, self._use_campaigns_rules)
        if self._tab == "character" or not self._character.document.value.can_roll:
            yield who_are_you(self._character.document.value, self._become)
        yield Choice("Play page", tabs, self._tab, self._switch, "tabs")
        undo_redo = self._settings.undo_redo(self._travel, partial(on_another_tab, self._tab, TABS))
        if self._sheet is not None and self._tab == "character":
            yield self._character_tab(self._sheet)
            yield not self._sheet.is_editing and Row(undo_redo)
        elif self._search is not None and self._tab == "rules":
            yield Embed(self._search, "Rules")
        else:
            if self._tab == "attack":
                situation, builder = parts.get("character"), self._calculators["attack"]
                yield attack_as(self._character.document.value, situation, builder)
            yield Section("", Embed(self._calculators[self._tab], TABS[self._tab]), id="in play")
            onward = self._tab == "tn" and Button("Roll against this TN", self._roll_against_tn)
            yield Row([onward, undo_redo])

    def _address(self) -> dict[str, str]:
        """A personal link follows its character. The wounds change on that tab alone."""
        sheet = self._sheet
        if sheet is not None and self._is_personal_link and self._tab == "character":
            # What a waking link brought would later go over newer wounds.
            spent = [STANDING_KEY, *([SITUATION_KEY] if self._settings.document.has_begun else [])]
            with suppress(InputError):  # too much for a link
                return dict.fromkeys(spent, "") | personal_query(sheet.character, sheet.standing)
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
        is_blank = character == Character(rules=character.rules)
        words = {} if is_blank else {CHARACTER_KEY: write_character(character)}
        return as_query(self._tab, parts, words)


def _put_under(calculator: Calculator[Any], rules: Rules) -> None:
    if all(found == rules for _, found in rules_inside(calculator.value)):
        return
    try:
        calculator.ask(with_rules(calculator.value, rules))
    except InputError:  # it uses something that these rules lack, such as a house boon
        calculator.value = with_rules(calculator.example(), rules)
