"""Nord's tabs of the play page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from novus_widgets.campaign.current import current_campaign
from novus_widgets.core.errors import InputError
from novus_widgets.core.question import Question, to_data
from novus_widgets.core.value import spelled_out
from novus_widgets.hosts.host import current_host
from novus_widgets.nord.attack import Attack
from novus_widgets.nord.character import Character
from novus_widgets.nord.combat_state import Combatant, CombatState
from novus_widgets.nord.counterspell import Counterspell
from novus_widgets.nord.magic import MagicAttack
from novus_widgets.nord.reaction_advice import ShouldIReact
from novus_widgets.storage.kinds import fields_in
from novus_widgets.views.blocks import Note, Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.whatif.links import QUESTION_KEY, question_in, question_query, read_question
from novus_widgets.widgets.both_games.play_settings import (
    GAME_KEY,
    Settings,
    SettingsKind,
    on_another_tab,
)
from novus_widgets.widgets.both_games.search import RuleSearch
from novus_widgets.widgets.calculator import Calculator, explore
from novus_widgets.widgets.controls import Button, Choice, setter
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.nord.player.in_play import InPlay
from novus_widgets.widgets.nord.player.sheet import NordSheet, under_the_campaign
from novus_widgets.widgets.panel import Embed, Panel

TABS = {
    "shared": "Shared",
    "me": "Me",
    "turn": "Turn",
    "reaction": "React",
    "spells": "Spells",
    "rules": "Rules",
}
SPELLS = {"magic": "Magic attack", "ray": "Against AC", "counter": "Counterspell"}
# The calculators that the sheet feeds, each with the question that it opens on.
FED: dict[str, Callable[[], Question]] = {
    "magic": MagicAttack,
    "ray": partial(Attack, spell_level=1, touch=True, ac=12),
    "counter": Counterspell,
    "advice": ShouldIReact,
}


class NordSettingsKind(SettingsKind):
    name = "nord-play-page"
    format = "nord-play-page-history"
    is_personal = True


class NordPlay(Panel):
    """Its settings have a part for each calculator, and one for how each character stands."""

    def __init__(self, question: Question | None = None) -> None:
        super().__init__()
        self._fault, self._spell, self._advises = "", "magic", False
        self._calculators: dict[str, Calculator[Any]] = {}
        self._search: RuleSearch | None = None
        self._is_syncing = False
        self._sheet = NordSheet(remember=True)
        self._sheet.is_in_play = True
        self.histories += self._sheet.histories
        self._settings = HistoryControls(self, NordSettingsKind(), Settings("me", {}), self._sync)
        self._in_play = InPlay(lambda: self.playing, self._stand)
        try:
            word = current_host().setting(QUESTION_KEY)
            question = question or (None if word is None else read_question(word))
        except InputError as error:
            self._fault = f"What was shared could not be opened. {error}"
        self._shared = None if question is None else explore(question)
        self._tab = "me" if self._shared is None else "shared"
        if self._shared:
            self._shared.is_in_play = True

    @property
    def question(self) -> Question | None:
        return self._shared.value if self._shared and self._tab == "shared" else None

    def _meet_page(self, is_reload: bool) -> None:
        super()._meet_page(is_reload)
        for each in self.histories:
            each.catch_up()
        self._sheet.ask(under_the_campaign(self._sheet.value))  # the GM may have changed them
        if self._shared is None and (tab := self._settings.document.value.tab) in TABS:
            self._tab = "me" if tab == "shared" else tab

    # What is kept

    @property
    def _own_key(self) -> str:
        return f"standing of {self._sheet.value.name}"

    @property
    def playing(self) -> Combatant:
        part = self._settings.document.value.parts.get(self._own_key, {})
        return Combatant(self._sheet.value, CombatState(**fields_in(part)))

    def _set(self, key: str, part: Any) -> None:
        document = self._settings.document
        document.step(Settings(self._tab, {key: part}).over(document.value))

    def _stand(self, state: CombatState) -> None:
        self._set(self._own_key, spelled_out(state))

    def _kept_question(self, key: str) -> Any:
        part = self._settings.document.value.parts.get(key)
        return FED[key]() if part is None else question_in(part)

    def _calculator(self, key: str) -> Embed:
        if key not in self._calculators:
            made = self._calculators[key] = explore(self._kept_question(key), sheet=self._sheet)
            made.is_in_play = True
            made.observe(partial(self._asked, key), "value")
        return Embed(self._calculators[key], key)

    def _asked(self, key: str, change: Any) -> None:
        """What the sheet supplies is no step of its own."""
        who = self._sheet.value
        if not self._is_syncing and change["new"] != change["old"].using(who):
            self._set(key, to_data(change["new"]))

    def _sync(self) -> None:
        """After Undo, or a change in another tab of the browser."""
        self._is_syncing = True
        try:
            for key, each in self._calculators.items():
                if (document := self._kept_question(key)) != each.value:
                    each.ask(document.using(self._sheet.value))
        finally:
            self._is_syncing = False

    # The page

    def _become(self, character: Character) -> None:
        self._sheet.become(character)
        self._tab = "me"

    def _who_are_you(self) -> Content:
        campaign, now = current_campaign(), self._sheet.value
        party = {each.name: each for each in campaign.characters} if campaign else {}
        names = {name: name for name in party}
        pick = Choice("Who are you?", names, now.name, lambda name: self._become(party[name]))
        differs = now != party.get(now.name, now)
        anew = Button("Take the GM's numbers", lambda: self._become(party[now.name]))
        return bool(party) and Row([pick, differs and anew])

    def _open_tab(self) -> Blocks:
        tab = self._tab
        if tab == "shared" and self._shared:
            if isinstance(shown := self._shared.value, Character):
                hint = "Your present one stays among the earlier characters."
                yield Row(
                    Button("Make it my character", partial(self._become, shown), True, hint=hint)
                )
            yield Embed(self._shared, "Shared")
        elif tab == "rules":
            self._search = self._search or RuleSearch(game="Nord")
            yield Embed(self._search, "Rules")
        elif tab == "spells":
            yield Choice("Spell", SPELLS, self._spell, setter(self, "_spell"), "tabs")
            yield self._calculator(self._spell)
        else:
            self._in_play.part = tab
            yield [tab == "me" and self._who_are_you(), Embed(self._in_play)]
            yield tab == "me" and Embed(self._sheet, "Sheet")
        if tab == "reaction":
            flip = partial(setattr, self, "_advises", not self._advises)
            yield Row(
                Button(
                    "Hide the advice" if self._advises else "Should I react?", flip, key="Advice"
                )
            )
            yield self._advises and self._calculator("advice")

    def compose(self) -> Blocks:
        tabs = {tab: name for tab, name in TABS.items() if tab != "shared" or self._shared}
        yield [self._fault and Note(self._fault, "warn"), self._settings.notices()]
        yield Choice("Play page", tabs, self._tab, setter(self, "_tab"), "tabs")
        yield Section("", self._open_tab(), id="in play")
        undo_redo = self._settings.undo_redo(about=partial(on_another_tab, self._tab, TABS))
        yield self._tab not in ("shared", "rules") and Row(undo_redo)

    def _keepsake(self) -> Any:
        return self._tab, self._spell, self._advises

    def _restore(self, keepsake: Any) -> None:
        self._tab, self._spell, self._advises = keepsake

    def resume_query(self) -> dict[str, str]:
        """A new Binder may have other storage, so without a question it carries the character."""
        return {GAME_KEY: "nord"} | question_query(self.question or self._sheet.value)
