import pytest

from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.core.question import from_data, to_data
from novus_widgets.novus.combat import limits, stats, wounds
from novus_widgets.novus.ruleset.rules import rulebook
from tests.novus.combat.oracle import ASH, BRAM, attack, dice, house, reach

BOOK = rulebook("standard")
ARCHER = ASH.replace(weapon_kind="bow")
MONK = BRAM.replace(training="unarmed")


@pytest.mark.parametrize(
    ("fields", "bonus"),
    [
        ({}, 12),
        ({"called_shot": "arm"}, 8),
        ({"called_shot": "leg"}, 8),
        ({"called_shot": "head"}, 4),
        ({"fast": True}, 8),
        ({"grip": "off-hand"}, 8),
        ({"grip": "off-hand", "attacker": ASH.replace(ambidextrous=True)}, 12),
        ({"style": "brawling", "attacker": ASH.replace(dexterity_bonus=2)}, 5),
        ({"style": "improvised"}, 8),
        ({"style": "improvised", "attacker": ASH.replace(attack_bonus=1, dexterity_bonus=2)}, 1),
        ({"to_defense": 5}, 7),
        ({"canceled": True, "attacker": ASH.replace(attack_bonus=13)}, 6),
        ({"canceled": True, "attacker": ARCHER}, 7),
        ({"running": True}, 10),
        ({"dazed": True}, 8),
        ({"limb_wounds": 2}, 8),
        ({"foe_surprised": True}, 16),
        ({"foe_prone": True}, 14),
        ({"foe_prone": True, "attacker": ARCHER}, 12),
        ({"foe_dazed": True}, 12),
        ({"modifiers": [("Cover", -3), ("Bless", 2, False)]}, 9),
        ({"called_shot": "head", "rules": house(combat__called_head=-6)}, 6),
    ],
)
def test_each_situation_moves_the_roll(fields, bonus):
    question = attack(**fields)
    assert question.total_bonus == bonus
    assert question.chance == pytest.approx(reach(20 - bonus), abs=1e-13)
    assert question.resolve([3, 4]).total == 7 + bonus
    assert from_data(to_data(question)) == question


@pytest.mark.parametrize(
    ("fields", "base"),
    [
        ({"grip": "two-hands"}, 9),
        ({"style": "brawling"}, 3),
        ({"style": "improvised"}, 6),
        ({"style": "improvised", "attacker": ASH.replace(base_damage=4)}, 3),
        ({"style": "improvised", "extra_damage": 3}, 9),
    ],
)
def test_base_damage(fields, base):
    assert attack(**fields).base_damage == base


def test_a_called_shot_meets_twice_the_armor_of_its_spot():
    foe = BRAM.replace(head_armor=3, arm_armor=1)
    armors = [attack(defender=foe, called_shot=spot).armor for spot in (None, "head", "arm", "leg")]
    assert armors == [4, 6, 2, 0]


def test_the_odds_of_head_points_and_of_a_useless_limb():
    foe = BRAM.replace(constitution=16)  # a step of 7
    head = attack(defender=foe, called_shot="head", boons="none")
    assert head.head_points.at_least(2) == pytest.approx(reach(16 + 7))  # 15 damage
    arm = attack(defender=foe, called_shot="arm", boons="none", spot_damage=5)
    assert arm.limb_chance == pytest.approx(reach(12 + 4))  # 12 more damage


@pytest.mark.parametrize(
    ("changes", "most"),
    [
        ({"weapon_stat_bonus": 1}, 3),
        ({"weapon_stat_bonus": -4}, 0),
        ({"attack_bonus": 2}, 2),
        ({"training": "combat-training-1", "attack_bonus": 13}, 6),
        ({"training": "combat-training-2"}, 12),
        ({"training": "combat-training-2", "attack_bonus": -2}, 0),
        ({"training": "combat-training-2", "weapon_kind": "bow"}, 0),
        ({"training": "unarmed"}, 12),
        ({"weapon_kind": "unarmed", "ranks": 0}, 0),
    ],
)
def test_training_limits_what_moves_to_defense(changes, most):
    fighter = ASH.replace(**changes)
    assert limits.defense_limit(BOOK, fighter).value == most
    assert attack(attacker=fighter, to_defense=most).to_defense == most
    with pytest.raises(InputError, match=f"at most {most} AB to DEF.*fight-defensively"):
        attack(attacker=fighter, to_defense=most + 1)


