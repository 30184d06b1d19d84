"""Targets, canceling, snags and First Aid, through the tracker's controls."""

import re

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.dice.sources import TypedDice
from novus_widgets.novus.encounter.attack_choices import AttackChoices
from novus_widgets.novus.encounter.commands import (
    Declare,
    MakeAttack,
    Overrule,
    PlainTurn,
    TakeAction,
)
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.plain_turns import plain_targets
from novus_widgets.novus.forecast.prospects import prospects
from novus_widgets.novus.round.steps import Step
from tests.driver import Driver
from tests.novus.encounter.table import ASH, BO, CUR, FIGHTERS, action

DOG = 4
FOUR = [*FIGHTERS, FIGHTERS[2].replace(name="Dog")]


def begun(fighters=FOUR):
    page = Driver(nw.EncounterTracker(fighters))
    return page.set("Initiative/Use real dice/Dice", "9 9 6 6 3 3 2 2")


def overrule(page, who, **changes):
    page.widget.do(Overrule(who=who, changes=changes))
    return page


def test_no_ally_or_fallen_fighter_is_the_target_unless_just_picked():
    page = begun().set("Target", BO)
    assert page.control("Target").value == BO
    assert overrule(page.set("Target", CUR), CUR, hits=0).control("Target").value == DOG
    assert overrule(page, DOG, hits=0).control("Target").value is None
    assert "None of Ash's foes is standing" in page.text


def test_lightning_attack_offers_the_standing_first_and_never_the_dead():
    page = overrule(begun(), CUR, hits=1).set("Dice", "10 9 1")
    page.set("Lightning Attack", True).press("Next/Roll")
    assert list(page.control("Next/Target").options) == ["Dog"]


def test_out_of_turn_the_page_offers_a_cancel_and_then_another_foe():
    page = begun().set("Acting", CUR)
    assert "It is not Cur's turn" in page.text and page.control("Had declared").value == ASH
    assert page.press("Cancel and act now").control("Target").value == BO
    assert "must have another target" in page.set("Target", ASH).text


def test_the_turn_cannot_end_on_declared_attacks():
    page = begun().press("Declare them").set("Dice", "9 2")
    for _ in range(4):
        page.press("End")
    assert "must make the rest" in page.control("End").disabled


def test_friendly_fire_is_rolled_at_an_ally():
    page = overrule(begun(), CUR, sheet__defense=45).set("Dice", "1 1")
    page.set("Friendly Fire", True).press("Next/Roll")
    assert list(page.control("Next/Target").options) == ["Bo"]
    assert page.set("Next/Use real dice/Dice", "4 4").widget.value[BO].hits == 100 - (5 + 8 - 4)


def test_first_aid_is_rolled_with_its_chance_on_show():
    page = overrule(begun([FOUR[0].replace(skills={"First Aid": 5}), *FOUR[1:]]), BO, bleeding=1)
    assert "40% to succeed: +5 against TN 18" in page.set("Action", "Other").text
    scene = page.set("Dice", "7 6").widget.value
    assert (scene[BO].bleeding, scene[ASH].ap) == (0, 3)


def test_those_who_lose_the_round_are_listed_by_their_counts():
    page = Driver(nw.EncounterTracker(FOUR))
    for who in (CUR, DOG):
        overrule(page, who, surprised=True)
    text = page.set("Initiative/Use real dice/Dice", "9 9 6 6 2 2 3 3").text
    assert re.findall(r"(\w+) surprised, loses", text) == ["Dog", "Cur"]


def test_a_new_name_in_a_list_is_not_one_that_is_taken():
    page = Driver(nw.explore(novus.Initiative())).press("Add a fighter").press("Fighter 1/Remove")
    names = [each.name for each in page.press("Add a fighter").widget.value.actors]
    assert names == ["Bandit", "Fighter 3", "Fighter 4"]


def test_a_second_foe_in_the_builder_has_spot_armor_and_conditions():
    several = novus.MultipleAttacks().replace(attack__called_shot="head")
    page = Driver(nw.explore(several)).press("Add a foe")
    page.set("Foe 2/Head AR", 3).set("Foe 2/Prone", True).set("Attacks", 1).set("Attacks", 2)
    assert [(a.total_bonus, a.armor) for a in page.widget.value.each] == [(-3, 0), (-1, 6)]


