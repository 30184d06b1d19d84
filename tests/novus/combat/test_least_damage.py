"""`combat.least_damage` acts wherever damage is worked out."""

from collections import Counter
from random import Random

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.fight.viewers import player
from novus_widgets.novus.encounter import commands
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.tactics.moves import Move
from novus_widgets.views.registry import static_html
from tests.driver import Driver, text_of
from tests.novus.combat import oracle
from tests.novus.combat.oracle import ASH, BRAM, attack, house
from tests.novus.combat.test_suggest import GOALS, SETS, legal, worth
from tests.novus.encounter import table as tracked
from tests.novus.forecast import test_against_tracker as replayed
from tests.novus.forecast.replay import Replay
from tests.novus.tactics.test_advisor import TOUGH, advice, drop_by_enumeration
from tests.novus.tactics.test_best_play import QUICK, SLOW, brute_force, win

THREE = house(combat__least_damage=3)
WALL = BRAM.replace(armor=1000, head_armor=500, arm_armor=500, leg_armor=500)


@pytest.mark.parametrize(("armor", "least"), [(0, 1), (12, 3), (45, 6), (30, 100)])
@pytest.mark.parametrize("edge", [-8, 5])
def test_the_odds_match_enumeration(armor, least, edge):
    fighter = ASH.replace(attack_bonus=20 + edge)
    asked = attack(attacker=fighter, defender=BRAM.replace(armor=armor))
    asked = asked.replace(rules__combat__least_damage=least)
    expected = oracle.damage_odds(fighter, armor, edge, least)
    for dealt in range(asked.damage.high + 1):
        assert asked.damage.chance_of(dealt) == pytest.approx(expected.get(dealt, 0), abs=1e-13)
    assert asked.mean_damage == pytest.approx(sum(n * p for n, p in expected.items()))
    assert asked.drop_chance == pytest.approx(sum(p for n, p in expected.items() if n >= BRAM.hits))
    assert asked.damage_up_to(2).chance_of(2) == pytest.approx(asked.damage.at_least(2))


def test_a_miss_and_a_blocked_attack_deal_nothing():
    asked = attack(defender=WALL, boons="none", foe_blocks=True, rules=THREE)
    assert 0 < asked.chance < asked.replace(foe_blocks=False).chance
    assert asked.damage.chance_of(3) == pytest.approx(asked.chance)
    assert asked.damage.chance_of(0) == pytest.approx(1 - asked.chance)
    results = Counter((each.success, each.damage) for each in map(asked.roll, range(40)))
    assert set(results) == {(False, 0), (True, 3)}


def test_the_working_says_where_the_damage_comes_from():
    asked = attack(defender=WALL, rules=THREE)
    assert "never below 3" in text_of(static_html(asked))
    assert "Never below 3" in text_of(static_html(asked.resolve([5, 5])))


def test_no_boon_is_bought_that_adds_nothing_to_the_least():
    asked = attack(defender=BRAM.replace(armor=200), rules=THREE)
    assert asked.resolve([10, 9, 5]).bought == ()
    assert novus.BoonChoice(attack=asked, margin=16).suggest().bought == ()


