"""Initiative, surprise, delay, durations, and the start of a turn."""

import pytest

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import total
from novus_widgets.nord.encounter import actions
from novus_widgets.nord.encounter import commands as c
from novus_widgets.nord.encounter.fight import Fight
from tests.nord.encounter.fights import BRUTE, HERO, end_turn, play, started, typed


def order(fight):
    return [each.name for each in fight.scene.in_order]


def test_a_tie_goes_to_the_higher_modifier_and_then_to_a_new_roll():
    fight = Fight.start([HERO], [BRUTE, BRUTE.replace(name="Thug")])
    play(fight, c.StartFight(), "9 12 12  4 4  3 15")
    assert order(fight) == ["Runa", "Thug", "Brute"]
    with pytest.raises(InputError, match="only once"):
        play(fight, c.StartFight())


def test_like_foes_share_a_roll_and_a_player_keeps_their_own():
    fight = Fight.start([HERO], [BRUTE] * 3)
    play(fight, c.CallForInitiative())
    play(fight, c.RollInitiative(who=1), "2")
    with pytest.raises(InputError, match="only once"):
        play(fight, c.RollInitiative(who=1), "20")
    play(fight, c.StartFight(), "11")
    assert [each.count for each in fight.scene.fighters] == [5, 11, 11, 11]
    fight.undo()
    play(fight, c.StartFight(together=False), "11 1 12")
    assert order(fight) == ["Brute 3", "Brute", "Runa", "Brute 2"]


def test_a_fighter_is_flat_footed_and_has_no_reaction_until_their_first_turn():
    fight = Fight.start([HERO], [BRUTE])
    play(fight, c.StartFight(called={1: 1, 2: 9}))
    assert total(fight.scene.ac(1)) == 14
    assert "a hit" in play(fight, c.Attack(who=2, foe=1), "7 1")
    end_turn(fight)
    assert total(fight.scene.ac(1)) == 17


def test_a_surprise_round_has_two_actions_and_leaves_the_surprised_flat_footed():
    fight = Fight.start([HERO], [BRUTE], surprised="party")
    play(fight, c.StartFight(called={1: 20, 2: 9}))
    assert (fight.scene.up, actions.actions_left(fight.scene, 2)) == (2, 2)
    assert fight.scene[1].flat_footed
    with pytest.raises(InputError, match="surprise round has 2"):
        play(fight, c.Act(who=2, step="run"))
    end_turn(fight)
    assert (fight.scene.up, actions.actions_left(fight.scene, 1)) == (1, 3)
    assert actions.reactions_left(fight.scene, 2) == 1


@pytest.mark.parametrize(("face", "next_up"), [(20, "Brute"), (1, "Late")])
def test_a_newcomer_whose_count_has_passed_waits_for_the_next_round(face, next_up):
    fight = Fight.start([HERO], [BRUTE])
    play(fight, c.StartFight(called={1: 10, 2: 0}))
    play(fight, c.Join(fighters=[BRUTE.replace(name="Late")]), str(face))
    assert fight.scene[3].flat_footed
    end_turn(fight)
    assert fight.scene[fight.scene.up].name == next_up


def test_a_delayer_keeps_the_new_count_and_bleeds_only_once():
    fight = started(foes=[BRUTE, BRUTE], rounds=0)
    typed(fight, 1, "bleed 2")
    for _ in range(3):
        end_turn(fight)
    play(fight, c.Delay(who=1))
    play(fight, c.Act(who=2, step="walk"))
    play(fight, c.ActNow(who=1))
    assert fight.scene.up == 2
    end_turn(fight)
    assert (fight.scene.up, fight.scene[1].hits, fight.scene[1].count) == (1, 28, 28)
    assert order(fight) == ["Brute", "Runa", "Brute 2"]


def test_a_delayer_goes_before_someone_who_has_not_begun():
    fight = started()
    play(fight, c.Delay(who=1))
    play(fight, c.ActNow(who=1))
    assert fight.scene.up == 1
    play(fight, c.Act(who=1, step="walk"))
    with pytest.raises(InputError, match="before its first action"):
        play(fight, c.Delay(who=1))
    end_turn(fight)
    assert (fight.scene.round, fight.scene.up) == (2, 2)


def test_an_effect_ends_just_before_the_count_on_which_it_began():
    fight = started(foes=[BRUTE, BRUTE])
    end_turn(fight)
    typed(fight, 1, "stunned 1")
    end_turn(fight)
    told = end_turn(fight)
    assert told.endswith("Runa cannot act. Runa is no longer stunned.")
    assert fight.scene.up == 2


def test_on_a_shared_count_an_effect_waits_for_whoever_began_it():
    fight = Fight.start([HERO], [BRUTE])
    play(fight, c.StartFight(called={1: 10, 2: 10}))
    end_turn(fight)
    typed(fight, 1, "shaken 1")
    end_turn(fight)
    assert "shaken" in fight.scene[1].conditions
    end_turn(fight)
    assert "shaken" not in fight.scene[1].conditions


