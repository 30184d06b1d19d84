"""Reports on which groups are surprised when they meet."""

from collections.abc import Sequence
from itertools import compress

from novus_widgets.core.wording import listed, numbered_duplicates, percent, signed
from novus_widgets.novus.round.surprise import Surprise, SurpriseResult
from novus_widgets.views.blocks import Answer, Table, chance_answer
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.novus.check import faces
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, view

MOST_OUTCOMES = 8


def _who(names: Sequence[str], surprised: Sequence[bool]) -> str:
    if all(surprised):
        return "Both" if len(names) == 2 else "All"
    if not any(surprised):
        return "Neither" if len(names) == 2 else "Nobody"
    return listed(list(compress(names, surprised)))


@view(Surprise)
def _surprise(meeting: Surprise) -> Report:
    names, outcomes = (
        numbered_duplicates([group.name for group in meeting.groups]),
        meeting.outcomes,
    )
    likeliest = sorted(outcomes, key=lambda who: -outcomes[who])[:MOST_OUTCOMES]
    shown = [who for who in outcomes if who in likeliest]
    bars = Series("", [_who(names, who) for who in shown], [outcomes[who] for who in shown], "bars")
    title = "Who is surprised" + (": the likeliest outcomes" if len(shown) < len(outcomes) else "")
    columns = (meeting.groups, names, meeting.chances, meeting.loss_chances, meeting.first_chances)
    rows = [
        [name, "Ambush" if group.ambush else signed(group.perception), *map(percent, chances)]
        for group, name, *chances in zip(*columns, strict=True)
    ]
    answer = chance_answer(meeting.chance, f"that the group {names[0]} is surprised")
    if meeting.groups[0].ambush:
        answer = Answer(
            "Not surprised", f"The group {names[0]} lies in ambush, so it makes no roll."
        )
    return Report(
        answer,
        Chart(title, [bars], "", height=230),
        Table(
            ["Group", "Perception", "Surprised", "Loses the round", "Acts first"],
            rows,
            "The first round, if each group has one fighter",
            stacks=True,
        ),
        ["surprise", "initiative", "cancel-action"],
    )


@view(SurpriseResult)
def _result(result: SurpriseResult) -> Report:
    rows: list[list[Content]] = [
        [name, faces(roll.dice), f"{roll.total} against TN {roll.tn}"]
        if roll
        else [name, "No roll", "In ambush"]
        for name, roll in zip(result.names, result.rolls, strict=True)
    ]
    caught = listed(list(compress(result.names, result.surprised)))
    answer = Answer(f"Surprised: {caught}", tone="warn") if caught else Answer("No surprise")
    return Report(answer, working=Table(["Group", "Dice", "Perception"], rows))
