"""The form for a challenge."""

from functools import partial
from typing import Any

from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import next_name, percent
from novus_widgets.novus.check import Check, Roll, Save
from novus_widgets.novus.rolls.aided import Aided
from novus_widgets.novus.rolls.challenge import MOST_ROLLS, Challenge, Task, own_roll
from novus_widgets.novus.rolls.opposed import Opposed
from novus_widgets.views.blocks import Fold, Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Button, Choice, LiveOnly, Number
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import Item
from novus_widgets.widgets.novus.calculators.contests import aided_form, opposed_form, roll_form

KINDS = {
    Check.kind: "Skill roll",
    Save.kind: "Save",
    Aided.kind: "With helpers",
    Opposed.kind: "Opposed",
}


def _as_kind(task: Task, kind: str) -> Task:
    """Return another kind of roll with the same roller and TN."""
    own = own_roll(task)
    if kind == Aided.kind:
        return Aided(task=own, helpers=(Check(name="Helper 1", bonus=5, rules=own.rules),))
    if kind == Opposed.kind:
        return Opposed(first=own, second=Check(name="Rival", bonus=5, tn=own.tn, rules=own.rules))
    made = Check if kind == Check.kind else Save
    return own if isinstance(own, made) else made(**{n: own.at(n) for n in Roll.model_fields})


def _task_form(fields: Fields[Any]) -> Content:
    if isinstance(fields.value, Aided):
        return aided_form(fields)
    return opposed_form(fields) if isinstance(fields.value, Opposed) else roll_form(fields)


class ChallengeCalculator(Calculator[Challenge]):
    asks = (Challenge,)

    def example(self) -> Challenge:
        return Challenge(rolls=(Check(bonus=5),) * 3, need=2)

    def _add(self) -> None:
        name = next_name("Task", self.value.names)
        rules = own_roll(self.value.rolls[0]).rules
        self.fields.append("rolls", Check(name=name, bonus=5, rules=rules))

    def _remove(self, index: int) -> None:
        rolls, need = self.value.rolls, self.value.need
        left = rolls[:index] + rolls[index + 1 :]
        self.fields.edit({"rolls": left, "need": need and min(need, len(left))})

    def _switch(self, index: int, kind: str) -> None:
        if kind != (task := self.value.rolls[index]).kind:
            self.fields.edit({f"rolls.{index}": _as_kind(task, kind)})

    def _task(self, index: int) -> Content:
        rolls, name = self.value.rolls, self.value.names[index]
        alone = "A challenge needs at least one roll." if len(rolls) == 1 else ""
        kind = Choice("Kind of roll", KINDS, rolls[index].kind, partial(self._switch, index))
        remove = Button("Remove", partial(self._remove, index), disabled=alone)
        form = [_task_form(self.fields.inside(f"rolls.{index}")), Row([kind, remove])]
        fold = Fold(f"{name}: {percent(rolls[index].chance)}", form, key="Form")
        return Item("rolls", rolls, index, fold, f"Task {index + 1}")

    def levers(self) -> dict[str, str]:
        inside = {Aided.kind: "task.", Opposed.kind: "first."}
        tasks = enumerate(zip(self.value.rolls, self.value.names, strict=True))
        return {"need": "Successes needed"} | {
            f"rolls.{index}.{inside.get(task.kind, '')}bonus": f"Bonus for {name}"
            for index, (task, name) in tasks
        }

    def form(self) -> Blocks:
        count = len(self.value.rolls)
        need = Number(
            "Successes needed",
            self.value.needed,
            # "All" stays all when a task is added.
            lambda need: self.fields.edit({"need": None if need == count else need}),
            Whole(1, count),
        )
        full = f"A challenge can have at most {MOST_ROLLS} tasks." if count == MOST_ROLLS else ""
        yield Row([need, Button("Add a task", self._add, disabled=full)])
        tasks = [self._task(index) for index in range(count)]
        yield LiveOnly(Section("Open a task to change it", tasks, key="Tasks"))
