"""The play page counts a round's AP as the tracker does. Every die that is not typed shows 6."""

from random import Random

import pytest

from novus_widgets import novus
from novus_widgets.dice.replay import ThrownDie
from novus_widgets.dice.sources import RandomDice
from novus_widgets.novus.combat.moves import Played, PlayedMove
from novus_widgets.novus.encounter import commands
from novus_widgets.novus.encounter.actions import has_own_command
from novus_widgets.novus.encounter.attack_choices import AttackChoices
from novus_widgets.novus.player import attacks
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.private_fight import PrivateFight
from novus_widgets.novus.player.saved import personal_query
from novus_widgets.novus.player.state import PlayState
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.ruleset.rules import HouseRules
from tests.driver import Storage
from tests.novus.encounter import table
from tests.widgets.test_character import ASH, DICE, labels, on_me, on_turn

CROSSBOW = novus.Fighter(name="Crossbow", weapon_kind="crossbow")


@pytest.fixture(autouse=True)
def _sixes(monkeypatch):
    monkeypatch.setattr(RandomDice, "throw", lambda *_: 6)


@pytest.fixture
def ash(visit):
    return visit(**personal_query(ASH))


def ap(page):
    return int(page.text.split(" hits ")[1].split(" AP")[0])


def test_an_attack_spends_ap_and_one_tap_brings_the_next_round(ash, visit):
    assert ap(ash.press("Attacks/Roll 1")) == ap(visit()) == 1
    assert ash.control("Attacks/Roll 1").disabled == "Melee attack takes 4 AP, and Ash has 1 left."
    assert ash.control("Next round").primary
    assert ap(ash.press("Next round")) == 5 and not ash.control("Attacks/Roll 1").disabled
    assert [ap(ash.press("Undo")) for _ in range(2)] == [1, 5]


def test_corrections_keep_the_dice_and_charge_once(ash):
    ash.press("Attacks/Roll 1").set(DICE, "3 4").set("Foe's DEF", 15).set("Foe's AR", 2)
    assert "17 against DEF 15" in ash.text and ap(ash) == 1
    ash.press("Edit my character").set("Weapon 1/Weapon kind", "thrown").press("Done")
    assert "17 against DEF 15" in ash.text and ap(ash) == 3


def test_after_a_dodge_only_a_fast_attack_fits(ash):
    on_turn(ash).press("Dodge").press("Roll the Dodge again")
    assert "3 AP left, after Dodge (2 AP)." in ash.text
    assert "Axe, fast +6 Only a Fast Attack still fits" in on_me(ash).text
    assert "18 to call out" in ash.press("Attacks/Roll 1").text and ap(ash) == 0
    assert ap(on_turn(ash).set("Dodge/Use real dice/Dice", "9 9")) == 0 and "28 DEF" in ash.text


def test_a_fast_attack_can_be_chosen_for_one_round(ash):
    on_me(on_turn(ash).set("Fast Attack", True))
    assert labels(ash, "Attacks/Roll 1", "Attacks/Roll 2") == ["Axe, fast +6", "Bow +7"]
    assert ap(ash.press("Attacks/Roll 1")) == 2
    assert labels(ash.press("Next round"), "Attacks/Roll 1") == ["Axe +10"]


@pytest.mark.parametrize("defense", ["", 20])
def test_a_bow_is_loaded_beside_its_button_and_stays_so_through_a_correction(ash, defense):
    ash.set("Foe's DEF", defense).press("Attacks/Roll 2")
    assert ash.control("Attacks/Roll 2").disabled == "Ash must reload first."
    assert ap(ash.press("Load a bow or sling").set("Foe's DEF", 21)) == 0
    assert not ash.press("Next round").control("Attacks/Roll 2").disabled


def test_a_long_action_is_owed_to_the_next_round(visit):
    page = visit(**personal_query(ASH.replace(attacks=[CROSSBOW])))
    page.press("Attacks/Roll 1").press("Next round").press("Load a heavy crossbow")
    assert ap(page) == 0 and "Owes 5 AP" in page.text
    assert [ap(page.press("Next round")) for _ in range(2)] == [0, 5]


