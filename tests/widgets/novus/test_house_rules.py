import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.novus.house_rules.effect import Trial, effect
from novus_widgets.novus.house_rules.reading import parse_rules
from novus_widgets.novus.ruleset.rules import HouseRules, rulebook
from tests.driver import Driver

FILE = b'name = "<i>Ours</i>"\n[boons.severe-blow]\ncost = 1\n'


@pytest.fixture
def page():
    return Driver(nw.HouseRulesEditor())


def test_a_knob_makes_rules_and_shows_what_they_do(page):
    page.set("Base TN", 20)
    assert page.widget.value == HouseRules(changes=[("rolls.base_tn", 20)])
    assert "Success 64.0% 27.8% −36.2" in page.text
    assert page.set("Base TN", 15).widget.value.changes == ()
    assert "11.8% → 27.8% to earn a Boon" in page.set("Margin for each Boon Point", 5).text


def test_the_effect_on_damage_and_the_duel():
    a = {"attack_bonus": 12, "defense": 18, "base_damage": 8, "armor": 6, "strength_bonus": 3}
    b = {"attack_bonus": 10, "defense": 20, "base_damage": 9, "armor": 4, "strength_bonus": 4}
    trial = Trial(first=novus.Fighter(ranks=6, **a), second=novus.Fighter(ranks=5, **b))
    found = effect(trial, HouseRules(changes=[("dice.implode", True), ("dice.nova", True)]))
    assert (found["mean_damage"], found["duel_chance"]) == pytest.approx((9.450664, 0.541329), 1e-5)


def test_a_forbidden_knob_is_disabled_with_its_reason(page):
    assert "two dice" in page.set("Dice", 3).control("Nova Rolls").disabled
    assert page.set("Sides", 2).error


def test_more_settings_reach_a_modifier_and_a_boon(page):
    page.set("Part of the rules", "combat").set("Setting", "Off hand").set("Set to", -2)
    page.set("Part of the rules", "boons.dire-blow").set("In use", False)
    changes = (("boons.dire-blow.enabled", False), ("combat.off_hand", -2))
    assert page.widget.value.changes == changes


def test_upload_change_and_download(page):
    page.upload("Upload house rules", "ours.toml", FILE).set("Base TN", 16).press("Download")
    assert parse_rules(page.downloaded.data, "x")[0] == page.widget.value
    assert dict(page.widget.value.changes) == {"boons.severe-blow.cost": 1, "rolls.base_tn": 16}
    assert "<i>Ours" not in page.html


def test_a_bad_file_or_a_fresh_start_loses_nothing(page):
    mine = page.set("Base TN", 16).widget.value
    assert "line 2" in page.upload("Upload house rules", "x.toml", b"[rolls]\nbase = 1").error
    assert page.widget.value == mine
    assert page.press("Start again").widget.value.changes == ()
    assert page.press("Undo").widget.value == mine


def test_other_calculators_offer_the_rules(page):
    page.set("Name", "Ours").set("The top face explodes", False)
    roll = Driver(nw.RollBuilder(novus.Check(tn=20))).set("Rules", "Ours")
    assert roll.widget.value.chance == pytest.approx(0.01)


def test_rules_under_which_nobody_can_win_still_show(page):
    page.set("The top face explodes", False).set("Dice", 1).set("Sides", 4)
    assert page.error == ""
    assert "Damage 9.81 0 −9.81" in page.text


def titles(page):
    return list(page.control("Rules").options.values())


def test_calculators_move_on_with_the_rules_that_they_are_under(page):
    page.set("Name", "Friday table").set("Base TN", 16)
    roll = Driver(nw.TNCalculator()).set("Rules", "Friday table")
    other = Driver(nw.TNCalculator())
    page.set("Base TN", 20)
    assert (roll.widget.value.tn, other.widget.value.tn) == (20, 15)
    assert titles(roll).count("Friday table") == 1
    page.set("Name", "Saturday")
    assert roll.widget.value.rules == page.widget.value
    assert "Friday table" not in titles(roll) + titles(other)
    page.press("Undo").press("Undo")
    assert roll.widget.value.tn == 16


def test_a_fight_keeps_its_rules_and_the_menu_tells_the_versions_apart(page):
    page.set("Name", "Friday table").set("Base TN", 16)
    tracker = Driver(nw.EncounterTracker()).set("Tracker", "Files").set("Rules", "Friday table")
    page.set("Base TN", 20)
    assert tracker.widget.value.book.rolls.base_tn == 16
    assert titles(tracker)[2:4] == ["Friday table", "Friday table (earlier version)"]
    assert tracker.set("Rules", "Friday table").widget.value.book.rolls.base_tn == 20


def test_a_second_editor_moves_nothing(page):
    roll = Driver(nw.TNCalculator(novus.TargetNumber(rules=page.set("Base TN", 16).widget.value)))
    nw.HouseRulesEditor(changes={"rolls.base_tn": 30})
    assert roll.widget.value.tn == 16


def test_a_file_that_is_not_unicode_can_be_read_again_in_another_encoding(page):
    data = 'name = "Stůl"\n[rolls]\nbase_tn = 16\n'.encode("cp1250")
    assert "read as Windows-1252" in page.upload("Upload house rules", "a.toml", data).text
    assert page.set("Encoding", "cp1250").widget.value.name == "Stůl"
    roll = Driver(nw.RollBuilder()).set("Rules", "upload").upload("Upload house rules", "a", data)
    assert roll.set("Encoding", "cp1250").widget.value.rules.name == "Stůl"


def test_after_run_all_a_calculator_follows_house_rules_that_were_renamed_and_edited():
    def run_all():
        editor = nw.HouseRulesEditor(changes={"rolls.base_tn": 16})
        roll = Driver(nw.RollBuilder(novus.Check(rules=editor.value)))
        return Driver(editor), roll

    run_all()[0].set("Name", "Friday").set("Base TN", 17)
    rules = run_all()[1].widget.value.rules
    assert (rules.name, dict(rules.changes)) == ("Friday", {"rolls.base_tn": 17})


def test_a_cheap_death_strike_shows_its_worth():
    editor = Driver(nw.HouseRulesEditor(changes={"boons.death-strike.cost": 1}))
    assert "points that Death Strike adds to the chance to win" in editor.text
    assert "too close to call" not in editor.text


@pytest.mark.parametrize("boon", rulebook("standard").boons.values(), ids=lambda each: each.id)
def test_changing_any_boon_shows_an_effect(boon, monkeypatch):
    monkeypatch.setattr("novus_widgets.novus.house_rules.effect.TRIAL_FIGHTS", 100)
    cost = 2 if boon.cost == 1 else 1
    text = Driver(nw.HouseRulesEditor(changes={f"boons.{boon.id}.cost": cost})).text
    assert "no visible effect" not in text and f"Worth now {boon.title}" in text


def test_many_changed_boons_wait_for_a_button(monkeypatch):
    changes = {f"boons.{id}.cost": 7 for id in rulebook("standard").boons}
    editor = Driver(nw.HouseRulesEditor(changes=changes))
    assert "Worth now" not in editor.text and editor.control("Weigh the changed boons")
    monkeypatch.setattr("novus_widgets.novus.house_rules.effect.TRIAL_FIGHTS", 100)
    monkeypatch.setattr("novus_widgets.novus.house_rules.effect.BoonChanges.is_costly", True)
    assert "Worth now" in editor.press("Weigh the changed boons").text
