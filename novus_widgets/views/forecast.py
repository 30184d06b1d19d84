"""Helpers that the reports on simulated fights share."""

from collections.abc import Mapping, Sequence

from novus_widgets.core.wording import capital
from novus_widgets.dice.estimates import Estimate
from novus_widgets.fight.forecast.battle import CURVE_FIGHTS, AnyBattle
from novus_widgets.fight.forecast.estimates import Forecast
from novus_widgets.fight.forecast.prospects import AnyProspects
from novus_widgets.fight.groups import groups
from novus_widgets.fight.targets import TARGETS
from novus_widgets.views.blocks import Facts, Fold, Items, Table, Text
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.charts.distributions import distribution_series
from novus_widgets.views.estimates import (
    CONFIDENCE,
    is_extreme,
    mean_text,
    share_text,
    why_fewer,
    wins_answer,
)
from novus_widgets.views.page import Content
from novus_widgets.views.warnings import warning_notes


def share(forecast: Forecast, count: int) -> str:
    """Format a count of fights as a percentage with its error margin."""
    return share_text(forecast.share(count))


def rounds(forecast: Forecast) -> str:
    """Format the mean number of rounds with its error margin."""
    return mean_text(Estimate(forecast.rounds.mean, forecast.error_margins()["mean_rounds"]))


def stopped_early(forecast: Forecast, most: int) -> Content:
    """Return a few words on how many fights a forecast had, if they are fewer than `most`."""
    why = f"Stopped after {forecast.fights:,} fights, since the result was clear"
    return forecast.fights < most and Text(why, quiet=True)


def answer(forecast: Forecast, warnings: Sequence[str], is_under_way: bool = False) -> Content:
    """Return the party's chance to win and the secondary figures."""
    length = "rounds to go, including this one" if is_under_way else "rounds on average"
    unharmed = forecast.share(forecast.unharmed)
    that = "fights in which" if is_extreme(unharmed) else "chance that"
    facts = {
        length: rounds(forecast),
        f"{that} nobody in the party falls": share_text(unharmed),
        f"{forecast.unit} lost by the party": mean_text(forecast.hits_lost),
    }
    return [
        wins_answer(forecast.share(forecast.wins), "fights", "the party wins"),
        Facts(facts),
        warning_notes(warnings),
    ]


def falls(
    forecast: Forecast, party: Sequence[tuple[str, int]], foes: Sequence[tuple[str, int]]
) -> tuple[Table, Table]:
    """Return a table for each side of how often each fighter falls, given (name, hits) pairs."""
    rows = [
        [name, str(hits), share(forecast, count) if hits > 0 else "already down"]
        for (name, hits), count in zip((*party, *foes), forecast.falls, strict=True)
    ]
    return (
        Table(["Party", capital(forecast.unit), "Falls"], rows[: len(party)], "Who falls"),
        Table(["Foe", capital(forecast.unit), "Falls"], rows[len(party) :]),
    )


def length_chart(forecast: Forecast) -> Chart:
    lengths = distribution_series("", forecast.rounds)
    return Chart("The round in which the fight ends", [lengths], "Round", height=220)


def method(battle: AnyBattle) -> Text:
    """Return the sentences that say where a battle's figures come from."""
    fights = battle.settled().fights
    text = (
        f"These figures come from {fights:,} simulated fights with seed {battle.seed}. The "
        f"chart's other points come from {min(battle.fights, CURVE_FIGHTS):,} fights each. "
        f"{CONFIDENCE}{why_fewer(fights, battle.fights)}"
    )
    return Text(text, quiet=True)


def curve(
    battle: AnyBattle,
    by_foes: Mapping[int, Forecast],
    beside: tuple[str, Sequence[Forecast]] | None = None,
) -> tuple[Chart, Table]:
    """Return a chart and a table of the party's chances by the number of foes.

    `beside` has the title and the forecasts of another version of the battle, at the same numbers.
    """
    name, own = battle.varied_group, list(by_foes.values())
    now = len(groups(battle.foes)[name])
    counts = [foes - len(battle.foes) + now for foes in by_foes]

    def series(title: str, found: Sequence[Forecast], figure: str = "chance") -> Series:
        chances = [each.figures()[figure] for each in found]
        margins = [each.error_margins()[figure] for each in found]
        return Series(title, counts, chances, margins=margins)

    lines = [series("Party wins", own), series("No party member falls", own, "nobody_falls_chance")]
    head = ["How many", "Win", "None fall", "Rounds"]
    rows = [
        [str(count), share(each, each.wins), share(each, each.unharmed), rounds(each)]
        for count, each in zip(counts, own, strict=True)
    ]
    if beside:
        lines.append(series(*beside))
        head.append(beside[0])
        rows = [[*row, share(f, f.wins)] for row, f in zip(rows, beside[1], strict=True)]
    return (
        Chart(
            "How the number of foes changes the odds",
            lines,
            f"Number of {name}",
            marks=[(now, "Now")],
        ),
        Table(head, rows),
    )


def from_here(asked: AnyProspects, leaves_out: Sequence[str]) -> tuple[Content, Content]:
    """Return the answer and the working of a forecast from the middle of a fight."""
    forecast = asked.settled()
    sides = ([(each.name, each.hits) for each in side] for side in (asked.party, asked.foes))
    source = (
        f"These figures come from {forecast.fights:,} simulated fights. Each starts from the "
        f"present {forecast.unit} and conditions, and uses only plain attacks. "
        f"{CONFIDENCE}{why_fewer(forecast.fights, asked.fights)}"
    )
    working = [
        Text(source, quiet=True),
        Fold("Who falls", falls(forecast, *sides)),
        Fold("What it leaves out", Items([f"{TARGETS[asked.scene.targets]}.", *leaves_out])),
    ]
    return answer(forecast, asked.warnings_with(forecast), asked.is_under_way), working