@pytest.mark.parametrize(("margin", "head"), [(12, False), (25, False), (25, True), (51, True)])
def test_the_suggestion_is_the_best_of_all_legal_sets(margin, head):
    foe = BRAM.replace(hits=14, armor=70, head_armor=35, constitution=10, constitution_save=5)
    asked = attack(defender=foe, called_shot="head" if head else None)
    asked = asked.replace(rules__combat__least_damage=8)
    every = [worth(asked, margin, s) for s in SETS if legal(s, margin // 10, False)]
    for goal in GOALS:
        found = novus.BoonChoice(attack=asked, margin=margin).suggest(goal)
        assert found.value == pytest.approx(max(each[goal] for each in every), abs=1e-9)


def test_each_of_several_attacks_deals_it():
    hero = ASH.replace(attack_bonus=24)
    several = novus.MultipleAttacks(attack=attack(attacker=hero, defender=WALL, boons="none"))
    several = several.replace(rules__combat__least_damage=3, attack__defender__hits=6)
    first, second = (each.chance for each in several.each)
    assert several.mean_damage == pytest.approx(3 * (first + second))
    assert several.drop_chance == pytest.approx(first * second)


def test_a_duel_in_thick_armor_is_one_of_counting_hits():
    no_boons = {"rules__dice__explode": False, "rules__rolls__boon_step": 100}
    walls = novus.Duel(first=WALL.replace(hits=9, attack_bonus=12), second=WALL.replace(hits=6))
    assert walls.replace(**no_boons).stalemate
    duel = walls.replace(**no_boons, rules__combat__least_damage=3)
    ours, theirs = (each.chance for each in duel.attacks)

    def wins(mine, left):  # in blows that each can still take
        if not mine or not left:
            return duel.lead_chance if mine == left else float(mine > 0)
        both = ours * theirs * wins(mine - 1, left - 1)
        one = ours * (1 - theirs) * wins(mine, left - 1)
        other = (1 - ours) * theirs * wins(mine - 1, left)
        return (both + one + other) / (1 - (1 - ours) * (1 - theirs))

    assert duel.chance == pytest.approx(wins(3, 2))
    battle = novus.Battle(party=[duel.first], foes=[duel.second], rules=duel.rules, fights=4000)
    assert battle.chance == pytest.approx(duel.chance, abs=1.5 * battle.error_margin)


@pytest.mark.parametrize(("hits", "spot"), [(9, None), (12, None), (12, "head")])
def test_the_advisor_drops_as_often_as_enumeration_says(hits, spot):
    foe = TOUGH.replace(hits=hits, armor=60, head_armor=30)
    rules = house(combat__least_damage=10, boons__death_strike__cost=2)
    tactics = advice("drop", foe=foe, rules=rules)
    [option] = [o for o in tactics.leaders if o.move == Move(1, spot)]
    wanted = drop_by_enumeration(tactics.attack.replace(called_shot=spot), 2)
    assert option.drop_chance == pytest.approx(wanted, abs=1e-9)


def test_best_play_agrees_with_brute_force():
    own, foe = QUICK.replace(hits=6, armor=12), SLOW.replace(hits=5, leg_armor=9, arm_armor=9)
    found = win(own, foe, rules=THREE).best.win_chance
    assert found == pytest.approx(brute_force(own, foe, THREE)(6, 5), abs=1e-10)
    assert found != pytest.approx(win(own, foe).best.win_chance, abs=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_a_simulated_fight_ends_as_it_does_in_the_tracker(seed):
    random = Random(seed)
    sides = {name: replayed.side(name, random) for name in ("party", "foes")}
    battle = novus.Battle(**sides, rules=replayed.RULES, seed=seed)
    battle = battle.replace(party__armor=25, foes__armor=25, rules__combat__least_damage=7)
    scene = replayed.scene_of(battle.party, battle.foes).replace(rules=battle.rules)
    [simulated] = replayed.hits_left(battle.lineup()._replace(fights=1))
    assert Replay(scene, 0, 1, seed, ("damage", "damage")).fight() == simulated


def test_an_attack_from_a_phone_deals_it():
    table = tracked.Table()
    table.fight = Fight.start(tracked.FIGHTERS, rules=THREE)
    table.initiative().overrule(tracked.CUR, sheet__armor=50)
    command = commands.RollAttack(who=tracked.ASH, foe=tracked.CUR)
    assert table.do(command, "2 2", asker=player(tracked.ASH))[tracked.CUR].hits == 97


def test_the_card_calls_it_our_reading_and_follows_the_rules():
    assert "stops at 0" in nw.rule("damage").reading
    card = nw.rule("damage", THREE)
    assert "at least 3" in card.reading and card.house


def test_the_editor_sets_it():
    page = Driver(editor := nw.HouseRulesEditor())
    page.set("Part of the rules", "Combat modifiers").set("Setting", "Least damage")
    page.set("Set to", 2)
    assert editor.value.changes == (("combat.least_damage", 2),)
