"""About how long the advisor and its report take, on the machine of docs/performance.md."""

from functools import lru_cache

from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.multiple import MOST_ATTACKS
from novus_widgets.novus.tactics.best_play import mapped
from novus_widgets.novus.tactics.options import Round
from novus_widgets.novus.tactics.rated_options import effort
from novus_widgets.novus.tactics.search import ALL_TRIED, CELLS, MOST_SPLITS, count_splits
from novus_widgets.novus.tactics.strikes import PADDING

# Seconds for: one option, and one multiplication in a convolution and in a product of transforms.
OPTION, CONVOLVING, TRANSFORMED = 3e-5, 8e-11, 2e-9
# In best play, for each row and each pair of columns: one guard, one choice, and the row itself.
GUARD, CHOICE, ROW = 2e-9, 2e-10, 1e-7
DODGES = 70  # the results of a Dodge, against each of which several attacks are added up anew


@lru_cache(maxsize=8)
def seconds(attack: Attack, ap: int | None, goal: str) -> float:
    now = Round(attack, ap)
    if goal == "win":
        return OPTION * len(now.ways) + _best_play(now.later)
    return OPTION * len(now.ways) + _sums(now) + (_search(now) if goal == "drop" else 0)


def _convolving(attack: Attack, attacks: int) -> float:
    hits = attack.defender.hits
    blow = min(attack.most_damage, hits)
    return CONVOLVING * sum(min(blow * n, hits) * blow for n in range(1, attacks))


def _sums(now: Round) -> float:
    """For the chances to drop and to fall, of the options that are shown."""
    attack = now.attack
    own = sum(_convolving(attack, move.attacks) for move in {way.move for way in now.ways})
    turned = now.openings[()].turned
    replies = min(turned.own.most_attacks, MOST_ATTACKS)
    guards = DODGES + len({way.moved for way in now.ways})
    return own + guards * (_convolving(turned, replies) + 4 * OPTION * (replies - 1))


def _search(now: Round) -> float:
    hits = now.attack.defender.hits
    width = PADDING * (hits if now.is_small else min(hits, CELLS)) / 2
    total = TRANSFORMED * width * sum(way.move.attacks for way in now.ways)
    searches = {(w.killing, w.move.attacks, w.pool): effort(now, w) for w in now.ways if w.splits}
    for (_, attacks, pool), most in searches.items():
        count = count_splits(pool, attacks)
        if count > MOST_SPLITS or count * attacks * width > most:
            count = attacks  # only the even splits are tried
        total += 8 * OPTION + TRANSFORMED * (count + 2) * attacks * width
    return total


def _best_play(later: Round) -> float:
    height, width = mapped(later.attack.attacker), mapped(later.attack.defender)
    ways = [way for way in later.ways if way.strikes]
    counts = (count_splits(way.pool, way.move.attacks) if way.splits else 1 for way in ways)
    splits = sum(count if count <= ALL_TRIED else MOST_ATTACKS for count in counts)
    guards = len({(way.move.guards, way.moved) for way in ways})
    per_row = width**2 * (ROW + GUARD * guards + CHOICE * len(ways)) + OPTION * guards / 2
    return splits * (OPTION + 2 * CONVOLVING * width**2) + height * per_row
