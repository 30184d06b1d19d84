"""The form in which a fighter's plan for the round is put together."""

from collections.abc import Callable
from functools import partial

from novus_widgets.novus.encounter import declarations
from novus_widgets.novus.encounter.attacks import possible_targets
from novus_widgets.novus.encounter.commands import Declare
from novus_widgets.novus.encounter.scene import DeclaredAction, Scene
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import MULTIPLE
from novus_widgets.views.blocks import Note, Row, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Toggle, remove_button
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.form import names_of
from novus_widgets.widgets.live_page import Item
from novus_widgets.widgets.novus.step_form import (
    action_note,
    action_options,
    new_step,
    own_action_form,
)


def plan_form(
    scene: Scene,
    fields: Fields[Declare],
    label: str,
    declare: Callable[[], object],
    beside: Content = None,
) -> Blocks:
    """Yield a row for each action, the plan's price, and a button if the plan is a new one."""
    plan, numbers = fields.value, scene.book.round
    each = scene[plan.who]

    def add(key: str) -> None:
        step = new_step(key, numbers)
        foes = possible_targets(scene, each.id)[:1] if declarations.is_attack(scene, step) else []
        fields.append("actions", DeclaredAction(step=step, foes=[foe.id for foe in foes]))

    for index in range(len(plan.actions)):
        row = _action(scene, fields, index)
        yield Item("actions", plan.actions, index, row, f"Action {index + 1}")
    yield Row(Choice("Add an action", action_options(numbers), None, add))
    refusal = declarations.plan_refusal(scene, each.id, plan.actions)
    spent = sum(action.step.cost(numbers) for action in plan.actions)
    yield Note(refusal.text, "warn") if refusal else Text(f"{spent} of {each.ap} AP.", quiet=True)
    label = label if plan.actions else "Withdraw the declaration"
    blocked = "The rules do not allow this plan." if refusal else ""
    button = Button(label, declare, True, key="Declare it", disabled=blocked)
    yield Row([plan.actions != (each.declared or ()) and button, beside])


def _action(scene: Scene, plan: Fields[Declare], index: int) -> Blocks:
    numbers, fields = scene.book.round, plan.inside(f"actions.{index}")
    step: Step = fields.value.step
    title = step.replace(fast=False).title(numbers)
    can_ward = step.can_be_defensive(numbers)
    has_targets = not step.own and declarations.is_attack(scene, step)
    yield Row(
        [
            Text(f"{title} ({step.cost(numbers)} AP)"),
            has_targets and _targets(scene, plan.value.who, fields),
            step.can_be_fast(numbers) and fields("step.fast"),
            can_ward and fields("step.defensive"),
            remove_button(title, partial(plan.remove, "actions", index)),
        ]
    )
    yield (note := action_note(step, numbers)) and Text(note, quiet=True)
    yield step.own and own_action_form(fields.inside("step"), numbers)


def _targets(scene: Scene, who: int, fields: Fields[DeclaredAction]) -> Content:
    foes = fields.value.foes
    named = [f for f in scene.fighters if f.id in foes]  # one may have died since
    names = names_of([*possible_targets(scene, who), *named])
    if fields.value.step.action != MULTIPLE:
        target = next(iter(foes), None)
        return Choice(
            "Target", names, target, lambda id: fields.edit({"foes": [id]}), by_label=True
        )

    def toggle(id: int, is_on: bool) -> None:
        fields.edit({"foes": [foe for foe in foes if foe != id] + [id] * is_on})

    return [Toggle(name, id in foes, partial(toggle, id)) for id, name in names.items()]
