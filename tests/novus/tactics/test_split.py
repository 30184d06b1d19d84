from itertools import combinations_with_replacement

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.core.work import finish
from novus_widgets.novus.tactics.attack_table import AttackTable
from novus_widgets.novus.tactics.search import Splitter, all_splits, count_splits
from tests.benchmarks import with_icepool

HERO = novus.Fighter(attack_bonus=24, base_damage=8, strength_bonus=3, ranks=6)
FOE = novus.Fighter(hits=25, defense=14, armor=4)
GOALS = {"damage": "mean_damage", "hits": "mean_hits", "drop": "drop_chance"}


def splits_of(pool, attacks):
    every = combinations_with_replacement(range(pool, -1, -1), attacks)
    return [split for split in every if sum(split) == pool]


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("attacks", [2, 3])
def test_against_icepool(goal, attacks):
    worth = with_icepool.split_values(HERO, FOE, attacks, goal, depth=12)
    best = novus.best_split(attacker=HERO, defender=FOE, attacks=attacks, goal=goal)
    assert best.exact
    assert best.value == pytest.approx(max(worth.values()))
    assert worth[best.bonuses] == pytest.approx(best.value)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.integers(10, 31),
    st.builds(
        novus.Fighter, hits=st.integers(1, 90), defense=st.integers(0, 35), armor=st.integers(0, 20)
    ),
    st.integers(2, 4),
    st.sampled_from([None, "head"]),
    st.sampled_from(["standard", "first-edition-dice"]),
)
def test_against_brute_force(bonus, foe, attacks, spot, rules):
    hero, attacks = HERO.replace(attack_bonus=bonus), min(attacks, 1 + bonus // 10)
    attack = novus.Attack(attacker=hero, defender=foe, called_shot=spot, rules=rules)
    every = {
        shares: novus.MultipleAttacks(attack=attack, attacks=attacks, shares=shares).figures()
        for shares in splits_of(bonus - 4 * (attacks - 1), attacks)
    }
    for goal, name in GOALS.items():
        best = novus.best_split(hero, foe, attacks, goal, called_shot=spot, rules=rules)
        most = max(figures[name] for figures in every.values())
        assert every[best.bonuses][name] == pytest.approx(most, abs=1e-10)


@pytest.mark.parametrize(("pool", "attacks"), [(0, 3), (7, 1), (9, 2), (12, 5)])
def test_every_split_is_listed_once(pool, attacks):
    wanted = splits_of(pool, attacks)
    assert sorted(map(tuple, all_splits(pool, attacks).tolist())) == sorted(wanted)
    assert count_splits(pool, attacks) == len(wanted)


def test_past_forty_a_drop_is_only_the_best_found():
    hero, foe = HERO.replace(attack_bonus=200), FOE.replace(hits=900)
    found = novus.best_split(hero, foe, attacks=10, goal="drop")
    by_damage = novus.best_split(hero, foe, attacks=10, goal="damage")
    assert (found.exact, by_damage.exact, sum(found.bonuses)) == (False, True, 164)
    assert found.value >= by_damage.question.drop_chance


@pytest.mark.parametrize("hits", [70, 100, 150])
def test_the_quick_search_comes_close_to_the_best(hits):
    attack = novus.Attack(attacker=HERO, defender=FOE.replace(hits=hits, defense=8), share=0)
    strikes = AttackTable(attack, 0, 30)
    found, best = (finish(Splitter(strikes, "drop").best(4, 30, effort)) for effort in (0, 1e9))
    assert strikes.drop_chance(found.shares) >= 0.99 * strikes.drop_chance(best.shares)


def test_a_long_search_can_be_stopped_and_still_finds_the_best_split():
    attack = novus.Attack(attacker=HERO, defender=FOE.replace(hits=180, defense=8), share=0)
    strikes, shares_done = AttackTable(attack, 0, 40), []
    found = finish(Splitter(strikes, "drop").best(4, 40, 1e9), shares_done.append)
    every_split = (each for each in combinations_with_replacement(range(41), 4) if sum(each) == 40)
    best = max(strikes.drop_chance(each) for each in every_split)
    assert 0 < shares_done[0] < 1
    assert 0.001 < best < 0.999
    assert strikes.drop_chance(found.shares) == pytest.approx(best, abs=1e-10)


def test_one_attack_and_martial_training_leave_nothing_to_split():
    assert novus.best_split(HERO, FOE, attacks=1, goal="hits").bonuses == (24,)
    assert novus.best_split(HERO.replace(martial_training=True), FOE, 3).bonuses == (16, 16, 16)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"attacks": 4}, "allows 3 attacks, not 4.*multiple-attacks"),
        ({"attacks": 0}, "attacks: must be a whole number from 1"),
        ({"goal": "glory"}, "goal: must be 'damage', 'hits' or 'drop'"),
        ({"to_defense": 13}, "at most 5 AB to DEF.*fight-defensively"),
        ({"to_defense": 21, "attacker": HERO.replace(training="combat-training-2")}, "below 0"),
        ({"attacker": HERO.replace(weapon_kind="bow")}, "must be melee"),
        ({"defender": None}, "defender: must be a Fighter"),
        ({"foe_dodges": True}, "foe_dodges"),
        ({"rule": "standard"}, "Did you mean 'rules'"),
    ],
)
def test_bad_input(given, message):
    with pytest.raises(InputError, match=message):
        novus.best_split(**{"attacker": HERO, "defender": FOE} | given)
