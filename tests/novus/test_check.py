from collections import Counter

import numpy as np
import pytest

from novus_widgets import novus
from novus_widgets.dice.sources import NeedsDie, RandomDice
from novus_widgets.novus.ruleset.rules import HouseRules
from tests.oracle import RULESETS, chances, novus_dice

FIRST = "first-edition-dice"


@pytest.mark.parametrize("rules", RULESETS)
def test_the_whole_table_agrees_with_icepool(rules):
    reach = {n: float(novus_dice(rules).probability(">=", n)) for n in range(-25, 51)}
    table = novus.odds_table(rules=rules)
    assert table.shape == (36, 41)
    for bonus in range(-5, 31):
        for tn in range(5, 46):
            assert abs(table.loc[bonus, tn] - reach[tn - bonus]) < 1e-12
            assert novus.Check(bonus=bonus, tn=tn, rules=rules).chance == table.loc[bonus, tn]


@pytest.mark.parametrize("rules", RULESETS)
def test_far_tails_keep_their_digits(rules):
    dice, total = novus_dice(rules), novus.Check(rules=rules).total
    for n in (60, 99, 130, 160):
        assert total.at_least(n) == pytest.approx(
            float(dice.probability(">=", n)), rel=1e-10, abs=0
        )
    for n in (-15, -22, -30):
        assert total.at_most(n) == pytest.approx(float(dice.probability("<=", n)), rel=1e-10, abs=0)


@pytest.mark.parametrize(
    ("rules", "mean", "reach", "chance"),
    [
        ("standard", 110 / 9, (0.9, 0.278, 0.118, 0.0462), 0.398),
        (FIRST, 11, (0.81262, 0.264, 0.114, 0.0448), 0.38),
    ],
)
def test_worked_examples(rules, mean, reach, chance):
    total = novus.Check(rules=rules).total
    assert total.mean == pytest.approx(mean)
    assert [total.at_least(n) for n in (6, 15, 20, 25)] == pytest.approx(reach, abs=1e-5)
    assert novus.Check(bonus=5, tn=18, rules=rules).chance == pytest.approx(chance)


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize(("bonus", "tn"), [(5, 18), (-5, 45), (30, 5)])
def test_points_and_percentage_agree_with_icepool(rules, bonus, tn):
    check, margin = novus.Check(bonus=bonus, tn=tn, rules=rules), novus_dice(rules) + bonus - tn
    for ours, rule in (
        (check.boon_points, lambda m: m // 10 if m >= 0 else 0),
        (check.snag_points, lambda m: -m // 10 if m < 0 else 0),
        (check.percentage, lambda m: min(100, 20 + 10 * m) if m >= 0 else 0),
    ):
        for outcome, chance in chances(margin.map(rule)).items():
            assert abs(ours.chance_of(outcome) - chance) < 1e-12


def test_only_the_certain_is_certain():
    assert novus.Check(bonus=13, tn=15).chance == 1
    assert novus.Check(bonus=12, tn=15).chance == pytest.approx(0.99)
    assert 0 < novus.Check(bonus=-1000, tn=1000).chance < 1e-30
    assert novus.Check(bonus=1000, tn=0, rules=FIRST).chance < 1
    assert novus.Check(bonus=1000, tn=0, rules=FIRST).snag_points.at_least(1) > 0


@pytest.mark.parametrize(
    ("rules", "faces", "total", "nova"),
    [
        ("standard", [8, 10, 5], 23, False),
        ("standard", [0, 0, 10, 2, 3], 35, False),
        ("standard", [1, 10, 4], 15, False),
        (FIRST, [1, 10], 11, True),
        (FIRST, [10, 1], 11, True),
        (FIRST, [1, 5, 1, 10], -5, False),
        (FIRST, [10, 5, 1], 16, False),
        (FIRST, [1, 1, 3, 4], -5, False),
    ],
)
def test_typed_dice(rules, faces, total, nova):
    result = novus.Check(rules=rules).resolve(faces)
    assert (result.total, result.nova) == (total, nova)
    assert list(result.dice.faces) == [face or 10 for face in faces]


def test_a_result_lists_what_is_switched_on():
    modifiers = [("Rope", 2), ("Rain", -4, False)]
    result = novus.Check(bonus=3, tn=18, modifiers=modifiers).resolve("8, 10 5")
    assert result.terms == (("Bonus", 3), ("Rope", 2))
    assert (result.total, result.margin, result.success, result.boon_points) == (28, 10, True, 1)


def test_no_ranks_is_a_major_complication():
    result = novus.Check(unskilled=True).resolve([5, 5])
    assert (result.tn, result.snag_points, result.percentage) == (20, 1, 0)


def test_a_save_earns_nothing():
    save = novus.Save(bonus=5, tn=18)
    assert save.chance == pytest.approx(0.398)
    assert save.boon_points.chance_of(0) == save.snag_points.chance_of(0) == 1
    assert save.resolve([10, 9, 9]).boon_points == save.resolve([1, 1]).snag_points == 0
    assert not hasattr(save, "percentage")


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"implode": True, "nova": True},
        {"implode": True},
        {"count": 3, "sides": 6},
        {"explode": False, "nova": True},
    ],
)
def test_rolled_dice_follow_the_computed_odds(changes):
    check = novus.Check(rules=HouseRules(changes=[(f"dice.{k}", v) for k, v in changes.items()]))
    dice, rolls, odds = RandomDice(1), 6000, check.total
    counts = Counter(check.play(dice).total for _ in range(rolls))
    rolled = np.cumsum([counts[n] for n in odds.outcomes]) / rolls
    assert rolled[-1] == 1
    assert np.abs(rolled - np.cumsum(odds.chances)).max() < 1.95 / rolls**0.5  # Kolmogorov, 0.1%


def test_a_seed_repeats_a_roll():
    check = novus.Check()
    assert check.roll(seed=7) == check.roll(seed=7) == check.resolve(check.roll(seed=7).dice.faces)
    assert len({check.roll(seed=n).total for n in range(20)}) > 5


@pytest.mark.parametrize(
    ("faces", "message"),
    [
        ([11, 3], "1 to 10.* 11"),
        ([True, 3], "1 to 10"),
        ([5.5, 3], "1 to 10"),
        ([4], "too few.*second die"),
        ([4, 5, 6], r"too many.*2 dice.*\[6\]"),
        ("4 x", "'x' is not a face"),
        (7, "list of faces"),
        (range(10**9), "at most 1,000"),
    ],
)
def test_bad_dice(faces, message):
    with pytest.raises(ValueError, match=message):
        novus.Check().resolve(faces)


def test_it_says_which_die_to_throw_next():
    with pytest.raises(NeedsDie, match="first die's 1, to subtract"):
        novus.Check(rules=FIRST).resolve([1, 4])


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        *(
            ({"bonus": bad}, "bonus: must be a whole number")
            for bad in (5.5, True, 10**9, "5", None, float("nan"), 10**5000)
        ),
        ({"rules": "second"}, "rules: 'second' is not a ruleset.*'standard'"),
        ({"bonsu": 1}, "bonsu: .*Did you mean 'bonus'"),
        ({"modifiers": [("Rope", 1.5)]}, "modifiers.0.value: must be a whole number"),
        ({"unskilled": "yes"}, "unskilled: must be True or False"),
    ],
    ids=lambda each: "" if isinstance(each, dict) else each[:9],
)
def test_bad_fields(fields, message):
    with pytest.raises(ValueError, match=message):
        novus.Check(**fields)
