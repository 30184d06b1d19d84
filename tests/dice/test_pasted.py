"""Dice as Roll20 and Foundry write them."""

from collections import Counter

import icepool
import pytest

from novus_widgets import dice
from novus_widgets.core.errors import InputError
from novus_widgets.dice import Formula
from tests.dice.test_notation import every_roll, exploding

d = icepool.d


def rerolled(sides, *faces, depth="inf"):
    return d(sides).reroll(faces, depth=depth)


def hits(die, holds):
    return die.map(lambda face: int(holds(face)))


def exploding_hits():
    return d(6).map({1: 0, 2: 0, 3: 0, 4: 0, 5: 1, 6: 1 + icepool.Again}, again_depth=22)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2d10x+5", lambda: 2 @ exploding(10) + 5),
        ("2D10 X - 1", lambda: 2 @ exploding(10) - 1),
        ("d6x3", lambda: d(6) * 3),
        ("d6 x (1 + 2)", lambda: d(6) * 3),
        ("d6×-1", lambda: -d(6)),
        ("(d6)x-1 + 2x-3", lambda: -d(6) - 6),
        ("d6xx2", lambda: exploding(6) * 2),
        ("3d6x>4", lambda: 3 @ d(6).explode([5, 6], depth=36)),
        ("2d6x=1", lambda: 2 @ d(6).explode([1], depth=22)),
        ("/r d20", lambda: d(20)),
        (" /ROLL 1d8[fire] + 2d6 [x2 (holy] + 3[STR]", lambda: d(8) + 2 @ d(6) + 3),
        ("4d6d1", lambda: d(6).highest(4, 3)),
        ("2d6r", lambda: 2 @ rerolled(6, 1)),
        ("2d6r1r3", lambda: 2 @ rerolled(6, 1, 3)),
        ("2d6rr<3", lambda: 2 @ rerolled(6, 1, 2)),
        ("2d6ro<=2", lambda: 2 @ rerolled(6, 1, 2, depth=1)),
        ("d6ro>0", lambda: d(6)),
        ("4d6r1d1", lambda: rerolled(6, 1).highest(4, 3)),
        ("2d20ro1kl1", lambda: rerolled(20, 1, depth=1).lowest(2, 1)),
        ("2d6!r1", lambda: 2 @ rerolled(6, 1).explode(depth=25)),
        ("4d6cs>=4", lambda: 4 @ hits(d(6), lambda face: face >= 4)),
        ("4d6cs>4 + 1", lambda: 4 @ hits(d(6), lambda face: face > 4) + 1),
        ("4d6cs3", lambda: 4 @ hits(d(6), lambda face: face == 3)),
        ("4d6cs≤6", lambda: icepool.Die([4])),
        ("5d6!cs>=5", lambda: 5 @ exploding_hits()),
        ("3d6!!cs>8", lambda: 3 @ hits(exploding(6), lambda total: total > 8)),
        ("4d6kh2cs<3", lambda: d(6).pool(4).highest(2).keep_outcomes([1, 2]).size()),
        ("max(d6, d8)", lambda: icepool.highest(d(6), d(8))),
        ("min(d20, d20, 2d6) + 5", lambda: icepool.lowest(d(20), d(20), 2 @ d(6)) + 5),
        ("max(1, d4 - 2) * 2", lambda: icepool.highest(1, d(4) - 2) * 2),
        ("max(d8x, d6x) - 2", lambda: icepool.highest(exploding(8), exploding(6)) - 2),
        ("min(max(d6, 3), d4!)", lambda: icepool.lowest(icepool.highest(d(6), 3), exploding(4))),
        ("max(-d6!, -d8!)", lambda: icepool.highest(-exploding(6), -exploding(8))),
        ("d6 * max(2, 3)", lambda: d(6) * 3),
    ],
)
def test_odds_match_icepool(text, expected):
    ours, theirs = dice.odds(text), expected()
    for total in {*theirs.outcomes(), *range(ours.low, ours.high + 1)}:
        assert ours.chance_of(total) == pytest.approx(float(theirs.probability(total)), abs=1e-13)


