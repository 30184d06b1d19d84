"""The part of the Files tab that starts a new fight from the roster."""

from collections.abc import Callable
from functools import partial

from novus_widgets.novus.encounter import rulings
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighter_list import sample_roster
from novus_widgets.novus.roster.fighters import Fighters
from novus_widgets.views.blocks import Row, Section, Text
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Button, TextBox, Toggle, setter
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker
from novus_widgets.widgets.novus.gm.table_rules import TableRules


class NewFightForm(Tab):
    def __init__(
        self, tracker: Tracker, roster: Callable[[], Fighters], table_rules: TableRules
    ) -> None:
        super().__init__(tracker)
        self._roster, self._table_rules = roster, table_rules
        self._title = ""
        self._keep_wounds: bool | None = None
        self._picked: dict[str, bool] = {}

    def _is_same_party(self, roster: Fighters) -> bool:
        """Return whether the roster is still about this fight's party, and not strangers."""
        ours = {each.name for each in self.scene.party}
        return roster == sample_roster() or any(each.name in ours for each in roster)

    def compose(self) -> Blocks:
        roster = self._roster()
        keep = self._is_same_party(roster) if self._keep_wounds is None else self._keep_wounds
        wounded = rulings.party_with_wounds(self.scene, roster) if keep else []
        names, sides = {each.name for each in wounded}, {each.sheet.side for each in wounded}
        offered = [each for each in roster if each.name not in names]

        def joins(each: Fighter) -> bool:
            return self._picked.get(each.name, each.side not in sides)

        def start() -> None:
            joining, rules = filter(joins, offered), self._table_rules.in_place_of(self.scene.rules)
            targets = self._table_rules.targets(self.scene.targets)
            self.tracker.begin(Fight.start(joining, rules, self._title, wounded, targets))
            self._title = ""

        yield Toggle("Keep this fight's party, with its wounds", keep, setter(self, "_keep_wounds"))
        yield bool(offered) and Text("From the roster:", quiet=True)
        picks = (
            Toggle(f.name, joins(f), partial(self._picked.__setitem__, f.name)) for f in offered
        )
        yield Section("", Row(picks), key="From the roster")
        name = TextBox("Name of the fight", self._title, setter(self, "_title"), "Optional")
        yield Row([name, Button("Start a new fight", start, primary=True)])
        yield Text("The fight that you leave stays under Earlier fights.", quiet=True)
