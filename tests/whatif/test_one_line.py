from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from novus_widgets import nord, novus
from novus_widgets.core.errors import InputError
from novus_widgets.dice import Formula
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.whatif.one_line import read_line

CHECK = novus.Check(bonus=5, tn=18)


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("+5 vs 18", CHECK),
        ("5 VS. TN18", CHECK),
        ("+7 − 2 against def 15 + 3", CHECK),
        ("+5 ≥ 18", CHECK),
        ("–2", novus.Check(bonus=-2, tn=15)),
        ("Save +5 vs 18", novus.Save(bonus=5, tn=18)),
        ("+5 vs TN -2", novus.Check(bonus=5, tn=-2)),
        ("+5 vs +7", novus.Opposed(first=novus.Check(bonus=5), second=novus.Check(bonus=7))),
        ("+5 vs 18 under First-Edition-Dice", CHECK.replace(rules="first-edition-dice")),
        ("+7 vs AC 17", nord.Attack(bonus=7, ac=17)),
        (" 4d6kh3 ", Formula(text="4d6kh3")),
        ("2d10!+5>=18", Formula(text="2d10!+5", target=18)),
        ("d20 + 5 vs DC 15", Formula(text="d20 + 5", target=15)),
        ("d% < 30", Formula(text="d%", goal="less than", target=30)),
        ("2d6 = 7", Formula(text="2d6", goal="exactly", target=7)),
    ],
)
def test_a_line_is_a_question(line, question):
    assert read_line(line) == question


def test_dice_against_dice():
    assert read_line("d20 > d20 - 1").chance == pytest.approx(210 / 400)


def test_notation_and_the_novus_roll_agree():
    assert read_line("2d10!+5 >= 18").chance == pytest.approx(0.398) == CHECK.chance


def test_house_rules_by_name():
    hard = HouseRules(changes=[("rolls.base_tn", 17)])
    assert read_line("+5 under Hard", named={"Hard": hard}).tn == read_line("+5", hard).tn == 17


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (" ", "Type a what-if"),
        ("5", "with its sign"),
        ("+5 vs", "the end"),
        ("vs 18", "character 1"),
        ("+5 vs 18 please", "+5 vs 18 ▸p◂lease"),
        ("+5 vs 18 vs 3", "one comparison"),
        ("+5 vs AC 20/15", "One number"),
        ("11/6 vs AC 20", "One number"),
        ("+7 vs CMD 18", "combat maneuver"),
        ("+5 < 18", "▸<◂"),
        ("+5 vs d20", "not against dice"),
        ("+5000 vs 18", "1,000"),
        ("+5 vs DC 15", "d20+5 vs DC 15"),
        ("d20+7 vs AC 17", "+7 vs AC 17"),
        ("save d20 vs 3", "only a bonus"),
        ("+5 under standart", "Did you mean 'standard'?"),
        ("2d6 under standard", "only Novus rolls"),
        ("(" * 1000, "20 deep"),
    ],
    ids=lambda given: given[:20],
)
def test_a_mistake_is_pointed_at(line, said):
    with pytest.raises(InputError) as caught:
        read_line(line)
    assert said in str(caught.value)


PIECES = [*"+-<>=() 5İ", "18", "d6", "vs", "save", "tn", "ac", "dc", " under ", "standard"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_line_gives_a_question_or_our_error(line):
    with suppress(InputError):
        assert read_line(line).figures()
