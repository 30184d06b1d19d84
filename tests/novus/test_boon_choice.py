from collections import Counter

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.core.question import from_data, to_data
from tests.novus.combat.oracle import ASH, BRAM, COST, attack, house, reach


def refusals(choice):
    return {option.id: option.refusal for option in choice.options}


def test_each_refusal_has_its_reason():
    choice = novus.BoonChoice(attack=attack(), margin=34, bought=["strong-attack"])
    why = refusals(choice)
    assert (choice.points, choice.points_left, why["savage-attack"]) == (3, 2, "")
    assert why["severe-blow"] == "cannot be combined with Strong Attack"
    assert why["dual-strike"] == "costs 3 points, with 2 left"
    assert why["rapid-reload"] == "needs a bow"
    assert choice.damage.mean == 8 + 34 + 8 - 4
    assert from_data(to_data(choice)) == choice


def test_saves_show_their_tn_and_chance():
    choice = novus.BoonChoice(attack=attack(defender=BRAM.replace(constitution_save=7)), points=5)
    assert {name: save.tn for name, save in choice.saves.items()} == {
        "disarm-foe": 20, "stunning-blow": 20, "stunning-blow-2": 20, "death-strike": 25,
    }  # fmt: skip
    assert choice.saves["death-strike"].chance == pytest.approx(reach(18))
    assert any("Str Save is not given, so +9" in each for each in choice.assumptions)
    assert not any("Con Save" in each for each in choice.assumptions)


def test_giving_back_the_reload_gives_back_the_second_shot():
    choice = novus.BoonChoice(attack=attack(attacker=ASH.replace(weapon_kind="bow")), points=4)
    choice = choice.plus("rapid-reload").plus("lightning-attack").plus("bleeder")
    assert choice.minus("rapid-reload").bought == ("bleeder",)


def test_the_skill_and_snag_tables():
    skill = novus.BoonChoice(table="skill", points=9, bought=["finer-work"] * 5 + ["head-start"])
    assert Counter(option.cost for option in skill.options) == {1: 6, 2: 3, 3: 3}
    assert refusals(skill)["finer-work"] == "can be bought only 5 times"
    assert refusals(skill)["on-a-roll"] == "cannot be active along with Head Start"
    snags = novus.BoonChoice(table="snags", points=3, use="spell")
    assert Counter(option.cost for option in snags.options) == {1: 5, 2: 5, 3: 2}
    barred = {name for name, why in refusals(snags).items() if why}
    assert barred == {"friendly-fire", "shattered-weapon"}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"points": 1, "bought": ["severe-blow"]}, "cost 2 Boon Points, with only 1"),
        ({"table": "snags", "points": 1, "bought": ["breakage"]}, "cost 2 Snag Points"),
        ({"table": "skill", "bought": ["bleeder"]}, "not one of the Skill Boons"),
        ({"table": "snags", "bought": ["dud"]}, "only for a spell"),
        ({"points": -1}, "points: must be a whole number from 0"),
        ({"dealt": 5}, "Called Shot to the head"),
    ],
)
def test_bad_choices(fields, message):
    with pytest.raises(InputError, match=message):
        novus.BoonChoice(**fields)


def test_house_rules_change_the_table_and_its_cards():
    rules = house(boons__severe_blow__cost=3, boons__mortal_blow__enabled=False)
    choice = novus.BoonChoice(attack=attack(rules=rules), points=4)
    assert "mortal-blow" not in refusals(choice)
    assert choice.plus("severe-blow").points_left == 1
    with pytest.raises(InputError, match="not used under these rules"):
        choice.plus("mortal-blow")
    card = nw.rule("severe-blow", rules)
    assert "3 Boon Points" in card.text
    assert card.house
    assert not nw.rule("bleeder", rules).house


def test_every_boon_has_a_card_with_its_price():
    for boon, cost in COST.items():
        assert f"for {cost} Boon Point" in nw.rule(boon).text
    assert "TN 15 + 2 × the Boon Points earned" in nw.rule("death-strike").text
    assert "5: sling*." in nw.rule("base-damage").text
    assert "plate 12 (Dex −3)" in nw.rule("armor").text
