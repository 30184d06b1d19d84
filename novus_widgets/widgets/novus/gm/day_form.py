"""The part of the Prepare tab that shows the ticked encounters as one day."""

from collections.abc import Callable

from novus_widgets.campaign.plans import HEALING, Plan
from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import listed
from novus_widgets.novus.forecast.day import MOST_BATTLES, Day
from novus_widgets.novus.forecast.prepared import PreparedBattle, day_of
from novus_widgets.storage.document import Document
from novus_widgets.views.blocks import Fold, Note, Row, Text
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import report
from novus_widgets.widgets.controls import Number
from novus_widgets.widgets.costly import CostlyWork
from novus_widgets.widgets.novus.gm.encounter_list import Encounter
from novus_widgets.widgets.panel import Panel
from novus_widgets.widgets.transaction import plain_message


class DayForm:
    def __init__(
        self,
        panel: Panel,
        plan: Document[Plan],
        encounters: Callable[[], list[Encounter]],
        battle_of: Callable[[Encounter], PreparedBattle],
    ) -> None:
        self._plan, self._encounters, self._battle_of = plan, encounters, battle_of
        self._work = CostlyWork(panel, "Work out the day", "Simulating")
        self._is_at_table = panel.context.table is not None

    def _set_healing(self, hits: int) -> None:
        self._plan.step(self._plan.value.replace(healing=hits))

    def compose(self) -> Blocks:
        ticked = [each for each in self._encounters() if each.tuning.is_in_day]
        if not 2 <= len(ticked) <= MOST_BATTLES:
            text = f"Tick 2 to {MOST_BATTLES} encounters for the chance to win them all in a row."
            yield Text(text, quiet=True)
            return
        healing = self._plan.value.healing
        yield Row(Number("Hits healed after each battle", healing, self._set_healing, HEALING))
        allies = [{each.name for each in encounter.allies} for encounter in ticked]
        if some := sorted(set.union(*allies) - set.intersection(*allies)):
            text = "One party fights a whole day, but only some of these encounters have"
            yield Note(f"{text} {listed(some)}. Tick encounters that have the same allies.", "warn")
            return
        try:
            day = day_of(battles := [self._battle_of(each) for each in ticked], healing)
        except InputError as error:
            yield Note(plain_message(error))
            return
        if any(each.bleeding for each in battles[0].wounds):
            yield Text("Here the party's bleeding ends with the first battle.", quiet=True)
        yield self._answer(day)

    def _answer(self, day: Day) -> Blocks:
        # At a table even quick work waits for the button, which lets the players go on meanwhile.
        if waiting := (self._work.on_request if self._is_at_table else self._work.waiting)(day):
            yield waiting
            return
        told = report(day)
        yield [told.answer, told.chart, Fold("Battle by battle", told.working)]
