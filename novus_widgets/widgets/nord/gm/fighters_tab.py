"""The tracker's Fighters tab, which adds and removes fighters, and shows their abilities."""

from collections.abc import Callable, Sequence

from novus_widgets.fight.names import stem_of
from novus_widgets.fight.scene import Visibility
from novus_widgets.nord.character import Character
from novus_widgets.nord.encounter import commands
from novus_widgets.nord.encounter.scene import Side
from novus_widgets.views.blocks import Row, Section, Text
from novus_widgets.views.nord.fight import creature_notes
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Choice, Number, setter
from novus_widgets.widgets.fight.order_list import VISIBILITIES
from novus_widgets.widgets.fight.tab import NOBODY
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.nord.gm.tab import Tab, Tracker
from novus_widgets.widgets.nord.stat_block_box import HOW_MANY, StatBlockBox

SIDES: dict[Side, str] = {"foes": "The foes", "party": "The party"}


class FightersTab(Tab):
    """`known` returns the creatures that can join without being pasted."""

    def __init__(self, tracker: Tracker, known: Callable[[], Sequence[Character]]) -> None:
        super().__init__(tracker)
        self._known, self._joining, self._copies = known, "", 1
        self._side: Side = "foes"
        self._visibility: Visibility = "seen"
        self._paste = StatBlockBox("Add to the fight", self._add_pasted, counts=True)

    def _join(self, sheet: Character, count: int) -> commands.Join:
        visibility = self._visibility if self._side == "foes" else "seen"
        return commands.Join(fighters=[sheet] * count, side=self._side, visibility=visibility)

    def _add_pasted(self, sheet: Character, count: int) -> None:
        self.tracker.do(self._join(sheet, count))

    def compose(self) -> Blocks:
        yield Section("Add a fighter", self._newcomers())
        present = bool(self.scene.fighters) and About(
            self.chosen.id, self._present(), buttons_only=True
        )
        yield Section("Look at or remove a fighter", present or NOBODY)

    def _present(self) -> Blocks:
        each = self.chosen
        yield Row([self.fighter_choice(), self.button("Remove", commands.Remove(who=each.id))])
        yield creature_notes(self.scene, each.id)

    def _newcomers(self) -> Blocks:
        scene = self.scene
        seen = Choice("To players", VISIBILITIES, self._visibility, setter(self, "_visibility"))
        yield Row(
            [
                Choice("Joins", SIDES, self._side, setter(self, "_side")),
                self._side == "foes" and seen,
            ]
        )
        yield from self._paste.blocks()
        sheets: dict[str, Character] = {}
        for sheet in (*(f.sheet for f in scene.fighters if f.side == "foes"), *self._known()):
            sheets.setdefault(stem_of(sheet.name), sheet)
        if sheets:
            name = self._joining if self._joining in sheets else next(iter(sheets))
            yield Row(
                [
                    Choice(
                        "Or one more of", {n: n for n in sheets}, name, setter(self, "_joining")
                    ),
                    Number("How many", self._copies, setter(self, "_copies"), HOW_MANY),
                    self.button("Add", self._join(sheets[name], self._copies)),
                ]
            )
        yield Row(
            self.button(
                f"Bring in {each.name}",
                commands.Join(fighters=[each.row or each.sheet], side="party"),
                key=f"Bring in {each.id}",
            )
            for each in scene.absent
        )
        yield scene.up is not None and Text("Newcomers roll initiative at once.", quiet=True)
