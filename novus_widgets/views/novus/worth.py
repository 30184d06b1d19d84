"""The report on how much each boon adds to the chance to win a battle."""

from collections.abc import Mapping

from novus_widgets.core.wording import counted, gain_text, listed
from novus_widgets.fight.forecast.gains import Gain
from novus_widgets.novus.combat.boon import Boon
from novus_widgets.novus.forecast.worth import BoonWorth, Worths, WorthsSoFar
from novus_widgets.views.blocks import Answer, Table, Text
from novus_widgets.views.charts.gains import GainsChart
from novus_widgets.views.estimates import fights_text
from novus_widgets.views.gains import fights_each, verdict
from novus_widgets.views.registry import Report, view
from novus_widgets.whatif.compare import overlap


def _answer(boons: Mapping[Boon, Gain]) -> Answer:
    better = [each for each in boons.values() if each.is_clear and each.gain > 0]
    if not better:
        return Answer(
            "Damage", "is the best buy: no other boon here clearly improves the chance to win"
        )
    best = better[0].gain, better[0].error_margin
    close = [boon.title for boon, e in boons.items() if overlap(best, (e.gain, e.error_margin))]
    adds = f"adds {gain_text(*best).removeprefix('+')} percentage points to the chance to win"
    if len(close) > 1:
        return Answer("Too close to call", f"between {listed(close)}. The first {adds}")
    return Answer(close[0], f"is worth the most: it {adds}")


def _table(boons: Mapping[Boon, Gain]) -> Table:
    rows = [
        [
            f"{boon.title} ({boon.cost})",
            gain_text(e.gain, e.error_margin),
            verdict(e),
            f"{e.fights:,}",
        ]
        for boon, e in boons.items()
    ]
    return Table(["Boon (cost)", "Gain", "Compared with buying damage", "Fights"], rows)


def _chart(boons: Mapping[Boon, Gain]) -> GainsChart:
    return GainsChart(
        "What each boon is worth",
        [each.title for each in boons],
        [each.gain for each in boons.values()],
        [each.error_margin for each in boons.values()],
        "Percentage points gained",
        _table(boons),
    )


def _plain(found: Worths) -> str:
    wins = found.plain.share(found.plain.wins)
    return f"If it buys only damage, the party wins {fights_text(wins)}."


@view(BoonWorth)
def _worth(asked: BoonWorth) -> Report:
    found, book = asked.worths, asked.battle.book
    method = (
        f"{_plain(found)} A boon's gain is how much that chance rises if the party buys the boon "
        "whenever it can, and spends the other points on damage. "
        f"{fights_each(found.boons.values(), 'boon')}"
    )
    left_out = [f"{book.boons[id].title} {why}" for id, why in asked.left_out.items()]
    working = [
        Text(method, quiet=True),
        bool(left_out) and Text(f"Left out: {listed(left_out)}.", quiet=True),
    ]
    return Report(_answer(found.boons), _chart(found.boons), working)


@view(WorthsSoFar)
def _so_far(so_far: WorthsSoFar) -> Report:
    boons = so_far.found.boons
    tried = f"{len(boons)} of {counted(so_far.boons, 'boon')} tried so far."
    source = Text(f"{_plain(so_far.found)} {tried}", quiet=True)
    return Report([source, bool(boons) and _table(boons)])
