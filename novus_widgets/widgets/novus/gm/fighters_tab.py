"""The tracker's Fighters tab, which heals, hurts, adds and removes fighters."""

from collections.abc import Callable

from novus_widgets.fight.scene import Visibility
from novus_widgets.novus.encounter import commands, rulings
from novus_widgets.novus.encounter.first_aid import aid_needed
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import COPIES, Fighters
from novus_widgets.views.blocks import Note, Row, Section, Text
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Choice, Number, setter
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.order_list import VISIBILITIES
from novus_widgets.widgets.fight.tab import NOBODY
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.fighter_form import BOTH, fighter_form
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker


class FightersTab(Tab):
    def __init__(self, tracker: Tracker, roster: Callable[[], Fighters]) -> None:
        super().__init__(tracker)
        self._roster = roster
        self._amount = 5
        self._joining: str | None = None  # a name in the roster, or "" for the stranger
        self._copies = 1
        self._visibility: Visibility = "seen"
        self._stranger = Fighter(name="Stranger", side="foes")

    def compose(self) -> Blocks:
        present = bool(self.scene.fighters) and About(
            self.chosen.id, self._present(), buttons_only=True
        )
        yield Section("Heal, hurt or remove", present or NOBODY)
        yield Section("Add a fighter", self._newcomers())

    def _present(self) -> Blocks:
        each = self.chosen
        yield Row(
            [
                self.fighter_choice(),
                Number("Hits", self._amount, setter(self, "_amount"), rulings.CHANGE),
                self.button("Heal", commands.Heal(who=each.id, hits=self._amount)),
                self.button("Hurt", commands.Hurt(who=each.id, hits=self._amount)),
                self.button("Remove", commands.Remove(who=each.id)),
            ]
        )
        yield Text(
            "Use Hurt for damage such as a fall's or a spell's. Armor does not reduce it.",
            quiet=True,
        )
        if each.bleeding and each.health != "dead":
            hint = "This needs no roll. To roll First Aid, open Turn and choose Other."
            yield Row(
                self.button("Stop the bleeding", commands.StopBleeding(who=each.id), hint=hint)
            )
        if "stabilize" in aid_needed(each):
            yield Note(f"First Aid can stabilize {each.name}. Open Turn and choose Other.")

    def _newcomers(self) -> Blocks:
        sheets = {"": self._stranger} | {each.name: each for each in self._roster()}
        name = self._joining if self._joining in sheets else next(reversed(sheets))
        options = {each: each or "Someone new…" for each in sheets}
        join = commands.Join(fighters=[sheets[name]] * self._copies, visibility=self._visibility)
        yield Row(
            [
                Choice("Who joins", options, name, setter(self, "_joining")),
                Number("How many", self._copies, setter(self, "_copies"), COPIES),
                Choice("To players", VISIBILITIES, self._visibility, setter(self, "_visibility")),
                self.button("Add", join),
            ]
        )
        if not name:
            fields = Fields(self._stranger, setter(self, "_stranger"))
            form = fighter_form(fields, ("name", "side", *BOTH), rules=self.scene.rules)
            yield Section("", form, boxed=True, key="New")
        if self.scene.up is not None:
            text = (
                "They roll initiative next round. To let them act sooner, give them an initiative "
                "count under Overrule."
            )
            yield Text(text, quiet=True)
