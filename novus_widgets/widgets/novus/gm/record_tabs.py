"""The tracker's tabs for the record: the log, and saving, opening and starting fights."""

import re
from functools import partial

from novus_widgets.fight.history import Snapshot
from novus_widgets.novus.encounter import rulings
from novus_widgets.novus.encounter.commands import ChangeRules
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.saved import FIGHT
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighter_list import sample_roster
from novus_widgets.novus.roster.fighters import Fighters
from novus_widgets.views.blocks import Row, Section, Text
from novus_widgets.views.novus import fight as views
from novus_widgets.views.novus.fight_log import log_text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, File, TextBox, Toggle, Upload, setter
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker
from novus_widgets.widgets.novus.gm.table_rules import TableRules
from novus_widgets.widgets.novus.rules_choice import RulesChoice

STEPS_SHOWN = 60


def _file(fight: Fight, suffix: str, data: bytes) -> File:
    stem = "-".join(re.findall(r"\w+", fight.title.lower())) or "fight"
    return File(stem + suffix, data)


class LogTab(Tab):
    def compose(self) -> Blocks:
        fight = self.tracker.fight
        yield views.hits_charts(fight)
        yield views.log(fight, STEPS_SHOWN)
        more = f"The last {STEPS_SHOWN} steps are shown." if len(fight.steps) > STEPS_SHOWN else ""
        yield Row(Button("Download the whole log", self._download, hint=more))

    def _download(self) -> File:
        return _file(self.tracker.fight, ".txt", log_text(self.tracker.fight).encode())


class FilesTab(Tab):
    def __init__(
        self,
        tracker: Tracker,
        history: HistoryControls[Snapshot[Scene]],
        menu: RulesChoice,
        table_rules: TableRules,
    ) -> None:
        super().__init__(tracker)
        self._history, self._rules, self._table_rules = history, menu, table_rules
        self._title = ""
        self._keep_wounds: bool | None = None
        self._picked: dict[str, bool] = {}

    def compose(self) -> Blocks:
        tracker = self.tracker
        this = [
            Button("Download the fight", self._download),
            self._rules.controls(self.scene.rules, lambda new: tracker.do(ChangeRules(rules=new))),
        ]
        yield Section("This fight", [Row(this), self._history.whereabouts()])
        others: Content = [
            self._history.earlier("Earlier fights", tracker.resume),
            Upload("Upload a fight", self._upload, ".json", FIGHT.most_bytes),
        ]
        yield Section("Another fight", Row(others))
        yield Section("A new fight", self._new(), boxed=True)

    def _download(self) -> File:
        return _file(self.tracker.fight, ".json", self.tracker.fight.to_bytes())

    def _upload(self, file: File) -> None:
        self.tracker.begin(Fight.from_bytes(file.data))

    def _is_same_party(self, roster: Fighters) -> bool:
        """Not if the roster has since been given a party of strangers."""
        ours = {each.name for each in self.scene.party}
        return roster == sample_roster() or any(each.name in ours for each in roster)

    def _new(self) -> Blocks:
        roster = self.tracker.roster
        keep = self._is_same_party(roster) if self._keep_wounds is None else self._keep_wounds
        wounded = rulings.party_with_wounds(self.scene, roster) if keep else []
        names, sides = {each.name for each in wounded}, {each.sheet.side for each in wounded}
        offered = [each for each in roster if each.name not in names]

        def joins(each: Fighter) -> bool:
            return self._picked.get(each.name, each.side not in sides)

        def start() -> None:
            joining, rules = filter(joins, offered), self._table_rules.in_place_of(self.scene.rules)
            self.tracker.begin(Fight.start(joining, rules, self._title, wounded))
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
