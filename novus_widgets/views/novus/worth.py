"""The report on how much each boon adds to the chance to win a battle."""

from collections.abc import Sequence

from novus_widgets.core.wording import gain_text, listed, with_margin
from novus_widgets.novus.forecast.worth import BoonWorth, Worth
from novus_widgets.views.blocks import Answer, Table, Text
from novus_widgets.views.charts.gains import GainsChart
from novus_widgets.views.registry import Report, view
from novus_widgets.whatif.compare import overlap


def _verdict(each: Worth) -> str:
    if not each.is_clear:
        return "too close to call"
    return "better" if each.gain > 0 else "worse"


def _answer(rows: Sequence[Worth]) -> Answer:
    better = [each for each in rows if each.is_clear and each.gain > 0]
    if not better:
        return Answer("Damage", "is the thing to buy: no boon here clearly wins more often")
    best = better[0].gain, better[0].error_margin
    close = [each.boon.title for each in rows if overlap(best, (each.gain, each.error_margin))]
    adds = f"adds {gain_text(*best)} points to the chance to win"
    if len(close) > 1:
        return Answer("Too close to call", f"between {listed(close)}. The first {adds}")
    return Answer(close[0], f"is worth the most: it {adds}")


@view(BoonWorth)
def _worth(asked: BoonWorth) -> Report:
    rows, plain, battle = asked.rows, asked.plain, asked.battle
    table = Table(
        ["Boon", "Cost", "Gain", "Beside damage"],
        [
            [e.boon.title, str(e.boon.cost), gain_text(e.gain, e.error_margin), _verdict(e)]
            for e in rows
        ],
    )
    chart = GainsChart(
        "What each boon is worth",
        [each.boon.title for each in rows],
        [each.gain for each in rows],
        [each.error_margin for each in rows],
        "Points gained",
        table,
    )
    method = (
        "Buying only damage, the party wins "
        f"{with_margin('chance', plain.chance, plain.error_margin)}. A gain is what it adds to "
        "that by buying the boon whenever it can, and damage with the rest. Each boon gets "
        f"{battle.fights:,} simulated fights with the same dice, and a margin holds 19 times in 20."
    )
    left_out = [f"{battle.book.boons[id].title} {why}" for id, why in asked.left_out.items()]
    working = [
        Text(method, quiet=True),
        bool(left_out) and Text(f"Left out: {listed(left_out)}.", quiet=True),
    ]
    return Report(_answer(rows), chart, working)
