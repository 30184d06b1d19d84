"""Estimates of how long the advisor takes, on the machine of docs/performance.md."""

from functools import lru_cache

from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.multiple import MOST_ATTACKS
from novus_widgets.novus.tactics.attack_table import PADDING
from novus_widgets.novus.tactics.best_play import table_size
from novus_widgets.novus.tactics.candidates import Round
from novus_widgets.novus.tactics.options import effort
from novus_widgets.novus.tactics.search import ALL_TRIED, CELLS, MOST_SPLITS, count_splits

# Seconds for: one option, and one multiplication in a convolution and in a product of transforms.
OPTION, CONVOLVING, TRANSFORMED = 3e-5, 8e-11, 2e-9
# In best play, for each row and each pair of columns: one guard, one choice, and the row itself.
GUARD, CHOICE, ROW = 2e-9, 2e-10, 1e-7
DODGES = 70  # the results of a Dodge, against each of which several attacks are added up anew


@lru_cache(maxsize=8)
def seconds(attack: Attack, ap: int | None, goal: str) -> float:
    now = Round(attack, ap)
    if goal == "win":
        return OPTION * len(now.candidates) + _best_play(now.later)
    return OPTION * len(now.candidates) + _sums(now) + (_search(now) if goal == "drop" else 0)


def _convolving(attack: Attack, attacks: int) -> float:
    hits = attack.defender.hits_to_drop
    blow = min(attack.most_damage, hits)
    return CONVOLVING * sum(min(blow * n, hits) * blow for n in range(1, attacks))


def _sums(now: Round) -> float:
    """Estimate the seconds for the chances to drop and to fall of the options that are shown."""
    attack = now.attack
    own = sum(
        _convolving(attack, move.attacks)
        for move in {candidate.move for candidate in now.candidates}
    )
    foe_attack = now.preparations[()].foe_attack
    replies = min(foe_attack.own.most_attacks, MOST_ATTACKS)
    guards = DODGES + len({candidate.moved for candidate in now.candidates})
    return own + guards * (_convolving(foe_attack, replies) + 4 * OPTION * (replies - 1))


def _search(now: Round) -> float:
    hits = now.attack.defender.hits_to_drop
    width = PADDING * (hits if now.is_small else min(hits, CELLS)) / 2
    total = TRANSFORMED * width * sum(candidate.move.attacks for candidate in now.candidates)
    searches = {
        (w.lethal, w.move.attacks, w.pool): effort(now, w) for w in now.candidates if w.splits
    }
    for (_, attacks, pool), most in searches.items():
        count = count_splits(pool, attacks)
        if count > MOST_SPLITS or count * attacks * width > most:
            count = attacks  # only the even splits are tried
        total += 8 * OPTION + TRANSFORMED * (count + 2) * attacks * width
    return total


def _best_play(later: Round) -> float:
    height, width = table_size(later.attack.attacker), table_size(later.attack.defender)
    candidates = [candidate for candidate in later.candidates if candidate.table]
    counts = (
        count_splits(candidate.pool, candidate.move.attacks) if candidate.splits else 1
        for candidate in candidates
    )
    splits = sum(count if count <= ALL_TRIED else MOST_ATTACKS for count in counts)
    guards = len({(candidate.move.guards, candidate.moved) for candidate in candidates})
    per_row = width**2 * (ROW + GUARD * guards + CHOICE * len(candidates)) + OPTION * guards / 2
    return splits * (OPTION + 2 * CONVOLVING * width**2) + height * per_row
