"""The answer, chart and table for battles in a row, in any game."""

from collections.abc import Mapping, Sequence

from novus_widgets.core.wording import capital, with_margin
from novus_widgets.dice.estimates import Estimate, Share
from novus_widgets.fight.day import Stage, all_won, turning_point
from novus_widgets.fight.forecast.day import AnyDay
from novus_widgets.fight.targets import TARGETS
from novus_widgets.views.blocks import Facts, Fold, Items, Table, Text
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.estimates import CONFIDENCE, mean_text, share_text, why_fewer, wins_answer
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.warnings import warning_notes

UNKNOWN = "–"
NO_RETREAT = (
    "Nobody turns back, however badly hurt. If a battle goes on so long that it is called off, "
    "the day counts as lost."
)
FEWEST_WINS = 20  # the margin of a mean cannot be trusted with fewer


def _hits_left(stage: Stage) -> str:
    return mean_text(stage.hits_left) if stage.hits_left and stage.wins >= FEWEST_WINS else ""


def day_answer(day: AnyDay, first_facts: Mapping[str, str] | None = None) -> Blocks:
    """Yield the day's chance, that of its battles apart, and where it is most often lost."""
    names, stages, separate = day.names, day.settled(), day.separately()
    last, facts = stages[-1], dict(first_facts or {})
    yield wins_answer(last.won_so_far, "days", "the party wins every battle")
    if len(stages) > 1:
        suggested = with_margin("chance", *all_won(separate))
        facts["if the battles' separate chances were multiplied"] = suggested
    if left := _hits_left(last):
        facts[f"{day.simulator.unit} left in the party after it wins the day"] = left
    yield bool(facts) and Facts(facts)
    turn = turning_point(stages)
    if len(stages) > 1 and turn is not None and (won := stages[turn].won_if_reached):
        fresh = (
            f", compared with {share_text(separate[turn])} if that battle came first"
            if turn
            else ""
        )
        yield Text(
            f"The day is most often lost at battle {turn + 1} ({names[turn]}). When it gets that "
            f"far, the party wins {share_text(won)}{fresh}."
        )
    yield warning_notes(day.warnings)


def day_chart(day: AnyDay) -> Chart:
    """Return a chart of the chance to be unbeaten after each battle, with wounds and without."""
    stages, separate = day.settled(), day.separately()

    def series(name: str, found: Sequence[Share | Estimate]) -> Series:
        chances = [each.value for each in found]
        margins = [each.error_margin for each in found]
        return Series(name, range(1, len(found) + 1), chances, margins=margins)

    lines = [
        series("Wounds carry over", [each.won_so_far for each in stages]),
        series(
            "Each battle fought fresh", [all_won(separate[: n + 1]) for n in range(len(separate))]
        ),
    ]
    turn = turning_point(stages)
    marks = [] if turn is None or len(stages) == 1 else [(turn + 1, "Most often lost here")]
    return Chart("The chance to win each battle so far", lines, "Battles won in a row", marks=marks)


def day_table(day: AnyDay) -> Table:
    """Return a table with a row for each battle, in which the turning point is marked."""
    names, stages, separate = day.names, day.settled(), day.separately()
    rows = [
        [
            f"{place + 1}. {name}",
            share_text(stage.reached) if place else "Always",
            share_text(stage.won_if_reached) if stage.won_if_reached else UNKNOWN,
            share_text(alone),
            _hits_left(stage) or UNKNOWN,
        ]
        for place, (name, stage, alone) in enumerate(zip(names, stages, separate, strict=True))
    ]
    turn = turning_point(stages)
    head = [
        "Battle",
        "Gets there",
        "Then wins",
        "Wins if fresh",
        f"{capital(day.simulator.unit)} left",
    ]
    return Table(head, rows, "Battle by battle", () if turn is None else [turn], stacks=True)


def day_working(day: AnyDay, between: Sequence[str], within: Sequence[str]) -> list[Content]:
    """Return the table and the method, with what is left out `between` and `within` battles."""
    start = sum(max(hits, 0) for hits in day.hits_at_start)
    days = day.settled()[0].days
    method = (
        f"These figures come from {days:,} simulated days. {capital(day.simulator.unit)} left are "
        "the whole party's total after it wins a battle, before any healing. The party starts "
        f"with {start:,}. {CONFIDENCE}{why_fewer(days, day.days)}"
    )
    targets = dict.fromkeys(f"{TARGETS[each.targets]}." for each in day.battles)
    return [
        day_table(day),
        Fold("What it leaves out", Items([*between, NO_RETREAT, *targets, *within])),
        Text(method, quiet=True),
    ]
