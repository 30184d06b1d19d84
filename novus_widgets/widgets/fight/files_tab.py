"""The tracker's Files tab, which downloads, uploads, reopens and starts fights."""

import re
from collections.abc import Callable
from typing import Any

from novus_widgets.fight.history import FightHistory
from novus_widgets.views.blocks import Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, File, Upload
from novus_widgets.widgets.fight.tab import Tab, Tracker


def file_of(fight: FightHistory[Any], suffix: str, data: bytes) -> File:
    """Return a file to download, which is named after the fight."""
    stem = "-".join(re.findall(r"\w+", fight.title.lower())) or "fight"
    return File(stem + suffix, data)


class FilesTab(Tab[Any, Any]):
    """The game supplies the menu of this fight's rules, and the form that starts a new fight."""

    def __init__(
        self,
        tracker: Tracker[Any],
        rules_menu: Callable[[], Content],
        new_fight_form: Callable[[], Content],
    ) -> None:
        super().__init__(tracker)
        self._rules_menu, self._new_fight_form = rules_menu, new_fight_form

    def compose(self) -> Blocks:
        tracker, history = self.tracker, self.tracker.history
        this = [Button("Download the fight", self._download), self._rules_menu()]
        yield Section("This fight", [Row(this), history.whereabouts()])
        others: Content = [
            history.earlier("Earlier fights", tracker.resume),
            Upload("Upload a fight", self._upload, ".json", history.document.kind.most_bytes),
        ]
        yield Section("Another fight", Row(others))
        yield Section("A new fight", self._new_fight_form(), boxed=True)

    def _download(self) -> File:
        return file_of(self.tracker.fight, ".json", self.tracker.fight.to_bytes())

    def _upload(self, file: File) -> None:
        self.tracker.begin(FightHistory.read(self.tracker.fight.document.kind, file.data))
