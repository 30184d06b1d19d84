from functools import cache
from math import inf, log

import icepool
import numpy as np
import pytest

from novus_widgets import novus
from novus_widgets.novus.forecast.blows import far_tail
from novus_widgets.novus.ruleset.rules import HouseRules, rulebook
from tests.benchmarks import with_icepool

A = novus.Fighter(attack_bonus=12, defense=18, base_damage=8, armor=6, strength_bonus=3, ranks=6)
B = novus.Fighter(attack_bonus=10, defense=20, base_damage=9, armor=4, strength_bonus=4, ranks=5)
FLAT = HouseRules(changes=[("dice.explode", False)])


@pytest.mark.parametrize(
    ("rules", "wanted"),
    [
        ("standard", (0.607627, 0.480337, 0.543982)),
        ("first-edition-dice", (0.600074, 0.482584, 0.541329)),
    ],
)
def test_the_worked_example(rules, wanted):
    duel = novus.Duel(first=A, second=B, rules=rules)
    found = (duel.chance_striking_first, duel.chance_striking_second, duel.chance)
    assert found == pytest.approx(wanted, abs=5e-7)
    assert duel.second_chance == pytest.approx(1 - duel.chance)


def test_against_icepool():
    first, second = A.replace(hits=23, attack_bonus=17), B.replace(hits=31, armor=12)
    wanted = with_icepool.duel(first, second)
    assert novus.Duel(first=first, second=second).chance == pytest.approx(wanted, abs=1e-7)


def by_recursion(first, second, depth):
    """The chance to win and the mean rounds, from every pair of hits left."""
    one, two = (
        {dealt: float(odds.probability(dealt)) for dealt in odds.outcomes()}
        for a, b in ((first, second), (second, first))
        for odds in [with_icepool.damage(a, b, depth).clip(None, b.hits)]
    )
    gap = with_icepool.dice_gap() + first.initiative - second.initiative
    lead = float(gap.probability(">", 0) / gap.probability("!=", 0))

    @cache
    def outlook(mine, theirs):
        if min(mine, theirs) <= 0:
            return np.array([lead if max(mine, theirs) <= 0 else mine > 0, 0.0])
        cases = [(p * q, a, b) for a, p in one.items() for b, q in two.items() if a or b]
        after = sum(chance * outlook(mine - b, theirs - a) for chance, a, b in cases)
        return (after + np.array([0, 1])) / sum(chance for chance, _, _ in cases)

    return outlook(first.hits, second.hits)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"initiative": 6}, {}),
        ({"attack_bonus": 40}, {"attack_bonus": 40, "initiative": 3}),
        ({"armor": 60}, {"armor": 45}),
        ({"defense": 70}, {"defense": 75}),
        ({"defense": 30}, {"defense": 90}),
        ({"defense": 170}, {"defense": 174}),
        ({"defense": 400}, {"defense": 397}),
    ],
)
def test_even_when_neither_can_easily_hurt_the_other(first, second):
    first, second = A.replace(hits=9, **first), B.replace(hits=11, **second)
    duel = novus.Duel(first=first, second=second)
    wanted = by_recursion(first, second, depth=second.defense // 10 + 16)
    assert (duel.chance, duel.mean_rounds) == pytest.approx(wanted, rel=1e-8, abs=0)


def test_twins_are_even_at_the_limits_of_every_field():
    for twin in (
        A.replace(hits=10_000),
        A.replace(attack_bonus=-1000, defense=1000, base_damage=-1000, armor=1000),
    ):
        assert novus.Duel(first=twin, second=twin).chance == pytest.approx(0.5)


def test_the_far_tail_of_the_dice():
    exact = 2 @ icepool.d10.explode(depth=70)
    log_chance, totals = far_tail(rulebook("standard"), 503)
    reaches = exact.probability(">=", 503)
    assert log_chance == pytest.approx(log(reaches))
    assert totals.chance_of(517) == pytest.approx(float(exact.probability(517) / reaches))


def test_dice_that_do_not_explode_can_make_it_certain_or_endless():
    wall = B.replace(defense=40)
    assert novus.Duel(first=A, second=wall, rules=FLAT).chance == 0
    assert novus.Duel(first=wall, second=A, rules=FLAT).chance == 1
    assert 0 < novus.Duel(first=A, second=wall).chance < 0.01
    endless = novus.Duel(first=wall, second=wall, rules=FLAT)
    assert endless.stalemate
    assert (endless.chance, endless.second_chance, endless.over_by(10**9)) == (0, 0, 0)
    assert endless.mean_rounds == inf


def test_a_sure_blow_from_the_quicker_fighter():
    quick = A.replace(attack_bonus=100, initiative=30)
    duel = novus.Duel(first=quick, second=quick.replace(initiative=0), rules=FLAT)
    assert (duel.chance, duel.over_by(0), duel.over_by(1)) == (1, 0, 1)


def test_the_length_when_one_hit_decides():
    frail = novus.Fighter(hits=1, defense=15, base_damage=1)
    duel, both_miss = novus.Duel(first=frail, second=frail), (1 - 0.278) ** 2
    assert duel.over_by(3) == pytest.approx(1 - both_miss**3)
    assert duel.mean_rounds == pytest.approx(1 / (1 - both_miss))


def test_the_length_adds_up_to_its_mean():
    duel = novus.Duel(first=A, second=B)
    assert duel.lasts(range(200)).sum() == pytest.approx(duel.mean_rounds)
