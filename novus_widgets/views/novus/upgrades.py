"""The report on what helps a fighter most."""

from collections.abc import Sequence

from novus_widgets.core.wording import gain_text, listed, percent, plain
from novus_widgets.novus.combat.stats import weapon_kind
from novus_widgets.novus.combat.upgrade import UPGRADES, UpgradeId
from novus_widgets.novus.forecast.duel import LEAVES_OUT, Duel
from novus_widgets.novus.forecast.upgrades import (
    RankedUpgrades,
    UpgradeGain,
    Upgrades,
    UpgradesSoFar,
)
from novus_widgets.views.blocks import Answer, Fold, Items, Table, Text
from novus_widgets.views.charts.gains import GainsChart
from novus_widgets.views.estimates import fights_text
from novus_widgets.views.gains import fights_each
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import warning_notes
from novus_widgets.whatif.compare import overlap

UNSEEN = 0.0005  # a gain below this reads as 0.0 points
PRICES = "Some upgrades cost more than others, so weigh each gain against its price."
NUMBERS = {
    "ranks": "Ranks",
    "attack_bonus": "AB",
    "defense": "DEF",
    "armor": "AR",
    "base_damage": "Damage",
    "initiative": "Initiative",
    "hits": "Hits",
}


def _title(each: UpgradeGain) -> str:
    return UPGRADES[each.id].title


def _gain(each: UpgradeGain) -> str:
    return gain_text(each.gain, each.error_margin)


def _helps(each: UpgradeGain) -> bool:
    return each.gain > UNSEEN and (each.simulated is None or each.simulated.is_clear)


def _leaders(best: UpgradeGain, rows: Sequence[UpgradeGain]) -> list[UpgradeGain]:
    """Return the best upgrade, and then those whose gain is not clearly smaller."""
    top, others = (best.gain, best.error_margin or 0), [each for each in rows if each != best]
    if best.simulated is None:
        return [best, *(each for each in others if _gain(each) == _gain(best))]
    return [best, *(each for each in others if overlap(top, (each.gain, each.error_margin or 0)))]


def _winner(asked: Upgrades) -> str:
    name = asked.sheet.name
    return name if isinstance(asked.fight, Duel) else f"{name}'s side"


def _as_it_is(ranked: RankedUpgrades) -> str:
    """Return the sentence that gives a battle's own chance, or "" for a duel."""
    if (wins := ranked.wins) is None:
        return ""
    return f"With no upgrade, {_winner(ranked.asked)} wins {fights_text(wins)}."


def _answer(ranked: RankedUpgrades) -> Answer:
    name, now, is_exact = ranked.asked.sheet.name, percent(ranked.chance, 1), ranked.wins is None
    if (best := next(filter(_helps, ranked.rows), None)) is None:
        if not is_exact:
            chance = f"the chance that {_winner(ranked.asked)} wins"
            return Answer("No single upgrade", f"clearly adds much to {chance}")
        now = now.replace("<", "below ").replace(">", "above ")
        return Answer(
            "No single upgrade",
            f"helps much. {name}'s chance to win is {now}. Each upgrade adds less than 0.1 "
            "percentage points to it",
        )
    leaders = _leaders(best, ranked.rows)
    titles = listed([_title(each) for each in leaders])
    if is_exact:
        rises = f"the chance to win rises from {now} to {percent(best.chance, 1)}"
        if len(leaders) > 1:
            return Answer("A tie", f"{titles} help {name} about equally: {rises}")
        return Answer(titles, f"helps {name} most: {rises}")
    adds = f"adds {_gain(best).removeprefix('+')} percentage points to their side's chance to win"
    if len(leaders) > 1:
        return Answer("Too close to call", f"between {titles} for {name}. The first {adds}")
    return Answer(titles, f"helps {name} most: it {adds}")


def _change(asked: Upgrades, id: UpgradeId) -> str:
    """Return what an upgrade does to the sheet, such as "Ranks 4 → 5, AB 7 → 8"."""
    before, after = asked.sheet, asked.after(id)
    changes = [
        f"{word}\u00a0{plain(before.at(field))}\u00a0→\u00a0{plain(after.at(field))}"
        for field, word in NUMBERS.items()
        if before.at(field) != after.at(field)
    ]
    return ", ".join(changes) or "None: that number is already at its limit"


def _caveats(asked: Upgrades) -> list[str]:
    """Return the sentences about what could change the order, which stand beside the answer."""
    said, sheet = [], asked.sheet
    if "rank" in asked.shown and (after := asked.after("rank")) != sheet:
        gives = f"The upgrade “{UPGRADES['rank'].title}” gives {sheet.name} +1 AB"
        with_defense = [f"{gives} and +1 DEF.", weapon_kind(sheet).assumed]
        said += with_defense if after.defense != sheet.defense else [f"{gives}."]
    if full := [UPGRADES[id].title for id in asked.at_limit]:
        said.append(
            f"This fighter cannot take {listed(full, 'or')}, because a number would pass its limit."
        )
    return [*said, PRICES]


def _method(ranked: RankedUpgrades) -> Content:
    if ranked.wins is None:
        return [Text("Each gain is exact for this duel:", quiet=True), Items(LEAVES_OUT)]
    gains = [each.simulated for each in ranked.rows if each.simulated]
    return Text(fights_each(gains, "upgrade"), quiet=True)


def _table(rows: Sequence[UpgradeGain]) -> Table:
    return Table(["Upgrade", "Points gained"], [[_title(each), _gain(each)] for each in rows])


@view(Upgrades)
def _upgrades(asked: Upgrades) -> Report:
    ranked = asked.ranked
    rows = ranked.rows
    chart = GainsChart(
        f"What each upgrade adds to the chance that {_winner(asked)} wins",
        [_title(each) for each in rows],
        [each.gain for each in rows],
        [each.error_margin for each in rows],
        "Percentage points gained",
        _table(rows),
    )
    steps = Table(
        ["Upgrade", "Change", "Points gained"],
        [[_title(each), _change(asked, each.id), _gain(each)] for each in rows],
    )
    beside = Text(" ".join(filter(None, [_as_it_is(ranked), *_caveats(asked)])), quiet=True)
    model = "duel" if isinstance(asked.fight, Duel) else "battle-model"
    working = Fold("Working", [steps, _method(ranked)])
    answer = [_answer(ranked), warning_notes(ranked.warnings), beside]
    return Report(answer, chart, working, ["upgrades", model])


@view(UpgradesSoFar)
def _so_far(so_far: UpgradesSoFar) -> Report:
    rows = so_far.found.rows
    return Report([Text(_as_it_is(so_far.found), quiet=True), bool(rows) and _table(rows)])