def test_a_long_action_is_paid_over_turns_and_broken_by_another():
    fight, track = started(), c.Act(who=1, step={"action": "track", "cost": 7})
    assert "3 actions paid" in play(fight, track)
    end_turn(fight), end_turn(fight)
    assert "6 actions paid" in play(fight, track)
    end_turn(fight), end_turn(fight)
    assert "paid" not in play(fight, track)
    assert actions.actions_left(fight.scene, 1) == 2
    fight.undo()
    play(fight, c.Act(who=1, step="walk"))
    end_turn(fight)
    assert fight.scene[1].unfinished is None


def test_the_dying_of_the_party_roll_for_themselves():
    fight = started()
    end_turn(fight)
    typed(fight, 1, "33")
    end_turn(fight)
    assert fight.scene.up == 1
    assert "fails" in end_turn(fight, "11")  # 11 + 1 - 3
    assert fight.scene[1].hits == -4
    end_turn(fight)
    assert "Runa is stable" in end_turn(fight, "13")
    end_turn(fight)
    assert (fight.scene.up, fight.scene[1].hits) == (2, -4)


def test_a_dying_foe_rolls_as_its_turn_passes_and_dies_at_its_constitution():
    fight = started()
    typed(fight, 2, "29")
    assert "Brute dies" in end_turn(fight, "18")
    assert fight.scene.up == 1


def test_the_disabled_lose_a_hit_point_after_anything_but_moving():
    fight = started()
    typed(fight, 1, "30")
    play(fight, c.Act(who=1, step="walk"))
    assert (fight.scene[1].hits, actions.actions_left(fight.scene, 1)) == (0, 1)
    play(fight, c.Attack(who=1, foe=2), "10 3")
    assert (fight.scene[2].hits, fight.scene[1].health) == (15, "dying")


def test_regeneration_keeps_a_creature_alive_until_it_is_switched_off():
    fight = started(foes=[BRUTE.replace(regeneration=5)])
    typed(fight, 2, "40")
    end_turn(fight)
    assert (fight.scene[2].hits, fight.scene[2].health) == (-15, "stable")
    assert "Brute dies" in typed(fight, 2, "regen 0")
    end_turn(fight), end_turn(fight)
    assert fight.scene[2].health == "dead"


def test_turns_pass_one_at_a_time_when_nobody_can_act():
    fight = started()
    typed(fight, 1, "dazed"), typed(fight, 2, "dead")
    end_turn(fight)
    assert (fight.scene.round, fight.scene.up) == (3, 1)


def test_removing_whoever_is_up_passes_the_turn_and_a_member_comes_back_wounded():
    fight = started()
    typed(fight, 1, "4")
    play(fight, c.Remove(who=1))
    assert fight.scene.up == 2
    play(fight, c.Join(fighters=[HERO], side="party"), "1")
    assert (fight.scene[1].hits, fight.scene.absent) == (26, ())


@pytest.mark.parametrize(
    ("text", "wounds"),
    [
        ("7", {"damage": 7}),
        ("−7", {"damage": 7}),
        ("7 fire", {"damage": 2}),
        ("fuego 7", {"damage": 2}),
        ("7 fire damage", {"damage": 2}),
        ("7 cold", {"damage": 10}),
        ("7 weapon", {"damage": 4}),
        ("7 nonlethal", {"nonlethal": 7}),
        ("temp 5", {"temporary": 5}),
        ("bleed 2", {"bleed": 2}),
        ("dead", {"killed": True}),
    ],
)
def test_the_hurt_box_changes_hit_points(text, wounds):
    protection = {"dr": 3, "resist": "fire 5", "vulnerable": "cold"}
    fight = started(foes=[BRUTE.replace(protection=protection)])
    typed(fight, 2, text)
    assert fight.scene[2].wounds == type(fight.scene[2].wounds)(**wounds)


@pytest.mark.parametrize(
    "text",
    [
        *("2d6", "+5", "heal", "7 fier", "shakn 2", "very shaken", "shaken 0", "stable", "regen 0"),
        *("1.5", "7 8", "0", "+7 fire", "bleed 2 rounds", "dead 3", "shaken -2", "x", "pinned 0"),
    ],
)
def test_the_hurt_box_refuses_what_would_do_nothing_or_something_else(text):
    with pytest.raises(InputError):
        typed(started(), 2, text)


def test_the_hurt_box_takes_spanish_and_the_gms_own_words():
    fight = started()
    typed(fight, 2, "aturdido 2 asaltos"), typed(fight, 2, "cursed")
    assert [(x.name, x.until) for x in fight.scene[2].effects] == [("stunned", 4), ("cursed", None)]


def test_overruling_is_told_and_keeps_names_apart():
    fight = started()
    told = play(fight, c.Overrule(who=2, changes={"wounds.damage": 20, "sheet.armor": 7}))
    assert "5 → 7" in told
    assert "Brute is disabled" in told
    with pytest.raises(InputError, match="name of their own"):
        play(fight, c.Overrule(who=2, changes={"sheet.name": "runa"}))
