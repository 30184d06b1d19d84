"""The report on a simulated battle."""

from collections.abc import Iterator, Mapping
from typing import Any

from novus_widgets.fight.groups import groups
from novus_widgets.fight.targets import TARGETS
from novus_widgets.novus.combat import stats
from novus_widgets.novus.forecast.battle import CURVE_FIGHTS, Battle
from novus_widgets.novus.forecast.estimates import Forecast
from novus_widgets.novus.forecast.policy import Policy, first_bought
from novus_widgets.views.blocks import Fold, Items, Table, Text
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.charts.distributions import distribution_series
from novus_widgets.views.novus.forecast import answer, falls, rounds, share
from novus_widgets.views.registry import Report, view

LEAVES_OUT = (
    "Each fighter makes one attack a round at most. Nobody Dodges, Blocks, aims, heals or runs.",
    "Archers start loaded, and spend the AP to reload.",
    "Distance, spells and Snags play no part.",
)


def spending(battle: Battle, policy: Policy) -> str:
    """Return the words that complete "Boon Points buy …" for a policy."""
    if policy == "none":
        return "nothing"
    boons = [battle.book.boons[each] for each in first_bought(policy)]
    titles = [each.title + ("" if each.enabled else " (not in use)") for each in boons]
    return ", then ".join([*titles, "damage"])


def _assumed(battle: Battle) -> Iterator[stats.Known[Any]]:
    """Yield the stats that surprise and the chosen boons need, which a sheet may not give."""
    sides = [
        ("party", battle.party, battle.party_boons, battle.foes),
        ("foes", battle.foes, battle.foe_boons, battle.party),
    ]
    for name, ours, policy, theirs in sides:
        boons = [battle.book.boons[each] for each in first_bought(policy)]
        if boons or battle.surprised in (name, "both"):
            yield from map(stats.weapon_kind, ours)
        for save in dict.fromkeys(each.save for each in boons):
            if save != "none":
                yield from (stats.save_bonus(battle.book, each, save) for each in theirs)


def _curve(battle: Battle, curve: Mapping[int, Forecast]) -> tuple[Chart, Table]:
    """Return a chart and a table of the party's chances by the number of foes."""
    name = battle.varied_group
    now = len(groups(battle.foes)[name])
    counts = [foes - len(battle.foes) + now for foes in curve]

    def series(title: str, figure: str) -> Series:
        chances = [each.figures()[figure] for each in curve.values()]
        margins = [each.error_margins()[figure] for each in curve.values()]
        return Series(title, counts, chances, margins=margins)

    lines = [series("Party wins", "chance"), series("Nobody in it falls", "nobody_falls_chance")]
    rows = [
        [str(count), share(each, each.wins), share(each, each.unharmed), rounds(each)]
        for count, each in zip(counts, curve.values(), strict=True)
    ]
    return (
        Chart(f"With fewer or more of {name}", lines, f"How many of {name}", marks=[(now, "Now")]),
        Table(["How many", "Win", "None fall", "Rounds"], rows),
    )


@view(Battle)
def _battle(battle: Battle) -> Report:
    forecast, (chart, by_count) = battle.run(), _curve(battle, battle.by_foes())
    sides = (
        [(each.name, each.present_hits) for each in side] for side in (battle.party, battle.foes)
    )
    party, foes = falls(forecast, *sides)
    length = Chart(
        "The round in which it ends",
        [distribution_series("", forecast.rounds)],
        "Round",
        height=220,
    )
    method = (
        f"These figures come from {battle.fights:,} simulated fights with seed {battle.seed}, and "
        f"the chart's other points from {min(battle.fights, CURVE_FIGHTS):,} each. A margin holds "
        "19 times in 20."
    )
    model = [
        f"{TARGETS[battle.targets]}.",
        f"The party's Boon Points buy {spending(battle, battle.party_boons)}.",
        f"The foes' Boon Points buy {spending(battle, battle.foe_boons)}.",
        *LEAVES_OUT,
    ]
    assumed = stats.assumptions(*_assumed(battle))
    working = [
        party,
        Fold("The foes", foes),
        Fold("How long it takes", length),
        Fold("Each number of foes", by_count),
        Fold("What it leaves out", Items(model)),
        bool(assumed) and Fold("What the sheets do not say", Items(assumed)),
        Text(method, quiet=True),
    ]
    surprise = ["surprise"] if battle.surprised != "none" else []
    boons = [*first_bought(battle.party_boons), *first_bought(battle.foe_boons)]
    cards = ["battle-model", "duel", "initiative", *surprise, *boons]
    return Report(answer(forecast), chart, working, cards)
