"""The tactics advisor's report."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import ge

import numpy as np

from novus_widgets.core.tables import column_letters
from novus_widgets.core.wording import counted, decimal, percent
from novus_widgets.novus.tactics.advisor import Tactics
from novus_widgets.novus.tactics.caveats import finds_no_armor
from novus_widgets.novus.tactics.moves import Move
from novus_widgets.novus.tactics.options import Option
from novus_widgets.novus.tactics.regions import Tactic, regions
from novus_widgets.views.blocks import Answer, Fold, Items, Table, Text
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.charts.regions import Region, RegionMap
from novus_widgets.views.novus.attack import caveats
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import warning_notes

SHOWN = 6
SPOTS = (None, "arm", "leg", "head")
# On the map, each of these pairs of defenses and speed has a letter for each spot. The commonest
# come first, since the letters after Z are double.
LETTERED = (
    ((), False),
    (("dodge",), True),
    (("block",), True),
    (("dodge",), False),
    (("block",), False),
    ((), True),
    (("dodge", "block"), True),
    (("dodge", "block"), False),
)
# The map's color for each spot. Moving AB to DEF darkens it.
MAP_COLORS = {
    "One attack": ("#2b8cce", "#3fd6d0", "#009e73", "#9b6bf2"),
    "Several attacks": ("#8fd14f", "#e06fc0", "#b0b8ff", "#c9b79c"),
    "Dodge or Block": ("#e69f00", "#f0562d", "#f0e442", "#ff9eb0"),
}
GRAY = "#8a8a8a"
# By heading: an option's figure, how it is written, and 1 if more is better or -1 if less is.
COLUMNS: dict[str, tuple[str, Callable[[float], str], int]] = {
    "Win": ("win_chance", partial(percent, digits=1), 1),
    "Damage": ("dealt", decimal, 1),
    "Blows": ("hits", partial(decimal, digits=2), 1),
    "Drop": ("drop_chance", percent, 1),
    "Taken": ("taken", decimal, -1),
    "Fall": ("fall_chance", percent, -1),
}


def _headings(tactics: Tactics) -> list[str]:
    return ["Win", "Fall", "Damage", "Taken"] if tactics.goal == "win" else list(COLUMNS)[1:]


def _figures(tactics: Tactics, option: Option) -> list[str]:
    columns = (COLUMNS[heading] for heading in _headings(tactics))
    return [written(getattr(option, figure)) for figure, written, _ in columns]


def undominated_options(tactics: Tactics) -> list[Option]:
    """Return the leading options, except those that another option dominates.

    One option dominates another if it is as good in every column and better in one.
    """
    columns, leaders = [COLUMNS[heading] for heading in _headings(tactics)], tactics.leaders
    scores = [[round(sign * getattr(o, name), 10) for name, _, sign in columns] for o in leaders]

    def is_dominated(own: list[float]) -> bool:
        return any(other != own and all(map(ge, other, own)) for other in scores)

    pairs = zip(leaders, scores, strict=True)
    return [option for option, own in pairs if option is tactics.best or not is_dominated(own)]


def _table(tactics: Tactics, options: Sequence[Option], caption: str = "") -> Table:
    rows = [[option.name, *_figures(tactics, option)] for option in options]
    marked = [index for index, option in enumerate(options) if option is tactics.best]
    return Table(["Option", *_headings(tactics)], rows, caption, marked, stacks=True)


def _amounts(tactics: Tactics, move: Move) -> list[Option]:
    """Return the options that make this move, in order of the AB that they move to DEF."""
    return sorted((o for o in tactics.options if o.move == move), key=lambda o: o.to_defense)


def by_defense(tactics: Tactics, move: Move) -> Table:
    """Return a table of one move's figures for each amount of AB moved to DEF."""
    rows = [
        [str(option.to_defense), *_figures(tactics, option)] for option in _amounts(tactics, move)
    ]
    return Table(["To DEF", *_headings(tactics)], rows, move.name)


def _family(move: Move) -> str:
    return (
        "Dodge or Block" if move.guards else "Several attacks" if move.attacks > 1 else "One attack"
    )


def _chart(tactics: Tactics) -> Chart:
    def series(
        name: str, options: Sequence[Option], color_index: int, line: bool = False
    ) -> Series:
        taken, dealt = [round(o.taken, 2) for o in options], [o.dealt for o in options]
        return Series(
            name, taken, dealt, "line" if line else "points", [o.name for o in options], color_index
        )

    best, least = tactics.best, min(option.to_defense for option in tactics.options)
    # Every amount of every move would crowd the chart, so it has the least and those in the table.
    listed = {(o.move, o.to_defense) for o in undominated_options(tactics)}
    points = [
        o
        for o in tactics.options
        if o is not best and (o.to_defense == least or (o.move, o.to_defense) in listed)
    ]
    trading = _amounts(tactics, Move(1))
    drawn = [
        series(name, options, color_index)
        for name, color_index in (("One attack", 0), ("Several attacks", 1), ("Dodge or Block", 3))
        if (options := [option for option in points if _family(option.move) == name])
    ]
    if len(trading) > 1:
        drawn.insert(0, series("Moving AB to DEF", trading, 4, line=True))
    return Chart(
        "Damage dealt and taken: options higher up and further left are better",
        [*drawn, series("Best", [best], 2)],
        "Damage taken",
        "Damage dealt",
        chance=False,
        height=320,
    )


