import pytest

import novus_widgets as nw
from novus_widgets.dice import Formula
from novus_widgets.whatif.one_line import read_line
from novus_widgets.whatif.other_readings import other_readings
from tests.driver import Driver, text_of


@pytest.mark.parametrize(
    ("line", "others"),
    [
        ("4d6>=4", ["4d6cs>=4"]),
        ("/r 4d6[a] > 4", ["/r 4d6[a]cs>=4"]),
        ("3d6!>4", ["3d6x>=4"]),
        ("3d6!>4+2", ["3d6x>=4+2"]),
        ("3d6x > 4", ["3d6x>4"]),
        ("2d10x10+5 vs 18", ["2d10x=10+5 vs 18"]),
        ("2d6r<3", ["2d6ro<3", "2d6r<=3"]),
        ("d4 + 2d6r1r2[Fire]", [""]),  # a note, and no line of ours says the same
        ("d4 + 2d6r1[Fire]", ["d4 + 2d6ro1[Fire]"]),
        ("1d20>10", ["1d20>=10"]),
        ("2d20kl < 10", ["2d20kl <= 10"]),
        ("1d100cs>95", ["1d100"]),
        ("/r 1d8+3/2 >= 4", ["/r (1d8+3)/2 >= 4"]),
        *((line, []) for line in ("(1d8+3)/2", "2d6/2+3", "4dF>=2", "4d6-L>=15")),
        ("d66", ["(d6*10 + d6)"]),
        ("6x4d6k3", ["4d6k3"]),
        *((line, [""]) for line in ("2d6rr1x", "2d6r1x", "2d6rr1rr2", "3d6x2=6", "d6r2=1")),
        *((line, []) for line in ("1d20>=10", "2d6r1!", "6*4d6k3", "2d66")),
        ("1d20cs>19+5", ["1d20+5"]),
        *((line, []) for line in ("2d6 >= 7", "2d6 vs 6", "2d20kh1 >= 15", "2d6 + 1 > 4", "d6x10")),
        *((line, []) for line in ("4d6cs>=4", "2d6ro1", "2d6rr<3", "d8[4d6>4]", "+5 vs 18")),
    ],
)
def test_what_another_roller_would_make_of_a_line(line, others):
    assert [each.line for each in other_readings(line)] == others


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("/roll 2d10x+5 vs 18", Formula(text="2d10x+5", target=18)),
        ("4d6cs>=4", Formula(text="4d6cs>=4")),
        ("4d6cs>=4 >= 2", Formula(text="4d6cs>=4", target=2)),
        ("4d6r1>=10", Formula(text="4d6r1", target=10)),
        ("2d10x >= 18", Formula(text="2d10x", target=18)),
        ("d8[vs foes under water]", Formula(text="d8[vs foes under water]")),
    ],
)
def test_a_comparison_belongs_to_the_dice_or_to_the_total(line, question):
    assert read_line(line) == question


def test_the_answer_says_how_it_was_read():
    text = text_of(read_line("2d10x+5 vs 18")._repr_html_())
    assert "40% to succeed" in text and "Read as 2d10 (exploding on 10) + 5." in text
    assert "Read as 1d6 × 3." in text_of(read_line("d6x3")._repr_html_())
    assert "For that, write 4d6cs>=4" in text_of(read_line("4d6>=4")._repr_html_())


@pytest.mark.parametrize(
    "widget", [lambda: nw.WhatIf("4d6>=4"), lambda: nw.explore(Formula(text="4d6", target=4))]
)
def test_a_button_takes_the_other_reading(widget):
    page = Driver(widget())
    assert "100% to succeed" in page.text and "Roll20 counts the dice" in page.text
    page.press("Use 4d6cs>=4")
    assert "2.0 on average" in page.text and "Roll20 counts the dice" not in page.text
    assert "3 successes" in page.set("Dice", "4 5 6 1").text


def test_the_offer_stays_with_its_answer_while_the_next_line_is_refused():
    page = Driver(nw.WhatIf("3d6!>4+2")).set("What if", "4dG")
    assert page.press("Use 3d6x>=4+2").widget.value.distribution.mean == pytest.approx(23)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("3d6x2=6", "In Foundry, dice that show 6 explode, at most 2 times in all."),
        ("2d6r1x", "Foundry applies each modifier in turn"),
    ],
)
def test_a_reading_that_we_cannot_work_out_gets_a_note_and_no_button(line, said):
    page = Driver(nw.WhatIf(line))
    assert said in page.text
    assert [each for each in page.controls.values() if each.label.startswith("Use ")] == []


def test_roll20s_greater_than_takes_the_number_too():
    assert "55% to succeed" in Driver(nw.WhatIf("1d20>10")).press("Use 1d20>=10").text
