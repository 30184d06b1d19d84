"""The part of the duel's and the battle's calculators that says what helps a fighter most."""

from collections.abc import Callable

from novus_widgets.core.wording import numbered_duplicates
from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.forecast.duel import Duel
from novus_widgets.novus.forecast.places import handles, names_by_place
from novus_widgets.novus.forecast.upgrades import Upgrades
from novus_widgets.views.blocks import Chips, Row, Section
from novus_widgets.views.page import Content
from novus_widgets.views.registry import report, rule_cards
from novus_widgets.widgets.controls import Button, Choice, LiveOnly, setter
from novus_widgets.widgets.costly import CostlyWork

TITLE = "What helps most?"


def fighter_choice(asked: Upgrades, on: Callable[[Upgrades], object]) -> Choice:
    """Return the menu of the fighters whose upgrades can be weighed."""
    names = names_by_place(asked.fight)
    labels = dict(zip(names, numbered_duplicates(list(names.values())), strict=True))

    def choose(place: str) -> None:
        on(asked.replace(fighter=handles(asked.fight)[place]))

    return Choice("Upgrades for", labels, asked.place, choose)


class UpgradesBox:
    """A button that opens a box with the answer. Keep one in an attribute of a panel."""

    def __init__(self) -> None:
        self._work = CostlyWork("Weigh the upgrades", "Weighing the upgrades")
        self._asked: Upgrades | None = None  # None while the box is closed

    def compose(self, fight: Duel | Battle) -> Content:
        keep = setter(self, "_asked")
        if self._asked is None:
            return Row(Button(TITLE, lambda: keep(Upgrades(fight=fight))))
        self._asked = asked = self._asked.with_fight(fight)
        if not (answer := self._work.waiting(asked)):
            shown = report(asked)
            details = [shown.chart, shown.working, rule_cards(shown.rules, asked)]
            answer = [shown.answer, Chips(details)]
        controls = Row([fighter_choice(asked, keep), Button("Close", lambda: keep(None))])
        box = [controls, Section("", answer, id="answer")]
        return LiveOnly(Section(TITLE, box, boxed=True, key="Upgrades"))
