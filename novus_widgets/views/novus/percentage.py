"""Reports on a percentage total."""

from novus_widgets.core.wording import decimal, percent
from novus_widgets.novus.percentage import PercentageResult, PercentageTotal
from novus_widgets.views.blocks import Answer, Facts
from novus_widgets.views.charts import bars_chart
from novus_widgets.views.novus.check import itemized, outcome
from novus_widgets.views.registry import Report, view


@view(PercentageTotal)
def _total(task: PercentageTotal) -> Report:
    done = task.percentage
    possible = done.outcomes[done.chances > 0].tolist()
    chances = {n: done.chance_of(n) for n in possible}
    facts = {
        "to succeed at all": percent(task.check.chance),
        "to finish it in one roll": percent(task.complete_chance),
    }
    share = done.mean / 100 if len(possible) == 1 else min(max(done.mean / 100, 1e-9), 1 - 1e-9)
    return Report(
        [Answer(percent(share), "of the task gets done, on average"), Facts(facts)],
        bars_chart("How much one roll gets done", "Percent done", chances),
        rules=["percentage-total"],
    )


@view(PercentageResult)
def _result(result: PercentageResult) -> Report:
    roll = result.roll
    answer = Answer(
        f"{decimal(result.percentage, 0)}% done", outcome(roll), "good" if roll.success else "bad"
    )
    return Report(answer, working=itemized(roll))
