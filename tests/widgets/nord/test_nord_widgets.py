import re

import pytest

import novus_widgets as nw
from novus_widgets import nord
from novus_widgets.core.errors import InputError
from novus_widgets.widgets.calculator import Calculator
from tests.driver import Driver
from tests.nord.test_rules import QUESTIONS


def on_tab(sheet, tab):
    return Driver(sheet).set("Part of the sheet", tab)


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.kind)
def test_every_question_has_a_form(question):
    widget = nw.explore(question)
    assert type(widget) is not Calculator
    assert (widget.value, len(Driver(widget).controls) > 2) == (question, True)
    assert "<blink>" not in Driver(widget).html


def test_a_sheet_feeds_only_the_widgets_that_were_given_it():
    sheet, other = nw.NordSheet(), nw.NordSheet()
    fed, alone = nw.explore(nord.Attack(ac=17), sheet=sheet), nw.explore(nord.Attack(ac=17))
    page = Driver(fed)
    assert (fed.value.bonus, fed.value.damage_dice) == (9, "1d8+3")
    Driver(sheet).set("Dexterity · Des", 20)
    assert (fed.value.bonus, alone.value.bonus, other.value.dexterity) == (11, 0, 16)
    assert "75%" in page.text
    fed.close()
    sheet.value = other.value
    assert fed.value.bonus == 11


def test_a_what_if_is_marked_and_can_be_taken_back():
    page = Driver(nw.explore(nord.Attack(), sheet=nw.NordSheet())).set("Attack bonus", 1)
    assert "differ from the sheet" in page.text
    assert page.press("Use the sheet's figures").widget.value.bonus == 9


def test_a_sheet_that_cannot_parry_says_so():
    sheet = nw.NordSheet()
    page = Driver(nw.explore(nord.Parry(), sheet=sheet))
    on_tab(sheet, "Weapon").set("It has the parry trait · rasgo parada", False)
    assert "a parry needs a weapon or shield" in page.text
    with pytest.raises(InputError, match="NordSheet"):
        nw.explore(nord.Parry(), sheet=sheet.value)


def test_feats_are_ticked_in_order_and_take_effect():
    sheet = nw.NordSheet()
    dodge, feats = nw.explore(nord.Dodge(), sheet=sheet), Driver(sheet.feat_list())
    improved, reflexes = (
        "Improved Dodge/On the sheet",
        "Combat Reflexes/On the sheet",
    )
    assert feats.control(improved).disabled == "Missing: Combat Reflexes."
    feats.set(reflexes, True).set(improved, True)
    assert dodge.value.improved
    assert "Improved Dodge" in feats.control(reflexes).disabled
    page = Driver(sheet).set("Dexterity · Des", 14)
    assert "Esquiva mejorada is suspended: it needs Dexterity 15" in page.text
    assert not dodge.value.improved and feats.control(improved).value
    page.set("Dexterity · Des", 15)
    assert dodge.value.improved


def test_an_option_on_the_sheet_reaches_the_calculators():
    sheet = nw.NordSheet()
    spell = nw.explore(nord.MagicAttack(spell_level=3), sheet=sheet)
    on_tab(sheet, "Options").set("To succeed, a magic attack has to", "meet")
    assert spell.value.chance == 0.65


def test_a_character_is_carried_by_file_and_nothing_is_lost():
    mine = nord.Character(name="../Ñu", bab=9)
    saved = on_tab(nw.NordSheet(mine), "Keep").press("Download").downloaded
    assert saved.name == "Ñu.nord.json"
    page = on_tab(nw.NordSheet(), "Keep").upload("Upload", *saved)
    assert page.widget.value == mine
    assert "not a Nord character" in page.upload("Upload", "x.json", b"{}").error
    assert page.press("Start a blank sheet").press("Undo").widget.value == mine


def test_a_character_is_kept_only_when_asked(saves):
    page = Driver(nw.NordSheet()).set("Name", "Ñu")
    assert not page.storage and not saves.exists()
    assert page.press("Undo").widget.value.name == "Iria"


def test_the_sample_does_not_destroy_a_players_character():
    page = Driver(nw.NordSheet(remember=True)).set("Name", "Ñu")
    page.set("Part of the sheet", "Keep").press("Sample")
    later = Driver(nw.NordSheet(remember=True), page.storage).set("Part of the sheet", "Keep")
    assert later.widget.value.name == "Iria"
    later.set("Part of the sheet", "Body").set("Name", "Eve").set("Part of the sheet", "Keep")
    [name] = [
        n for n, title in later.control("Earlier characters").options.items() if "Ñu" in title
    ]
    assert later.set("Earlier characters", name).widget.value.name == "Ñu"


