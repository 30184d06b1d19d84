import re

import nbformat
import pytest

import novus_widgets as nw
from novus_widgets.novus.adventure.gull_rock import ENDINGS
from tests.chapters import FOLDER
from tests.driver import Driver, text_of


def to_the_fight(page, way="9 9", save="9 9"):
    return page.press("Climb the wall").set("Dice", way).set("Dice", save)


def test_a_whole_game_with_real_dice():
    page = Driver(nw.FirstFight()).press("Pick the lock")
    assert "Failure 19 against TN 20" in page.set("Dice", "6 7").text  # +6, in the dark
    assert "You are dazed" in page.set("Dice", "4 4").text  # 8 + 6 is short of 15
    assert "36 / 40" in page.text
    assert "You act first" in page.set("Dice", "5 5 6 5").text  # 10 + 2 against 11
    page.press("Attack").set("Dice", "5 6")
    assert "Hit for 6" in page.text  # 11 + 12 − 4 beats DEF 17 by 2, and 9 + 2 − AR 5
    assert "Hit for 6" in page.set("Dice", "7 6").text  # 13 + 7 beats 18 by 2, and 8 + 2 − 4
    assert "Round 2" in page.text and "30 / 40" in page.text and "32 / 38" in page.text

    page.set("Dice", "9 9 2 2").press("Attack").set("Dice", "10 7 9")
    assert "You have 2 Boon Points" in page.text  # 26 + 12 beats 17 by 21
    page.press("severe-blow")
    assert "Hit for 55" in page.text and ENDINGS["won"] in page.text  # (9 + 21) × 2 − 5
    assert "You are Wren" in page.press("Start again").text
    assert ENDINGS["won"] in page.press("Undo").text


def test_a_die_that_explodes_in_initiative_is_explained_there():
    page = to_the_fight(Driver(nw.FirstFight()))
    assert "explodes" not in page.text
    assert "explodes" in page.set("Dice", "10 3 7 5 5").text


def test_a_blow_says_whose_it_is():
    page = to_the_fight(Driver(nw.FirstFight())).set("Dice", "2 2 9 9").press("Attack")
    assert "Grell's attack Hit for 6" in page.set("Dice", "7 6").text
    assert "Your attack Miss" in page.set("Dice", "2 2").text


def test_defeat_has_its_ending():
    page = to_the_fight(Driver(nw.FirstFight())).set("Dice", "2 2 9 9").press("Attack")
    assert ENDINGS["lost"] in page.set("Dice", "10 10 10 9 9").text


def test_a_dodge_raises_the_def_that_the_foe_must_reach():
    page = to_the_fight(Driver(nw.FirstFight())).set("Dice", "2 2 9 9").press("dodge")
    assert "Your DEF is 24" in page.set("Dice", "5 6").text  # 11 + 7 passes by 3: 18 + 5 + 1


@pytest.mark.parametrize("initiative", ["9 9 2 2", "2 2 9 9"])
def test_a_stunned_foe_declares_no_attack(initiative):
    """Grell misses, and then 25 + 12 against DEF 17 buys the stun. His Save of 4 + 6 fails."""
    page = to_the_fight(Driver(nw.FirstFight())).set("Dice", "2 2 9 9").press("Attack")
    page.set("Dice", "3 3").set("Dice", "10 9 6").press("stunning-blow").set("Dice", "2 2")
    now = page.set("Dice", initiative).text.split("Round 2")[1]
    assert "Only you act" in now and "Grell declares" not in now and "acts first" not in now


def test_it_is_back_after_a_restart():
    to_the_fight(Driver(nw.FirstFight()))
    assert "Round 1" in Driver(nw.FirstFight()).text


def test_a_foes_snag_takes_hold():
    """A Dodge of 18 + 7 makes DEF 18 + 5 + 3, which Grell's 4 + 7 misses by 15."""
    page = to_the_fight(Driver(nw.FirstFight())).set("Dice", "2 2 9 9").press("dodge")
    assert (
        "rises by 8: 5 for the success, and 3 for the margin of 10" in page.set("Dice", "9 9").text
    )
    assert "pulled muscle −1" in page.set("Dice", "2 2").text
    page.set("Dice", "2 2").set("Dice", "2 2 9 9").press("Attack")
    assert "17 against DEF 18" in page.set("Dice", "5 6").text  # 11 + 7 − 1


def test_a_foe_who_hurts_himself_rolls_for_it():
    """DEF is 18 + 5 + 8, so 4 + 7 earns 2 Snag Points. The die's 9 is 4 more than his AR."""
    page = to_the_fight(Driver(nw.FirstFight())).set("Dice", "2 2 9 9").press("dodge")
    page.set("Dice", "10 10 6 6").set("Dice", "2 2")
    assert "Roll the damage of Hurt Yourself" in page.text
    assert "After AR 5, that is 4 damage" in page.set("Dice", "9").text and "34 / 38" in page.text


