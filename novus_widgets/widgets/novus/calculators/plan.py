"""The round planner."""

from dataclasses import replace
from functools import partial

from novus_widgets.core.wording import listed
from novus_widgets.novus.combat.condition_table import CONDITIONS
from novus_widgets.novus.round.plan import Line, RoundPlan
from novus_widgets.novus.round.steps import OWN_KINDS, Step
from novus_widgets.views.blocks import Fold, Row, Section, Table, Text
from novus_widgets.views.novus.plan import action_table, ap_bar, cells, still_fits
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import Report
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Button, Choice, LiveOnly, remove_button
from novus_widgets.widgets.live_page import Item
from novus_widgets.widgets.novus.condition_controls import conditions_fold
from novus_widgets.widgets.novus.step_form import (
    action_note,
    action_options,
    new_step,
    own_action_form,
)

MOST_REMEDIES = 2


class RoundPlanner(Calculator[RoundPlan]):
    asks = (RoundPlan,)

    def _add(self, field: str, action: str) -> None:
        self.fields.append(field, new_step(action, self.value.book.round))

    def _row(self, field: str, index: int, line: Line) -> list[Content]:
        fields, numbers = self.fields.inside(f"{field}.{index}"), self.value.book.round
        step = fields.value
        item = partial(Item, field, self.value.at(field), index, name=f"Action {index + 1}")
        limited = self.value.surprised or field == "canceled_for"
        wards = step.can_be_defensive(numbers)
        switches = [
            (step.can_be_fast(numbers) or step.fast) and fields("fast"),
            limited and wards and fields("defensive"),
        ]
        remove = remove_button(line.name, partial(self.fields.remove, field, index))
        name, ap = cells(line)
        note = action_note(step, numbers)
        return [[name, note and LiveOnly(Text(note, quiet=True)), item(switches)], ap, item(remove)]

    def _own_fold(self, path: str) -> Content:
        step = self.value.at(path)
        title = f"{OWN_KINDS[step.action]}: {step.name or 'what is it?'}"
        return Fold(
            title,
            own_action_form(self.fields.inside(path), self.value.book.round),
            open=not step.name,
            key="Own",
        )

    def _steps(self, field: str, adding: str) -> Content:
        plan, numbers = self.value, self.value.book.round
        steps: tuple[Step, ...] = plan.at(field)
        lines = (plan.replace(canceled_for=()) if field == "steps" else plan).lines
        if field == "canceled_for" and not steps:
            lines = ()
        owed = len(lines) - len(steps)  # last round's action, and those done before canceling
        rows = [[*cells(line), ""] for line in lines[:owed]]
        rows += [self._row(field, index, line) for index, line in enumerate(lines[owed:])]
        options = action_options(numbers)
        own = [
            Item(field, steps, index, self._own_fold(f"{field}.{index}"), f"Own action {index + 1}")
            for index, step in enumerate(steps)
            if step.own
        ]
        table = bool(rows) and Table(["Action", "AP", ""], rows)
        return [table, Row(Choice(adding, options, None, partial(self._add, field))), own]

    def form(self) -> Blocks:
        plan, fields = self.value, self.fields
        fixes = [
            Button(text, partial(self.ask, new)) for text, new in plan.remedies[:MOST_REMEDIES]
        ]
        yield ap_bar(plan)
        yield LiveOnly(Section("To make it fit", Row(fixes)))
        yield Section("", self._steps("steps", "Add an action"), key="Declared")
        yield still_fits(plan)
        yield Row(
            [
                fields(
                    "hasted", hint=f"It gives {plan.book.round.hasted_action_points} AP a round."
                ),
                fields("surprised"),
                Button("Next round", partial(self.ask, plan.next_round)),
            ]
        )
        counts = plan.holds or plan.surprised
        yield counts and Row([fields("initiative"), plan.holds and fields("hold_until")])
        choices = listed(list(plan.book.round.cancel_choices().values()), "or")
        canceling = [
            LiveOnly(
                Text(
                    f"You can give up the actions above, and do one of these instead: {choices}.",
                    quiet=True,
                )
            ),
            self._steps("canceled_for", "Do this instead"),
            bool(plan.canceled_for) and fields.row("done", "same_target", "first_attack_made"),
        ]
        yield Fold("Cancel it", canceling, open=bool(plan.canceled_for))
        others = [row for row in CONDITIONS.values() if row.id not in ("hasted", "surprised")]
        yield conditions_fold("Other conditions", fields.inside("conditions"), others)
        yield Fold("An action from last round", fields.row("carried"), open=plan.carried > 0)

    def report(self) -> Report:
        table = Fold("The action table", action_table(self.value.book.round))
        return replace(super().report(), chart=None, working=table)  # the form has an AP bar
