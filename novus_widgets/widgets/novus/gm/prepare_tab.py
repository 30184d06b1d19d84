"""The Prepare tab: the party between fights, and the encounters that lie ahead of it."""

from functools import partial

from novus_widgets.campaign.plans import Plan
from novus_widgets.core.errors import InputError
from novus_widgets.fight.targets import TARGETS
from novus_widgets.novus.encounter import commands, party
from novus_widgets.novus.encounter.scene import Combatant
from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.forecast.prepared import PreparedBattle, against
from novus_widgets.novus.roster.fighters import by_encounter
from novus_widgets.views.blocks import Chips, Fold, Note, Row, Section, Text
from novus_widgets.views.novus.party import party_table
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Toggle
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.novus.gm.day_form import DayForm
from novus_widgets.widgets.novus.gm.encounter_list import Encounter, EncounterList
from novus_widgets.widgets.novus.gm.party_form import PartyForm
from novus_widgets.widgets.novus.gm.rest_form import RestForm
from novus_widgets.widgets.novus.gm.tab import Tab
from novus_widgets.widgets.novus.gm.tracker import EncounterTracker


class PrepareTab(Tab):
    def __init__(self, page: EncounterTracker, plan: HistoryControls[Plan]) -> None:
        super().__init__(page)
        self._page, self._plan, self._next = page, plan, page.next_fight
        self.party_form, self._rest = PartyForm(page, lambda: self._next.rows), RestForm(page)
        self._list = EncounterList(
            page, plan.document, self._encounters, self._battle, self._start_button
        )
        self._day = DayForm(page, plan.document, self._encounters, self._battle)

    def fight_replaced(self) -> None:
        self.party_form.fight_replaced()
        self._rest.fight_replaced()

    def opened(self) -> None:
        self._list.work_out(only_if_quick=True)

    def _encounters(self) -> list[Encounter]:
        rows, plan = self._next.rows, self._plan.document.value
        sides, found = {row.side for row in rows}, []
        for name, met in by_encounter(self._next.others).items():
            allies = tuple(each for each in met if each.side in sides)
            if foes := tuple(each for each in met if each.side not in sides):
                found.append(Encounter(name, foes, allies, plan.tuning(name)))
        return found

    def _joins(self, each: Combatant) -> bool:
        return each.fighting and party.key_of(each) not in self._plan.document.value.sitting_out

    def _joining(self) -> list[Combatant]:
        return [each for each in self._next.listed_members() if self._joins(each)]

    def _battle(self, encounter: Encounter) -> PreparedBattle:
        """Return the forecast's question. Its party is that of the fight that Start would begin."""
        if why := self._why_no_fight(encounter):
            raise InputError(why)
        scene = self._next.fight(self._joining(), encounter.allies).scene
        surprised = encounter.tuning.surprised
        settings = Battle(rules=scene.rules, targets=scene.targets, surprised=surprised)
        return against(settings, scene.fighters, encounter.foes)

    def _why_no_fight(self, encounter: Encounter) -> str:
        if not any(encounter.counts.values()):
            return "Every count is 0."
        return "" if self._joining() else "None of the party is standing and ticked."

    def _start_button(self, encounter: Encounter) -> Content:
        def start() -> None:
            others, surprised = (*encounter.allies, *encounter.foes), encounter.tuning.surprised
            self._page.begin(self._next.fight(self._joining(), others, encounter.name, surprised))

        why = self._next.why_not() or self._why_no_fight(encounter)
        return Button("Start", start, name=f"Start {encounter.name}", disabled=why)

    def compose(self) -> Blocks:
        yield self._plan.notices()
        if not self.scene.is_between_fights:
            text = "A fight is under way. If you start another, the party takes its wounds along, "
            yield Note(text + "and this one stays under Files.")
        targets = TARGETS[self._next.targets]
        model = f"{targets}. Margins hold 19 times in 20."
        yield Section("", [self._list.compose(), Text(model, quiet=True)], key="Encounters")
        yield Section("A day", self._day.compose())

    def aside(self) -> Content:
        return Section("", self._party(), key="The party")

    def _party(self) -> Blocks:
        members = self._next.listed_members()
        gone = party.unlisted(self.scene, self._next.rows)
        members += [each for each in gone if each.row or each in self.scene.fighters]
        is_resting = self.scene.is_between_fights
        yield party_table(members, self._tick, self._rest.sleeper if is_resting else lambda _: None)
        yield self.party_form.file_hits()
        by_hand = Fold("Set by hand", self.party_form.compose())
        if is_resting:
            yield Section("", self._rest.resting(members), key="Resting")
            yield Chips([Fold("First Aid", self._rest.tending(members)), by_hand])
        else:
            hint = "Rest and First Aid come after it."
            yield Row(self.button("End this fight", commands.EndFight(), hint=hint))
            yield Chips(by_hand)

    def _tick(self, each: Combatant) -> Content:
        if party.key_of(each) not in map(party.key_of, self._next.rows):
            return [each.name, Text("not in the roster", quiet=True)]
        why = "" if each.fighting else "Sits out."
        on = partial(self._set_joins, party.key_of(each))
        return Toggle(each.name, self._joins(each), on, disabled=why, key=f"Joins {each.name}")

    def _set_joins(self, key: str, joins: bool) -> None:
        document = self._plan.document
        others = [name for name in document.value.sitting_out if name != key]
        document.step(document.value.replace(sitting_out=others if joins else [*others, key]))
        self.opened()
