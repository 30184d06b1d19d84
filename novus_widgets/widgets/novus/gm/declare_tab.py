"""The part of the Turn tab where fighters declare their plans for the round."""

from collections.abc import Sequence
from functools import partial

from novus_widgets.fight.history import Snapshot
from novus_widgets.novus.encounter import declarations, turn_order
from novus_widgets.novus.encounter.attacks import possible_targets
from novus_widgets.novus.encounter.commands import Declare
from novus_widgets.novus.encounter.events import Declared
from novus_widgets.novus.encounter.scene import Combatant, DeclaredAction, Scene
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import MULTIPLE
from novus_widgets.views.blocks import Note, Row, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Toggle, remove_button
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.tab import names_of
from novus_widgets.widgets.live_page import About, Item
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker
from novus_widgets.widgets.novus.step_form import action_options, new_step, own_action_form


class DeclareTab(Tab):
    """Builds one fighter's plan at a time, going up from the lowest initiative."""

    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._plans: dict[int, Declare] = {}  # those that are edited and not yet declared
        self._next = 0  # a place in the order of declaring
        self._steps: Sequence[Snapshot[Scene]] = ()  # the fight's, when this was last shown

    def play_moved_on(self) -> None:
        self.who, self._next = None, 0
        self._plans.clear()
        self._steps = ()

    def follow_undo(self) -> None:
        """Go back to a fighter whose declaration has been undone."""
        steps, order = self.tracker.fight.steps, turn_order.declaring(self.scene.fighters)
        undone, self._steps = self._steps[len(steps) :][:1], steps
        ids = {e.who for step in undone for e in step.events if isinstance(e, Declared)}
        for place, each in enumerate(order):
            if each.id in ids:
                self.who, self._next = None if each.declared is None else each.id, place

    @property
    def chosen(self) -> Combatant:
        """The fighter picked here, or else the next one who can declare and has not."""
        order = turn_order.declaring(self.scene.fighters)
        due = (f for f in order[self._next :] if f.declared is None and f.can_act)
        return next(due, super().chosen) if self.who is None else super().chosen

    def _plan(self, each: Combatant) -> Declare:
        return self._plans.get(each.id) or Declare(who=each.id, actions=each.declared or ())

    def _move_on(self, each: Combatant) -> None:
        order = [f.id for f in turn_order.declaring(self.scene.fighters)]
        self.who, self._next = None, order.index(each.id) + 1
        self._plans.pop(each.id, None)

    def _declare(self, each: Combatant) -> None:
        self.tracker.do(self._plan(each))
        self._move_on(each)

    def compose(self) -> Content:
        each = self.chosen
        if why := declarations.why_no_declaration(self.scene, each.id):
            return Note(why)
        return About(each.id, self._form(each))

    def _form(self, each: Combatant) -> Blocks:
        scene, plan = self.scene, self._plan(each)
        numbers, fields = scene.book.round, Fields(plan, partial(self._plans.__setitem__, each.id))

        def add(key: str) -> None:
            step = new_step(key, numbers)
            foes = (
                possible_targets(scene, each.id)[:1] if declarations.is_attack(scene, step) else []
            )
            fields.append("actions", DeclaredAction(step=step, foes=[foe.id for foe in foes]))

        for index in range(len(plan.actions)):
            row = self._action(each, fields, index)
            yield Item("actions", plan.actions, index, row, f"Action {index + 1}")
        yield Row(Choice("Add an action", action_options(numbers), None, add))
        refusal = declarations.plan_refusal(scene, each.id, plan.actions)
        spent = sum(action.step.cost(numbers) for action in plan.actions)
        yield (
            Note(refusal.text, "warn") if refusal else Text(f"{spent} of {each.ap} AP.", quiet=True)
        )
        label = f"Declare for {each.name}" if plan.actions else "Withdraw the declaration"
        is_new = plan.actions != (each.declared or ())
        blocked = "The plan is not legal." if refusal else ""
        declare = Button(
            label, partial(self._declare, each), True, key="Declare it", disabled=blocked
        )
        is_last = each.id == scene.up
        skip = Button(f"Skip {each.name}", partial(self._move_on, each), key="Skip")
        yield Row([is_new and declare, not is_last and skip])
        yield is_last and not is_new and Text("To begin the round, choose an action.", quiet=True)

    def _action(self, each: Combatant, plan: Fields[Declare], index: int) -> Blocks:
        numbers, fields = self.scene.book.round, plan.inside(f"actions.{index}")
        step: Step = fields.value.step
        title = step.replace(fast=False).title(numbers)
        can_ward = step.replace(defensive=True).cancel_choice(numbers) == "defensive-spell"
        yield Row(
            [
                Text(f"{title} ({step.cost(numbers)} AP)"),
                not step.own
                and declarations.is_attack(self.scene, step)
                and self._targets(each, fields),
                step.can_be_fast(numbers) and fields("step.fast"),
                can_ward and fields("step.defensive"),
                remove_button(title, partial(plan.remove, "actions", index)),
            ]
        )
        yield step.own and own_action_form(fields.inside("step"), numbers)

    def _targets(self, each: Combatant, fields: Fields[DeclaredAction]) -> Content:
        foes = fields.value.foes
        named = [f for f in self.scene.fighters if f.id in foes]  # one may have died since
        names = names_of([*possible_targets(self.scene, each.id), *named])
        if fields.value.step.action != MULTIPLE:
            return Choice(
                "Target", names, next(iter(foes), None), lambda id: fields.edit({"foes": [id]})
            )

        def toggle(id: int, is_on: bool) -> None:
            fields.edit({"foes": [foe for foe in foes if foe != id] + [id] * is_on})

        return [Toggle(name, id in foes, partial(toggle, id)) for id, name in names.items()]
