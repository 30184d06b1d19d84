"""The report on a planned round."""

from functools import lru_cache

from novus_widgets.core.wording import listed, signed
from novus_widgets.novus.round.numbers import RoundNumbers
from novus_widgets.novus.round.plan import Line, RoundPlan
from novus_widgets.views.blocks import Answer, Bar, Items, Table, Text
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, view


def cells(line: Line) -> list[Content]:
    """Return the table cells of one action: its name with its modifiers and notes, and its AP."""
    effects = [*(f"{name} {signed(value)}" for name, value in line.terms), *line.notes]
    return [[line.name, bool(effects) and Text("; ".join(effects), quiet=True)], str(line.ap)]


def ap_bar(plan: RoundPlan) -> Bar:
    over = plan.spent - plan.budget
    left = f"{over} AP too many" if over > 0 and not plan.runs_over else f"{plan.left} AP left"
    return Bar([(line.name, line.ap) for line in plan.lines], plan.budget + plan.runs_over, left)


def action_table(numbers: RoundNumbers) -> Table:
    actions = sorted(numbers.actions.items(), key=lambda row: row[1].ap)
    rows = [cells(Line(a.name, a.ap, notes=(a.note,) if a.note else ())) for _, a in actions]
    cards = ["action-points" if action.rule else f"action-{key}" for key, action in actions]
    return Table(["Action", "AP"], rows, cards=cards)


@lru_cache(maxsize=1)  # it tries every action, and both the form and the report call it
def still_fits(plan: RoundPlan) -> Content:
    """Return a sentence that lists the actions that the remaining AP can pay for."""
    names = [step.title(plan.book.round) for step in plan.would_fit]
    return bool(plan.spent and names) and Text(
        f"You still have the AP for: {listed(names, 'or')}.", True
    )


def _rules(plan: RoundPlan) -> list[str]:
    steps, numbers = (*plan.steps, *plan.canceled_for), plan.book.round
    own = [action.rule for step in steps for action in step.actions(numbers) if action.rule]
    applies = {
        **{row.card: True for row in plan.conditions.active},
        "fast-attack": any(step.fast for step in steps),
        "simple-complex": any(step.action in ("simple", "complex") for step in steps),
        "simultaneous": any(step.action == "simultaneous" for step in steps),
        "cancel-action": plan.canceled_for or plan.surprised,
    }
    used = [rule for rule, matters in applies.items() if matters]
    return ["action-points", *(error.rule for error in plan.faults), *used, *own]


@view(RoundPlan)
def _plan(plan: RoundPlan) -> Report:
    if not plan.legal:
        answer = Answer("Not allowed", plan.verdict, "bad")
    elif plan.lines:
        answer = Answer("It fits", plan.verdict, "good")
    else:
        answer = Answer(f"{plan.left} AP", plan.verdict if plan.loses_round else "to spend")
    parts = [(line.name, line.ap) for line in plan.lines]
    names = [f"{number}. {name}" for number, (name, _) in enumerate(parts, 1)]
    costs = Series("", [*names, "Left"], [*(ap for _, ap in parts), plan.left], "bars")
    fixes = [remedy.text for remedy in plan.remedies]
    return Report(
        answer,
        Chart("Where the Action Points go", [costs], "Action", "AP", chance=False),
        [
            bool(parts) and Table(["Action", "AP"], list(map(cells, plan.lines))),
            still_fits(plan),
            bool(fixes) and [Text("To make it fit:"), Items(fixes)],
        ],
        _rules(plan),
    )
