"""A prepared encounter, tuned by the GM, against the party as it is now."""

from collections.abc import Sequence

from novus_widgets.novus.combat.conditions import Conditions
from novus_widgets.novus.encounter.scene import Combatant
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.forecast.day import Day
from novus_widgets.novus.forecast.lineup import Lineup


class PreparedBattle(Battle):
    """A battle whose party starts with bleeding and wounded limbs, besides its present hits.

    Args:
        wounds: Those of each of the party, in order.
    """

    wounds: tuple[Conditions, ...] = ()

    def lineup(self) -> Lineup:
        lineup = super().lineup()
        party = list(lineup.party)
        for place, (each, wounds) in enumerate(zip(lineup.party, self.wounds, strict=False)):
            conditions = wounds.replace(surprised=each.conditions.surprised)
            party[place] = each._replace(conditions=conditions)
        return lineup._replace(party=tuple(party))


def against(battle: Battle, party: Sequence[Combatant], foes: Sequence[Fighter]) -> PreparedBattle:
    """Return a battle with the settings of another, between those of a party who stand and foes."""
    standing = [each for each in party if each.fighting]
    sheets = [f.sheet.replace(hits_left=min(max(f.hits, 1), f.sheet.hits)) for f in standing]
    wounds = tuple(each.conditions_in(1) for each in standing)
    return PreparedBattle(**dict(battle.with_sides(sheets, foes)), wounds=wounds)


def day_of(battles: Sequence[PreparedBattle], healing: int) -> Day:
    """Return these battles as a day. Bleeding ends after the first, and wounded limbs stay."""
    first, *rest = battles
    wounds = tuple(each.replace(bleeding=0) for each in first.wounds)
    return Day(battles=[first, *(each.replace(wounds=wounds) for each in rest)], healing=healing)
