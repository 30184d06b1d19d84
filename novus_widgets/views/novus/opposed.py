"""Reports on an opposed roll."""

from novus_widgets.core.wording import percent, signed
from novus_widgets.novus.rolls.opposed import Opposed, OpposedResult
from novus_widgets.views.blocks import Answer, Columns, Facts, Note, Section, Text, chance_answer
from novus_widgets.views.charts import Chart
from novus_widgets.views.charts.distributions import distribution_series, split_bars
from novus_widgets.views.novus.check import itemized, outcome
from novus_widgets.views.registry import Report, view


@view(Opposed)
def _opposed(contest: Opposed) -> Report:
    first, second = contest.names
    parts = [(f"{second} wins", 1), ("Tie", 5), (f"{first} wins", 0)]
    series = split_bars(
        distribution_series("", contest.lead), parts, lambda lead: (lead >= 0) + (lead > 0)
    )
    tie = percent(contest.lead.chance_of(0), 1)
    facts = {
        f"that {second} wins": percent(contest.swapped.chance),
        "for a tie on the first roll": tie,
    }
    working = Text(
        f"When each rolls once, {first} has the higher margin "
        f"{percent(contest.lead.at_least(1), 1)} of the time, and {second} has it "
        f"{percent(contest.lead.at_most(-1), 1)} of the time. After a tie they roll again, which "
        "the chances to win include."
    )
    return Report(
        [chance_answer(contest.chance, f"that {first} wins"), Facts(facts)],
        Chart("The outcomes when each rolls once", series, f"{first}'s margin minus {second}'s"),
        working,
        ["opposed-roll"],
    )


@view(OpposedResult)
def _result(result: OpposedResult) -> Report:
    high, low = sorted((result.first.margin, result.second.margin), reverse=True)
    ties = [
        Note(
            f"A tie at margin {signed(first.margin)} ({first.total} and {second.total}): "
            "both TNs rise, and both roll again."
        )
        for first, second in result.rounds[:-1]
    ]
    sides = [
        Section(name, [Text(outcome(roll)), itemized(roll)])
        for name, roll in zip(result.names, result.rounds[-1], strict=True)
    ]
    answer = Answer(f"{result.winner} wins", f"margin {signed(high)} against {signed(low)}", "good")
    return Report(answer, working=[ties, Columns(sides)])
