"""The worked examples of the rules, numbered as they are there."""

from fractions import Fraction

import pytest

from novus_widgets import nord
from novus_widgets.core.modifiers import total
from novus_widgets.nord.stances import stance_effect, standard_effect


def exactly(*fractions):
    values = [float(Fraction(each)) for each in " ".join(fractions).split()]
    return pytest.approx(values if len(values) > 1 else values[0], abs=1e-12)


THREE = nord.Attack(bonus=7, ac=17, attacks=3)
VETERAN = nord.Attack(bonus=12, ac=22, bab=8, threat=19)
ENEMY = {"attack_bonus": 7, "ac": 17}
FIREBALL = nord.MagicAttack(spell_level=3, casting_modifier=4, save=15)
COUNTER = nord.Counterspell(spell_level=3, spellcraft=9, caster_level=7, enemy_caster_level=7)


def test_e1_dexterity_to_attack():
    fighter = nord.Character(bab=8, strength=18, dexterity=12, feats=["weapon-focus"])
    attack = nord.Attack(ac=20).using(fighter)
    assert (attack.bonus, attack.chance) == (10, exactly("11/20"))
    brutal = attack.using(fighter.replace(feats=["weapon-focus", "weapon-brutality"]))
    assert (brutal.bonus, brutal.chance) == (13, exactly("7/10"))
    standard = nord.FullAttack(attack=attack).using(fighter).standard.strikes[0]
    assert (standard.bonus, standard.chance) == (13, exactly("7/10"))


def test_e2_three_attacks():
    assert THREE.chances == exactly("11/20 3/10 1/20")
    assert list(THREE.hits.chances) == exactly("1197/4000 2039/4000 731/4000 33/4000")
    assert [THREE.chance, THREE.hits.mean] == exactly("2803/4000 9/10")


@pytest.mark.parametrize(("bab", "standard"), [(1, "3/4"), (6, "5/4"), (11, "3/2"), (16, "31/20")])
def test_e3_beside_a_full_attack(bab, standard):
    attack = nord.Attack(bonus=bab + 4, ac=bab + 10, bab=bab, attacks=3)
    assert list(nord.FullAttack(attack=attack).figures().values()) == exactly("3/2", standard)


def test_e4_criticals_and_damage():
    attack = THREE.replace(damage_dice="1d8+3", threat=19)
    assert [s.critical_chance for s in attack.volley.strikes] == exactly("11/200 3/100 1/400")
    assert [s.mean_damage for s in attack.volley.strikes] == exactly("363/80 99/40 63/160")
    assert [attack.damage.mean, attack.figures()["mean_damage"]] == exactly("237/32 237/32")


def test_e5_minimum_damage():
    attack = nord.Attack(damage_dice="1d4-2")
    assert attack.volley.strikes[0].blow.dealt.mean == exactly("5/4")
    assert attack.nonlethal_chance == exactly("1/2")


@pytest.mark.parametrize(
    ("bab", "attack", "damage", "ac", "power_attack"),
    [
        (0, -1, [1, 2, 3], 1, 0),
        (3, -1, [1, 2, 3], 1, 2),
        (4, -2, [2, 4, 6], 2, 4),
        (8, -3, [3, 6, 9], 3, 6),
        (20, -6, [6, 12, 18], 6, 12),
        (24, -6, [6, 12, 18], 6, 14),
    ],
)
def test_e6_stance_values(bab, attack, damage, ac, power_attack):
    offensive = [stance_effect("offensive", bab, g) for g in ("light", "one-handed", "two-handed")]
    assert [effect[1:] for effect in offensive] == [(attack, each, 0) for each in damage]
    assert stance_effect("defensive", bab)[1:] == (attack, 0, ac)
    assert standard_effect("offensive", bab, "light").damage == power_attack


@pytest.mark.parametrize(
    ("grip", "dice", "attacks", "means", "best"),
    [
        ("two-handed", "2d6+6", 1, "1573/200 242/25 143/25", "offensive"),
        ("two-handed", "2d6+6", 3, "1027/80 2893/200 3419/400", "offensive"),
        ("light", "1d6+4", 1, "363/80 231/50 33/10", "offensive"),
        ("light", "1d6+4", 3, "237/32 5523/800 789/160", "balanced"),
    ],
)
def test_e7_damage_by_stance(grip, dice, attacks, means, best):
    advice = nord.BestStance(attack=VETERAN.replace(grip=grip, damage_dice=dice, attacks=attacks))
    assert [mean for (mean,) in advice.damage_by_ac(range(22, 23)).values()] == exactly(means)
    assert advice.best == best


