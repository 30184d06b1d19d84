"""The plain turn, against the rules' worked example and against the planner."""

from itertools import product

import pytest

from novus_widgets import nord
from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.plain_turn import Target, plain_turn, plain_turns
from tests.nord import stat_blocks

CLAW = {"name": "claw", "dice": "1d6", "grip": "natural"}
BRUTE = nord.Character(
    bab=5,
    size="large",
    strength=20,
    dexterity=9,
    weapon={"name": "maul", "dice": "2d6", "grip": "two-handed", "multiplier": 3},
    other_weapons=[
        CLAW,
        CLAW,
        {"name": "bite", "dice": "1d8", "grip": "natural"},
        {"name": "rock", "dice": "1d8", "grip": "thrown"},
    ],
)


def ac(number, **more):
    return Target.of(nord.Character(armor=number - 10, **more))


def bonuses(turn):
    return [each.strike.bonus for each in turn.attacks]


def test_the_worked_example():
    maul = plain_turns(BRUTE)[0]
    assert bonuses(maul) == [3, -2, -7]
    assert maul.mean_damage(ac(15)) == pytest.approx(10.78, abs=0.005)
    best = plain_turn(BRUTE, ac(15))
    assert best.actions == ("natural-attacks",)
    assert best.mean_damage(ac(15)) == pytest.approx(12.52, abs=0.005)
    standard = plain_turn(BRUTE, ac(15), standard=True)
    assert standard.mean_damage(ac(15)) == pytest.approx(20.87, abs=0.005)


def test_the_worked_example_from_its_stat_block():
    brute = nord.read_stat_block(stat_blocks.BRUTE)
    means = [plain_turn(brute, ac(15), standard=x).mean_damage(ac(15)) for x in (False, True)]
    assert means == pytest.approx([12.52, 20.87], abs=0.005)


def test_the_choice_depends_on_the_target():
    assert plain_turn(BRUTE, ac(1)).actions == ("attack",) * 3
    assert plain_turn(BRUTE, ac(40)).attacks[0].weapon == 0


def test_damage_reduction_calls_for_big_blows_or_the_right_weapon():
    warded = ac(15, protection={"dr": "10/silver"})
    assert {each.weapon for each in plain_turn(BRUTE, warded).attacks} == {0}
    silvered = BRUTE.replace(other_weapons__3__overcomes="silver")
    assert {each.weapon for each in plain_turn(silvered, warded).attacks} == {4}


def test_a_touch_attack_passes_armor():
    wraith = nord.Character(weapon={"touch": True})
    assert plain_turn(wraith, ac(25)).attacks[0].on(ac(25)).target == 10


def test_a_short_turn_has_no_room_for_all_natural_weapons():
    assert bonuses(plain_turn(BRUTE, ac(15), actions=2)) == [3, -2]
    assert bonuses(plain_turn(BRUTE, ac(15), actions=2, attacks_made=1)) == [-2, -7]
    assert bonuses(plain_turn(BRUTE, ac(15), actions=2, standard=True)) == [9]


def test_a_standard_full_attack_repeats_a_weapon_but_not_a_claw():
    knight = nord.Character(bab=11, strength=14)
    assert bonuses(plain_turn(knight, ac(15), standard=True)) == [13, 8, 3]
    assert bonuses(plain_turn(knight.replace(weapon=CLAW), ac(15), standard=True)) == [13]


def test_the_prone_stand_up_first():
    fallen = BRUTE.replace(conditions=["prone"])
    turn = plain_turn(fallen, ac(15))
    assert (turn.stands_up, bonuses(turn)) == (True, [3, -2])
    assert bonuses(plain_turn(fallen, ac(15), standard=True)) == [9]
    assert bonuses(plain_turn(fallen, ac(15), actions=2, standard=True)) == []


def test_a_stance_needs_its_switch_and_in_standard_pathfinder_its_feat():
    assert plain_turn(BRUTE, ac(15), stance="defensive").ac_change == 2
    without = BRUTE.replace(options__stances=False)
    assert plain_turn(without, ac(15), stance="defensive") == plain_turn(without, ac(15))
    assert bonuses(plain_turn(BRUTE, ac(15), stance="offensive", standard=True)) == [7, 7, 7]
    dull = plain_turn(BRUTE, ac(15), stance="defensive", standard=True)  # Combat Expertise: Int 13
    assert (dull.ac_change, bonuses(dull)) == (0, [9, 9, 9])


@pytest.mark.parametrize("condition", [None, *CONDITIONS])
def test_the_planner_allows_every_plain_turn_and_rolls_the_same(condition):
    who = BRUTE.replace(conditions=[condition] if condition else [])
    for stance, actions in product(("balanced", "offensive"), (2, 3)):
        for turn in plain_turns(who, actions, stance):
            held = who.wielding(turn.attacks[0].weapon if turn.attacks else 0)
            planned = nord.Turn(character=held, actions=turn.steps, surprise=actions == 2)
            assert planned.legal
            assert planned.volley.mean_damage == pytest.approx(turn.mean_damage(ac(15)))