@pytest.mark.parametrize(
    "text",
    [
        *("d4r1!kh1", "2d3ro3!dl1", "2d3ro3!!kl1", "2d3x=1", "2d3x=2cs>1", "2d3x=1cs=3"),
        *("2d3!kh1cs>2", "2d3!kl1cs<2", "2d3!dl1cs<3", "2d3!dh1cs3", "2d3!!kh1cs<=4"),
        *("3d3dl1cs1", "max(d3!, 2d2cs2 * 3) - min(d2, d3ro1)"),
        *("(d3! - 4)/2 * 3", "5 - (3dF-H + d2)/2", "max(2dF, 3d2-L/2)"),
    ],
)
def test_odds_match_playing_every_roll(text):
    formula, played = Formula(text=text), Counter()
    for total, chance in every_roll(formula, longest=9):
        played[total] += chance
    unplayed = 1 - sum(played.values())
    assert unplayed < 0.03
    assert formula.distribution.chances.sum() == pytest.approx(1, abs=1e-12)
    for total, chance in played.items():
        assert -1e-12 <= formula.distribution.chance_of(total) - chance <= unplayed + 1e-12


def test_only_the_impossible_has_no_chance():
    assert dice.odds("min(d6!, 1000)").at_least(1000) > 0
    assert dice.odds("min(d6!, 1000)").at_least(1001) == 0
    assert dice.odds("max(d6!, 3)").at_least(10_000) > 0 == dice.odds("max(d6!, 3)").at_most(2)
    assert dice.odds("d6!cs6").at_least(500) > 0 == dice.odds("2d6!cs1").at_least(3)
    assert dice.odds("d6!!cs>900").chance_of(1) > 0 == dice.odds("d6r1").chance_of(1)


def test_a_roll_keeps_rerolls_successes_and_labels():
    roll = Formula(text="2d6r1[fire] + 3d6cs>4 + max(d4, d8)").resolve("1 1 4 2  5 4 6  3 7")
    assert roll.terms == (("2d6r1 [fire]", 6), ("3d6cs>=5", 2), ("max(1d4, 1d8)", 7))
    assert (roll.total, roll.pools[0].rerolled, roll.pools[2].among) == (15, (1, 1), (3, 7))
    assert Formula(text="d6ro1").resolve([1, 1]).total == 1


@pytest.mark.parametrize(
    ("text", "feature"),
    [
        ("4dF.1", "only Fate die"),
        ("[middle 1 of 3d20]", "AnyDice function"),
        ("[highest 5 of 4d6]", "from 1 to 4"),
        ("DR 5/magic", "damage reduction"),
        ("10/—", "damage reduction"),
        ("1d8/2 levels", "for each level"),
        ("1d6/1d6", "one at a time"),
        ("8d4kh4!", "Exploding after keeping"),
        ("4d6kh3x+5", "Exploding after keeping"),
        ("4d6kh3r1", "Rerolling after keeping"),
        ("4d6cs>3kh2", "after counting"),
        ("3d6!p", "Penetrating"),
        ("3d6xo", "only once"),
        ("3d6!>4", "3d6x>=5"),
        ("4d6x6kh3", "3d6x=5"),
        ("4d6x>4kh3", "explode below their top face"),
        ("4d6>=4", "4d6cs>=4"),
        ("4d6cs", "faces that count"),
        ("4d6kh3cs4", "middle face"),
        ("d20cs>19cf<2", "failures"),
        ("9d6cs>4df<2", "failures"),
        ("4d6ms>10", "margin of success"),
        ("d20min10", "for each die"),
        ("8d6sd", "Sorting"),
        ("2d6mt", "Matching"),
        ("{d6,d8}kh1", "Grouped"),
        ("[[d20+5]]", "Inline"),
        ("d20+@{str}", "Attributes"),
        ("d20 # to hit", "Comments"),
        ("d20+5 Roll to hit", "as a label"),
        ("d20 adv", "2d20kh"),
        ("/gmroll d20", "Chat commands"),
        ("floor(d6)", "Rounding"),
        ("(d4)d6", "computed number"),
        ("d[1,1,2]", "custom faces"),
        ("d6^2", "Powers"),
        ("d6 + [d4] + 2", "hold a label"),
        ("3d6 d2", "must come first"),
        ("8d6xd4", "not by other dice"),
        ("max(d6)", "two rolls"),
        ("d6r1ro2", "once and others again"),
        ("2d10x>=18", "no such face"),
        ("d6r<7", "for ever"),
        ("d6x>0", "for ever"),
        ("d6r6!", "always rerolled"),
        ("3d1000r<1000", "2,000 throws"),
        ("d100x>5", "over the limit"),
        ("max(400d1 * 9999, d6)", "100,000"),
    ],
)
def test_a_refusal_names_the_feature(text, feature):
    with pytest.raises(InputError) as caught:
        dice.odds(text)
    assert feature in str(caught.value)