def test_e8_late_defensive_stance():
    attack = VETERAN.replace(attacks=3, stance="defensive", damage_dice="1d8")
    assert [attack.replace(stance_from=n).hits.mean for n in (1, 2, 3)] == exactly("3/5 3/4 9/10")
    advice = nord.BestStance(attack=attack, own_ac=20, enemy_bonus=12)
    assert [advice.enemy_chance(s) for s in ("balanced", "defensive")] == exactly("13/20 1/2")
    with pytest.raises(ValueError, match="first attack"):
        attack.replace(stance_from=3, stance_timing="first")


@pytest.mark.parametrize(("improved", "odds"), [(False, "171/400 203/400"), (True, "33/50 17/40")])
def test_e9_dodging_one_attack(improved, odds):
    dodge = nord.Dodge(**ENEMY, acrobatics=10, improved=improved)
    assert [dodge.chance, dodge.hit_chance] == exactly(odds)


@pytest.mark.parametrize(
    ("improved", "means"),
    [(False, "2057/2000 503/400 2173/2000 1749/2000"), (True, "1039/1000 47/40 911/1000 33/40")],
)
def test_e10_dodging_the_first_of_three(improved, means):
    dodge = nord.Dodge(**ENEMY, acrobatics=10, improved=improved, attacks=3)
    readings = [
        dodge,
        dodge.replace(dodge_penalty_when="always"),
        dodge.replace(dodge_penalty_when="failure"),
        dodge.replace(defense_declared="after"),
    ]
    assert [each.hits.mean for each in readings] == exactly(means)
    assert dodge.unopposed_hits.mean == exactly("9/10")


@pytest.mark.parametrize(
    ("changes", "bonus", "odds"),
    [
        ({}, 5, "173/400 207/400"),
        ({"defense_declared": "after"}, 5, "47/400 173/400"),
        ({"improved": True}, 9, "61/100 3/8"),
        ({"size_gap": 1}, 1, "111/400 249/400"),
        ({"for_ally": True}, 1, "111/400 199/400"),
    ],
)
def test_e11_and_e13_parrying(changes, bonus, odds):
    parry = nord.Parry(**ENEMY, parry_bonus=9, **changes)
    assert total(parry.terms) == bonus
    assert [parry.chance, parry.hit_chance] == exactly(odds)


@pytest.mark.parametrize(
    ("for_ally", "gap", "penalties"),
    [
        (False, -2, [-4, 0, 0, 0]),
        (False, 0, [-4, 0, 0, 0]),
        (False, 1, [-8, -4, 0, 0]),
        (False, 2, [-12, -8, -4, 0]),
        (False, 3, [-16, -12, -8, -4]),
        (True, 0, [-8, -4, -4, -4]),
        (True, 1, [-12, -8, -4, -4]),
        (True, 2, [-16, -12, -8, -4]),
    ],
)
def test_e12_parry_penalty(for_ally, gap, penalties):
    parry = nord.Parry(for_ally=for_ally, size_gap=gap, bab=16)
    parries = [parry, *(parry.replace(improved=True, bab=bab) for bab in (7, 8, 16))]
    assert [total(each.terms) for each in parries] == penalties


TRIP = nord.Maneuver(
    maneuver="trip",
    attacker=nord.Character(bab=5, strength=16, dexterity=15),
    target=nord.Character(size="large", bab=3, strength=21, dexterity=8),
)


@pytest.mark.parametrize(
    ("changes", "figures"),
    [
        ({}, "7 13 3/4 1/4"),
        ({"nth_attack": 2}, "2 13 1/2 1/2"),
        ({"attacker__feats": ["subtle-maneuvers"]}, "9 13 17/20 0"),
        ({"target__feats": ["powerful-maneuvers", "brutal-maneuvers"]}, "7 19 9/20 11/20"),
    ],
)
def test_e14_trip(changes, figures):
    trip = TRIP.replace(**changes)
    assert [trip.cmb, trip.cmd, trip.chance, trip.provoke_chance] == exactly(figures)


def test_e14_standard_trip():
    standard = TRIP.strike(standard=True)
    assert (standard.bonus, standard.target) == (8, 18)
    assert [TRIP.standard_chance, TRIP.standard_provoke_chance] == exactly("11/20 1")


@pytest.mark.parametrize(
    ("changes", "odds"),
    [
        ({"match": "other-school"}, "21/80 357/1600 1003/1600 51/200"),
        ({"match": "other-school", "slot_level": 5}, "171/400 2907/8000 3893/8000 323/800"),
        ({}, "19/40 323/800 357/800 357/800"),
        ({"match": "other-school", "improved": True}, "19/40 323/800 357/800 357/800"),
        ({"slot_level": 4}, "229/400 3893/8000 2907/8000 4199/8000"),
        ({"match": "identical"}, "69/80 1173/1600 187/1600 1207/1600"),
        ({"match": "dispel-magic"}, "69/80 1173/1600 187/1600 1207/1600"),
    ],
)
def test_e15_counterspell(changes, odds):
    counter = COUNTER.replace(**changes)
    on_ties = counter.replace(counterspell_tie="counterspeller")
    assert counter.identify_chance == exactly("17/20")
    found = [counter.win_chance, counter.chance, counter.wasted_chance, on_ties.chance]
    assert found == exactly(odds)


