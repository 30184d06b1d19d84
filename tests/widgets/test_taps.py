"""A tap means what the user saw. Messages that are aimed together leave before any answer."""

import pytest

import novus_widgets as nw
from novus_widgets import nord, novus
from novus_widgets.dice.sources import RandomDice
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.saved import personal_query
from tests.driver import Driver
from tests.novus.combat.oracle import attack
from tests.novus.encounter.table import ASH, BO, FIGHTERS


def twice(page, name):
    return page.post(*[page.aim(name)] * 2)


def modifiers(*names):
    return Driver(nw.RollBuilder(novus.Check(modifiers=[(name, 1) for name in names])))


def fight():
    return Driver(nw.EncounterTracker(FIGHTERS)).set("Initiative/Use real dice/Dice", "9 9 6 6 3 3")


@pytest.mark.parametrize("names", ["abc", "aaa"])
def test_a_double_tap_removes_one_row(names):
    assert len(twice(modifiers(*names), "Modifier 1/Remove").widget.value.modifiers) == 2


def test_a_change_finds_its_row_after_another_has_gone():
    page = modifiers(*"abc")
    page.post(page.aim("Modifier 1/Remove"), page.aim("Modifier 2/Amount", 7))
    page.post(page.aim("Modifier 2/Name", "d"), page.aim("Modifier 2/Amount", 9))
    assert [(each.name, each.value) for each in page.widget.value.modifiers] == [("b", 7), ("d", 9)]


@pytest.mark.parametrize(
    ("question", "button", "path"),
    [
        (novus.RoundPlan(steps=["move", "move", "move"]), "Action 1/Remove", "steps"),
        (nord.Turn(actions=["walk", "walk", "walk"]), "Remove step 1", "actions"),
        (nord.MagicAttack(other_saves=[14, 14, 14]), "Remove target 2", "other_saves"),
    ],
)
def test_every_list_loses_one_row_to_a_double_tap(question, button, path):
    assert len(twice(Driver(nw.explore(question)), button).widget.value.at(path)) == 2


def test_a_double_tap_ends_one_turn_and_removes_one_fighter():
    page = twice(fight(), "End")
    assert page.widget.value.up == BO
    assert len(twice(page.set("Tracker", "Fighters"), "Remove").widget.value.fighters) == 2
    assert twice(page, "Hurt").widget.value.fighters[1].hits == 95


def test_a_double_tap_on_strike_leaves_a_head_shots_points():
    page = Driver(nw.explore(attack(called_shot="head"))).set("Dice", "10 10 9 5")
    assert "Spend the head shot's points" in twice(page, "Deal the damage").text


def test_a_tap_for_a_fighter_who_has_gone_hits_nobody_else():
    page = fight().set("Tracker", "Fighters")
    page.post(page.aim("Remove"), page.aim("Hurt"))
    assert [each.hits for each in page.widget.value.fighters] == [100, 100]


def test_a_choice_after_a_removal_picks_the_fighter_that_was_named():
    page = Driver(nw.Roster(FIGHTERS)).set("Roster", "Edit")
    page.post(page.aim("Remove"), page.aim("Hits", 1), page.aim("Fighter", "Bo"))
    assert page.control("Name").value == "Bo"
    assert [each.hits for each in page.widget.value] == [100, 100]


def test_roll_after_dice_that_finished_a_step_rolls_nothing_more():
    page = fight().set("Shares of AB", "12 4").press("Declare them")
    page.post(page.aim("Play/Use real dice/Dice", "4 4"), page.aim("Play/Roll"))
    assert len(page.widget.fight.steps) == 4 and page.widget.fight.scene.attack is None


def test_quick_taps_on_roll_and_undo_all_count():
    assert len(twice(Driver(nw.RollBuilder()), "Roll").widget.history) == 2
    page = fight().press("End").press("End")
    assert twice(page, "Undo").widget.value.up == ASH


def test_a_tap_that_follows_typing_is_not_stale():
    page = fight().set("Tracker", "Fighters")
    assert page.post(page.aim("Hits", 9), page.aim("Hurt")).widget.value.fighters[0].hits == 91


@pytest.mark.parametrize("sees_the_answer", [False, True])
@pytest.mark.parametrize("question", [novus.Check(), novus.Attack()], ids=["roll", "attack"])
def test_a_double_tap_on_roll_keeps_typed_dice(question, sees_the_answer, monkeypatch):
    monkeypatch.setattr(RandomDice, "throw", lambda *_: 3)
    page = Driver(nw.explore(question)).set("Dice", "8 7")
    typed, first = page.widget.result, page.aim("Roll")
    page.post(first)
    page.post(page.aim("Roll") | {"isDouble": True} if sees_the_answer else first)
    assert page.widget.result == typed
    assert page.press("Roll").widget.result != typed


@pytest.mark.parametrize("finish", ["roll", "type", "tap"])
def test_typed_dice_stay_when_the_foe_dodges_first(finish, monkeypatch):
    monkeypatch.setattr(RandomDice, "throw", lambda *_: 3)
    page = Driver(nw.explore(novus.Attack())).set("Dice", "8 7").set("Foe dodges", True)
    if finish == "roll":
        twice(page, "Roll")
    elif finish == "type":
        page.set("Dice", "3").set("Dice", "3 x").set("Dice", "3 3")
    else:
        twice(page, "Faces/3")
    expected = page.widget.value.resolve([3, 3, 8, 7])
    assert page.widget.result.roll == expected.roll and expected.roll.dice.total == 15


@pytest.mark.parametrize("typed", ["-3", "7-4"])
@pytest.mark.parametrize("sees_the_error", [False, True])
def test_no_button_acts_on_a_refused_value(visit, typed, sees_the_error):
    page = visit(**personal_query(Character(name="Ash", hits=30))).set("Damage, after armor", "12")
    hurt = page.aim("Hurt")
    page.set("Damage, after armor", typed).return_to_it()
    hurt = page.aim("Hurt") if sees_the_error else hurt
    page.post(hurt, hurt)
    assert "30 / 30 hits" in page.text and "Damage, after armor: must be" in page.error
    assert "27 / 30 hits" in page.set("Damage, after armor", "3").press("Hurt").text


def test_roll_waits_after_a_refused_bonus_and_then_means_the_bonus_on_show():
    page = Driver(nw.RollBuilder(novus.Check(bonus=5))).set("Bonus", "7-4").press("Roll")
    assert page.widget.result is None and "Your tap did nothing" in page.error
    assert page.press("Roll").widget.result is not None


def test_typed_initiative_outlasts_a_wound_and_a_spells_die_a_second_target():
    page = Driver(nw.GMPage(FIGHTERS)).set("Initiative/Use real dice/Dice", "9 9 6 6")
    assert "Keeps 9 9 6 6" in page.set("Hurt 3", "5").text
    page = Driver(nw.explore(nord.MagicAttack())).set("Dice", "15")
    assert "Keeps 15" in page.set("targets", 2).text
