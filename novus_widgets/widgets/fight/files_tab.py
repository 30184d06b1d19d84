"""The tracker's Files tab, which downloads, uploads, reopens and starts fights."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from novus_widgets.fight.history import FightHistory, Snapshot
from novus_widgets.views.blocks import Items, Note, Row, Section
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
        # A fight in which the party differs, and how to open it once the GM has chosen.
        self._waiting: tuple[Snapshot[Any], Callable[[], None]] | None = None

    def fight_replaced(self) -> None:
        self._waiting = None

    def opened(self) -> None:
        self._waiting = None

    def compose(self) -> Blocks:
        history = self.tracker.history
        this = [Button("Download the fight", self._download), self._rules_menu()]
        yield Section("This fight", [Row(this), history.whereabouts()])
        others: Content = [
            history.earlier("Earlier fights", self._resume),
            Upload("Upload a fight", self._upload, ".json", history.document.kind.most_bytes),
        ]
        yield Section("Another fight", [Row(others), self._question()])
        yield Section("A new fight", self._new_fight_form(), boxed=True)

    def _download(self) -> File:
        return file_of(self.tracker.fight, ".json", self.tracker.fight.to_bytes())

    def _resume(self, id: str) -> None:
        self._open(self.tracker.fight.document.find(id).value, partial(self.tracker.resume, id))

    def _upload(self, file: File) -> None:
        fight = FightHistory.read(self.tracker.fight.document.kind, file.data)
        self._open(fight.present, partial(self.tracker.begin, fight))

    def _open(self, other: Snapshot[Any], open_it: Callable[[], None]) -> None:
        self._waiting = other, open_it
        if not self.tracker.party_changes(other.scene):
            open_it()

    def _question(self) -> Blocks:
        if self._waiting is None:
            return
        other, open_it = self._waiting
        if not (changes := self.tracker.party_changes(other.scene)):
            return

        def open_and_keep() -> None:
            open_it()
            self.tracker.do(changes.keep)

        text = (
            f"The party is not the same in “{other.title}”. Choose which wounds and conditions "
            "the party goes on with."
        )
        yield [Note(text, "warn"), Items(changes.lines)]
        yield Row(
            [
                Button("Open it with the party as it is now", open_and_keep, primary=True),
                Button("Open it as it was", open_it),
                Button("Stay here", self.opened),
            ]
        )
