"""The report on the best split of an Attack Bonus."""

from dataclasses import replace

from novus_widgets.core.wording import signed
from novus_widgets.novus.tactics.advisor import GOALS
from novus_widgets.novus.tactics.reasons import RESULTS, written
from novus_widgets.novus.tactics.split import Split
from novus_widgets.views.blocks import Answer, Text
from novus_widgets.views.registry import Report, report, view


@view(Split)
def _split(split: Split) -> Report:
    verdict = "the best split" if split.exact else "the best found"
    answer = [
        Answer(
            ", ".join(map(signed, split.bonuses)), f"is {verdict} to {GOALS[split.goal].lower()}"
        ),
        Text(f"With it you {RESULTS[split.goal].format(written(split.value, split.goal))}."),
    ]
    return replace(report(split.question), answer=answer, working=None, rules=["multiple-attacks"])
