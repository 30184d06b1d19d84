"""Counts what a battle asks of the simulation: its likely rounds, and its pairings."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle, islice
from math import ceil, inf

from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.forecast.lineup import Entrant, Lineup
from novus_widgets.novus.forecast.tables import nameless
from novus_widgets.novus.ruleset.rules import Rules

SAMPLED = 8  # blows a side


def pairings(lineup: Lineup) -> int:
    """Count the pairs of unlike attackers and targets."""
    return 2 * _kinds(lineup.party) * _kinds(lineup.foes)


def rounds_needed(lineup: Lineup) -> tuple[float, float]:
    """Estimate the rounds that the party needs to drop its foes, and they to drop the party."""
    party, foes = lineup.party, lineup.foes
    return _rounds(party, foes, lineup.rules), _rounds(foes, party, lineup.rules)


def _kinds(side: Sequence[Entrant]) -> int:
    return len({nameless(each.sheet) for each in side})


def _rounds(side: Sequence[Entrant], others: Sequence[Entrant], rules: Rules) -> float:
    """Estimate the rounds that `side` needs to drop `others`, from a sample of its attacks."""
    attackers = list(islice(cycle(side[:: ceil(len(side) / SAMPLED)]), SAMPLED))
    toughest = nameless(max((e.sheet for e in others), key=lambda each: each.defense + each.armor))
    blow = sum(_mean_damage(nameless(each.sheet), toughest, rules) for each in attackers) / SAMPLED
    if not blow:
        return inf
    return sum(max(each.hits / blow, 1) for each in others if each.hits > 0) / len(side)


@lru_cache(maxsize=256)
def _mean_damage(attacker: Fighter, defender: Fighter, rules: Rules) -> float:
    return Attack(attacker=attacker, defender=defender, rules=rules).mean_damage
