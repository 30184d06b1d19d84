from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.novus.round.initiative import lead_chance
from novus_widgets.novus.ruleset.rules import HouseRules, rulebook

DICE = 2 @ icepool.d10.explode(depth=14)
ONE_D4 = HouseRules(changes=[("dice.count", 1), ("dice.sides", 4), ("dice.explode", False)])


def initiative(*actors, **more):
    named = [{"name": "ABCDEFGHIJK"[i], **actor} for i, actor in enumerate(actors)]
    return novus.Initiative(actors=named, **more)


def order(result):
    return [(result.rolls[m.actor].name, m.on, m.timing) for m in result.resolving]


@pytest.mark.parametrize("lead", [0, 3, -7, 40])
def test_two_actors_against_icepool(lead):
    gap = DICE + lead - DICE
    wanted = float(gap.probability(">", 0) / gap.probability("!=", 0))
    assert initiative({"modifier": lead}, {}).chances == pytest.approx((wanted, 1 - wanted))
    assert lead_chance(rulebook("standard"), lead) == pytest.approx(wanted)


def test_four_actors_against_enumeration():
    modifiers = [0, 1, 1, 2]

    def winners(among):
        if len(among) == 1:
            return {among[0]: Fraction(1)}
        tops = Counter()
        for faces in product(range(1, 5), repeat=len(among)):
            counts = {i: face + modifiers[i] for i, face in zip(among, faces, strict=True)}
            tops[tuple(i for i in among if counts[i] == max(counts.values()))] += 1
        del tops[among]
        found = Counter()
        for top, ways in tops.items():
            for i, chance in winners(top).items():
                found[i] += chance * ways / tops.total()
        return found

    wanted = winners((0, 1, 2, 3))
    question = initiative(*({"modifier": m} for m in modifiers), rules=ONE_D4)
    assert question.chances == pytest.approx([float(wanted[i]) for i in range(4)])


def test_ten_equals_share_the_lead_and_eleven_are_refused():
    assert initiative(*[{}] * 10).chances == pytest.approx([0.1] * 10)
    with pytest.raises(InputError, match="at most 10"):
        initiative(*[{}] * 11)


def test_set_initiative_is_a_flat_twenty():
    wanted = DICE.probability("<", 20) + DICE.probability(20) / 2
    assert initiative({"set_initiative": True}, {}).chance == pytest.approx(float(wanted))
    both = initiative({"set_initiative": True, "modifier": 1}, {"set_initiative": True})
    assert both.chances == (1.0, 0.0)
    assert [roll.count for roll in both.resolve([]).rolls] == [21, 20]


def test_a_huge_lead_is_not_certain_while_dice_explode():
    first, second = initiative({"modifier": 1000}, {}).chances
    assert 0 < second < first < 1
    assert initiative({"modifier": 4}, {}, rules=ONE_D4).chances == (1.0, 0.0)


def test_nobody_is_first_when_all_lose_the_round():
    lost = float(DICE.probability("<=", 20))
    question = initiative({"surprised": True}, {"surprised": True})
    assert question.loss_chances == pytest.approx((lost, lost))
    assert sum(question.chances) == pytest.approx(1 - lost**2)


def test_a_tie_is_rolled_again_and_keeps_its_count():
    result = initiative({}, {}, {}).resolve([5, 5, 6, 4, 9, 9, 2, 2, 1, 3, 1, 1, 3, 3])
    assert order(result) == [("C", 18, "ordinary"), ("B", 10, "ordinary"), ("A", 10, "ordinary")]
    assert [roll.name for roll in result.declaring] == ["A", "B", "C"]


def test_the_surprised_lose_the_round_at_zero():
    question = initiative({"surprised": True, "modifier": 2}, {"surprised": True, "modifier": 3})
    result = question.resolve([9, 9, 9, 9])
    assert order(result) == [("B", 1, "ordinary")]
    assert [roll.name for roll in result.declaring] == ["B"]


def test_canceled_then_held_then_ordinary_and_extra_attacks_last():
    question = initiative(
        {"attacks": 3}, {"hold_until": 12, "attacks": 2}, {"cancel_at": 12, "attacks": 2}, {}
    )
    result = question.resolve([6, 6, 9, 9, 2, 2, 1, 1])
    assert order(result) == [
        ("C", 12, "canceled"),
        ("B", 12, "held"),
        ("A", 12, "ordinary"),
        ("D", 2, "ordinary"),
        ("B", None, "extra"),
        ("A", None, "extra"),
    ]
    assert result.resolving[-1].attacks == 2


def test_an_impossible_hold_or_cancel_is_explained():
    result = initiative({"hold_until": 12}, {"cancel_at": 3}).resolve([6, 6, 2, 2])
    assert order(result) == [("A", 12, "ordinary"), ("B", 4, "ordinary")]
    assert "not below their own initiative of 12" in result.resolving[0].note
    assert "too late" in result.resolving[1].note


def test_the_four_outcomes_of_a_meeting():
    meeting = novus.Surprise(groups=[{"perception": 0}, {"perception": 9}])
    assert meeting.outcomes == pytest.approx(
        {
            (False, False): 0.278 * 0.9,
            (False, True): 0.278 * 0.1,
            (True, False): 0.722 * 0.9,
            (True, True): 0.722 * 0.1,
        }
    )
    lost = float(DICE.probability("<=", 20))
    assert meeting.loss_chances == pytest.approx((0.722 * lost, 0.1 * lost))
    assert sum(meeting.first_chances) == pytest.approx(1 - 0.0722 * lost**2)
    assert meeting.resolve([7, 7, 3, 3]).surprised == (True, False)


def test_a_group_in_ambush_makes_no_roll():
    meeting = novus.Surprise(groups=[{"ambush": True}, {"perception": -20}, {"perception": 13}])
    assert (meeting.chances[0], meeting.chances[2], meeting.loss_chances[0]) == (0, 0, 0)
    assert meeting.resolve([1, 1, 1, 1]).surprised == (False, True, False)
