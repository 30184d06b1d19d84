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
from novus_widgets.dice.sources import NeedsDie
from tests.length import repeats

d = icepool.d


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
            for face in range(1, need.sides + 1):
                yield from every_roll(formula, (*faces, face), chance / need.sides, longest)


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
        ("d6)", "closes nothing"),
        ("d6/2", "not divided"),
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


@settings(derandomize=True, deadline=None, max_examples=repeats(100, 400))
@given(st.text(max_size=12) | st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_text_gives_a_result_or_our_error(text):
    with suppress(InputError):
        totals = dice.odds(text)
        assert totals.chances.sum() == pytest.approx(1)
        assert totals.chance_of(dice.roll(text, seed=0).total) > 0
