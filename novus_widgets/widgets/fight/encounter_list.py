"""The part of the Prepare tab that forecasts, tunes and starts the roster's encounters."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from novus_widgets.campaign.plans import Plan, Surprised, Tuning
from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.progress import Progress, ignore_progress, progress_part
from novus_widgets.core.question import Question
from novus_widgets.fight import groups
from novus_widgets.storage.document import Document
from novus_widgets.views.blocks import Fold, Note, Row, Section, Table, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Number, TextBox, Toggle, setter
from novus_widgets.widgets.costly import CostlyWork
from novus_widgets.widgets.fight.forecaster import Encounter, Forecaster
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.panel import Panel
from novus_widgets.widgets.transaction import plain_message
from novus_widgets.widgets.work_backward import WANTED

QUICK_SECONDS = 1
AMBUSHES: dict[Surprised, str] = {
    "none": "None",
    "foes": "By the party: the foes are surprised",
    "party": "By the foes: the party is surprised",
}


class EncounterList:
    """Shows only forecasts that are worked out already, so that drawing holds up no table.

    Args:
        panel: The page, which shows the progress of long work.
        plan: Where tuning is saved.
        battle_of: Returns an encounter's battle, or raises an InputError that says why it has none.
        start_button: Returns the button that starts an encounter's fight.
    """

    def __init__(
        self,
        panel: Panel,
        plan: Document[Plan],
        forecaster: Forecaster[Any],
        encounters: Callable[[], list[Encounter]],
        battle_of: Callable[[Encounter], Question],
        start_button: Callable[[Encounter], Content],
    ) -> None:
        self._plan, self._forecaster, self._encounters = plan, forecaster, encounters
        self._battle_of, self._start_button = battle_of, start_button
        self._work = CostlyWork(panel, "Work out the odds", "Simulating")
        self._is_at_table = panel.context.table is not None
        self._forecasts: dict[Question, list[Content]] = {}
        self.chosen, self._kind, self._wanted = "", "", "75"
        self._found: tuple[object, Note] | None = None  # shown only for that battle

    def _battle(self, encounter: Encounter) -> Question | str:
        """Return an encounter's battle, or why it has none."""
        try:
            return self._battle_of(encounter)
        except InputError as error:
            return plain_message(error)

    def _missing(self, battles: Sequence[Question | str]) -> list[Question]:
        return [b for b in battles if isinstance(b, Question) and b not in self._forecasts]

    def _simulate(self, battles: Sequence[Question | str], progress: Progress) -> None:
        self._forecasts = {b: found for b, found in self._forecasts.items() if b in battles}
        missing = self._missing(battles)
        for number, battle in enumerate(missing):
            part = progress_part(progress, number / len(missing), (number + 1) / len(missing))
            self._forecasts[battle] = self._forecaster.figures(battle, part)

    def _is_quick(self, battles: Sequence[Question | str]) -> bool:
        return sum(map(self._forecaster.seconds, self._missing(battles))) < QUICK_SECONDS

    def work_out(self, only_if_quick: bool = False) -> None:
        """Simulate what has no forecast yet. The table goes on meanwhile, so make no step first."""
        battles = [self._battle(each) for each in self._encounters()]
        if self._missing(battles) and (not only_if_quick or self._is_quick(battles)):
            self._work.watch(partial(self._simulate, battles))

    def compose(self) -> Blocks:
        encounters = self._encounters()
        if not encounters:
            yield Note(self._forecaster.no_foes)
            return
        battles, bar = [self._battle(each) for each in encounters], self._work.bar()
        if not (self._is_at_table or bar) and self._is_quick(battles):
            self._simulate(battles, ignore_progress)
        rows = list(map(self._row, encounters, battles))
        head = ["Encounter", *self._forecaster.columns, ""]
        yield Table(head, rows, stacks=True)
        button = bool(self._missing(battles)) and Row(Button("Work out the odds", self.work_out))
        yield Section("", bar or button, key="Work")
        names = [each.name for each in encounters]
        place = names.index(self.chosen) if self.chosen in names else 0
        options = {name: name for name in names}
        choice = Choice("Encounter", options, names[place], setter(self, "chosen"))
        form = About(names[place], self._tuning(encounters[place], battles[place]))
        yield Section("", [len(names) > 1 and Row(choice), form], boxed=True, key="Tune")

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
        self.work_out(only_if_quick=True)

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
            yield Fold("Work backward", self._backward(encounter, battle))

    def _backward(self, encounter: Encounter, battle: Question) -> Blocks:
        counts = {kind: count for kind, count in encounter.counts.items() if count}
        kind = self._kind if self._kind in counts else max(counts, key=counts.__getitem__)
        yield Row(
            [
                TextBox(
                    WANTED, self._wanted, setter(self, "_wanted"), "Such as 60%", pad="decimal"
                ),
                Choice("By the number of", {k: k for k in counts}, kind, setter(self, "_kind")),
                Button("Find it", partial(self._find, encounter, battle, kind)),
            ]
        )
        found = self._found and self._found[0] == battle and self._found[1]
        yield Section("", found, key="Found")

    def _find(self, encounter: Encounter, battle: Question, kind: str) -> None:
        # Most pages never use this, and so need not load the solver.
        from novus_widgets.whatif.solve import read_percent, solution

        chance = read_percent(self._wanted, "Wanted chance")
        found = self._work.watch(partial(solution, battle, f"foes.{kind}.count", "chance", chance))
        told = found.describe(f"The number of {kind}")
        if not found.is_in_reach:
            self._found = battle, Note(f"{told} Nothing changed.", "warn")
            return
        self._set_count(encounter, kind, found.value)
        tuned = encounter._replace(tuning=self._plan.value.tuning(encounter.name))
        self._found = self._battle(tuned), Note(told, "good")
