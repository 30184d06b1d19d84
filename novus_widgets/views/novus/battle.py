"""The report on a simulated battle."""

from novus_widgets.core.wording import decimal, frequency, listed, percent
from novus_widgets.novus.outlook.battle import CURVE_FIGHTS, Battle, Forecast
from novus_widgets.novus.outlook.duel import LEAVES_OUT
from novus_widgets.views.blocks import Answer, Facts, Fold, Items, Note, Table, Text
from novus_widgets.views.charts import Chart, Series, spread
from novus_widgets.views.registry import Report, view

TARGETS = {
    "random": "Everyone picks a foe at random",
    "in-order": "Each side gangs up, in list order",
}


def _share(forecast: Forecast, count: int) -> str:
    """A sample of 200 cannot tell one in a thousand from one in a hundred, so say what was seen."""
    if count in (0, forecast.fights):
        return f"{count:,} of {forecast.fights:,}"
    return percent(forecast.share(count))


def _answer(forecast: Forecast) -> Answer:
    if forecast.wins in (0, forecast.fights):
        low, high = forecast.interval
        bound = f"above {percent(low, 1)}" if forecast.wins else f"below {percent(high, 1)}"
        bound = bound.replace(">", "").replace("<", "")
        return Answer(_share(forecast, forecast.wins), f"fights won: the party's chance is {bound}")
    margin = decimal(max(100 * forecast.error_margin, 0.1))
    return Answer(
        percent(forecast.chance),
        f"that the party wins, {frequency(forecast.chance)}, give or take {margin} points",
    )


@view(Battle)
def _battle(battle: Battle) -> Report:
    forecast, curve = battle.run(), battle.by_foes()
    facts = {
        "rounds on average": decimal(forecast.rounds.mean),
        "that none of the party falls": _share(forecast, forecast.unharmed),
    }
    undecided = forecast.undecided > 0 and Note(
        f"{forecast.undecided:,} fights were still going after {battle.most_rounds} rounds, and "
        "were called off. They do not count as wins.",
        "warn",
    )
    falls = [
        [fighter.name, str(fighter.hits), _share(forecast, count)]
        for fighter, count in zip((*battle.party, *battle.foes), forecast.falls, strict=True)
    ]
    by_foes = [
        [
            str(count),
            _share(each, each.wins),
            decimal(100 * each.error_margin),
            _share(each, each.unharmed),
            decimal(each.rounds.mean),
        ]
        for count, each in curve.items()
    ]
    series = [
        Series("Party wins", list(curve), [each.chance for each in curve.values()]),
        Series("Nobody in it falls", list(curve), [e.share(e.unharmed) for e in curve.values()]),
    ]
    length = Chart("The round in which it ends", [spread("", forecast.rounds)], "Round", height=220)
    method = (
        f"These figures come from {battle.fights:,} simulated fights with seed {battle.seed}. The "
        "margin holds 19 times in 20. Other numbers of foes get "
        f"{min(battle.fights, CURVE_FIGHTS):,} fights each, and repeat the list from its top."
    )
    party = len(battle.party)
    working = [
        Table(["Party", "Hits", "Falls"], falls[:party], "Who falls"),
        Fold("The foes", Table(["Foe", "Hits", "Falls"], falls[party:])),
        Fold("How long it takes", length),
        Fold("Each number of foes", Table(["Foes", "Win", "±", "None fall", "Rounds"], by_foes)),
        Fold("What it leaves out", Items([f"{TARGETS[battle.targets]}.", *LEAVES_OUT])),
        Text(method, quiet=True),
    ]
    more = listed([foe.name for foe in battle.foes[:2]], "then")
    title = f"With fewer foes, or more (copies of {more}{'…' * (len(battle.foes) > 2)})"
    return Report(
        [_answer(forecast), Facts(facts), undecided],
        Chart(title, series, "Foes", marks=[(len(battle.foes), "Now")]),
        working,
        ["duel", "initiative"],
    )
