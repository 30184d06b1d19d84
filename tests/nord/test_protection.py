"""Damage reduction, resistance, immunity and vulnerability, and the turns to drop a target."""

from collections import Counter
from itertools import product
from math import inf

import icepool
import pytest
from icepool import d

import novus_widgets as nw
from novus_widgets import nord
from novus_widgets.core.errors import InputError
from novus_widgets.nord.damage import SpellDamage


def assert_same(found, expected):
    assert (found.low, found.high) == (expected.min_outcome(), expected.max_outcome())
    for amount in expected.outcomes():
        assert found.chance_of(amount) == pytest.approx(float(expected.probability(amount)))


def hit(entry, faces, **fields):
    """Return the damage of an ordinary hit whose damage dice show these faces."""
    attack = nord.Attack(bonus=20, damage_dice=entry, **fields)
    return attack.resolve([10, *faces]).strikes[0].damage


def test_the_rules_example():
    attack = nord.Attack(bonus=12, ac=22, damage_dice="1d8+3", dr=10, resist={"fire": 10})
    assert attack.damage.mean == pytest.approx(0.204531, abs=1e-6)
    assert attack.figures()["mean_damage"] == pytest.approx(attack.damage.mean)


def test_each_type_meets_its_own_protection_after_the_critical():
    attack = nord.Attack(
        bonus=9,
        ac=17,
        damage_dice="1d8+3/19-20/x3 plus 1d6 sneak attack plus 2d6 fuego plus 1d4 cold plus 2 acid",
        stance="offensive",
        dr="10/silver",
        resist="fire 5, frío 1",
        vulnerable=["cold"],
        immune="ácido",
    )
    energy = (2 @ d(6) - 5).clip(0) + (d(4) - 1) * 3 // 2

    def damage(face, confirmation):
        if face + 8 < 17:
            return 0
        times = 3 if face >= 19 and confirmation + 8 >= 17 else 1
        return (times @ (d(8) + 5) + d(6) - 10).clip(0) + energy

    assert_same(attack.damage, icepool.map(damage, d(20), d(20)))


@pytest.mark.parametrize(
    "protection",
    [{}, {"dr": 1}, {"resist": "fire 2"}, {"immune": "fire"}, {"dr": 2, "vulnerable": "fire"}],
    ids=str,
)
@pytest.mark.parametrize("entry", ["1d4-3 plus 1d4 fire", "1d4+1 fire plus 1d4", "1d4 - 1d4[fire]"])
def test_the_rolls_agree_with_the_odds(entry, protection):
    rolls = [hit(entry, faces, **protection) for faces in product(range(1, 5), repeat=2)]
    attack = nord.Attack(damage_dice=entry, **protection)
    dealt = attack.volley.strikes[0].blow.dealt
    for amount, count in Counter(roll.total for roll in rolls).items():
        assert dealt.chance_of(amount) == pytest.approx(count / 16)
    assert attack.nonlethal_chance == pytest.approx(sum(roll.nonlethal for roll in rolls) / 16)


@pytest.mark.parametrize(
    ("dr", "weapon", "taken"),
    [
        ("10/magic", "", 2),
        ("10/magic", "mágica", 12),
        ("10/magic and silver", "magic", 2),
        ("10/magia y plata", ["silver", "magic"], 12),
        ("10/magic and silver", "magic silver", 12),
        ("RD 10/hierro frío o bueno", "good", 12),
        ("10/silver, good or magic", "good", 12),
        ("10/cold iron", "cold", 2),
        ("10/slashing", "", 12),
        ("10/bludgeoning", "", 2),
        ("10/vorpal", "Vorpal", 12),
        ("10/-", "magic, adamantine", 2),
        (["10/magic", "3/—"], "", 2),
        ("10/magic; 3/—", "magic", 9),
        (20, "", 0),
    ],
)
def test_what_overcomes_damage_reduction(dr, weapon, taken):
    assert hit("1d8+4 cortante", [8], dr=dr, overcomes=weapon).total == taken


def test_cold_iron_is_not_cold():
    assert hit("1d8[cold iron]", [8], immune="cold", dr="5/cold iron").total == 8


def test_damage_reduction_stops_the_least_damage_but_no_energy_or_spell():
    least, stopped = hit("1d4-3", [1], immune="fire"), hit("1d4-3", [1], dr=1)
    assert (least.total, least.nonlethal_total) == (1, 1)
    assert (stopped.total, stopped.nonlethal_total) == (0, 0)
    assert hit("1d6+1 fire", [4], dr=10).total == 5
    assert hit("1d6+1 fire", [4], immune="fire").total == 0
    assert hit("1d6+1", [4], dr=10, spell_level=1).total == 5


def test_only_the_weapons_own_damage_is_nonlethal():
    roll = hit("1d6+3 nonlethal plus 1d6 fire", [4, 5], dr=2)
    assert (roll.total, roll.nonlethal_total) == (10, 5)


