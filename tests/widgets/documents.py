"""Each widget that keeps something, with a number in it that a test can set and read."""

from collections.abc import Callable
from typing import NamedTuple

import novus_widgets as nw
from novus_widgets.widgets.nord.gm.tracker import NordTracker
from tests.driver import Driver

BINDER = {
    "BINDER_LAUNCH_HOST": "https://mybinder.org/",
    "BINDER_PERSISTENT_REQUEST": "v2/gh/owner/name/abc",
}
HOSTS = {"lab": {}, "table": {"NOVUS_VISITORS": "1"}, "binder": BINDER}


class Case(NamedTuple):
    make: Callable
    reach: Callable  # goes to where the box is
    box: str
    confirm: str = ""  # the button that a change waits for
    has_undo: bool = True
    options: tuple = ()  # if the box is a menu, these stand for the numbers from 21 up

    def open(self, storage, is_reload=False):
        return Driver(self.make(), storage, is_reload)

    def read(self, page):
        value = self.reach(page).control(self.box).value
        return 21 + self.options.index(value) if self.options else value

    def write(self, page, number):
        self.reach(page).set(self.box, self.options[number - 21] if self.options else number)
        return page.press(self.confirm) if self.confirm else page


def _my_skill(page):
    page.open_tab("Me")
    for button in ("Edit my character", "Set up my character"):
        if button in page.text:
            page.press(button)
    return page if "Skill 1" in page.html else page.press("Add a skill")


def _in_a_nord_fight(page):
    return page if "Dodges and parries" in page.text else page.press("Roll initiative")


CASES = {
    "roster": Case(nw.Roster, lambda page: page.set("Roster", "Edit"), "Hits"),
    "fight": Case(
        nw.EncounterTracker, lambda page: page.set("Tracker", "Overrule"), "Hits left", "Apply"
    ),
    "Nord fight": Case(
        NordTracker, lambda page: page.set("Tracker", "Overrule"), "Hit points left"
    ),
    "Nord GM's settings": Case(
        NordTracker,
        _in_a_nord_fight,
        "Stop for a dodge or parry",
        has_undo=False,
        options=("party", "anyone", "nobody"),
    ),
    "house rules": Case(nw.HouseRulesEditor, lambda page: page, "Base TN"),
    "Nord character": Case(lambda: nw.NordSheet(remember=True), lambda page: page, "strength"),
    "Novus character": Case(nw.PlayPage, _my_skill, "Skill 1/Bonus"),
    "play page": Case(nw.PlayPage, lambda page: page.open_tab("Dice"), "Bonus"),
}