def test_planning_a_turn():
    page = Driver(nw.explore(nord.Turn(), sheet=nw.NordSheet()))
    page.press("Attack · Atacar").press("Attack · Atacar").press("Charge · Cargar")
    assert "Not legal Charge costs 2 actions" in page.text
    assert page.control("Next turn").disabled and "Roll" not in page.controls
    page.press("Step 3/Remove").press("Stance · Postura").press("Step 3/Earlier")
    page.set("Step 2/How", "defensive")
    assert [strike.bonus for strike in page.widget.value.volley.strikes] == [9, 2]
    assert page.set("Dice", "10 4 2").widget.result.damage == 7
    assert "1 to 20" in page.set("Dice", "21").error


def test_paying_over_several_turns():
    page = Driver(nw.explore(nord.Turn())).set("List", "advanced").set("Action", "disable-device")
    page.press("Add").set("Actions in all", 5).press("Next turn")
    assert "3 of 5 actions paid" in page.text and "All 5 actions are now paid" in page.text
    assert "interrupts" in page.press("Walk · Caminar").press("Step 2/Earlier").text


def test_forbidden_choices_give_their_reason():
    dodge = Driver(nw.explore(nord.Dodge()))
    assert "cannot take this reaction" in dodge.control("Denied Dexterity to AC").disabled
    counter = Driver(nw.explore(nord.Counterspell(spell_level=3)))
    assert "level 3 or higher" in counter.set("Level of the one you spend", 2).error
    assert counter.set("Level of the enemy's spell", 5).widget.value.slot_level == 5


def test_distances_in_meters():
    page = Driver(nw.explore(nord.Distance(distance=35), sheet=nw.NordSheet()))
    scene = page.set("Measured in", "meters").widget.value
    assert (scene.distance, scene.reach, scene.speed, scene.actions) == (10.5, 1.5, 9, 2)
    assert "Adjacent · Adyacente" in page.set("distance", "1,5").text
    assert "one decimal" in page.set("distance", "far").error
    assert "differ" not in page.text


def test_further_targets_of_a_spell():
    page = Driver(nw.explore(nord.MagicAttack())).press("Add a target with another score")
    assert page.set("Score of target 2", 20).widget.value.saves == (15, 20)
    assert page.press("Remove target 2").widget.value.saves == (15,)


def test_the_action_table_is_filtered():
    page = Driver(nw.NordActions())

    def shown():
        return re.findall(r'<tr data-card="nord\.(.*?)"', page.html)

    assert len(shown()) == 81
    page.set("Search", "POCION")
    assert shown() == ["drink-potion", "give-potion"]
    page.set("Cost", "3")
    assert shown() == ["give-potion"]
    page.set("Search", "").set("Subtype", "move")
    assert shown() == ["run"]
    assert "No action matches" in page.set("List", "free").text


def test_an_attack_is_given_a_target_and_says_when_it_drops():
    page = Driver(nw.explore(nord.Attack(bonus=12, ac=22, damage_dice="1d8+3")))
    page.set("DR · RD, such as 10/magic", "10/magia").set("Target's hit points", 1)
    assert "already allows for: DR 10/magic" in page.text
    assert "turns to drop the target" in page.text
    page.set("Resists, such as fire 10", "fire")
    assert "like fire 10" in page.error
    page.set("Weapon is, such as magic, silver", "magic")
    assert "“DR 10/magic” has no effect" in page.text
    assert page.widget.value.mean_turns == pytest.approx(1 / 0.55)


def test_an_optional_rule_follows_the_sheet_unless_it_is_switched_here():
    sheet = nw.NordSheet()
    page = Driver(nw.explore(nord.Maneuver(stance="offensive"), sheet=sheet))
    on_tab(sheet, "Options").set("Stances", False)
    assert page.control("Stance · Postura").forbidden.keys() == {"offensive", "defensive"}
    assert "differ from the sheet" in page.set("Stances", True).text
    assert "differ from the sheet" not in page.set("Stances", False).text


def test_the_planner_takes_conditions():
    page = Driver(nw.explore(nord.Turn(actions=["charge"])))
    assert "Anyone who is fatigued cannot" in page.set("Fatigued · Fatigado", True).text
    assert page.set("Fatigued · Fatigado", False).widget.value.legal
