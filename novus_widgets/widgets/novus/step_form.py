"""The controls for one action of a round, which the planner and the tracker share."""

from functools import partial

from novus_widgets.novus.round.numbers import RoundNumbers
from novus_widgets.novus.round.steps import OWN_KINDS, Step
from novus_widgets.views.blocks import Row, Text
from novus_widgets.views.page import Content
from novus_widgets.widgets.controls import Choice, LiveOnly
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import About

MEANINGS = {
    "simple": "A Simple action is a single motion, such as picking something up. The GM sets its "
    "cost, from {least} to {most} AP.",
    "complex": "A Complex action takes more than one motion, as changing weapons or First Aid "
    "does. The GM sets its cost, from {least} to {most} AP.",
    "simultaneous": "These are actions done at the same time, such as drawing a weapon while you "
    "run. The GM decides whether that works, and what it costs.",
}


def action_options(numbers: RoundNumbers) -> dict[str, str]:
    """Return a label for each action of the table, and for each kind that the GM prices."""
    options = {key: f"{each.name} ({each.ap} AP)" for key, each in numbers.actions.items()}
    return options | {kind: f"{name} (the GM sets the AP)" for kind, name in OWN_KINDS.items()}


def action_note(step: Step, numbers: RoundNumbers) -> str:
    """Return the sentence that explains an action of the table, or "" if it has none."""
    return "" if step.own else numbers.action(step.action).note


def new_step(action: str, numbers: RoundNumbers) -> Step:
    """Return a step for an action. One that the GM prices starts at its lowest usual cost."""
    ap = max(numbers.own_costs(action)[0], 1) if action in OWN_KINDS else None
    return Step(action=action, ap=ap)


def own_action_form(fields: Fields[Step], numbers: RoundNumbers) -> Content:
    """Return the controls for an action that is not in the table: its name, price and parts."""
    step = fields.value
    # Drawing a weapon, a run's penalty or a spell counts only if it is listed as a part.
    names = {"": "Nothing more"} | {key: action.name for key, action in numbers.actions.items()}
    parts = [*step.parts, ""] if step.action == "simultaneous" else []

    def change(index: int, key: str) -> None:
        fields.edit({"parts": list(filter(None, [*parts[:index], key, *parts[index + 1 :]]))})

    included = [
        Choice("Includes", names, key, partial(change, index), key=f"Part {index + 1}")
        for index, key in enumerate(parts)
    ]
    roll = fields("roll", placeholder="None")
    least, most = numbers.own_costs(step.action)
    meaning = Text(MEANINGS[step.action].format(least=least, most=most), quiet=True)
    return [
        LiveOnly(meaning),
        Row([fields("name"), fields("ap"), roll, About(step.parts, included)]),
    ]