def test_a_save_against_a_boon_says_whose_it_is_and_why_its_tn():
    page = to_the_fight(Driver(nw.FirstFight())).set("Dice", "9 9 2 2").press("Attack")
    page.set("Dice", "10 9 6").press("stunning-blow")
    assert page.control("Roll").label == "Roll Grell's Con Save"
    assert "The TN is 17: the usual 15, plus 2 for the 2 Boon Points" in page.text
    assert "Grell's Con Save Failure 10 against TN 17" in page.set("Dice", "2 2").text
    assert "Grell loses this turn" in page.text and "Round 2" in page.text


def test_a_foe_who_is_knocked_prone_does_what_he_declared_and_stands_up_next_round():
    page = to_the_fight(Driver(nw.FirstFight())).set("Dice", "9 9 2 2").press("Attack")
    assert "Grell spends 4 AP to attack you" in page.set("Dice", "8 8").press("knock-prone").text
    page.set("Dice", "2 2").set("Dice", "9 9 2 2")
    assert "a plan to stand up and make a Fast Attack on you" in page.text


def test_a_fallen_foe_is_not_said_to_be_dazed():
    page = to_the_fight(Driver(nw.FirstFight())).set("Dice", "9 9 2 2").press("Attack")
    page.set("Dice", "10 10 9 8").press("severe-blow").press("daze-foe")  # a margin of 32
    assert "Grell dies" in page.text and "Grell is dazed" not in page.text


def test_a_useless_arm_comes_with_its_rule():
    """15 + 12 − 4 beats DEF 17 by 6, and 9 + 6 is more than his Constitution of 14."""
    page = to_the_fight(Driver(nw.FirstFight())).set("Dice", "9 9 2 2").press("aim")
    text = page.set("Dice", "7 8").text
    assert text.index("more than the fighter's Constitution") < text.index("The arm is useless")
    assert "Off hand −4" in page.set("Dice", "7 8").text


def test_the_second_scene_with_real_dice():
    page = Driver(nw.FirstFight()).press("Skip to the second scene")
    assert "throw 2 dice of 10 sides" in page.text.split("The Shingle Beach")[1]
    page.set("Dice", "5 5 4 4 3 3").press("run")  # 13, 10 and 7
    assert "leaves you 2 AP to spare" in page.text and page.control("load").disabled
    assert "Isla 36 / 36 2" in page.press("set-initiative").text  # AP, less the run and the shot
    page.set("Dice", "5 6")
    assert "Hit for 8" in page.text  # 11 + 11 − 2 beats DEF 16 by 4, and 8 + 4 − AR 4
    assert "25 / 38" in page.text and "must reload" in page.text  # Tam has bled

    assert "Isla: 23" in page.set("Dice", "4 4 3 3").text
    page.press("aid").press("load").set("Dice", "5 5")  # 10 + 8 against 15 + 3
    assert "Tam stops bleeding" in page.text and "25 / 38" in page.text

    page.set("Dice", "9 9 4 4 6 6").press("shoot").press("nothing").set("Dice", "6 6")
    assert "9 / 28" in page.text  # 12 + 11 beats 16 by 7, and 8 + 7 − 4
    assert "the fight is won" in page.set("Dice", "6 6").text  # Tam's 12 + 9, for 9 + 5 − 4
    assert "Roll initiative" in page.press("Play this scene again").text
    assert "Isla" in Driver(nw.FirstFight()).text


@pytest.mark.parametrize(("initiative", "ending"), [("9 9 2 2", "won"), ("2 2 9 9", "lost")])
def test_either_ending_leads_to_the_second_scene(initiative, ending):
    page = to_the_fight(Driver(nw.FirstFight())).set("Dice", initiative).press("Attack")
    page.set("Dice", "10 10 10 9 9")
    if ending == "won":
        page.press("mortal-blow")
    assert ENDINGS[ending] in page.text
    assert "you are Isla" in page.press("Play the second scene").text
    assert ENDINGS[ending] in page.press("Undo").text and "Isla" not in page.text


def test_unrun_it_is_one_whole_game_and_a_turn_comes_within_800_words():
    cells = nbformat.read(FOLDER / "00-start-here.ipynb", as_version=4).cells
    place = next(n for n, cell in enumerate(cells) if "FirstFight" in cell.source)
    told = text_of(cells[place].outputs[0].data["text/html"])
    assert ENDINGS["won"] in told and "Boon Point" in told and "First Aid" in told
    before = " ".join(cell.source for cell in cells[:place]) + told[: told.index("Round 2")]
    assert len(re.findall(r"\S+", before)) <= 800
