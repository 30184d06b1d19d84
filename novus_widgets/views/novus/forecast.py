"""Helpers that the reports on simulated fights share."""

from collections.abc import Sequence

from novus_widgets.core.wording import decimal, frequency, percent, points, with_margin
from novus_widgets.novus.forecast.estimates import Estimate, Forecast
from novus_widgets.views.blocks import Answer, Facts, Note, Table
from novus_widgets.views.page import Content


def share(forecast: Forecast, count: int) -> str:
    """Format a count of fights as a percentage with its error margin.

    If the count is none or all, it reads "0 of 200", because a sample cannot show that something
    never or always happens.
    """
    if count in (0, forecast.fights):
        return f"{count:,} of {forecast.fights:,}"
    return with_margin("chance", forecast.share(count), forecast.error_margin_of(count))


def mean(estimate: Estimate) -> str:
    """Format a simulated mean with its error margin."""
    return f"{decimal(estimate.value)}\u00a0±\u00a0{decimal(max(estimate.error_margin, 0.1))}"


def rounds(forecast: Forecast) -> str:
    """Format the mean number of rounds with its error margin."""
    return mean(Estimate(forecast.rounds.mean, forecast.error_margins()["mean_rounds"]))


def _chance(forecast: Forecast) -> Answer:
    if forecast.wins in (0, forecast.fights):
        low, high = forecast.interval
        bound = f"above {percent(low, 1)}" if forecast.wins else f"below {percent(high, 1)}"
        bound = bound.replace(">", "").replace("<", "")
        return Answer(share(forecast, forecast.wins), f"fights won: the party's chance is {bound}")
    margin = points(forecast.error_margin)
    return Answer(
        percent(forecast.chance),
        f"that the party wins, {frequency(forecast.chance)}, give or take {margin} points",
    )


def answer(forecast: Forecast, length: str = "rounds on average") -> Content:
    """Return the party's chance to win and the secondary figures. `length` labels the rounds."""
    facts = {
        length: rounds(forecast),
        "that none of the party falls": share(forecast, forecast.unharmed),
        "hits lost by the party": mean(forecast.hits_lost),
    }
    undecided = forecast.undecided > 0 and Note(
        f"{forecast.undecided:,} fights were still going after {len(forecast.lengths) - 1} rounds, "
        "and were called off. They do not count as wins.",
        "warn",
    )
    return [_chance(forecast), Facts(facts), undecided]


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
