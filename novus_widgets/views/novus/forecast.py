"""Helpers that the reports on simulated fights share."""

from collections.abc import Sequence

from novus_widgets.dice.estimates import Estimate
from novus_widgets.novus.forecast.estimates import Forecast
from novus_widgets.views.blocks import Facts, Note, Table
from novus_widgets.views.estimates import mean_text, share_text, wins_answer
from novus_widgets.views.page import Content


def share(forecast: Forecast, count: int) -> str:
    """Format a count of fights as a percentage with its error margin."""
    return share_text(forecast.share(count))


def rounds(forecast: Forecast) -> str:
    """Format the mean number of rounds with its error margin."""
    return mean_text(Estimate(forecast.rounds.mean, forecast.error_margins()["mean_rounds"]))


def answer(forecast: Forecast, length: str = "rounds on average") -> Content:
    """Return the party's chance to win and the secondary figures. `length` labels the rounds."""
    facts = {
        length: rounds(forecast),
        "that none of the party falls": share(forecast, forecast.unharmed),
        "hits lost by the party": mean_text(forecast.hits_lost),
    }
    undecided = forecast.undecided > 0 and Note(
        f"{forecast.undecided:,} fights were still going after {len(forecast.lengths) - 1} rounds, "
        "and were called off. They do not count as wins.",
        "warn",
    )
    return [
        wins_answer(forecast.share(forecast.wins), "fights", "the party wins"),
        Facts(facts),
        undecided,
    ]


def falls(
    forecast: Forecast, party: Sequence[tuple[str, int]], foes: Sequence[tuple[str, int]]
) -> tuple[Table, Table]:
    """Return a table for each side of how often each fighter falls, given (name, hits) pairs."""
    rows = [
        [name, str(hits), share(forecast, count) if hits > 0 else "is out already"]
        for (name, hits), count in zip((*party, *foes), forecast.falls, strict=True)
    ]
    return (
        Table(["Party", "Hits", "Falls"], rows[: len(party)], "Who falls"),
        Table(["Foe", "Hits", "Falls"], rows[len(party) :]),
    )
