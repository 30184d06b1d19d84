"""The Prepare tab: the party between fights, and the encounters that lie ahead of it."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from novus_widgets.campaign.plans import Plan
from novus_widgets.core.errors import InputError
from novus_widgets.core.question import Question
from novus_widgets.fight.party import Member, key_of, unlisted
from novus_widgets.fight.targets import TARGETS
from novus_widgets.views.blocks import Chips, Fold, Note, Row, Section, Text
from novus_widgets.views.estimates import CONFIDENCE
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Toggle
from novus_widgets.widgets.fight.day_form import DayForm
from novus_widgets.widgets.fight.encounter_list import EncounterList
from novus_widgets.widgets.fight.forecaster import Encounter, Forecaster
from novus_widgets.widgets.fight.next_fight import Listed
from novus_widgets.widgets.fight.party_form import PartyForm
from novus_widgets.widgets.fight.party_tracker import PartyTracker
from novus_widgets.widgets.fight.rest_form import RestForm
from novus_widgets.widgets.fight.tab import Tab
from novus_widgets.widgets.history_controls import HistoryControls


class PrepareTab(Tab[Any, Any]):
    def __init__(
        self,
        page: PartyTracker[Any],
        plan: HistoryControls[Plan],
        forecaster: Forecaster[Any],
        party_form: PartyForm[Any, Any],
        rest_form: RestForm[Any, Any],
        add_foes: Callable[[], Content],
    ) -> None:
        super().__init__(page)
        self._plan, self._next, self._game = plan, page.next_fight, page.next_fight.game
        self._forecaster, self._party_form, self._rest = forecaster, party_form, rest_form
        self._add_foes = add_foes
        self._battle_in = lru_cache(64)(forecaster.battle)  # Each drawing asks for every battle.
        self._list = EncounterList(
            plan.document, forecaster, self._encounters, self._battle, self._start_button
        )
        hits = self._game.view.hits_word
        self._day = DayForm(plan.document, forecaster, hits, self._encounters, self._battle)

    def fight_replaced(self) -> None:
        self._party_form.fight_replaced()
        self._rest.fight_replaced()

    def show(self, encounter: str) -> None:
        """Pick the encounter that is tuned."""
        self._list.chosen = encounter

    def _encounters(self) -> list[Encounter]:
        tuning, listed = self._plan.document.value.tuning, self._next.encounters
        return [Encounter(name, *met, tuning(name)) for name, met in listed.items()]

    def _joins(self, each: Member) -> bool:
        return each.fighting and key_of(each) not in self._plan.document.value.sitting_out

    def _joining(self) -> list[Member]:
        return [each for each in self._next.listed_members() if self._joins(each)]

    def _battle(self, encounter: Encounter) -> Question:
        """Return the forecast's question. Its party is that of the fight that Start would begin."""
        if why := self._why_no_fight(encounter):
            raise InputError(why)
        scene = self._next.opening(self._joining(), encounter.allies)
        battle: Question = self._battle_in(scene, encounter)
        return battle

    def _why_no_fight(self, encounter: Encounter) -> str:
        if not any(encounter.counts.values()):
            return "The number of every foe is 0."
        return "" if self._joining() else "Tick at least one party member who is standing."

    def _start_button(self, encounter: Encounter) -> Content:
        def start() -> None:
            others, surprised = Listed(encounter.foes, encounter.allies), encounter.tuning.surprised
            self.tracker.begin(self._next.fight(self._joining(), others, encounter.name, surprised))

        why = self._next.why_not() or self._why_no_fight(encounter)
        return Button("Start", start, name=f"Start {encounter.name}", disabled=why)

    def compose(self) -> Blocks:
        yield self._plan.notices()
        if not self.scene.is_between_fights:
            text = "A fight is under way. If you start another, the party keeps its wounds, "
            yield Note(text + "and you can reopen this one under Files.")
        targets = TARGETS[self._next.targets]
        model = f"{targets}. {CONFIDENCE} {self._forecaster.model}".strip()
        yield Section("", [self._list.compose(), Text(model, quiet=True)], key="Encounters")
        yield self._add_foes()
        yield Section("A day", self._day.compose())

    def aside(self) -> Content:
        return Section("", self._party(), key="The party")

    def _party(self) -> Blocks:
        members = self._next.listed_members()
        gone = unlisted(self.scene, self._next.rows)
        members += [each for each in gone if each.row or each in self.scene.fighters]
        is_resting = self.scene.is_between_fights
        sleeper = self._rest.sleeper if is_resting else lambda _: None
        yield self._game.view.table(members, self._tick, sleeper)
        yield self._party_form.remarks()
        by_hand = Fold("Set by hand", self._party_form.compose())
        if is_resting:
            yield Section("", self._rest.resting(members), key="Resting")
            yield Chips([self._rest.care(members), by_hand])
        else:
            hint = self._rest.after_the_fight
            yield Row(self.button("End this fight", self._game.commands.EndFight(), hint=hint))
            yield Chips(by_hand)

    def _tick(self, each: Member) -> Content:
        if key_of(each) not in map(key_of, self._next.rows):
            return [each.name, Text("not in the roster", quiet=True)]
        why = "" if each.fighting else "Sits out."
        on = partial(self._set_joins, key_of(each))
        return Toggle(each.name, self._joins(each), on, disabled=why, key=f"Joins {each.name}")

    def _set_joins(self, key: str, joins: bool) -> None:
        document = self._plan.document
        others = [name for name in document.value.sitting_out if name != key]
        document.step(document.value.replace(sitting_out=others if joins else [*others, key]))
