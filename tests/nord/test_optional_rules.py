"""The five optional rules, each switched off, and the choices when maintaining a grapple."""

import pytest

import novus_widgets as nw
from novus_widgets import nord
from novus_widgets.app.campaign.players_copy import players_copy
from novus_widgets.app.cli import main

BRUTE = nord.Character(bab=5, strength=18, dexterity=12)
OGRE = nord.Character(size="large", bab=3, strength=21, dexterity=8)


def without(rule):
    return BRUTE.replace(options={rule: False})


def test_without_dexterity_attacks_both_sides_of_a_maneuver_use_strength():
    for trip in (
        nord.Maneuver(attacker=BRUTE, target=OGRE, dexterity_attacks=False),
        nord.Maneuver(target=OGRE).using(without("dexterity_attacks")),
    ):
        assert (trip.cmb, trip.cmd) == (9, 18)
        trip = trip.replace(dexterity_attacks=True)
        assert (trip.cmb, trip.cmd) == (6, 13)
    turn = nord.Turn(actions=["attack", "trip"], character=BRUTE, dexterity_attacks=False)
    assert [each.bonus for each in turn.volley.strikes] == [9, 4]


@pytest.mark.parametrize("stance", ["offensive", "defensive"])
@pytest.mark.parametrize(
    "question",
    [nord.Attack(), nord.Maneuver(), nord.Dodge(), nord.Parry(), nord.ShouldIReact()],
    ids=lambda question: question.kind,
)
def test_without_stances_a_stance_does_nothing(question, stance):
    hero = BRUTE.replace(weapon__parry_trait=True)
    balanced, asked = question.using(hero).figures(), question.replace(stance=stance)
    assert asked.using(hero.replace(options__stances=False)).figures() == balanced
    if stance == "defensive":
        assert asked.using(hero).figures() != balanced


def test_without_stances_a_turn_cannot_take_one_but_standard_pathfinder_keeps_its_feat():
    turn = nord.Turn(actions=["change-stance:offensive", "attack"]).using(without("stances"))
    assert [fault.rule for fault in turn.faults] == ["nord.optional-rules"]
    assert (
        nord.BestStance(attack=nord.Attack(ac=5, damage_dice="1d8", stances=False)).best
        == "balanced"
    )
    both = nord.FullAttack(attack=nord.Attack(stance="offensive")).using(without("stances"))
    assert (both.attack.volley.strikes[0].bonus, both.standard.strikes[0].bonus) == (6, 7)


def test_without_safe_maneuvers_even_a_success_provokes_unless_the_feat_is_held():
    hero = without("safe_maneuvers")
    trained = hero.replace(feats=["powerful-maneuvers"])
    for who, provokes in ((hero, True), (trained, False)):
        shove = nord.Maneuver(maneuver="bull-rush").using(who)
        assert (shove.provoke_chance, shove.resolve([20]).provokes) == (provokes, provokes)
        turn = nord.Turn(actions=["bull-rush"], character=who)
        assert turn.resolve([20]).steps[0].provoked == provokes


def test_without_magic_criticals_only_a_roll_against_ac_scores_one():
    hero = without("magic_criticals")
    spell = nord.MagicAttack(damage_dice="2", on_save="none").using(hero)
    assert (spell.critical_chance, spell.damage.high) == (0, 2)
    assert spell.resolve([20]).targets[0].damage == 2
    assert nord.Attack(spell_level=1, damage_dice="2").using(hero).resolve([20, 20]).damage == 4


def test_without_magic_fumbles_there_is_no_mishap():
    hero = without("magic_fumbles")
    spell, ray = nord.MagicAttack(targets=2).using(hero), nord.Attack(spell_level=1).using(hero)
    assert (spell.any_mishap_chance, ray.mishap_chance) == (0, 0)
    assert spell.resolve([1, 1]).targets[0].mishap is None
    assert ray.resolve([1]).strikes[0].fumble is None


def test_a_campaign_switches_a_rule_off_for_its_players(tmp_path):
    folder = tmp_path / "campaign"
    main(["new", str(folder), "--game", "nord"])
    manifest = folder / "campaign.toml"
    manifest.write_text(
        manifest.read_text("utf-8").replace("stances = true", "stances = false"), "utf-8"
    )
    with players_copy(folder) as copy:
        options = nw.read_campaign(copy).party[0].options
    assert (options.stances, options.magic_fumbles) == (False, True)


def test_attacking_in_a_grapple_deals_the_weapons_damage_with_no_critical():
    turn = nord.Turn(actions=["maintain-grapple:attack"], character=BRUTE, dr=2)
    assert turn.resolve([20, 5]).damage == 5 + 4 - 2
    assert turn.volley.mean_damage == pytest.approx(0.6 * 6.5)
    assert turn.replace(character__weapon__grip="two-handed").omits_damage
    for way in ("move", "pin", "tie"):
        other = turn.replace(actions=[f"maintain-grapple:{way}"])
        assert (other.legal, other.volley.mean_damage, other.omits_damage) == (True, 0, False)
