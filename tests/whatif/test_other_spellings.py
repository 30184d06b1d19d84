"""What users of other dice rollers and of Pathfinder type, and the spelling that we offer."""

import pickle

import pytest

import novus_widgets as nw
from novus_widgets import dice, nord
from novus_widgets.dice.syntax_errors import NotationError
from novus_widgets.whatif.one_line import read_line
from tests.driver import Driver

BOTH_ATTACKS = "+11 vs AC 20; +6 vs AC 20"


def refusal(read, text):
    with pytest.raises(NotationError) as caught:
        read(text)
    return caught.value


@pytest.mark.parametrize(
    ("text", "named", "offered"),
    [
        ("[highest 3 of 4d6]", "AnyDice", "4d6kh3"),
        ('output [lowest 1 of 2d20] + 5 named "a"', "AnyDice", "2d20kl1 + 5"),
        ("[highest of d6 and [highest 1 of 2d8]]", "AnyDice", "max(d6, 2d8kh1)"),
        ("3d[explode d6]", "AnyDice", "3d6!"),
        ("[count {5, 6} in 4d6]", "AnyDice", "4d6cs>=5"),
        ("[count {1, 6} in 4d6]", "AnyDice", ""),
        ("{1..3}@4d6", "AnyDice", "4d6kh3"),
        ("4d{-1,0,1}", "AnyDice", "4dF"),
        ("+11/+6", "full attack", "d20+11; d20+6"),
        ("d20+11/6", "full attack", "d20+11; d20+6"),
        ("+4/\t−1", "full attack", "d20+4; d20-1"),
        *((f"1d8+3{x}", "threat range", "1d8+3") for x in ("/19–20", "/18-20/×2", "/20", "/19+")),
        *((f"1d8{x}", "critical", "1d8") for x in ("/x3", " (19-20)", " 19-20/x2", "/19-20/3")),
        ("floor(2d6/2)", "rounds down", "2d6/2"),
        ("-floor(d6/2)", "rounds down", "-(d6/2)"),
        ("ceil(d8/3)", "rounds down", "(d8+2)/3"),
        ("2d6//2", "one /", "2d6/2"),
        ("2d6*0.25", "whole numbers", "2d6/4"),
        ("1.5 x 2d6", "whole numbers", "2d6*3/2"),
        ("1/2*2d6", "fraction", "2d6/2"),
        ("2d6*(3/2)", "fraction", "2d6*3/2"),
        ("1/2d6", "half a die", "d6/2"),
        ("[[d20+5]]", "Inline", "d20+5"),
        ("!r 1d20+5 adv # to hit", "Chat", "2d20kh+5"),
        ("d20+5 dis", "disadvantage", "2d20kl+5"),
        ("{d6,d8}kl1", "Grouped", "min(d6, d8)"),
        ("d20mi10", "minimum", "max(d20, 10)"),
        ("4d6pl1", "Avrae", "4d6dl1"),
        ("4d6e6", "Exploding", "4d6x=6"),
        ("5d6-2L", "drops", "5d6dl2"),
        ("4d6 drop the lowest", "dropping", "4d6dl1"),
    ],
)
@pytest.mark.parametrize("read", [dice.odds, read_line])
def test_a_spelling_is_named_and_ours_is_offered(read, text, named, offered):
    error = refusal(read, text)
    assert named in str(error)
    assert "; ".join(error.offers) == offered
    assert all(each in str(error) and read(each) for each in error.offers)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("+11/+6 vs AC 20", BOTH_ATTACKS),
        ("+11/+6 vs 20", BOTH_ATTACKS),
        ("d20+11/+6 vs AC 20", BOTH_ATTACKS),
        ("+1 longsword +11/+6 (1d8+3/19-20) vs AC 20", BOTH_ATTACKS),
        ("Melee bite +5 (1d6+3) vs touch AC 12", "+5 vs AC 12"),
        ("Fort +3 vs DC 17", "d20+3 vs DC 17"),
        ("[highest 3 of 4d6] >= 15", "4d6kh3 >= 15"),
    ],
)
def test_the_offer_is_the_whole_line(line, offered):
    assert "; ".join(refusal(read_line, line).offers) == offered


def test_a_whole_turn_is_offered_only_if_it_has_the_same_attacks():
    assert "nord.Attack(bonus=11, ac=20, attacks=2)" in str(refusal(read_line, "+11/+6 vs AC 20"))
    assert nord.Attack(bonus=11, ac=20, attacks=2).chances == pytest.approx((0.6, 0.35))
    hasted = str(refusal(read_line, "+11/+11/+6 vs AC 20"))
    assert "nord.Attack" not in hasted
    assert "+11 vs AC 20, then +11 vs AC 20, then +6 vs AC 20" in hasted


@pytest.mark.parametrize("text", ["1d8[+11/+6]", "1d8[crit /19-20]", "/r 1d8"])
def test_a_slash_in_a_label_or_a_command_changes_nothing(text):
    assert dice.odds(text) == dice.odds("d8")


def test_a_button_takes_the_offer():
    page = Driver(nw.WhatIf()).set("What if", "+11/+6 vs AC 20").press("Use +6 vs AC 20")
    assert (page.widget.value, page.error) == (nord.Attack(bonus=6, ac=20), "")
    assert "Use +11" not in page.text


def test_a_refusal_can_be_sent_to_another_process():
    error = refusal(dice.odds, "[highest 3 of 4d6]")
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
