"""The tracker's tabs for the GM's rulings: hits, overruling, and who is in the fight."""

from functools import partial
from typing import get_args

from novus_widgets.core.wording import label
from novus_widgets.novus.combat.conditions import BOOSTED_NAMES, Boost, Spot
from novus_widgets.novus.encounter import commands, rulings
from novus_widgets.novus.encounter.actions import aid_needed
from novus_widgets.novus.encounter.scene import Combatant
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import COPIES
from novus_widgets.views.blocks import Fold, Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Number, setter
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.condition_controls import condition_controls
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
                self.button("Heal", commands.Heal(who=each.id, hits=self._amount)),
                self.button("Hurt", commands.Hurt(who=each.id, hits=self._amount)),
                self.button("Remove", commands.Remove(who=each.id)),
            ]
        )
        yield Text("Hurt is for a fall or a spell. Armor takes nothing off it.", quiet=True)
        if each.bleeding and each.health != "dead":
            hint = "With no roll. First Aid is under Turn, Other."
            yield Row(
                self.button("Stop the bleeding", commands.StopBleeding(who=each.id), hint=hint)
            )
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
                self.button("Add", commands.Join(fighters=[sheets[name]] * self._copies)),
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
        # By fighter: how they were when the GM last edited them, and how the GM wants them.
        self._edits: dict[int, tuple[Combatant, Combatant]] = {}

    def fight_replaced(self) -> None:
        self._edits.clear()

    def play_moved_on(self) -> None:
        self._round: int | None = None
        present = {each.id for each in self.scene.fighters}  # a newcomer may get a leaver's id
        self._edits = {who: edit for who, edit in self._edits.items() if who in present}

    def _wanted(self, each: Combatant) -> Combatant:
        return rulings.rebased(*self._edits[each.id], each) if each.id in self._edits else each

    def _note(self, each: Combatant, wanted: Combatant) -> None:
        self._edits[each.id] = (each, wanted)
        self.who = each.id

    def _apply(self, each: Combatant) -> None:
        changes = rulings.edited_fields(each, self._wanted(each))
        self.tracker.do(commands.Overrule(who=each.id, changes=changes))
        self._discard(each)

    def _discard(self, each: Combatant) -> None:
        self._edits.pop(each.id, None)

    def reminder(self, but: Combatant | None = None) -> Blocks:
        for each in self.scene.fighters if self._edits else ():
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
        yield condition_controls(fields)
        yield fields.row("set_initiative", "stable")
        yield fields.entries("marks", "condition", lambda each: [each("name"), each("turns")])
        yield Fold("Defenses and boosts", self._boosts(fields))
        yield Fold("Limbs and head", [self._wound(fields, spot) for spot in get_args(Spot)])
        sheet = fields.inside("sheet")
        yield Fold("Sheet", [fighter_form(sheet, rules=self.scene.rules), sheet.row("side")])

    def _renumbering(self) -> Blocks:
        wanted = self._round or max(self.scene.round, 1)
        number = Number("Round", wanted, setter(self, "_round"), rulings.ROUND)
        yield Row([number, self.button("Renumber", commands.RenumberRound(round=wanted))])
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