def test_the_hurt_box_leaves_a_half_typed_attack_as_it_is():
    page = begun().set("Target", DOG).set("Fast Attack", True).set("Dice", "3")
    tap = page.aim("Faces/4")
    page.set("Damage to Bo", "7").set("Damage to Dog", "prone").post(tap)
    assert page.widget.value[DOG].hits == 100 - (5 + 7 - 4 + 2 - 4)


def test_the_hurt_box_leaves_the_half_typed_dice_of_a_save():
    page = (
        begun().set("Dice", "10 9 1").set("Stunning Blow", True).set("Next/Use real dice/Dice", "2")
    )
    page.set("Damage to Bo", "7").press("Faces/3")
    assert page.widget.value[CUR].stunned == 1


def test_applying_an_overrule_keeps_what_happened_since_it_was_typed():
    page = begun().set("Tracker", "Overrule").set("Fighter", CUR)
    page.set("Hits left", 90).set("Head/Total damage", 3)
    page.widget.do(
        MakeAttack(who=ASH, foe=CUR, aim=AttackChoices(spot="left leg")), TypedDice("3 3")
    )
    cur = page.press("Apply").widget.value[CUR]  # the attack dealt 7
    assert (cur.hits, cur.wound("left leg").damage, cur.wound("head").damage) == (83, 7, 3)


def test_an_unapplied_overrule_stays_with_its_fight():
    page = begun().set("Tracker", "Overrule").set("Hits left", 1)
    assert "not applied" in page.set("Tracker", "Files").text
    assert "not applied" not in page.press("Start a new fight").text
    assert page.set("Tracker", "Overrule").control("Hits left").value == 100


def test_a_fighter_can_cancel_on_their_own_count():
    page = begun().press("Cancel and act now")
    assert (
        page.control("Target").value == DOG and "Ash is up at initiative 18, in place" in page.text
    )


def test_the_rulebooks_example_from_declaring_to_striking():
    page = overrule(begun(), ASH, disarmed=True).set("Action", "Declare")
    page.set("Add an action", "melee-attack").set("Target", BO).press("Declare it")
    assert "Dog: Melee attack on Bo" in page.text and page.control("Declaring").value == CUR
    page.press("Skip").press("Skip").set("Add an action", "simultaneous")
    page.set("Part 1", "move").set("Part 2", "draw-weapon").set("Add an action", "simple")
    page.set("Action 2/What you do", "Kick").set("Action 2/Roll it calls for", "Dex Save")
    assert page.set("Add an action", "melee-attack").control("Declare it").disabled
    page.set("Fast Attack", True).set("Target", DOG).press("Declare it").set("Action", "Attack")
    page.press("As declared: Move + Draw a weapon").press("As declared: Kick")
    assert "It calls for a roll: Dex Save" in page.text
    page.set("Tracker", "Rolls").set("Dice", "2 2")
    assert "Ash rolls Dex Save: 14 (dice 2, 2; Bonus +10) against TN 15. A failure." in page.text
    scene = page.set("Tracker", "Turn").set("Dice", "3 3").widget.value
    assert (scene[DOG].hits, scene[ASH].ap) == (100 - (5 + 6 - 4 - 4), 0)


def test_multiple_attacks_start_from_their_declared_targets():
    page = begun()
    page.widget.do(Declare(who=ASH, actions=[action("multiple-attacks", CUR, DOG)]))
    assert page.control("Foes").value == 2
    assert page.press("Declare them").widget.value[ASH].shares == (7, 7)
    page.set("Target", CUR).set("Dice", "7 7")
    for _ in range(4):
        page.press("End")
    assert page.control("Target").value == DOG


def test_undoing_a_declaration_goes_back_to_that_fighter():
    page = begun().set("Action", "Declare").set("Add an action", "move").press("Declare it")
    page.set("Declaring", BO).set("Add an action", "move").press("Declare it")
    presses = ("Undo", "Undo", "Redo")
    assert [page.press(key).control("Declaring").value for key in presses] == [BO, DOG, CUR]


