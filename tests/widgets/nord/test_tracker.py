"""The Nord tracker, used through its controls."""

from random import Random

import pytest

from novus_widgets.dice.sources import RandomDice, TypedDice
from novus_widgets.nord import read_stat_block
from novus_widgets.nord.encounter import commands
from novus_widgets.widgets.controls import Button, Choice, Toggle
from novus_widgets.widgets.nord.gm.tracker import NordTracker
from tests.driver import Driver
from tests.length import repeats
from tests.nord.encounter.fights import BEAST, BRUTE, HERO
from tests.nord.stat_blocks import CAPTAIN

WAITS = "Stop for a dodge or parry"


def under_way(foes=(BRUTE, BRUTE), up=1):
    """Return a tracker's driver in round 2, with Runa first and the foes in list order."""
    tracker = NordTracker([HERO.replace(hit_points=300)], foes)
    tracker.do(commands.StartFight(called={f.id: 30 - f.id for f in tracker.scene.fighters}))
    while (tracker.scene.round, tracker.scene.up) != (2, up):
        tracker.do(commands.EndTurn(who=tracker.scene.up))
    return Driver(tracker)


def test_a_fight_starts_with_surprise_called_counts_and_real_dice():
    page = Driver(NordTracker([HERO], [BRUTE, BRUTE]))
    page.set("The foes", True).set("Count 1", "4").set("Dice", "15")
    assert [each.count for each in page.widget.scene.fighters] == [4, 15, 15]
    assert "Surprise round Runa is up, with 2 actions left" in page.text


def test_an_attack_with_real_dice_shows_its_result_and_can_be_undone():
    page = under_way().set("Use real dice", True).set("Target", "Brute 2")
    page.press("attack 0").set("Real dice/Dice", "10 5")
    assert "A hit, with a total of 17. Brute 2 takes 7 damage, and has 13 hit points" in page.text
    page.press("Undo")
    assert page.widget.scene[3].hits == 20


def test_away_from_a_table_a_groups_plain_turn_takes_one_tap_and_a_second_does_nothing():
    page = under_way(up=2)
    tap = page.aim("Whole group")
    page.post(tap, tap)
    assert (page.widget.scene.round, page.widget.scene.up) == (3, 1)
    assert page.text.count("attacks Runa") == 6
    assert "of 6 attacks landed" in page.text


def test_the_gm_answers_for_a_character_or_goes_on():
    page = under_way(up=2).set(WAITS, "party").press("Whole group")
    assert "Brute attacks Runa at +7, against AC 17" in page.text
    tap = page.aim("Go on: no reaction")
    page.post(tap, tap)
    assert "Brute attacks Runa at +2" in page.text
    page.press("Parry")
    assert (page.widget.scene.up, page.widget.scene.attack) == (1, None)


def test_an_attack_of_opportunity_is_made_for_someone_who_is_not_up():
    page = under_way().press("walk").set("Acting", "Brute").press("opportunity 0")
    assert "as an attack of opportunity" in page.text
    assert page.widget.scene[2].reactions_spent == 1
    assert page.control("Acting").value == 1


def test_a_special_attack_uses_its_printed_dc_and_provokes_nobody():
    page = under_way(up=2).set("Action", "magic").set("Save DC, if printed", "17")
    page.set("A special attack, which provokes nobody", True)
    assert page.control("cast").label.startswith("Cast +7")
    assert "provokes" not in page.press("cast").widget.fight_log.text()
    assert "Brute uses a special attack." in page.text


def test_the_hurt_box_overruling_and_the_options_change_the_fight():
    page = under_way().set("Hurt 2", "prone").set("Hurt 3", "12")
    page.set("Tracker", "Overrule").set("Fighter", "Brute 2").set("Hit points left", "0")
    page.set("Tracker", "Files").set("stances", False)
    scene = page.widget.scene
    assert (scene[2].conditions, scene[3].health) == (("prone",), "disabled")
    assert not scene.options.stances


def test_a_pasted_monster_joins_as_often_as_asked():
    page = under_way().set("Tracker", "Fighters").set("Stat block", CAPTAIN)
    page.set("Paste/How many", "2").press("Add to the fight")
    name = read_stat_block(CAPTAIN).name
    assert [each.name for each in page.widget.scene.fighters[3:]] == [name, f"{name} 2"]


def test_newcomers_join_hidden_and_the_odds_are_worked_out_on_request():
    page = under_way().set("Tracker", "Fighters").set("To players", "hidden")
    page.set("How many", "2").press("Add")
    added = page.widget.scene.fighters[3:]
    assert [(f.name, f.visibility) for f in added] == [("Brute 3", "hidden"), ("Brute 4", "hidden")]
    assert "2,500 simulated fights" in page.set("Tracker", "Odds").press("The party's chance").text


@pytest.mark.parametrize("seed", range(repeats(2, 10)))
def test_random_taps_cause_no_fault(seed, monkeypatch):
    random, dice = Random(seed), RandomDice(seed)
    monkeypatch.setattr(RandomDice, "throw", lambda _, sides, why: random.randint(1, sides))
    page = Driver(NordTracker([HERO, HERO.replace(name="Ivar")], [BEAST, BEAST, BRUTE]))
    page.widget.do(commands.StartFight(), dice)
    for _ in range(repeats(80, 200)):
        usable = {
            id: each
            for id, each in page.controls.items()
            if isinstance(each, Button | Choice | Toggle) and not each.disabled
        }
        id = random.choice([id for id, each in usable.items() if "chance" not in each.label])
        value = random.random() < 0.5
        if isinstance(control := usable[id], Choice):
            options = [*control.options, *["Turn"] * 9 * (control.label == "Tracker")]
            value = control.id_of(random.choice(options)) if options else None
        page.send(id, value)


def test_a_whole_turns_damage_is_added_up_by_its_button():
    page = under_way(up=2)
    page.widget.do(commands.PlainTurn(waits=False), TypedDice("15 3 16 4 2"))
    page.widget.refresh()
    assert "2 of 3 attacks landed. Runa takes 7 damage, and has 293 hit points." in page.text
