import pytest

from novus_widgets import novus
from novus_widgets.novus.ruleset.rules import HouseRules
from tests.oracle import RULESETS, novus_dice

GUARD = novus.Check(name="Guard", bonus=7, tn=18)
ROGUE = novus.Check(name="Rogue", bonus=5, tn=18)


def test_the_designers_guard_and_rogue():
    result = novus.Opposed(first=GUARD, second=ROGUE).resolve([10, 8, 1, 8, 10, 5])
    assert (result.first.total, result.first.margin) == (26, 8)
    assert (result.second.total, result.second.margin, result.winner) == (28, 10, "Rogue")


@pytest.mark.parametrize(
    ("rules", "chance"), list(zip(RULESETS, (0.387636, 0.408079), strict=True))
)
def test_opposed_odds(rules, chance):
    rogue, guard = ROGUE.replace(rules=rules), GUARD.replace(rules=rules)
    assert novus.Opposed(first=rogue, second=guard).chance == pytest.approx(chance, abs=5e-7)
    lead = novus_dice(rules) - novus_dice(rules)
    for edge in (-60, -9, 0, 1, 25):
        wins, loses = lead.probability(">", -edge), lead.probability("<", -edge)
        ours = novus.Opposed(first=guard.replace(tn=18 - edge), second=guard).chance
        assert ours == pytest.approx(float(wins / (wins + loses)), rel=1e-11, abs=0)


def test_a_tie_raises_both_tns_and_the_lesser_failure_wins():
    result = novus.Opposed(first=GUARD, second=ROGUE).resolve([4, 4, 5, 5, 2, 2, 3, 4])
    assert [(a.tn, b.tn) for a, b in result.rounds] == [(18, 18), (21, 21)]
    assert (result.first.margin, result.second.margin, result.first_wins) == (-10, -9, False)


def test_a_contest_is_certain_only_if_the_dice_cannot_explode():
    giant, plain = GUARD.replace(bonus=1000), HouseRules(changes=[("dice.explode", False)])
    assert (
        0
        < novus.Opposed(first=ROGUE, second=giant).chance
        < novus.Opposed(first=giant, second=ROGUE).chance
        < 1
    )
    assert (
        novus.Opposed(first=giant.replace(rules=plain), second=ROGUE.replace(rules=plain)).chance
        == 1
    )


def shift(margin):
    return (
        -5
        if margin >= 10
        else -3
        if margin >= 0
        else 0
        if margin >= -4
        else 3
        if margin >= -9
        else 5
    )


@pytest.mark.parametrize("rules", RULESETS)
def test_helpers_add_up(rules):
    dice = novus_dice(rules)
    helpers = [novus.Check(bonus=bonus, tn=15, rules=rules) for bonus in (6, -2, 0)]
    moved = sum((dice + helper.bonus - 15).map(shift) for helper in helpers)
    aided = novus.Aided(task=novus.Check(bonus=5, tn=22, rules=rules), helpers=helpers)
    assert abs(aided.chance - float((dice + 5 - moved).probability(">=", 22))) < 1e-12
    assert aided.replace(helpers=[]).chance == pytest.approx(float(dice.probability(">=", 17)))


@pytest.mark.parametrize("margin", range(-11, 12))
def test_each_band_of_a_bonus_roll(margin):
    aided = novus.Aided(task=novus.Check(tn=20), helpers=[novus.Check(bonus=5 + margin, tn=15)])
    result = aided.resolve([5, 5, 9, 9])
    assert result.task.tn == 20 + shift(margin)
    assert result.helpers[0].boon_points == 0  # the best result uses it up


@pytest.mark.parametrize(("margin", "done"), [(-1, 0), (0, 20), (1, 30), (8, 100), (9, 100)])
def test_percentage_total(margin, done):
    task = novus.PercentageTotal(check=novus.Check(bonus=5 + margin))
    assert task.resolve([5, 5]).percentage == done
    assert task.complete_chance == pytest.approx(
        float(novus_dice("standard").probability(">=", 18 - margin))
    )


def test_a_side_must_be_a_roll():
    with pytest.raises(ValueError, match="second: must be a Check or a Save, not 5"):
        novus.Opposed(first=GUARD, second=5)