def _region(tactic: Tactic | None) -> Region:
    """Return a tactic's entry in the map's key, which depends on nothing but the tactic."""
    if tactic is None:
        return Region("?", "Something else", GRAY)
    move, spot = tactic.move, SPOTS.index(tactic.move.called_shot)
    if not move.attacks:
        return Region("0", tactic.name, GRAY)
    letter = column_letters(LETTERED.index((move.guards, move.fast)) * len(SPOTS) + spot)
    label = letter + (str(move.attacks) if move.attacks > 1 else "")
    color = MAP_COLORS[_family(move)][spot]
    if tactic.moves_to_defense:
        return Region(f"{label}+", tactic.name, _darker(color))
    return Region(label, tactic.name, color)


def _darker(color: str) -> str:
    return "#" + bytes(round(0.55 * part) for part in bytes.fromhex(color[1:])).hex()


def _key_order(region: Region) -> tuple[bool, int, str]:
    """Sort A to Z, then the double letters, then the regions that have no letter."""
    letters = sum(map(str.isalpha, region.letter))
    return not letters, letters, region.letter


def _map(tactics: Tactics) -> RegionMap:
    play = tactics.best.among.best_play()
    shown, grid = regions(play)
    entries = [_region(each) for each in shown]
    key = sorted(entries, key=_key_order)
    amounts = [f" ({n} AB to DEF)" if (n := plan.candidate.moved) else "" for plan in play.plans]
    own, foe = tactics.attacker, tactics.defender
    return RegionMap(
        "The best option for the hits that each fighter has left",
        key,
        np.take([key.index(each) for each in entries], grid),
        (foe.hits_to_drop, own.hits_to_drop),
        f"{foe.name}'s hits",
        f"{own.name}'s hits",
        notes=np.take(amounts, play.policy),
    )


def ranking(tactics: Tactics) -> Blocks:
    """Yield the table of the best options, and a key to its columns."""
    shown, own, foe = undominated_options(tactics), tactics.attacker.name, tactics.defender.name
    yield _table(tactics, shown[:SHOWN], "The best options")
    key = (
        f"Win is the chance that {own} wins the duel by taking this option now and the best one in "
        f"every later round. Damage is what {own} deals in this round on average, and Taken is "
        f"what {own} takes from {foe}'s plain attack."
        if tactics.goal == "win"
        else f"Damage is what {own} deals on average, and Blows is how many attacks land. Drop is "
        f"the chance to drop {foe} this round. Taken is the average damage that {own} takes if "
        f"{foe} makes the best attack."
    )
    key += f" Fall is the chance that {own} falls this round."
    if hidden := len(tactics.leaders) - len(shown):
        key += f" {counted(hidden, 'worse option is', 'worse options are')} hidden."
    yield Text(key, quiet=True)
    if rest := shown[SHOWN:]:
        yield Fold(f"The other {len(rest)}", _table(tactics, rest), key="The others")


def footnotes(tactics: Tactics) -> Blocks:
    """Yield the assumptions behind the ranking, and a list of what it leaves out."""
    yield caveats(tactics.assumptions)
    yield Fold("What the ranking leaves out", Items(tactics.leaves_out))


def _answer(tactics: Tactics) -> Content:
    best, foe = tactics.best, tactics.defender
    verdict = "Best" if tactics.exact else "Best found"
    detail = f"It takes {best.ap} AP."
    if is_bare := finds_no_armor(best.move, foe):
        spot = best.move.called_shot
        # The head can be worth aiming at through any helmet, for its extra points.
        is_best_anyway = spot == "head" and tactics.goal == "drop"
        how = "Note that" if is_best_anyway else "It is best only because"
        detail += f" {how} no {spot} AR was entered for {foe.name}."
    reply = tactics.goal == "safety" and best.reply.move.attacks and best.reply
    return [
        Answer(f"{verdict}: {best.advice}.", detail, "warn" if is_bare else "good"),
        Text(tactics.why + (f" {foe.name}'s best reply is to {reply.advice}." if reply else "")),
        warning_notes(tactics.warnings),
    ]


@view(Tactics)
def _tactics(tactics: Tactics) -> Report:
    wins, trades = tactics.goal == "win", len(_amounts(tactics, Move(1))) > 1
    rules = ["action-points", "called-shot", "fast-attack", "multiple-attacks"]
    rules += ["fight-defensively", "dodge", "block"]
    return Report(
        _answer(tactics),
        _map(tactics) if wins else _chart(tactics),
        [
            ranking(tactics),
            trades and Fold("Each amount moved to DEF", by_defense(tactics, Move(1))),
            footnotes(tactics),
        ],
        ["best-play", "duel", *rules] if wins else [*rules, "called-shot-head", "death-strike"],
    )
