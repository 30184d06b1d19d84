"""What a weapon, armor or a fighting style allows."""

import pytest

from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import TypedDice
from novus_widgets.novus.combat.play import buy, start
from tests.driver import text_of

SWORD = novus.Fighter(attack_bonus=16, base_damage=8, weapon_kind="slashing", dexterity_bonus=0)
BOW, CLAWS = SWORD.replace(weapon_kind="bow"), SWORD.replace(weapon_kind="natural-edged")


@pytest.mark.parametrize(
    ("piece", "spot"), [("helm", "head"), ("bracers", "arm"), ("greaves", "leg")]
)
def test_a_piece_of_armor_covers_its_spot_alone(piece, spot):
    knight = novus.FromStats(armor="plate", **{piece: True}).fighter
    met = {s: novus.Attack(defender=knight, called_shot=s).armor for s in ("head", "arm", "leg")}
    assert met == {"head": 0, "arm": 0, "leg": 0, spot: 2}


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [("greatsword", 10), ("quarterstaff", 8), ("pole-arm", 11), ("pole-axe", 11), ("spear", 10)],
)
def test_only_a_one_handed_weapon_gains_from_two_hands(weapon, damage):
    attack = novus.Attack(attacker=novus.FromStats(weapon=weapon).fighter, grip="two-hands")
    assert (attack.base_damage, bool(attack.warnings)) == (damage, weapon != "spear")


@pytest.mark.parametrize(("attacker", "defender"), [(BOW, SWORD), (SWORD, BOW)])
def test_a_block_that_cannot_be_made_is_left_out_with_a_warning(attacker, defender):
    plain = novus.Attack(attacker=attacker, defender=defender)
    blocked = plain.replace(foe_blocks=True)
    assert blocked.chance == plain.chance and "Block is left out" in blocked.warnings[0]


def test_two_cheap_attacks_are_no_way_round_multiple_attacks():
    plan = novus.RoundPlan(steps=["unarmed-attack", {"action": "unarmed-attack", "fast": True}])
    assert [fault.rule for fault in plan.faults] == ["multiple-attacks"]
    assert plan.replace(hasted=True).legal
    assert novus.RoundPlan(steps=["missile-attack", "unarmed-attack"]).legal


def test_counterspell_is_a_spell():
    assert not novus.RoundPlan(steps=["counterspell", "instant-spell"]).legal


def test_natural_weapons():
    def may_bleed(attacker):
        choice = novus.BoonChoice(attack=novus.Attack(attacker=attacker))
        return not next(each.refusal for each in choice.options if each.id == "bleeder")

    assert may_bleed(CLAWS) and not may_bleed(CLAWS.replace(weapon_kind="natural"))
    assert novus.Tactics(attacker=CLAWS).plain.ap == 3
    hit = start(novus.Attack(attacker=SWORD, defender=CLAWS), TypedDice("5 5"))
    assert not buy(hit, ["disarm-foe"], TypedDice("")).amounts("disarm")


def test_a_style_with_its_own_attacks_gets_none_from_skill():
    styled = SWORD.replace(combo_style=True)
    with pytest.raises(InputError, match="own extra attacks"):
        novus.MultipleAttacks(attack=novus.Attack(attacker=styled))
    assert max(each.move.attacks for each in novus.Tactics(attacker=styled).options) == 1


def test_a_second_foe_has_conditions_and_armor_of_its_own():
    several = novus.MultipleAttacks(
        attack=novus.Attack(attacker=SWORD, called_shot="leg"),
        others=[novus.Fighter(leg_armor=3)],
        other_conditions=[{"surprised": True, "prone": True}],
    )
    assert [(a.total_bonus, a.armor) for a in several.each] == [(5 - 4, 0), (5 - 4 + 4 + 2, 6)]


def test_the_advice_counts_a_disarm_that_opens_the_second_attack():
    """The foe's 16 points in DEF go with a weapon that it cannot hold on to."""
    foe = SWORD.replace(training="combat-training-2", strength_save=-900, hits=500)
    attack = novus.Attack(attacker=SWORD.replace(attack_bonus=45), defender=foe, foe_to_defense=16)
    choice = novus.BoonChoice(attack=attack, margin=30, bought=["lightning-attack", "disarm-foe"])
    second = novus.Attack(attacker=attack.attacker, defender=foe, modifiers={"Second": -4})
    assert choice.mean_damage == pytest.approx(8 + 30 + second.mean_damage)
    assert set(choice.suggest().bought) == set(choice.bought)


def test_damage_that_armor_stops_is_itemized_with_the_floor():
    result = novus.Attack(attacker=SWORD, defender=novus.Fighter(armor=30)).resolve("1 1")
    assert "Never below 0 +19" in text_of(result._repr_html_())  # 8 + 3 − 30


def test_a_surprised_foe_keeps_the_points_that_are_in_def():
    foe = SWORD.replace(training="combat-training-2")
    assert novus.Attack(defender=foe, foe_to_defense=16, foe_surprised=True).target == 15 + 16


def test_a_stunned_foe_neither_dodges_nor_blocks():
    stunned = novus.Attack(foe_conditions={"stunned": 1}, foe_dodges=True, foe_blocks=True)
    assert stunned.chance == pytest.approx(0.79)
