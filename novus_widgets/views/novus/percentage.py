"""Reports on a percentage total."""

from novus_widgets.core.wording import counted, decimal, percent
from novus_widgets.dice.distribution import Distribution
from novus_widgets.novus.rolls.percentage import WHOLE_TASK, PercentageResult, PercentageTotal
from novus_widgets.views.blocks import Answer, Facts, Table, Tone, chance_answer
from novus_widgets.views.charts import bars_chart
from novus_widgets.views.novus.check import itemized, outcome
from novus_widgets.views.novus.roll_text import dice_text
from novus_widgets.views.registry import Report, view


def _on_average(done: Distribution) -> str:
    share = done.mean / WHOLE_TASK
    return percent(share if done.low == done.high else min(max(share, 1e-9), 1 - 1e-9))


def _several_tries(task: PercentageTotal) -> Report:
    progress = task.progress
    finished = {n: done.at_least(WHOLE_TASK) for n, done in enumerate(progress, 1)}
    facts = {
        "of the task gets done, on average": _on_average(progress[-1]),
        "to finish it in one roll": percent(finished[1]),
    }
    return Report(
        [chance_answer(finished[task.tries], f"to finish within {task.tries} tries"), Facts(facts)],
        bars_chart("The chance to finish within each number of tries", "Tries", finished),
        rules=["percentage-total"],
    )


@view(PercentageTotal)
def _total(task: PercentageTotal) -> Report:
    if task.tries > 1:
        return _several_tries(task)
    done = task.percentage
    possible = done.outcomes[done.chances > 0].tolist()
    chances = {n: done.chance_of(n) for n in possible}
    facts = {
        "to succeed at all": percent(task.check.chance),
        "to finish it in one roll": percent(task.complete_chance),
    }
    return Report(
        [Answer(_on_average(done), "of the task gets done, on average"), Facts(facts)],
        bars_chart("How much one roll gets done", "Percent done", chances),
        rules=["percentage-total"],
    )


def _each_try(result: PercentageResult) -> Report:
    rows = [
        [f"Try {n}", f"{roll.percentage}%", f"{outcome(roll)} ({dice_text(roll.dice)})"]
        for n, roll in enumerate(result.rolls, 1)
    ]
    tone: Tone = (
        "good" if result.percentage == WHOLE_TASK else "warn" if result.percentage else "bad"
    )
    answer = Answer(
        f"{result.percentage}% done", f"after {counted(len(rows), 'try', 'tries')}", tone
    )
    return Report(answer, working=Table(["Try", "Gets done", "Roll"], rows, stacks=True))


@view(PercentageResult)
def _result(result: PercentageResult) -> Report:
    if result.earlier:
        return _each_try(result)
    roll = result.roll
    answer = Answer(
        f"{decimal(result.percentage, 0)}% done", outcome(roll), "good" if roll.success else "bad"
    )
    return Report(answer, working=itemized(roll))