def test_bare_arms_parry_weapons_at_half_rate():
    assert attack(defender=MONK, foe_to_defense=7).target == 23
    assert attack(defender=MONK, foe_to_defense=7, style="brawling").target == 27
    assert attack(defender=MONK.replace(bracers=True), foe_to_defense=7).target == 27


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"attacker": ARCHER, "fast": True}, "fast-attack"),
        ({"attacker": ARCHER, "grip": "two-hands"}, "two-hands"),
        ({"style": "brawling", "grip": "off-hand"}, "off-hand"),
        ({"style": "brawling", "to_defense": 1}, "fight-defensively"),
        ({"foe_to_defense": 7}, "Bram can move at most 6"),
        ({"called_shot": "nose"}, "called_shot: must be 'arm', 'leg' or 'head'"),
        ({"boons": "all"}, "boons: must be 'damage' or 'none'"),
        ({"attacker": 5}, "attacker: must be a Fighter"),
    ],
)
def test_what_the_rules_forbid_is_refused(fields, message):
    with pytest.raises(InputError, match=message):
        attack(**fields)


def test_a_huge_modifier_counts_but_is_warned_of():
    assert attack(modifiers={"Fate": 20}).warnings == ()
    question = attack(modifiers={"Fate": -21})
    assert "Fate" in question.warnings[0]
    assert question.total_bonus == -9


def test_what_is_missing_is_said_to_be_assumed():
    assert attack().assumptions == ()
    assert "Bram's Dex Save is not given, so +5" in attack(foe_dodges=True).assumptions[0]
    assert attack(foe_dodges=True, defender=BRAM.replace(dexterity_save=2)).assumptions == ()
    assert stats.save_bonus(BOOK, BRAM.replace(constitution=9), "constitution").value == 4


def test_dodge():
    dodge = novus.Dodge(bonus=7)
    gain = dodge.defense_bonus
    assert gain.chance_of(0) == pytest.approx(1 - reach(8))
    assert gain.chance_of(4) == 0
    assert gain.chance_of(6) == pytest.approx(reach(11) - reach(14))
    assert [dodge.resolve(faces).defense_bonus for faces in ("3 4", "4 4", "9 5")] == [0, 5, 7]
    assert dodge.resolve("10 9 9").boon_points == 0
    assert novus.Dodge(bonus=7, dazed=True).chance == pytest.approx(reach(12))


def test_block_leaves_out_what_moved_to_defense():
    block = novus.Block(bonus=10, foe_bonus=12, to_defense=3, foe_to_defense=5)
    assert block.chance == pytest.approx(reach(10))


def test_a_dodging_and_blocking_foe():
    foe = BRAM.replace(dexterity_save=3, acrobatics=9)
    expected = sum(
        chance * reach(8 + (5 + (total - 10) // 3 if total >= 10 else 0))
        for total, chance in dice().items()
    )
    question = attack(defender=foe, foe_dazed=True, foe_dodges=True, foe_blocks=True)
    assert question.chance == pytest.approx(expected * (1 - reach(22 - 6)), abs=1e-13)
    assert question.damage.at_least(1) == pytest.approx(question.chance)


def test_wounds():
    states = [wounds.health(BOOK, hits) for hits in (1, 0, -10, -11)]
    assert states == ["fighting", "helpless", "helpless", "dead"]
    assert wounds.bleeding_tn(BOOK, 2) == 21
    frail = BRAM.replace(constitution=0)
    assert wounds.head_step(rulebook(house(combat__head_step=2)), frail) == 1
