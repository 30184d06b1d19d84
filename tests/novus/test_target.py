import pytest

from novus_widgets import novus
from tests.oracle import RULESETS, novus_dice


def test_everything_adds_up_without_floor_or_cap():
    assert novus.target_number() == 15
    assert novus.target_number(minor_complications=1, major_advantages=1) == 13
    assert novus.target_number(major_advantages=4, minor_advantages=1) == -8
    assert novus.target_number(major_complications=10) == 65


@pytest.mark.parametrize("bad", [-1, 1.5, True])
def test_a_count_is_a_whole_number(bad):
    with pytest.raises(ValueError, match="minor_advantages: must be a whole number from 0"):
        novus.target_number(minor_advantages=bad)


def test_an_unknown_keyword_is_a_value_error():
    with pytest.raises(ValueError, match="Did you mean 'minor_advantages'"):
        novus.target_number(minor_advantage=1)


def test_steps_name_what_is_switched_on():
    circumstances = [{"name": "Fog"}, {"weight": "major_advantage", "on": False}]
    target = novus.TargetNumber(circumstances=circumstances, unskilled=True, base=20)
    assert [step.value for step in target.steps] == [20, 5, 3]
    assert (target.steps[-1].name, target.tn) == ("Fog (Minor Complication)", 28)


@pytest.mark.parametrize("rules", RULESETS)
def test_working_backward(rules):
    reach = {n: novus_dice(rules).probability(">=", n) for n in range(-30, 60)}
    for wanted in range(1, 100):
        best = max(n for n, chance in reach.items() if 100 * chance >= wanted)
        target = novus.TargetNumber(bonus=4, base=21, wanted_percent=wanted, rules=rules)
        assert (target.highest_tn, target.bonus_needed) == (best + 4, 21 - best), wanted
