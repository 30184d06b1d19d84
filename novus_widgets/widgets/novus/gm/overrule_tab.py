"""The tracker's Overrule tab, where the GM sets any of a fighter's numbers and conditions."""

from functools import partial
from typing import get_args

from novus_widgets.core.wording import label
from novus_widgets.novus.combat.conditions import BOOSTED_NAMES, Boost, Spot
from novus_widgets.novus.encounter import commands, overruling, rulings
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.views.blocks import Fold, Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Number, setter
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.tab import NOBODY
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.condition_controls import condition_controls
from novus_widgets.widgets.novus.fighter_form import fighter_form
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker


class OverruleTab(Tab):
    """Collects the GM's edits of each fighter until they are applied, as one step of the fight."""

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

    def others_acted(self, before: Scene) -> None:
        if before.round != self.scene.round:
            self._round = None

    def _wanted(self, each: Combatant) -> Combatant:
        return overruling.rebased(*self._edits[each.id], each) if each.id in self._edits else each

    def _note(self, each: Combatant, wanted: Combatant) -> None:
        self._edits[each.id] = (each, wanted)
        self.who = each.id

    def _apply(self, each: Combatant) -> None:
        changes = overruling.edited_fields(each, self._wanted(each))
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
        waiting = "Your changes take effect when you press this." if fields.value != each else ""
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