def test_a_spell_is_halved_or_doubled_before_resistance():
    spell = nord.MagicAttack(
        spell_level=3,
        casting_modifier=4,
        damage_dice="3d6+1 fire",
        resist={"fire": 5},
        vulnerable="fire",
    )
    once = 3 @ d(6) + 1
    rolled = icepool.Die([2 @ once, once, once // 2], times=[3, 57, 40])
    assert_same(spell.damage, (rolled - 5).clip(0) * 3 // 2)
    assert spell.resolve([2, 6, 6, 6]).targets[0].damage == 6
    assert spell.resolve([20, 20, 1, 1, 1, 2, 2, 2]).targets[0].damage == 9


def test_every_question_that_deals_damage_takes_it_off():
    hero = nord.Character(bab=6, strength=16, dexterity=16, weapon={"overcomes": "silver"})
    attack = nord.Attack(attacks=2, dr="5/magic, 10/silver").using(hero)
    # The hero hits on 6 and on 11, and 1d8+3 less 5 averages 21/8, or 10 as a critical.
    expected = sum(p * (21 / 8 + 0.05 * (10 - 21 / 8)) for p in (0.75, 0.5))
    turn = nord.Turn(actions=["attack", "attack"], character=hero, dr=attack.dr)
    assert turn.figures()["mean_damage"] == pytest.approx(expected)
    assert turn.resolve([19, 8, 1]).damage == 6
    assert nord.BestStance(attack=attack).figures()["balanced_damage"] == pytest.approx(expected)
    standard = nord.FullAttack(attack=attack).figures()["standard_mean_damage"]
    assert standard == pytest.approx(expected)
    tough = nord.Character(armor=5, protection={"dr": attack.dr})
    advice = nord.ShouldIReact(attack_bonus=9, attacks=2, damage_dice="1d8+3", overcomes="silver")
    untouched = next(each for each in advice.using(tough).courses if not each.noun)
    assert untouched.damage == pytest.approx(expected)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"dr": -5}, "dr"),
        ({"dr": True}, "dr"),
        ({"dr": "magic"}, "like 10, 5/magic"),
        ({"dr": "10/"}, "like 10, 5/magic"),
        ({"dr": "10/<b>"}, "qualities"),
        ({"resist": "fire"}, "like fire 10"),
        ({"resist": {"fire": 2.5}}, "like fire 10"),
        ({"resist": {"fier": 10}}, "Did you mean 'fire'"),
        ({"immune": ["poison"]}, "no energy 'poison'"),
    ],
)
def test_a_protection_that_cannot_be_read_is_refused(fields, words):
    with pytest.raises(InputError, match=words):
        nord.Protection(**fields)


def test_a_link_keeps_the_target():
    attack = nord.Attack(dr=[5, "10/plata"], resist={"fuego": 10}, hit_points=30, stances=False)
    assert (attack.dr, attack.resist) == ("5/—, 10/silver", "fire 10")
    assert nw.from_link(nw.to_link(attack, repo="owner/name")) == attack


def test_the_turns_to_drop_a_target():
    attack = nord.Attack(bonus=4, damage_dice="1d4+1", dr=2, hit_points=5)

    def damage(face, confirmation):
        times = 2 if face == 20 and confirmation > 10 else 1
        return (times @ (d(4) + 1) - 2).clip(0) if face > 10 else 0

    turn = icepool.map(damage, d(20), d(20))
    for turns in (1, 2, 6):
        expected = (turns @ turn).probability(">=", 5)
        assert attack.drop_chance_within(turns) == pytest.approx(float(expected))
    mean = icepool.mean_time_to_absorb(lambda left: (left - turn).clip(0), 5)
    assert attack.mean_turns == pytest.approx(float(mean))


def test_a_target_that_nothing_hurts_never_drops():
    attack = nord.Attack(damage_dice="1d4", dr=10, hit_points=1)
    assert (attack.mean_turns, attack.drop_chance_within(100)) == (inf, 0)
    with pytest.raises(InputError, match="hit_points"):
        nord.Attack(damage_dice="1d4").drop_chance_within(1)


@pytest.mark.parametrize(
    ("extra", "through"),
    [
        ("1d6 plus 1 fire", 3),
        ("1d6 fire plus 1", 1),
        ("1d6+1 fire", 0),
        ("1d6 cold and 1 fire", 3),
    ],
)
def test_each_amount_of_a_damage_entry_keeps_its_own_type(extra, through):
    assert hit(f"1d8 plus {extra}", [4, 3], immune="fire").total == 4 + through


def test_a_spells_untyped_dice_stay_untyped_beside_a_number_with_a_type():
    mixed = nord.MagicAttack(damage_dice="1d6 plus 1 fire", immune="fire")
    assert SpellDamage(mixed.damage_dice, mixed.protection).dealt().mean == pytest.approx(3.5)
