import pytest

import novus_widgets as nw
from novus_widgets import dice, novus
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.widgets.both_games.what_if import EXAMPLES
from tests.driver import Driver


def test_a_line_is_answered_and_rolled():
    page = Driver(nw.WhatIf()).set("What if", "4d6kh3 + 1 >= 19")
    assert "to succeed, about 1 in 62" in page.text  # 21 rolls of 1,296
    page.set("Dice", "6 2 6 6")
    assert "Success with a total of 19" in page.text
    assert "Dropped: 2" in page.text


@pytest.mark.parametrize("line", EXAMPLES)
def test_every_example_works(line):
    page = Driver(nw.WhatIf("d4")).press(line).press("Roll")
    assert (page.error, page.control("What if").value) == ("", line)
    assert page.widget.result is not None


def test_a_mistake_keeps_the_text_and_the_last_answer():
    page = Driver(nw.WhatIf()).set("What if", "2d6 + <b>")
    assert page.error
    assert page.control("What if").value == "2d6 + <b>"
    assert "2d6 + <b>" not in page.html
    assert page.widget.value == novus.Check(bonus=5, tn=18)


def test_the_rules_menu_holds_for_later_lines():
    page = Driver(nw.WhatIf("+5", rules=HouseRules(changes=[("rolls.base_tn", 17)])))
    assert page.widget.value.tn == 17
    page.set("Rules", "first-edition-dice")
    assert (page.widget.value.tn, page.control("What if").value) == (15, "+5")
    page.set("What if", "d6").set("What if", "+5 vs 18")
    assert page.widget.value.chance == pytest.approx(0.38)


def test_a_value_set_from_outside_leaves_no_stale_line():
    page = Driver(nw.WhatIf())
    page.widget.value = novus.Save(bonus=1)
    assert page.control("What if").value == ""


def test_a_formula_has_a_calculator():
    page = Driver(nw.explore(dice.Formula(text="d20"))).set("Target", 16)
    assert "25% to succeed" in page.text
    assert "▸" in page.set("Formula", "d20 +").error


def test_under_holds_for_its_own_line_alone():
    page = Driver(nw.WhatIf()).set("What if", "+5 vs 18 under first-edition-dice")
    assert page.widget.value.rules == "first-edition-dice"
    assert page.set("What if", "+6 vs 18").widget.value.rules == "standard"
    page.set("Rules", "First-edition dice").set("What if", "+7 vs 18")
    assert page.widget.value.rules == "first-edition-dice"


@pytest.mark.parametrize(
    "line, found",
    [
        ("+5 vs 18", "+5 against TN 15"),  # 64 of the 100 opening throws make 10 or more
        ("save +3 vs 20", "+3 against TN 13"),
        ("+7 vs AC 17", "AC 15"),  # 13 faces of 20
        ("d20 >= 3", "at least 8"),
    ],
)
def test_a_line_can_be_worked_backward(line, found):
    assert found in Driver(nw.WhatIf(line)).set("Wanted chance, %", "65").press("Find it").text


def test_a_division_shows_its_working():
    page = Driver(nw.WhatIf("(1d8+3)/2")).set("Dice", "4")
    assert "Read as ((1d8 + 3) ÷ 2, rounded down)." in page.text
    assert "7 ÷ 2, rounded down, is 3." in page.text


def test_fate_dice_are_tapped_and_stay_through_a_link():
    page = Driver(nw.WhatIf("4dF + 2 >= 3"))
    assert page.control("Dice").pad == "signs"
    page.press("Faces/+").press("Faces/−").press("Faces/0").press("Faces/+")
    assert "Success with a total of 3" in page.text
    assert page.control("Dice").value == "+ − 0 +"
    again = nw.WhatIf()
    again.restore(page.widget.view_state().parts)
    assert again.result == page.widget.result
    assert nw.from_link(nw.to_link(again.value, repo="owner/name")) == again.value