def test_haste_counts_at_once_and_its_end_leaves_no_debt(ash):
    assert ap(ash.press("Attacks/Roll 1").set("Conditions/hasted", True)) == 6
    assert ap(ash.press("Attacks/Roll 1")) == 2
    assert ap(ash.set("Conditions/hasted", False)) == 0 and ap(ash.press("Next round")) == 5


def test_house_rules_set_the_budget_and_the_prices(visit):
    rules = HouseRules(changes=[("round.action_points", 7), ("round.actions.move.ap", 2)])
    assert ap(on_turn(visit(**personal_query(ASH.replace(rules=rules)))).press("Move")) == 5


def test_a_run_hinders_the_attack_and_a_set_initiative_is_next_rounds(ash):
    on_turn(ash).press("Initiative").press("Set initiative")
    assert "14 for initiative" in ash.text and "22 for initiative" in ash.press("Next round").text
    assert "14 for initiative" in ash.press("Next round").text
    assert labels(on_me(ash.press("Run")), "Attacks/Roll 1") == ["Axe +8"]


def test_ab_moves_to_def_until_it_is_used(visit):
    trained = ASH.replace(attacks__0__training="combat-training-2")
    page = on_turn(visit(**personal_query(trained))).set("AB moved to DEF", 5)
    assert "23 DEF" in page.set("AB moved to DEF", 3).text
    assert "19 to call out" in on_me(page).press("Attacks/Roll 1").text
    assert "already used" in on_turn(page).control("AB moved to DEF").disabled
    assert "20 DEF" in page.press("Next round").text


def test_a_wake_up_link_has_the_ap_and_a_personal_link_only_the_wounds(ash, visit):
    on_turn(ash).press("Run").press("Hold")
    assert ap(visit(Storage(), **ash.wake_query)) == 3
    link = personal_query(ash.widget._tabs.character.document.value)
    assert link == personal_query(ASH)


def test_advice_guesses_only_what_is_not_known_of_the_foe(ash):
    on_turn(ash.set("Foe's DEF", 15).set("Foe's AR", 0)).set("Goal", "damage")
    assert "guesses about the foe: Hits left 30, AB 10 and Damage 8." in ash.text
    assert "It takes 4 AP." in ash.press("Advise me").text
    assert "It takes 3 AP." in ash.press("Dodge").press("Advise me").text


@pytest.mark.parametrize("seed", range(6))
def test_the_page_and_the_tracker_allow_and_charge_the_same(seed):
    random = Random(seed)
    kind = ("slashing", "bow", "crossbow")[seed % 3]
    tracked = table.Table(weapon_kind=kind).overrule(table.CUR, hits=10_000)
    weapon, hasted = tracked[table.ASH].sheet, seed >= 3
    fight = PrivateFight(Character(name="Ash", attacks=[weapon], defense=20), PlayState())
    fight = fight.edited({"hasted": hasted, "prone": True})
    tracked.overrule(table.ASH, hasted=hasted, prone=True)
    steps = [Step(action=key) for key in fight.scene.book.round.actions if key != "set-initiative"]
    sixes = Played(moves=[PlayedMove(step="roll", dice=[ThrownDie(10, "", 6)] * 2)])
    for _ in range(12):
        tracked.initiative()
        for step in random.choices([*steps, *[fight.attack_step(weapon)] * 8], k=5):
            validator = tracked.fight.scene.validator(table.ASH)
            refusal = validator.refusal(step)
            assert fight.why_not(step) == (refusal.text if refusal else "")
            if not refusal and not has_own_command(fight.scene, step):
                fight = fight.take(step)
                tracked.do(commands.TakeAction(who=table.ASH, step=step))
            elif not (refusal or tracked[table.ASH].attacked) and step == fight.attack_step(weapon):
                fight = attacks.make(
                    fight, attacks.with_played(attacks.planned(fight, weapon), sixes)
                )
                aim = AttackChoices(fast=step.fast)
                tracked.do(commands.MakeAttack(who=table.ASH, foe=table.CUR, aim=aim), "2 3")
            mine, theirs = fight.me, tracked[table.ASH]
            assert (mine.ap, mine.owed, mine.active) == (theirs.ap, theirs.owed, theirs.active)
        fight = fight.end_round()[0]
        tracked.do(commands.EndRound())
