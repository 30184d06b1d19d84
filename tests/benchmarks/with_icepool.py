"""The same questions put to icepool, from the rules alone. The tests use it as an oracle too."""

from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product

import icepool

# (cost, multiplier, what is added), (cost, what AR is divided by) and (cost, a d10 more)
BLOWS = [
    (0, 1, None),
    (1, 1, "strength_bonus"),
    (1, 1, "ranks"),
    (1, 1, "base_damage"),
    (2, 2, None),
    (3, 3, None),
    (4, 4, None),
]
PIERCINGS = [(0, 1), (2, 2), (3, 4), (4, 10**6)]
SAVAGE = [(0, False), (2, True)]


@cache
def dice(depth=9):
    return 2 @ icepool.d10.explode(depth=depth)


@cache
def boon_sets(points):
    """Those that the points can buy, but for any that still leaves enough for Savage Attack."""
    return [
        (multiplier, added, divisor, savage)
        for (c, savage), (a, multiplier, added), (b, divisor) in product(SAVAGE, BLOWS, PIERCINGS)
        if a + b + c <= points and (savage or a + b + 2 > points or points < 2)
    ]


@cache
def savage_mean(fixed):
    return Fraction(sum(max(fixed + face, 0) for face in range(1, 11)), 10)


def hit_rule(attacker, armor):
    """From a margin to its damage under the `damage` policy: a number, or a die."""

    @cache
    def damage(margin):
        if margin < 0:
            return 0
        best, most = None, -1
        for multiplier, added, divisor, savage in boon_sets(min(margin // 10, 10)):
            fixed = (attacker.base_damage + margin) * multiplier - armor // divisor
            fixed += max(getattr(attacker, added), 0) if added else 0
            mean = (
                max(fixed, 0) if not savage else fixed + 5.5 if fixed >= 0 else savage_mean(fixed)
            )
            if mean > most:
                best, most = (fixed, savage), mean
        fixed, savage = best
        return (icepool.d10 + fixed).clip(0, None) if savage else max(fixed, 0)

    return damage


def damage(attacker, defender, depth=9):
    margin = dice(depth) + (attacker.attack_bonus - defender.defense)
    return margin.map(hit_rule(attacker, defender.armor), star=False)


def opposed(first_edge, second_edge):
    """Each edge is a bonus less its TN. A tie moves both TNs alike, so it is simply rerolled."""
    lead = (dice() + first_edge) - (dice() + second_edge)
    return float(lead.probability(">", 0) / lead.probability("!=", 0))


@cache
def dice_gap():
    return dice() - dice()


def opposed_from_gap(first_edge, second_edge):
    """The same as a look-up, when the difference of two throws is kept as well."""
    needed = second_edge - first_edge
    return float(dice_gap().probability(">", needed) / dice_gap().probability("!=", needed))


def duel(first, second, depth=9, rest=1e-9):
    """With equal initiative, by comparing the blows that each side needs."""
    sides = [
        (damage(a, b, depth).clip(None, b.hits), b.hits)
        for a, b in ((first, second), (second, first))
    ]
    totals, standing, wins = [icepool.Die([0])] * 2, [1.0, 1.0], 0.0
    while standing[0] * standing[1] > rest:
        totals = [
            (t + blow).clip(None, hits) for t, (blow, hits) in zip(totals, sides, strict=True)
        ]
        after = [
            float(t.probability("<", hits)) for t, (_, hits) in zip(totals, sides, strict=True)
        ]
        wins += (standing[0] - after[0]) * (standing[1] + after[1]) / 2
        standing = after
    return wins


def split_values(attacker, defender, attacks, goal, depth=9):
    """What every split is worth, by its shares with the largest first."""
    pool = attacker.attack_bonus - 4 * (attacks - 1)
    rule = hit_rule(attacker, defender.armor)
    margins = [dice(depth) + (share - defender.defense) for share in range(pool + 1)]
    shares = combinations_with_replacement(range(pool, -1, -1), attacks)
    splits = [split for split in shares if sum(split) == pool]
    if goal == "drop":
        blows = [margin.map(rule, star=False).clip(None, defender.hits) for margin in margins]

        @cache
        def total(split):
            if len(split) == 1:
                return blows[split[0]]
            return (total(split[:-1]) + blows[split[-1]]).clip(None, defender.hits)

        return {split: float(total(split).probability(defender.hits)) for split in splits}
    worth = [
        float(
            margin.probability(">=", 0) if goal == "hits" else margin.map(rule, star=False).mean()
        )
        for margin in margins
    ]
    return {split: sum(worth[share] for share in split) for split in splits}
