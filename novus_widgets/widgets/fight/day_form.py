"""The part of the Prepare tab that shows the ticked encounters as one day."""

from collections.abc import Callable
from typing import Any

from novus_widgets.campaign.plans import HEALING, Plan
from novus_widgets.core.errors import InputError
from novus_widgets.core.question import Question
from novus_widgets.core.wording import listed
from novus_widgets.storage.document import Document
from novus_widgets.views.blocks import Fold, Note, Row, Text
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import report
from novus_widgets.widgets.controls import Number
from novus_widgets.widgets.costly import CostlyWork
from novus_widgets.widgets.fight.forecaster import Encounter, Forecaster
from novus_widgets.widgets.transaction import plain_message


class DayForm:
    def __init__(
        self,
        plan: Document[Plan],
        forecaster: Forecaster[Any],
        hits_word: str,
        encounters: Callable[[], list[Encounter]],
        battle_of: Callable[[Encounter], Question],
    ) -> None:
        self._plan, self._encounters, self._battle_of = plan, encounters, battle_of
        self._forecaster, self._hits_word = forecaster, hits_word
        self._work = CostlyWork("Work out the day", "Simulating")

    def _set_healing(self, hits: int) -> None:
        self._plan.step(self._plan.value.replace(healing=hits))

    def compose(self) -> Blocks:
        ticked = [each for each in self._encounters() if each.tuning.is_in_day]
        most = self._forecaster.most_battles
        if not 2 <= len(ticked) <= most:
            text = f"Tick 2 to {most} encounters to see the chance of winning them all in a row."
            yield Text(text, quiet=True)
            return
        healing = self._plan.value.healing
        label = f"{self._hits_word.capitalize()} healed after each battle"
        yield Row(Number(label, healing, self._set_healing, HEALING))
        allies = [{each.name for each in encounter.allies} for encounter in ticked]
        if some := sorted(set.union(*allies) - set.intersection(*allies)):
            text = (
                "The same party must fight the whole day, but only some of these encounters include"
            )
            yield Note(f"{text} {listed(some)}. Tick encounters that have the same allies.", "warn")
            return
        try:
            battles = [self._battle_of(each) for each in ticked]
            day = self._forecaster.day(battles, healing)
        except InputError as error:
            yield Note(plain_message(error))
            return
        yield self._forecaster.about_the_day(battles)
        yield self._answer(day)

    def _answer(self, day: Question) -> Blocks:
        if waiting := self._work.waiting(day):
            yield waiting
            return
        told = report(day)
        yield [told.answer, told.chart, Fold("Battle by battle", told.working)]
