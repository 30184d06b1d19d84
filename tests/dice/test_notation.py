from collections import Counter
from contextlib import suppress

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from novus_widgets import dice
from novus_widgets.core.errors import InputError
from novus_widgets.core.question import from_data, to_data
from novus_widgets.dice import Formula
from novus_widgets.dice.sources import NeedsDie, faces_of
from tests.length import repeats

d = icepool.d
FATE_DIE = icepool.Die([-1, 0, 1])


def exploding(sides):
    return d(sides).explode(depth=22)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("d20", lambda: d(20)),
        ("d%", lambda: d(100)),
        ("7", lambda: icepool.Die([7])),
        ("3d1", lambda: icepool.Die([3])),
        ("2d6 + 3 - d4", lambda: 2 @ d(6) + 3 - d(4)),
        ("-d4 + -1", lambda: -d(4) - 1),
        ("10 - (d6 - 2) - 1", lambda: 11 - d(6)),
        ("1 + 2 * d6", lambda: 1 + 2 * d(6)),
        ("(d8 + 3) * 2 * -3", lambda: (d(8) + 3) * -6),
        ("0 * d6!", lambda: icepool.Die([0])),
        ("2d10! + 5", lambda: 2 @ exploding(10) + 5),
        ("2d10!! - d6!", lambda: 2 @ exploding(10) - exploding(6)),
        ("4d6kh3", lambda: d(6).highest(4, 3)),
        ("4d6k3", lambda: d(6).highest(4, 3)),
        ("4d6dl1", lambda: d(6).highest(4, 3)),
        ("2d20kh", lambda: d(20).highest(2, 1)),
        ("2d20kl1", lambda: d(20).lowest(2, 1)),
        ("9d8dh4", lambda: d(8).lowest(9, 5)),
        ("3d6kh3", lambda: 3 @ d(6)),
        ("3d6!!kh2", lambda: exploding(6).highest(3, 2)),
        ("3d6!!dh1", lambda: exploding(6).lowest(3, 2)),
        ("2d6/2", lambda: (2 @ d(6)) // 2),
        ("(1d8+3) ÷ 2", lambda: (d(8) + 3) // 2),
        ("1d8+3/2", lambda: d(8) + 1),
        ("(d4 - 4)/2", lambda: (d(4) - 4) // 2),
        ("-d6/2", lambda: -d(6) // 2),
        ("10 - d6/2", lambda: 10 - d(6) // 2),
        ("d6/2*3", lambda: d(6) // 2 * 3),
        ("d6*3/2", lambda: d(6) * 3 // 2),
        ("4/2 * d6", lambda: 2 * d(6)),
        ("(d20/2 + d4)/3/2", lambda: (d(20) // 2 + d(4)) // 3 // 2),
        ("d100/20 + (9d6)/20", lambda: d(100) // 20 + (9 @ d(6)) // 20),
        ("(2d10! - d6!)/3", lambda: (2 @ exploding(10) - exploding(6)) // 3),
        ("max(1, d4/2)", lambda: icepool.highest(1, d(4) // 2)),
        ("4d6-L", lambda: d(6).highest(4, 3)),
        ("4d6 − h", lambda: d(6).lowest(4, 3)),
        ("4d6-l+2", lambda: d(6).highest(4, 3) + 2),
        ("5d6-L2/2", lambda: d(6).highest(5, 3) // 2),
        ("dF", lambda: FATE_DIE),
        ("4df + 2", lambda: 4 @ FATE_DIE + 2),
        ("5dF-L", lambda: FATE_DIE.highest(5, 4)),
        ("4dFkl2 * 2 - d6", lambda: FATE_DIE.lowest(4, 2) * 2 - d(6)),
        ("4dF/2", lambda: (4 @ FATE_DIE) // 2),
    ],
)
def test_odds_match_icepool(text, expected):
    ours, theirs = dice.odds(text), expected()
    for total in {*theirs.outcomes(), *range(ours.low, ours.high + 1)}:
        assert ours.chance_of(total) == pytest.approx(float(theirs.probability(total)), abs=1e-14)


def every_roll(formula, faces=(), chance=1.0, longest=12):
    try:
        yield formula.resolve(faces).total, chance
    except NeedsDie as need:
        if len(faces) < longest:
            possible = faces_of(need.sides)
            for face in possible:
                yield from every_roll(formula, (*faces, face), chance / len(possible), longest)


@pytest.mark.parametrize("pick", ["", "kh1", "kh2", "kl2", "dh1", "dh2", "dl1"])
@pytest.mark.parametrize("explosion", ["", "!", "!!"])
def test_odds_match_playing_every_roll(explosion, pick):
    formula = Formula(text=f"3d3{explosion}{pick} * 2 - 1")
    played = Counter()
    for total, chance in every_roll(formula):
        played[total] += chance
    unplayed = 1 - sum(played.values())
    assert unplayed < 1e-3
    assert formula.distribution.chances.sum() == pytest.approx(1, abs=1e-12)
    for total, chance in played.items():
        assert -1e-12 <= formula.distribution.chance_of(total) - chance <= unplayed + 1e-12


def test_exploded_dice_are_kept_singly_and_compounded_ones_whole():
    faces = [6, 6, 2, 5]
    assert Formula(text="2d6!kh1").resolve(faces).total == 6
    assert Formula(text="2d6!!kh1").resolve(faces).total == 14
    assert Formula(text="2d6!dl1").resolve(faces).total == 17
    assert Formula(text="2d6!!dl1").resolve(faces).total == 14


def test_a_quotient_of_exploding_dice_has_no_highest_total():
    assert dice.odds("d6!/1000").at_least(1) > 0 == dice.odds("d6/7").at_least(1)
    assert dice.odds("-d6!/2").at_most(-5000) > 0 == dice.odds("-d6!/2").at_least(0)


@pytest.mark.parametrize(
    "faces",
    ["+ - 0 +", "+−0+", "1 -1 0 1", "+1, −1, 0, +1", "1-101", [1, -1, 0, 1], ["+", "−", "0", "+"]],
)
def test_fate_dice_are_typed_as_signs_or_numbers(faces):
    (pool,) = Formula(text="4dF").resolve(faces).pools
    assert [die.faces for die in pool.dice] == [(1,), (-1,), (0,), (1,)]


def test_a_plus_is_a_face_only_on_a_fate_die():
    assert Formula(text="2d6 + 2dF + d4").resolve("3+4 + + 2").total == 11
    assert Formula(text="2d6").resolve("3 + 4 +").total == 7


@pytest.mark.parametrize(
    ("text", "faces", "said"),
    [
        ("2dF", "+ 2", "a Fate die shows"),
        ("2dF", [1, 3], "a Fate die shows"),
        ("4d6-L", "3", "Throw a d6 for die 2 of 4d6-L"),
        ("2dF", "+", "Throw a Fate die for die 2 of 2dF"),
        ("2dF", "+ - +", "too many dice"),
        ("2d6", "3 -", "not a face"),
    ],
)
def test_a_wrong_face_is_refused(text, faces, said):
    with pytest.raises(InputError, match=said):
        Formula(text=text).resolve(faces)


def test_a_roll_lists_every_die():
    (pool,) = Formula(text="4d6kh3").resolve([3, 1, 6, 3]).pools
    assert pool.dice == (((3,), True), ((1,), False), ((6,), True), ((3,), True))
    assert dice.roll("10d20", seed=1) == dice.roll("10d20", seed=1) != dice.roll("10d20", seed=2)


@pytest.mark.parametrize(
    "text",
    ["2D6KH1×2−1", " 2 d 6 kh 1 x 2 – 1 ", "２ｄ６ｋｈ１＊２－１", "2d6kh1\u00a0✖\ufe0f2\t—1\n"],
)
def test_case_spaces_and_typographic_signs(text):
    assert dice.odds(text) == dice.odds("2d6kh1*2-1")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "nothing to roll"),
        (None, "as text"),
        ("2d6 + fire", "character 7: 2d6 + ▸f◂ire"),
        ("2d6 3", "2d6 ▸3◂"),
        ("1 2d6", "1 ▸2◂d6"),
        ("2d6 +", "the end"),
        ("2d", "number of sides"),
        ("d6²", "d6▸²◂"),
        ("(d6", "closing bracket"),
        ("d6)", "has no opening one"),
        ("d6/0", "divided by 0"),
        ("d6/(2-2)", "divided by 0"),
        ("d6/-2", "from 1 up"),
        ("12/d4", "not by dice"),
        ("500d1000/1000", "100,000"),
        ("min((d6! + 1000000)/1 * 100, d6!)", "100,000"),
        ("4d6 + 2 - L", "straight after the dice"),
        ("4d6-L-H", "more than once"),
        ("d6-L", "only die"),
        ("4dF!", "not supported for Fate dice"),
        ("4dFcs>0", "not supported for Fate dice"),
        ("1.5d6", "whole numbers"),
        ("d6*d6", "d6▸*◂d6"),
        ("d6!!!", "▸!◂"),
        ("4d6kh3!", "Exploding after keeping"),
        ("4d6kh3kl1", "once"),
        ("2d6kh3", "from 1 to 2"),
        ("2d6dl2", "from 1 to 1"),
        ("d6dl", "only die"),
        ("d20 >= 5", "compared"),
        ("__import__('os')", "character 1"),
        ("d1!", "at least 2 sides"),
        ("d0", "from 1 to 1,000"),
        ("0d6", "from 1 to 500"),
        ("999999d999999", "from 1 to 500"),
        ("300d6 + 300d6", "at most 500 dice"),
        ("101d6kh1", "at most 100 dice"),
        ("100d1000kh50", "over the limit"),
        ("500d1000", "100,000"),
        ("d6 * 1000000", "100,000"),
        ("1000 * 1000 * 1000", "1,000,000"),
        ("(" * 1000 + "1" + ")" * 1000, "20 deep"),
        ("1+" * 1000 + "1", "500 characters"),
    ],
    ids=lambda given: str(given)[:20],
)
def test_a_mistake_is_pointed_at(text, said):
    for use in (dice.odds, dice.roll):
        with pytest.raises(InputError) as caught:
            use(text)
        assert said in str(caught.value)


def test_large_pools_keep_their_rarest_totals():
    assert dice.odds("100d100").mean == pytest.approx(5050)
    assert dice.odds("100d100").chance_of(100) == pytest.approx(1e-200, rel=1e-9, abs=0)
    assert 0 < dice.odds("500d6").at_least(3000) < 1e-290
    assert dice.odds("500d6").at_least(3001) == 0
    assert dice.odds("500d6").at_least(501) < 1
    assert dice.odds("100d6!").mean == pytest.approx(420)
    assert dice.odds("d6!").at_least(10_000) > 0 == dice.odds("d6!").chance_of(6)
    assert dice.odds("3d6!kh2").at_least(13) == 0


@pytest.mark.parametrize(
    ("goal", "faces"),
    [("at least", 6), ("more than", 5), ("exactly", 1), ("less than", 14), ("at most", 15)],
)
def test_a_goal_has_the_same_odds_and_rolls(goal, faces):
    formula = Formula(text="d20", goal=goal, target=15)
    assert formula.figures() == pytest.approx({"chance": faces / 20, "mean_total": 10.5})
    assert sum(formula.resolve([face]).success for face in range(1, 21)) == faces
    assert from_data(to_data(formula)) == formula


PIECES = [*"dD!%+-*()x− 0126", "10", "kh", "kl", "dh", "dl", "2d6", "3d4!", "d8!!", "99999"]
PIECES += ["r", "ro<3", "x>4", "cs>=3", "cs<2", "max(d4,", "min(2,", "[a]", "/r"]
PIECES += ["/", "/2", "-L", "dF", "/+6", "/19-20", "[highest 1 of 2d6]", "floor(", ".5", "\t"]


@settings(derandomize=True, deadline=None, max_examples=repeats(100, 400))
@given(st.text(max_size=12) | st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_text_gives_a_result_or_our_error(text):
    with suppress(InputError):
        totals = dice.odds(text)
        assert totals.chances.sum() == pytest.approx(1)
        assert totals.chance_of(dice.roll(text, seed=0).total) > 0
