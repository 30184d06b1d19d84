"""Reports on a roll with helpers."""

from novus_widgets.core.wording import percent, signed
from novus_widgets.novus.rolls.aided import Aided, AidedResult
from novus_widgets.novus.rolls.odds_table import chances
from novus_widgets.views.blocks import Facts, Fold, Section, Table, Text, chance_answer
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.novus.check import faces, outcome
from novus_widgets.views.registry import Report, report, view
from novus_widgets.views.warnings import warning_notes


@view(Aided)
def _aided(aided: Aided) -> Report:
    task, shift = aided.task, aided.shift
    likely = [
        (int(n), float(p)) for n, p in zip(shift.outcomes, shift.chances, strict=True) if p > 1e-4
    ]
    tns = [task.target + n for n, _ in likely]
    odds = chances([task.total_bonus], tns, task.rules)[0]
    rows = [
        [str(tn), percent(p, 1), percent(chance, 1)]
        for tn, (_, p), chance in zip(tns, likely, odds, strict=True)
    ]
    return Report(
        [
            chance_answer(aided.chance, "to succeed"),
            Facts({"without help": percent(task.chance)}),
            warning_notes(aided.warnings),
        ],
        Chart(
            "The TN once the helpers have rolled",
            [Series("", tns, [p for _, p in likely], "bars")],
            "TN",
        ),
        Fold(
            "Working",
            Table(["TN after help", "How often", "Chance to succeed"], rows),
        ),
        ["bonus-roll"],
    )


@view(AidedResult)
def _result(result: AidedResult) -> Report:
    helpers = [
        Section(roll.name, [faces(roll.dice), Text(f"{outcome(roll)}: {_effect(shift)}")])
        for roll, shift in zip(result.helpers, result.shifts, strict=True)
    ]
    task = report(result.task)
    return Report(
        task.answer, working=[helpers, Section(result.task.name or "The task", task.working)]
    )


def _effect(shift: int) -> str:
    return f"the task's TN moves by {signed(shift)}." if shift else "the task's TN stays as it is."
