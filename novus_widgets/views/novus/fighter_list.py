"""The report on a roster."""

from collections.abc import Collection, Mapping

from novus_widgets.core.wording import counted, plain, signed
from novus_widgets.fight.scene import side_name
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighter_list import FighterList
from novus_widgets.novus.roster.fighters import FOES, Fighters, sides
from novus_widgets.views.blocks import Answer, Table
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, view


def headcount(roster: Fighters) -> Answer:
    by_side = (
        f"{side_name(side)} {sum(each.side == side for each in roster)}"
        for side in sides(roster)[:6]
    )
    return Answer(counted(len(roster), "fighter"), ", ".join(by_side))


def _hits(each: Fighter) -> str:
    return str(each.hits) if each.hits_left is None else f"{plain(each.hits_left)}/{each.hits}"


def _belonging(each: Fighter) -> str:
    """Return a fighter's side and encounter as one cell, since the table has no room for two."""
    if not each.encounter:
        return side_name(each.side)
    return each.encounter + (f" ({each.side})" if each.side not in (FOES, "") else "")


def roster_table(
    roster: Fighters, marked: Collection[int] = (), hits: Mapping[Fighter, Content] | None = None
) -> Table:
    """Return the table of a roster. `hits` has cells to show in place of some fighters' own."""
    rows = [
        [
            each.name,
            _belonging(each),
            (hits or {}).get(each) or _hits(each),
            signed(each.attack_bonus),
            *map(str, (each.defense, each.base_damage, each.armor)),
            signed(each.initiative),
        ]
        for each in roster
    ]
    side = "Part of" if any(each.encounter for each in roster) else "Side"
    head = ["Name", side, "Hits", "AB", "DEF", "Damage", "AR", "Initiative"]
    return Table(head, rows, marked=marked, stacks=True)


@view(FighterList)
def _lineup(roster: FighterList) -> Report:
    return Report([headcount(roster), bool(roster) and roster_table(roster)])
