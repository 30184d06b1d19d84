"""Forms for opposed rolls, percentage totals and bonus rolls."""

from novus_widgets.core.wording import next_name
from novus_widgets.novus.check import Check, Roll
from novus_widgets.novus.rolls.aided import Aided
from novus_widgets.novus.rolls.opposed import Opposed
from novus_widgets.novus.rolls.percentage import PercentageTotal
from novus_widgets.views.blocks import Columns, Fold, Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.fields import Fields


def roll_form(fields: Fields[Roll], beside: Content = None) -> Content:
    """Return controls for a bonus and a TN, with the rest of the roll in a fold."""
    roll = fields.value
    rest = [
        Row([fields("name"), isinstance(roll, Check) and fields("unskilled")]),
        fields.modifiers(),
    ]
    is_used = bool(roll.modifiers) or roll.target != roll.tn
    return [
        Row([fields("bonus"), fields("tn"), beside]),
        fields.offers(roll.book.modifiers_for(roll.use if isinstance(roll, Check) else "save")),
        Fold("Name and modifiers", rest, open=is_used),
    ]


def opposed_form(fields: Fields[Opposed]) -> Content:
    return Columns(
        Section(name, roll_form(fields.inside(side)), boxed=True, key=side)
        for side, name in zip(("first", "second"), fields.value.names, strict=True)
    )


class OpposedCalculator(Calculator[Opposed]):
    asks = (Opposed,)

    def levers(self) -> dict[str, str]:
        return {"first.bonus": "First side's bonus", "second.bonus": "Second side's bonus"}

    def form(self) -> Content:
        return opposed_form(self.fields)


class PercentageCalculator(Calculator[PercentageTotal]):
    asks = (PercentageTotal,)

    def form(self) -> Content:
        tries = self.fields("tries", hint="What each try gets done adds up.")
        return roll_form(self.fields.inside("check"), tries)


class AidedCalculator(Calculator[Aided]):
    asks = (Aided,)

    def levers(self) -> dict[str, str]:
        return {"task.tn": "The task's TN", "task.bonus": "The task's bonus"}

    def form(self) -> Blocks:
        return aided_form(self.fields)


def aided_form(fields: Fields[Aided]) -> Blocks:
    task = fields.value.task
    helpers = fields.entries(
        "helpers",
        "helper",
        lambda each: [
            each("name"),
            each("bonus"),
            each("tn", "TN"),
            each("unskilled", "No ranks"),
        ],
        lambda: Check(
            name=next_name("Helper", [each.name for each in fields.value.helpers]),
            bonus=5,
            rules=task.rules,
        ),
    )
    yield Section(task.name or "The task", roll_form(fields.inside("task")), boxed=True, key="task")
    yield Section("Helpers", helpers, boxed=True)
