"""The tracker's tabs for the GM's own hand: hits, overruling, and who is in the fight."""

from functools import partial
from typing import Any, get_args

from novus_widgets.core.wording import label
from novus_widgets.novus.combat.conditions import BOOSTED_NAMES, Boost, Spot
from novus_widgets.novus.encounter import rulings
from novus_widgets.novus.encounter.actions import aid_needed
from novus_widgets.novus.encounter.scene import Combatant
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import COPIES
from novus_widgets.views.blocks import Fold, Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Number, setter
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.fighter_form import BOTH, fighter_form
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker

NOBODY = Note("Nobody is in this fight yet.")


class FightersTab(Tab):
    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._amount = 5
        self._joining: str | None = None  # a name in the roster, or "" for the stranger
        self._copies = 1
        self._stranger = Fighter(name="Stranger", side="foes")

    def compose(self) -> Blocks:
        yield Section("Heal, hurt or remove", self._present() if self.scene.fighters else NOBODY)
        yield Section("Add a fighter", self._newcomers())

    def _present(self) -> Blocks:
        each = self.chosen
        yield Row(
            [
                self.fighter_choice(),
                Number("Hits", self._amount, setter(self, "_amount"), rulings.CHANGE),
                self.button("Heal", rulings.heal, each.id, self._amount),
                self.button("Hurt", rulings.hurt, each.id, self._amount),
                self.button("Remove", rulings.remove, each.id),
            ]
        )
        yield Text("Hurt is for a fall or a spell. Armor takes nothing off it.", quiet=True)
        if each.bleeding and each.health != "dead":
            hint = "With no roll. First Aid is under Turn, Other."
            yield Row(self.button("Stop the bleeding", rulings.stop_bleeding, each.id, hint=hint))
        if "stabilize" in aid_needed(each):
            yield Note(f"First Aid, under Turn, Other, can stabilize {each.name}.")

    def _newcomers(self) -> Blocks:
        sheets = {"": self._stranger} | {each.name: each for each in self.tracker.roster}
        name = self._joining if self._joining in sheets else next(reversed(sheets))
        options = {each: each or "Someone new…" for each in sheets}
        yield Row(
            [
                Choice("Who joins", options, name, setter(self, "_joining")),
                Number("How many", self._copies, setter(self, "_copies"), COPIES),
                self.button("Add", rulings.join, [sheets[name]] * self._copies),
            ]
        )
        if not name:
            fields = Fields(self._stranger, setter(self, "_stranger"))
            form = fighter_form(fields, ("name", "side", *BOTH), rules=self.scene.rules)
            yield Section("", form, boxed=True, key="New")
        if self.scene.up is not None:
            text = "They roll initiative next round. To act sooner, give them a count in Overrule."
            yield Text(text, quiet=True)


class OverruleTab(Tab):
    """Changes gather for each fighter, outlast other steps, and become one step when applied."""

    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._changes: dict[tuple[int, str], dict[str, Any]] = {}  # by id and name

    def scene_changed(self) -> None:
        self._round = self.scene.round

    def _wanted(self, each: Combatant) -> Combatant:
        return each.replace(**self._changes.get((each.id, each.name), {}))

    def _note(self, each: Combatant, wanted: Combatant) -> None:
        own = {name: new for name, new in wanted if name != "sheet"}
        fields = own | {f"sheet.{name}": new for name, new in wanted.sheet}
        self._changes[each.id, each.name] = {
            p: new for p, new in fields.items() if new != each.at(p)
        }
        self.who = each.id

    def _apply(self, each: Combatant) -> None:
        self.tracker.do(rulings.overrule, self._wanted(each))
        self._discard(each)

    def _discard(self, each: Combatant) -> None:
        self._changes.pop((each.id, each.name), None)

    def reminder(self, but: Combatant | None = None) -> Blocks:
        for each in self.scene.fighters if self._changes else ():
            if each is not but and self._wanted(each) != each:
                choices = [
                    Button("Apply them", partial(self._apply, each)),
                    Button("Discard them", partial(self._discard, each)),
                ]
                note = Note(f"Your changes to {each.name} under Overrule are not applied.", "warn")
                yield Section("", [note, Row(choices)], key=f"Unapplied {each.id}")

    def compose(self) -> Blocks:
        if not self.scene.fighters:
            yield NOBODY
            return
        each = self.chosen
        fields = Fields(self._wanted(each), partial(self._note, each))
        waiting = "Your changes count once you press this." if fields.value != each else ""
        apply = Button("Apply", partial(self._apply, each), primary=bool(waiting), hint=waiting)
        discard = waiting and Button("Discard", partial(self._discard, each))
        yield self.reminder(but=each)
        yield Row([self.fighter_choice(), About(each.id, [apply, discard])])
        yield About(each.id, self._form(fields))
        yield Fold("The round's number", self._renumbering())

    def _form(self, fields: Fields[Combatant]) -> Blocks:
        count = self.scene.up is not None and fields("count")
        yield Row([fields("hits"), fields("health"), count, fields("ap")])
        yield fields.row("bleeding", "dazed", "stunned", "strain")
        yield fields.row(
            "prone", "disarmed", "unloaded", "hasted", "surprised", "set_initiative", "stable"
        )
        yield fields.entries("marks", "condition", lambda each: [each("name"), each("turns")])
        yield Fold("Defenses and boosts", self._boosts(fields))
        yield Fold("Limbs and head", [self._wound(fields, spot) for spot in get_args(Spot)])
        sheet = fields.inside("sheet")
        yield Fold("Sheet", [fighter_form(sheet, rules=self.scene.rules), sheet.row("side")])

    def _renumbering(self) -> Blocks:
        number = Number("Round", self._round, setter(self, "_round"), rulings.ROUND)
        yield Row([number, self.button("Renumber", rulings.renumber_round, self._round)])
        yield Text("No time passes: nobody bleeds, and nothing wears off.", quiet=True)

    def _boosts(self, fields: Fields[Combatant]) -> Blocks:
        yield fields.row("dodge", "to_defense", "owed")
        yield fields.entries(
            "boosts",
            "boost",
            lambda each: [
                each("name"),
                each("on", "To", {on: label(name) for on, name in BOOSTED_NAMES.items()}),
                each("amount"),
                each("round", "In round"),
            ],
            lambda: Boost(name="GM's ruling", on="attack", amount=2, round=self.scene.round),
        )

    def _wound(self, fields: Fields[Combatant], spot: Spot) -> Content:
        each = fields.value
        wound = Fields(each.wound(spot), lambda new: fields.on(each.with_wound(new)))
        shown = ("damage",) if spot == "head" else ("damage", "blows", "useless")
        return Section(label(spot), wound.row(*shown))
