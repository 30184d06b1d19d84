"""The part of the Prepare tab that forecasts, tunes and starts the roster's encounters."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from novus_widgets.campaign.plans import Plan, Surprised, Tuning
from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.question import Question
from novus_widgets.core.work import Work, part
from novus_widgets.fight import groups
from novus_widgets.fight.forecast.so_far import EncounterSoFar
from novus_widgets.fight.forecast.workload import total_work
from novus_widgets.storage.document import Document
from novus_widgets.views.blocks import Note, Row, Section, Table, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Number, Toggle, setter
from novus_widgets.widgets.costly import CostlyWork
from novus_widgets.widgets.fight.forecaster import Encounter, Forecaster
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.transaction import plain_message
from novus_widgets.widgets.work_backward import WorkBackward

if TYPE_CHECKING:
    from novus_widgets.whatif.solve import Solution

AMBUSHES: dict[Surprised, str] = {
    "none": "None",
    "foes": "By the party: the foes are surprised",
    "party": "By the foes: the party is surprised",
}


class EncounterList:
    """Lists the encounters, each with its forecast once that is worked out.

    Args:
        plan: Where tuning is saved.
        battle_of: Returns an encounter's battle, or raises an InputError that says why it has none.
        start_button: Returns the button that starts an encounter's fight.
    """

    def __init__(
        self,
        plan: Document[Plan],
        forecaster: Forecaster[Any],
        encounters: Callable[[], list[Encounter]],
        battle_of: Callable[[Encounter], Question],
        start_button: Callable[[Encounter], Content],
    ) -> None:
        self._plan, self._forecaster, self._encounters = plan, forecaster, encounters
        self._battle_of, self._start_button = battle_of, start_button
        self._work = CostlyWork("Work out the odds", "Simulating", has_a_place=False)
        self._backward = WorkBackward()
        self._forecasts: dict[Question, list[Content]] = {}
        self.chosen = ""

    def _battle(self, encounter: Encounter) -> Question | str:
        """Return an encounter's battle, or why it has none."""
        try:
            return self._battle_of(encounter)
        except InputError as error:
            return plain_message(error)

    def _simulate(self, missing: Mapping[Question, str]) -> Work[None]:
        for done, (battle, name) in enumerate(missing.items()):
            start, stop = done / len(missing), (done + 1) / len(missing)
            work = part(
                self._forecaster.figures(battle), start, stop, partial(EncounterSoFar, name)
            )
            self._forecasts[battle] = yield from work

    def _simulating(self, battles: Mapping[Question, str]) -> Content:
        """Simulate the battles that lack a forecast. Return the progress, or its button."""
        self._forecasts = {b: found for b, found in self._forecasts.items() if b in battles}
        missing = {b: name for b, name in battles.items() if b not in self._forecasts}
        if progress := self._work.progress(battles):
            return progress
        workload = total_work(map(self._forecaster.workload, missing))
        if not workload.is_costly:
            return bool(missing) and self._work.at_once(battles, partial(self._simulate, missing))
        start = partial(self._work.start, battles, self._simulate(missing))
        takes = Text(f"This takes a while: {workload.describe()}.", quiet=True)
        return [Row(Button("Work out the odds", start)), takes]

    def compose(self) -> Blocks:
        encounters = self._encounters()
        if not encounters:
            yield Note(self._forecaster.no_foes)
            return
        battles = [self._battle(each) for each in encounters]
        named = zip(battles, encounters, strict=True)
        progress = self._simulating({b: e.name for b, e in named if isinstance(b, Question)})
        rows = list(map(self._row, encounters, battles))
        head = ["Encounter", *self._forecaster.columns, ""]
        # The table keeps its height and the progress comes last, so the number boxes stay in place.
        yield Section("", [Table(head, rows, stacks=True), self._work.keeping_height()])
        names = [each.name for each in encounters]
        place = names.index(self.chosen) if self.chosen in names else 0
        options = {name: name for name in names}
        choice = Choice("Encounter", options, names[place], setter(self, "chosen"))
        form = About(names[place], self._tuning(encounters[place], battles[place]))
        yield Section("", [len(names) > 1 and Row(choice), form], boxed=True, key="Tune")
        yield progress

    def _row(self, encounter: Encounter, battle: Question | str) -> list[Content]:
        tick = partial(self._tick, encounter)
        in_day = Toggle(encounter.name, encounter.tuning.is_in_day, tick, key="In the day")
        about = [in_day, Text(encounter.describe(), quiet=True)]
        figures: list[Content] = ["–"] * len(self._forecaster.columns)
        if isinstance(battle, str):
            about.append(Text(battle))
        else:
            figures = self._forecasts.get(battle, figures)
        scoped = partial(Section, "", key=encounter.name)
        return [
            scoped(about),
            *figures,
            scoped(self._start_button(encounter), id=f"{encounter.name}!"),
        ]

    def _tick(self, encounter: Encounter, is_on: bool) -> None:
        self._plan.step(self._plan.value.with_tuning(encounter.tuning.replace(is_in_day=is_on)))

    def _tune(self, encounter: Encounter, tuning: Tuning) -> None:
        if not encounter._replace(tuning=tuning).foes:
            raise InputError("An encounter needs at least one foe.")
        self._plan.step(self._plan.value.with_tuning(tuning))

    def _set_count(self, encounter: Encounter, kind: str, count: int) -> None:
        in_file = encounter.listed_counts[kind]
        self._tune(encounter, encounter.tuning.with_count(kind, count, in_file))

    def _count_box(self, encounter: Encounter, kind: str, in_file: int) -> Number:
        counts = encounter.counts
        room = groups.MOST_A_SIDE - sum(counts.values()) + counts[kind]
        limits, on = Whole(0, max(room, counts[kind])), partial(self._set_count, encounter, kind)
        hint = "" if counts[kind] == in_file else f"Listed: {in_file}"
        return Number(kind, counts[kind], on, limits, hint=hint, key=f"Count of {kind}")

    def _tuning(self, encounter: Encounter, battle: Question | str) -> Blocks:
        def ambush(surprised: Surprised) -> None:
            self._tune(encounter, encounter.tuning.replace(surprised=surprised))

        in_file = encounter.listed_counts
        boxes = [self._count_box(encounter, kind, count) for kind, count in in_file.items()]
        yield Row([boxes, Choice("Ambush", AMBUSHES, encounter.tuning.surprised, ambush)])
        if isinstance(battle, Question):
            yield self._forecaster.about_the_battle(battle)
            counts = encounter.counts
            kinds = sorted(filter(counts.get, counts), key=lambda kind: -counts[kind])
            levers = {f"foes.{kind}.count": f"The number of {kind}" for kind in kinds}
            yield self._backward.fold(battle, levers, partial(self._use, encounter.name, battle))

    def _use(self, name: str, searched: Question, found: "Solution") -> Question:
        """Save the number of foes that a search has found, unless its battle has changed since."""
        encounter = next(each for each in self._encounters() if each.name == name)
        if self._battle(encounter) != searched:
            raise InputError("The battle changed during the search.")
        kind = found.path.removeprefix("foes.").removesuffix(".count")
        self._set_count(encounter, kind, found.value)
        return self._battle_of(encounter._replace(tuning=self._plan.value.tuning(name)))
