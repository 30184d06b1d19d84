from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from novus_widgets import novus
from novus_widgets.dice.sources import RandomDice
from novus_widgets.novus.combat.damage import best_set
from tests.length import repeats
from tests.novus.combat import oracle
from tests.novus.combat.oracle import ASH, BRAM, attack, house


@pytest.mark.parametrize(
    ("rules", "mean"), [("standard", 9.950999), ("first-edition-dice", 9.450664)]
)
def test_the_worked_example(rules, mean):
    assert attack(rules=rules).damage.mean == pytest.approx(mean, abs=5e-7)


@settings(derandomize=True, max_examples=repeats(5, 15), deadline=None)
@given(*[st.integers(*span) for span in [(-15, 20), (0, 70), (-3, 9), (0, 25), (-25, 30)]])
def test_damage_matches_enumeration(base, armor, strength, ranks, edge):
    fighter = ASH.replace(
        attack_bonus=20 + edge, base_damage=base, strength_bonus=strength, ranks=ranks
    )
    damage = attack(attacker=fighter, defender=BRAM.replace(armor=armor)).damage
    expected = oracle.damage_odds(fighter, armor, edge)
    for dealt in range(damage.high + 1):
        assert damage.chance_of(dealt) == pytest.approx(expected.get(dealt, 0), abs=1e-13)


def test_without_boons_damage_is_base_plus_margin_less_armor():
    damage = attack(boons="none").damage
    for total in (8, 19, 47):
        assert damage.chance_of(8 + (total + 12 - 20) - 4) == pytest.approx(oracle.dice()[total])
    assert damage.chance_of(0) == pytest.approx(1 - oracle.reach(8))


def test_the_policy_breaks_ties_toward_no_die_and_then_the_cheaper():
    weak = ASH.replace(base_damage=0, strength_bonus=0, ranks=0)
    wall = attack(attacker=weak, defender=BRAM.replace(armor=500))
    assert best_set(wall.book, wall.profile, 35) == ()
    bare = attack(defender=BRAM.replace(armor=0))
    assert set(best_set(bare.book, bare.profile, 200)) == {"mortal-blow", "savage-attack"}
    # A d9 adds 5 on average, as much as piercing AR 10 does, and here it is the cheaper.
    rules = house(
        boons__savage_attack__amount=9,
        boons__savage_attack__cost=1,
        boons__savage_attack__group="Pierce Armor",
        boons__severe_blow__enabled=False,
        boons__strong_attack__enabled=False,
    )
    tied = attack(attacker=weak, defender=BRAM.replace(armor=10), rules=rules)
    assert best_set(tied.book, tied.profile, 20) == ("pierce-armor",)


def test_dice_that_stop_make_a_hit_truly_impossible():
    hopeless = attack(defender=BRAM.replace(defense=33), rules=house(dice__explode=False))
    assert (hopeless.chance, hopeless.drop_chance, hopeless.damage.mean) == (0, 0, 0)
    remote = attack(defender=BRAM.replace(defense=1000))
    assert 0 < remote.chance < 1e-30
    assert 0 < remote.drop_chance < 1e-30


def test_what_is_all_but_certain_is_not_called_certain():
    giant = attack(attacker=ASH.replace(attack_bonus=900))
    assert (giant.chance, giant.drop_chance) == (1, 1)
    for risky in (giant.replace(rules="first-edition-dice"), giant.replace(foe_dodges=True)):
        for question in (risky, novus.MultipleAttacks(attack=risky)):
            assert 0.999 < question.chance < 1
            assert 0.999 < question.drop_chance < 1


def test_rolled_attacks_follow_the_odds():
    question = attack(modifiers={"Luck": 14}, foe_dodges=True, foe_blocks=True)
    dice, rolls = RandomDice(3), 2000
    dealt = Counter(question.play(dice).damage for _ in range(rolls))
    for most in (0, 12, 25, 40, 70):
        seen = sum(times for damage, times in dealt.items() if damage <= most) / rolls
        assert seen == pytest.approx(question.damage.at_most(most), abs=0.035)


def test_many_added_boons_stay_exact():
    added = {}
    for n in range(1, 21):
        added |= {f"boons__b{n}__cost": 1, f"boons__b{n}__effect": "add", f"boons__b{n}__amount": n}
    question = attack(rules=house(**added), modifiers={"Luck": 25})
    result = question.resolve([2, 1])  # margin 20: 20 + 19 beats doubling 28
    assert (set(result.bought), result.damage) == ({"b20", "b19"}, 8 + 20 + 39 - 4)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"boons__bleeder__excludes": ("daze-fo",)}, "Did you mean 'daze-foe'"),
        ({"boons__savage_attack__amount": 0}, "from 2 to 100"),
        ({"boons__severe_blow__repeatable": True}, "only for boons whose effect"),
        ({"boons__new__cost": 1}, "effect: is needed"),
        (
            {
                f"boons__b{n}__{key}": setting
                for n in range(12)
                for key, setting in {"cost": 1, "effect": "stun"}.items()
            },
            "more than 800 ways",
        ),
    ],
)
def test_unplayable_boon_tables_are_refused(changes, message):
    with pytest.raises(ValueError, match=message):
        novus.Attack(rules=house(**changes))
