import pytest

from novus_widgets import novus
from novus_widgets.core.errors import InputError
from tests.novus.combat.oracle import ASH, BRAM, attack, damage_odds, dice, reach

VETERAN = ASH.replace(attack_bonus=21)


def several(first=None, **fields):
    return novus.MultipleAttacks(attack=attack(**{"attacker": VETERAN} | (first or {})), **fields)


def test_the_pool():
    assert several().pool == 21 - 4
    assert several(others=[ASH]).pool == 21 - 6
    assert several({"fast": True, "to_defense": 2}, attacks=3).bonuses == (3, 2, 2)
    talented = VETERAN.replace(martial_training=True)
    assert several({"attacker": talented}, attacks=3).bonuses == (13, 13, 13)


def test_fast_attack_comes_off_the_pool_and_other_modifiers_off_each_roll():
    question = several({"fast": True, "foe_prone": True}, shares=(13, 0))
    assert [each.total_bonus for each in question.each] == [15, 2]


@pytest.mark.parametrize(
    ("first", "fields", "message"),
    [
        ({}, {"attacks": 4}, "allows 3 attacks, not 4"),
        ({"attacker": ASH.replace(attack_bonus=9)}, {}, "allows 1 attack, not 2"),
        ({}, {"shares": (9, 9)}, "must add up to 17, not 18"),
        ({}, {"shares": (17,)}, "one entry for each of the 2 attacks"),
        ({}, {"targets": (0, 1)}, "numbered from 0 to 0"),
        ({"attacker": ASH, "fast": True, "to_defense": 5}, {}, "pool of AB to share comes to −1"),
        ({"attacker": VETERAN.replace(weapon_kind="bow")}, {}, "must be melee"),
        ({"canceled": True}, {}, "action of their own"),
    ],
)
def test_refusals_name_the_rule(first, fields, message):
    with pytest.raises(InputError, match=message) as refusal:
        several(first, **fields)
    assert refusal.value.rule == "multiple-attacks"


def test_damage_adds_up():
    first, second = (damage_odds(VETERAN, 4, share - 20) for share in (12, 5))
    drop = sum(p * q for a, p in first.items() for b, q in second.items() if a + b >= 40)
    assert several(shares=(12, 5)).drop_chance == pytest.approx(drop, abs=1e-12)


def test_one_dodge_serves_against_every_attack_and_a_block_against_one():
    foe = BRAM.replace(dexterity_save=5)
    question = several({"defender": foe, "foe_dodges": True, "foe_blocks": True}, shares=(12, 5))
    both = 0
    for total, chance in dice().items():
        gain = 5 + (total - 10) // 3 if total >= 10 else 0
        both += chance * reach(8 + gain) * (1 - reach(12)) * reach(15 + gain)
    assert question.hits.chance_of(2) == pytest.approx(both, abs=1e-12)
    first, second = question.resolve("5 5  9 9  1 1  10 9 2").results
    assert (first.roll.tn, second.roll.tn, second.dodge, second.block) == (25, 25, None, None)
    assert (first.damage, second.damage, second.hits_left) == (9, 5, 26)


def test_other_foes_share_nothing_of_the_first():
    question = several({"foe_prone": True}, others=[ASH], shares=(10, 5))
    assert question.mean_hits == pytest.approx(reach(8) + reach(13))


def test_blows_on_a_fallen_foe_go_on_from_where_it_fell():
    question = several({"defender": BRAM.replace(hits=6)}, shares=(12, 5))
    first, second = question.resolve("9 9  9 6").results  # 22 damage, then 4
    assert (first.hits_left, second.hits_left, second.health) == (-16, -20, "dead")
