"""Work backward: its answer agrees with the heading, is put to use, and loses nothing."""

import pytest

import novus_widgets as nw
from novus_widgets import nord, novus
from tests.driver import Driver

# With +5, TN 15 gives 64% and TN 16 gives 55%.
UNSKILLED = novus.Check(bonus=3, tn=18, unskilled=True, modifiers={"Rope": 2})


def worked_backward(widget, lever, wanted="64"):
    page = Driver(widget).set("By changing", lever)
    return page.set("Wanted chance, %", wanted).press("Find it")


@pytest.mark.parametrize(
    ("question", "lever", "number", "why"),
    [
        (UNSKILLED, "tn", 15, "That is 10, and +5 for no ranks."),
        (UNSKILLED, "bonus", 13, "That is 11, and +2 for modifiers."),
        (novus.Aided(task=UNSKILLED), "task.tn", 15, "That is 10, and +5 for no ranks."),
        (novus.Opposed(first=UNSKILLED, second=UNSKILLED), "first.bonus", 8, "That is 6, and +2"),
        (novus.Dodge(modifiers={"Mud": -2}), "bonus", 5, "That is 7, and −2"),
        (novus.Attack(modifiers={"Aim": 2}), "attacker.attack_bonus", 8, "That is 6, and +2"),
        (nord.Attack(modifiers={"Flank": 2}), "bonus", 7, "That is 5, and +2"),
        (nord.MagicAttack(), "casting_modifier", 7, "That makes a magic attack of +8."),
    ],
)
def test_the_answer_names_the_number_in_the_heading(question, lever, number, why):
    page = worked_backward(nw.explore(question), lever)
    assert f"at {number} gives" in page.text and why in page.text


@pytest.mark.parametrize(
    ("line", "lever", "corrected"),
    [
        ("+5 vs 18", "tn", "+5 vs 15"),
        ("+3+2 against DEF 18", "tn", "+3+2 against DEF 15"),
        ("+5 vs 15+3", "bonus", "+8 vs 15+3"),
        ("+2", "bonus", "+5"),
        ("+2", "tn", "+2 vs 12"),
        ("-12 vs 18", "tn", "-12 vs TN −2"),
        ("Save +3 vs 20", "bonus", "Save +10 vs 20"),
        ("+5 vs 18 under first-edition-dice", "tn", "+5 vs 15 under first-edition-dice"),
        ("+5 vs +7", "second.bonus", "+5 vs +3"),
        ("+7 vs CA 17", "ac", "+7 vs CA 15"),
        ("/r d20[luck] > 3", "target", "/r d20[luck] > 7"),
        ("d20 >= d1", "target", "d20 − (d1) >= 7"),
    ],
)
def test_the_what_if_line_gets_the_answer(line, lever, corrected):
    page = worked_backward(nw.WhatIf(line), lever, "63")
    assert page.control("What if").value == corrected
    found = page.widget.value
    assert page.press("Show the odds").widget.value == found
    assert page.set("What if", "+1").widget.value.rules == "standard"


def test_the_what_if_line_keeps_its_dice():
    page = Driver(nw.WhatIf("+5 vs 18")).set("Dice", "6 5")
    assert not page.widget.result.success
    assert page.set("Wanted chance, %", "64").press("Find it").widget.result.success


def test_the_rules_menu_keeps_a_line_that_named_other_rules():
    page = Driver(nw.WhatIf("+5 vs 18 under first-edition-dice")).set("Rules", "standard")
    assert page.control("What if").value == "+5 vs 18"


def test_the_tn_calculator_uses_its_tn_and_keeps_the_rest():
    page = Driver(nw.TNCalculator()).press("Minor Complication").set("No ranks in the skill", True)
    before = page.set("Dice", "6 5").widget.value
    page.press("Use TN 15")
    assert page.widget.value == before.replace(base=7)
    assert page.widget.value.tn == 15 and page.widget.result.success
    assert "The base TN went from 15 to 7, so the TN is now 15." in page.text
    assert "Use TN" not in page.text


def test_the_tn_calculator_uses_its_bonus():
    page = Driver(nw.TNCalculator()).press("Major Complication").press("Use a bonus of +10")
    assert (page.widget.value.bonus, page.widget.value.tn) == (10, 20)


def test_the_tn_calculator_says_when_it_cannot_go_so_far():
    page = Driver(nw.TNCalculator(novus.TargetNumber(bonus=1000))).press("Use TN 1010")
    assert page.widget.value.tn == 1000
    assert "limits do not allow it to go any further" in page.text


def test_the_play_pages_tn_calculator_uses_its_tn():
    page = Driver(nw.PlayPage()).open_tab("TN").press("Major Complication").press("Use TN 15")
    assert "+5 against TN 15" in page.text and "base TN went from 15 to 10" in page.text
