import itertools

import pytest

import novus_widgets as nw
from novus_widgets import dice, nord, novus
from novus_widgets.core.errors import InputError
from novus_widgets.novus.ruleset.rules import HouseRules

CHECK = novus.Check(bonus=5, tn=18)


def test_questions_of_any_game_side_by_side():
    frame = nw.compare(CHECK, nord.Attack(bonus=7, ac=17), Fireball="5d6").to_frame()
    assert frame.columns[0] == "chance"
    assert list(frame["chance"][:2]) == pytest.approx([0.398, 0.55])
    assert frame.loc["Fireball", "mean_total"] == pytest.approx(17.5)
    assert frame["chance"].isna()["Fireball"]


def test_a_list_and_a_dict_are_taken_too():
    assert nw.compare([CHECK, "d6"]) == nw.compare(CHECK, dice.Formula(text="d6"))
    assert nw.compare({"Bow": CHECK}) == nw.compare(Bow=CHECK)


def test_questions_that_read_alike_are_told_apart():
    names = nw.compare(CHECK, CHECK.replace(rules="first-edition-dice")).to_frame().index
    assert names[1] == "+5 against TN 18 (rules: first-edition-dice)"
    assert nw.compare(CHECK, CHECK).to_frame().index.is_unique


@pytest.mark.parametrize("questions", [(), (CHECK, 3), [CHECK] * 51])
def test_compare_refuses(questions):
    with pytest.raises(InputError, match="questions"):
        nw.compare(*questions)


def test_one_field():
    frame = nw.sweep(novus.Check(), tn=[6, 15, 20, 25])
    assert list(frame.columns[:2]) == ["tn", "chance"]
    assert list(frame["chance"]) == pytest.approx([0.9, 0.278, 0.118, 0.0462])


def test_two_fields_give_a_row_for_each_pair():
    frame = nw.sweep("+0 vs AC 10", bonus=range(3), ac=(n for n in (12, 15)))
    assert len(frame) == 6
    assert list(frame["chance"]) == pytest.approx(list((21 + frame["bonus"] - frame["ac"]) / 20))


@pytest.mark.parametrize("key", ["defender__defense", "defender.defense"])
def test_a_nested_field(key):
    frame = nw.sweep(novus.Attack(attacker=novus.Fighter()), **{key: [15, 20]})
    assert list(frame["chance"]) == pytest.approx([0.278, 0.118])
    assert frame.attrs["varied"] == {key: "Defense (DEF) of the defender"}


def test_rules_change_in_every_part_and_show_by_name():
    contest = novus.Opposed(first=CHECK, second=CHECK.replace(bonus=7))
    frame = nw.sweep(contest, rules=["first-edition-dice", HouseRules(name="Ours")])
    assert list(frame["rules"]) == ["first-edition-dice", "Ours"]
    assert list(frame["chance"]) == pytest.approx([0.408079, 0.387636], abs=1e-6)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({}, "one or two"),
        ({"bonus": [1], "tn": [1], "name": ["a"]}, "one or two"),
        ({"bonsu": [1]}, "Did you mean 'bonus'?"),
        ({"bonus": 5}, "list or a range"),
        ({"rules": "standard"}, "list or a range"),
        ({"bonus": []}, "from 1 to 10,000"),
        ({"bonus": itertools.count()}, "from 1 to 10,000"),
        ({"bonus": range(200), "tn": range(200)}, "at most 10,000 rows"),
        ({"bonus": [1, 2.5]}, "stopped at bonus=2.5"),
    ],
)
def test_sweep_refuses(fields, said):
    with pytest.raises(InputError) as caught:
        nw.sweep(CHECK, **fields)
    assert said in str(caught.value)


def test_a_comparisons_repr_is_rounded():
    compared = nw.compare(Low=dice.Formula(text="d6", target=3))
    assert repr(compared) == "Comparison(Entry('Low', chance=0.6667, mean_total=3.5000))"