def test_a_target_who_has_died_can_be_taken_out_of_a_plan():
    page = begun().set("Action", "Declare").set("Declaring", ASH)
    page.set("Add an action", "multiple-attacks").set("Action 1/Dog", True).set("Hurt 3", "dead")
    assert "Cur is dead" in page.text
    page.set("Action 1/Cur (dead)", False).press("Declare it")
    assert page.widget.value[ASH].declared[0].foes == (DOG,)


def test_the_plain_turn_button_names_who_is_attacked():
    page = begun()
    page.widget.do(Declare(who=CUR, actions=[action("melee-attack", BO)]))
    page.press("End").press("End").set("Target", ASH)
    assert page.control("Plain turn").label == "Plain turn: attack Bo"
    assert "Cur attacks Bo" in page.press("Plain turn").text


def attacked_by_cur(page):
    return re.findall(r"Cur attacks (\w+)", page.text)[0]


def test_a_plain_turn_attacks_at_random_unless_the_gm_aims_it():
    page = begun().press("End").press("End")
    assert page.control("Plain turn").label == "Plain turn: attack at random"
    assert page.control("Aimed plain turn").label == "Plain turn at Ash"
    assert attacked_by_cur(page.press("Aimed plain turn")) == "Ash"
    page.press("Undo").set("Target", BO)
    assert page.control("Plain turn").label == "Plain turn: attack Bo"
    assert attacked_by_cur(page.press("Plain turn")) == "Bo"
    assert page.control("Plain turn").label == "Plain turn: attack at random"


def test_a_die_picks_among_the_party_alone():
    page = begun([*FIGHTERS, FIGHTERS[2].replace(name="Dog", side="strays")])
    scene = page.press("End").press("End").widget.value
    assert plain_targets(scene, CUR) == [ASH, BO]
    assert plain_targets(scene, CUR, DOG) == [DOG]
    page.widget.do(PlainTurn(), TypedDice([2, 2, 2]))
    assert attacked_by_cur(page.return_to_it()) == "Bo"


def test_the_odds_tab_sets_the_targets_of_plain_turns_and_they_are_saved():
    page = begun().press("End").press("End").set("Tracker", "Odds")
    page.set("Targets, here and in plain turns", "in-order")
    assert page.control("Plain turn").label == "Plain turn: attack Ash"
    reopened = Fight.read(Fight.kind, page.widget.fight.to_bytes())
    assert prospects(reopened.scene).lineup().targets == "in-order"
    assert page.press("Undo").widget.value.targets == "random"


def test_a_sheathed_weapon_has_to_be_drawn():
    page = begun().set("Hurt 1", "sheathed")
    assert page.widget.value[ASH].disarmed
    assert not page.set("Action", "Other").press("Draw a weapon").widget.value[ASH].disarmed


def test_an_attack_reminds_the_gm_of_the_targets_declared_defenses():
    page = begun()
    page.widget.do(Declare(who=CUR, actions=[action("dodge"), action("block")]))
    assert "Cur has declared a Block" in page.text
    assert page.press("Dodge for Cur").widget.value[CUR].dodge is not None
    assert "Cur has declared a" not in page.set("Foe blocks", True).text


def test_the_rolls_tab_is_set_up_for_the_roll_that_an_action_calls_for():
    page = overrule(begun(), BO, dazed=1)
    leap = Step(action="simple", ap=1, roll="Jumping")
    page.widget.do(TakeAction(who=BO, step=leap, free=True))
    page.set("Tracker", "Rolls").set("Dice", "9 9")
    assert "Bo rolls Jumping: 14 (dice 9, 9; Bonus +0; Dazed −4)" in page.text


def test_a_holder_has_a_button_to_act_at_any_moment():
    page = begun().set("Action", "Other").press("Hold").press("End Bo's turn")
    assert page.press("Ash acts now").widget.value.up == ASH


def test_the_gm_takes_the_totals_that_players_call_out_for_a_skill():
    page = begun().set("Tracker", "Rolls").set("Save or skill", "Another…").set("Its name", "Swim")
    page.press("The party").set("Ash's total", 20).set("Bo's total", 19).press("Record the totals")
    assert "20) against TN 20. A success. Bo rolls Swim: 19" in page.text