def test_e15_standard_counterspell():
    matches = ("identical", "dispel-magic", "same-school", "other-school")
    assert [COUNTER.replace(match=m).standard_chance for m in matches] == exactly("3/5 1/2 0 0")
    assert COUNTER.replace(improved=True).standard_chance == 0
    assert COUNTER.replace(improved=True, slot_level=4).standard_chance == exactly("3/5")


def test_e16_counterspell_then_the_spell():
    counter = COUNTER.replace(aimed_at="will", will=15, enemy_modifier=4)
    assert [counter.spell.chance, counter.effect_chance] == exactly("3/5 3219/8000")
    unharmed = counter.replace(improved=True)
    assert unharmed.effect_chance == pytest.approx((1 - 323 / 800) * 3 / 5)


@pytest.mark.parametrize(
    ("changes", "odds"),
    [
        ({}, "3/5 3/100 1/50"),
        ({"magic_tie": "meet"}, "13/20 13/400 7/400"),
        ({"save": 5}, "19/20 19/400 1/400"),
        ({"save": 30}, "1/20 1/400 19/400"),
    ],
)
def test_e17_magic_attack(changes, odds):
    spell = FIREBALL.replace(**changes)
    assert [spell.chance, spell.critical_chance, spell.mishap_chance] == exactly(odds)


def test_e18_static_against_rolled_saves():
    spells = [FIREBALL.replace(save=save) for save in range(5, 31, 5)]
    assert FIREBALL.standard_dc == 17
    assert [s.standard_chance for s in spells] == exactly("19/20 4/5 11/20 3/10 1/20 1/20")
    assert [s.chance for s in spells] == exactly("19/20 17/20 3/5 7/20 1/10 1/20")
    meeting = [s.replace(magic_tie="meet").chance for s in spells]
    assert meeting == exactly("19/20 9/10 13/20 2/5 3/20 1/20")


def test_e19_spell_damage():
    spell = FIREBALL.replace(damage_dice="5d6")
    damages = [spell.standard_damage, spell.damage, spell.replace(magic_tie="meet").damage]
    assert [damage.mean for damage in damages] == exactly("269/20 577/40 2387/160")


def test_e20_mishaps():
    spell, table = FIREBALL.replace(targets=4), nord.Mishap(spell_level=3)
    assert [spell.any_mishap_chance, spell.mishaps.mean] == exactly("485199/6250000 2/25")
    assert [spell.mishap_chance * c for c in table.chances.values()] == exactly("1/500 " * 10)
    assert table.overload.mean == exactly("21/2")


@pytest.mark.parametrize(
    ("actions", "changes", "cost", "legal", "penalties"),
    [
        ("attack walk attack", {}, 3, True, (0, -5)),
        ("feint attack attack", {}, 3, True, (-5, -10)),
        ("grapple attack", {}, 3, True, (0, -5)),
        ("charge attack", {}, 3, True, (0, 0)),
        ("attack attack ready-action attack", {}, 3, True, (0, -5, -10)),
        ("cast-standard cast-swift", {}, 3, True, ()),
        ("cast-standard cast-standard", {}, 4, False, ()),
        ("walk shield attack attack", {"character__bab": 1}, 3, True, (0, -5)),
        ("walk shield attack attack", {"character__bab": 0}, 4, False, (0, -5)),
        ("run", {"surprise": True}, 3, False, ()),
    ],
)
def test_e21_turns(actions, changes, cost, legal, penalties):
    turn = nord.Turn(actions=actions.split()).replace(**changes)
    assert (turn.cost, turn.legal, turn.penalties) == (cost, legal, penalties)


def test_e21_a_charge_is_at_plus_two_and_both_spells_provoke():
    charge, attack = nord.Turn(actions=["charge", "attack"]).volley.strikes
    assert charge.bonus == attack.bonus + 2
    assert all(line.provokes for line in nord.Turn(actions=["cast-standard", "cast-swift"]).lines)


@pytest.mark.parametrize("unit", ["feet", "meters"])
@pytest.mark.parametrize(
    ("feet", "expected"),
    [
        (5, ("adjacent", "adjacent", 0, 0)),
        (10, ("near", "adjacent", 1, 2)),
        (30, ("near", "near", 1, 2)),
        (35, ("far", "near", 2, 3)),
        (65, ("far", "far", 3, 4)),
    ],
)
def test_e22_bands(feet, expected, unit):
    scene = nord.Distance(distance=feet, enemy_reach=10, enemy_speed=40).measured_in(unit)
    hindered = scene.replace(hindered=True)
    assert (scene.band, scene.seen_by_enemy.band, scene.actions, hindered.actions) == expected
