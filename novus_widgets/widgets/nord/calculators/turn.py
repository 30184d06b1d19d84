"""The turn planner."""

from dataclasses import replace
from functools import partial
from typing import Any

from novus_widgets.nord.cards import cards
from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.steps import COST, Step
from novus_widgets.nord.tables import ACTIONS
from novus_widgets.nord.turn import Turn
from novus_widgets.nord.turn_rules import NO_STANCES
from novus_widgets.views.blocks import Chips, Fold, Note, Row, RuleCard, Section
from novus_widgets.views.nord.turn import budget, plan
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import Report
from novus_widgets.widgets.controls import Button, Choice, Number, Toggle, remove_button, setter
from novus_widgets.widgets.live_page import Item
from novus_widgets.widgets.nord.actions import GROUPS
from novus_widgets.widgets.nord.calculators.protection import protection_fold
from novus_widgets.widgets.nord.calculators.sheet_calculator import SheetCalculator
from novus_widgets.widgets.nord.player.feats import feat_toggles

# The actions that get a button of their own, under names short enough for a phone.
USUAL = {
    "attack": "Attack · Atacar",
    "walk": "Walk · Caminar",
    "step": "Step · Paso de 5’",
    "charge": "Charge · Cargar",
    "cast-standard": "Spell · Conjuro",
    "change-stance": "Stance · Postura",
    "ready-action": "Ready · Preparar",
}


class TurnPlanner(SheetCalculator[Turn]):
    asks = (Turn,)
    extra_title = "The ground"

    def __init__(self, value: Turn | None = None, **options: Any) -> None:
        self._group, self._picked = "basic", "trip"
        super().__init__(value, **options)

    def _splice(self, start: int, stop: int, *steps: Step) -> None:
        self.fields.splice("actions", start, stop, *steps)

    def _add(self, action: str) -> None:
        row = ACTIONS[action]
        way = next(iter(row.ways)) if row.needs_way else ""
        self.fields.append("actions", Step(action=action, way=way))

    def _step_controls(self, index: int) -> Content:
        steps = self.value.actions
        step, row, begun = steps[index], steps[index].row, self.value.unfinished

        def change(name: str, new: Any) -> None:
            self._splice(index, index + 1, step.replace(**{name: new}))

        ways = ({} if row.needs_way else {"": "as usual"}) | {
            k: w.name for k, w in row.ways.items()
        }
        sets_cost = row.or_more and not (begun and begun.step.action == row.id)
        earlier = partial(self._splice, index - 1, index + 1, step, steps[index - 1])
        remove, name = partial(self._splice, index, index + 1), f"step {index + 1}"
        controls = Row(
            [
                bool(row.ways) and Choice("How", ways, step.way, partial(change, "way")),
                sets_cost and Number("Actions in all", step.price, partial(change, "cost"), COST),
                index > 0 and Button("↑", earlier, name=f"Move {name} earlier", key="Earlier"),
                remove_button(name, remove),
            ]
        )
        return Item("actions", steps, index, controls)

    def _pick_group(self, group: str) -> None:
        self._group = group
        self._picked = next(key for key, row in ACTIONS.items() if row.group == group)

    def _adding(self) -> Blocks:
        why_not = {} if self.value.optional_rules["stances"] else {"change-stance": NO_STANCES}
        yield Row(
            [
                Button(name, partial(self._add, key), repeats=True, disabled=why_not.get(key, ""))
                for key, name in USUAL.items()
            ]
        )
        rows = sorted((r for r in ACTIONS.values() if r.group == self._group), key=lambda r: r.name)
        names = {row.id: f"{row.label} ({row.price})" for row in rows}
        pickers = [
            Choice("List", GROUPS, self._group, self._pick_group),
            Choice("Action", names, self._picked, setter(self, "_picked")),
            Button("Add", partial(self._add, self._picked)),
        ]
        yield Fold(f"Any of the {len(ACTIONS)} actions", Row(pickers), key="Any")

    def situation_form(self) -> Blocks:
        turn = self.value
        yield budget(turn)
        if begun := turn.unfinished:
            yield Note(
                f"Under way: {begun.step.label}, {begun.paid} of {begun.step.price} actions paid."
            )
        yield Section("Add an action", self._adding())  # above the plan, so that it stays in place
        yield plan(turn, self._step_controls)
        clear = Button("Clear", lambda: self.ask_anew(turn.replace(actions=(), unfinished=None)))
        why_not = "" if turn.legal else "Make this turn legal first."
        yield Row(
            [clear, Button("Next turn", lambda: self.ask_anew(turn.next()), disabled=why_not)]
        )
        yield self.fields.row("target_ac", "target_cmd", "surprise")
        yield Chips(self._conditions())

    def _conditions(self) -> Fold:
        now = self.value.character.conditions

        def switch(key: str, is_on: bool) -> None:
            others = [each for each in now if each != key]
            self.fields.edit({"character.conditions": others + [key] * is_on})

        toggles = [Toggle(x.label, x.id in now, partial(switch, x.id)) for x in CONDITIONS.values()]
        ids = [
            "pf1.conditions",
            "pf1.duration",
            "pf1.bleeding",
            *(x.card for x in CONDITIONS.values()),
        ]
        meanings = Fold("What each does", [RuleCard(cards()[each], folded=True) for each in ids])
        names = [CONDITIONS[key].name for key in now]
        return Fold("Your conditions · Estados", [Chips(toggles), meanings], on=names)

    def character_form(self) -> Blocks:
        who = self.fields.inside("character")
        feats = feat_toggles(who, "brutal-maneuvers", "ranged-maneuvers", "weapon-brutality")
        yield who.row("bab", "strength", "dexterity", "weapon.dice", "weapon.grip")
        yield Fold("Feats · Dotes", feats)

    def protection_form(self) -> Content:
        weapon = self.fields("character.weapon.overcomes")
        return protection_fold(self.fields, "Target's DR and resistances", weapon)

    def extra_form(self) -> Content:
        return self.fields.row("hindered")

    def report(self) -> Report:
        """Return the report without its working, since the form already shows the plan."""
        return replace(super().report(), chart=None, working=None)

    def rolling(self) -> Content:
        return self.value.legal and bool(self.value.volley.strikes) and super().rolling()
