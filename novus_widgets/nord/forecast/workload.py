"""Counts what a battle asks of the simulation: its likely rounds, and its pairings."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, inf

from novus_widgets.core.modifiers import total
from novus_widgets.nord.character import Character
from novus_widgets.nord.forecast.lineup import Entrant, Lineup
from novus_widgets.nord.forecast.tables import without
from novus_widgets.nord.plain_turn import Target, plain_turn

SAMPLED = 8  # attackers a side


def pairings(lineup: Lineup) -> int:
    """Count the pairs of unlike weapons and targets."""
    return _cases(lineup.party, lineup.foes) + _cases(lineup.foes, lineup.party)


def rounds_needed(lineup: Lineup) -> tuple[float, float]:
    """Estimate the rounds that the party needs to drop its foes, and they to drop the party."""
    party, foes = lineup.party, lineup.foes
    return _rounds(party, foes, lineup.standard), _rounds(foes, party, lineup.standard)


@lru_cache(maxsize=1024)
def _mean_damage(sheet: Character, stance: str, target: Character, standard: bool) -> float:
    aimed = Target.of(target)
    return plain_turn(sheet, aimed, stance=stance, standard=standard).mean_damage(aimed)


def mean_damage(attacker: Entrant, foe: Entrant, standard: bool) -> float:
    """Return what one creature deals to another in a whole turn, once both have acted."""
    sheet, target = (without(e.turns.sheets[-1], "flat-footed", "prone") for e in (attacker, foe))
    return _mean_damage(sheet, attacker.turns.stance, target, standard)


def _cases(side: Sequence[Entrant], others: Sequence[Entrant]) -> int:
    weapons = sum(len(sheet.weapons) for sheet in {without(each.sheet) for each in side})
    return weapons * len({each.target for each in others})


def _rounds(side: Sequence[Entrant], others: Sequence[Entrant], standard: bool) -> float:
    """Estimate the rounds that `side` needs to drop `others`, from its turns on the toughest."""
    attackers = side[:: ceil(len(side) / SAMPLED)]
    protected = {each.sheet.protection: each for each in others if each.sheet.protection}
    toughest = [max(others, key=lambda each: total(each.sheet.ac)), *[*protected.values()][:2]]
    turn = min(sum(mean_damage(a, foe, standard) for a in attackers) for foe in toughest)
    a_round = turn / len(attackers) * len(side) - max(each.healing for each in others)
    return sum(max(each.hits, 0) for each in others) / a_round if a_round > 0 else inf
