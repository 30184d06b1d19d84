import pytest

from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.party_roll import Member, PartyRoll, members, skills_of

PARTY = [
    Fighter(name="A", skills={"Stealth": 9}, constitution_save=9),
    Fighter(name="B", notes={"stealth": "+0", "Player": "Kim"}),
    Fighter(name="C"),
]
# The dice reach 6, 15 and 20 with these chances.
EASY, EVEN, HARD = 0.9, 0.278, 0.118


def test_any_and_all_with_one_who_has_no_ranks():
    roll = PartyRoll(skill="Stealth", party=members(PARTY, "Stealth", "standard"))
    assert roll.chances == pytest.approx([EASY, EVEN, HARD])
    assert roll.all_chance == pytest.approx(EASY * EVEN * HARD)
    assert roll.any_chance == pytest.approx(1 - (1 - EASY) * (1 - EVEN) * (1 - HARD))
    assert roll.successes.chance_of(3) == pytest.approx(EASY * EVEN * HARD)


def test_a_save_is_never_unskilled_and_earns_nothing():
    roll = PartyRoll(skill="Con Save", party=members(PARTY, "Con Save", "standard"))
    # With no Con given, the Save is +5, and 36 throws in 100 fall short of 10.
    assert roll.chances == pytest.approx([EASY, 0.64, 0.64])
    result = roll.resolve([9, 9, 1, 1, 7, 8])
    assert [each.total for each in result.rolls] == [27, 7, 20]
    assert result.successes == 2
    assert not any(each.boon_points or each.snag_points for each in result.rolls)


def test_only_the_certain_is_certain():
    crowd = [Member(bonus=0)] * 1000
    assert 0 < PartyRoll(party=crowd).all_chance < PartyRoll(party=crowd).any_chance < 1
    assert PartyRoll(party=[Member(bonus=13)]).all_chance == 1


def test_the_skills_on_offer():
    assert skills_of(PARTY[::-1]) == ["Stealth", "Str Save", "Dex Save", "Con Save"]


def test_a_save_is_known_by_its_full_name_in_any_case():
    assert PartyRoll(skill="dexterity save").rolls == PartyRoll(skill="Dex Save").rolls
