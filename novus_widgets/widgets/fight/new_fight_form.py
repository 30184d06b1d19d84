"""The part of the Files tab that starts a new fight from the roster."""

from functools import partial
from typing import Any

from novus_widgets.fight.party import key_of
from novus_widgets.views.blocks import Note, Row, Section, Text
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Button, TextBox, Toggle, setter
from novus_widgets.widgets.fight.next_fight import Listed, NextFight
from novus_widgets.widgets.fight.tab import Tab


class NewFightForm(Tab[Any, Any]):
    def __init__(self, next_fight: NextFight[Any, Any, Any]) -> None:
        super().__init__(next_fight.tracker)
        self._next = next_fight
        self._title = ""
        self._keeps_wounds = True
        self._picked: dict[str, bool] = {}

    def _joins_by_default(self, each: Any) -> bool:
        """Return whether a member stands, and is listed or is an ally who fights beside them."""
        listed = set(map(key_of, self._next.rows))
        here = {key_of(f) for f in self.scene.fighters}
        is_ally = not each.row and self._next.stays_with_the_party(each) and bool(listed & here)
        key = key_of(each)
        return each.fighting and (key in listed or (is_ally and key in here))

    def compose(self) -> Blocks:
        keeps, others = self._keeps_wounds, self._next.on_offer
        names = {each.name for each in others}
        members = [f for f in self._next.members(keeps) if f.row or f.name not in names]
        defaults = {each.name: is_ticked for each, is_ticked in others.items()}
        defaults = {each.name: self._joins_by_default(each) for each in members} | defaults
        joins = defaults | self._picked
        labels = {f.name: f"{f.name} ({f.health})" for f in members if not f.fighting}

        def start() -> None:
            ours = [each for each in members if joins[each.name]]
            theirs = Listed(tuple(each for each in others if joins[each.name]))
            self.tracker.begin(self._next.fight(ours, theirs, self._title, keeps_wounds=keeps))
            self._title, self._keeps_wounds = "", True
            for each in members:
                self._picked.pop(each.name, None)

        label = f"Keep the party's {self._next.game.view.hits_word} and wounds"
        yield Toggle(label, keeps, setter(self, "_keeps_wounds"))
        yield not keeps and Note(
            "Everyone in the party starts as the roster lists them, even the dead.", "warn"
        )
        picks = (
            Toggle(labels.get(n, n), joins[n], partial(self._picked.__setitem__, n), key=n)
            for n in defaults
        )
        yield Section("", Row(picks), key="From the roster")
        name = TextBox("Name of the fight", self._title, setter(self, "_title"), "Optional")
        why = self._next.why_not()
        yield Row([name, Button("Start a new fight", start, primary=True, disabled=why)])
        yield Text("The fight that you leave stays under Earlier fights.", quiet=True)
