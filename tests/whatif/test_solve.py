"""Asking backward. Each answer is held to trying every value."""

import re
import warnings

import pytest

import novus_widgets as nw
from novus_widgets import nord, novus
from tests.driver import Driver

CHECK = novus.Check(bonus=5, tn=18)
ASH = novus.Fighter(name="Ash", hits=40, attack_bonus=12, defense=18, base_damage=8, armor=6)
ORC = novus.Fighter(name="Orc", hits=20, attack_bonus=7, defense=16, base_damage=7, armor=3)
BATTLE = novus.Battle(party=[ASH] * 3, foes=[ORC], fights=2000)


def test_the_tn_for_a_chance():
    # 79 of the 100 opening throws make 8 or more, and 72 make 9 or more.
    assert nw.solve(CHECK, "tn", chance=0.78) == CHECK.replace(tn=13)
    assert nw.solve("+5 vs 18", "tn", chance="75%").tn == 14


@pytest.mark.parametrize(
    ("question", "field", "figure", "target", "values"),
    [
        (CHECK, "bonus", "chance", 0.9, range(-20, 40)),
        (CHECK, "tn", "chance", 0.01, range(1, 70)),
        (CHECK, "tn", "boon_chance", 0.5, range(1, 40)),
        (nord.Attack(bonus=7, ac=17), "ac", "chance", 0.31, range(1, 40)),
        (nord.MagicAttack(spell_level=3), "save", "chance", 0.5, range(1, 40)),
        (novus.Attack(attacker=ASH, defender=ORC), "defender.armor", "mean_damage", 9, range(40)),
        (novus.Duel(first=ASH, second=ORC), "second__hits", "chance", 0.5, range(100, 250)),
        (novus.Challenge(rolls=[CHECK] * 5), "need", "chance", 0.7, range(1, 6)),
        (novus.PercentageTotal(check=CHECK), "tries", "complete_chance", 0.8, range(1, 15)),
        (BATTLE, "foes.Orc.count", "chance", 0.75, range(1, 12)),
        (BATTLE.replace(foes__count=5), "foes.attack_bonus", "chance", 0.3, range(5, 16)),
    ],
)
def test_no_other_value_comes_nearer(question, field, figure, target, values):
    def miss(asked):
        return abs(asked.figures()[figure] - target)

    nearest = min((question.replace(**{field: each}) for each in values), key=miss)
    assert nw.solve(question, field, **{figure: target}) == nearest


def test_a_target_out_of_reach_warns_and_changes_no_more_than_it_must():
    # A natural 1 misses, so 95% is the most. With +7 against AC 9, only that misses.
    with pytest.warns(UserWarning, match="99% is out of reach: ac at 9 gives 95"):
        assert nw.solve(nord.Attack(bonus=7, ac=17), "ac", chance=0.99).ac == 9
    with warnings.catch_warnings(action="error"):
        assert nw.solve(CHECK, "tn", chance=1).chance == 1


@pytest.mark.parametrize(
    ("field", "target", "told"),
    [
        ("tn", {"chance": 75}, "from 0 to 1"),
        ("tn", {"chance": "175%"}, "from 0% to 100%"),
        ("tn", {"chance": float("nan")}, "from 0 to 1"),
        ("tn", {"chanse": 0.5}, "Did you mean 'chance'"),
        ("tn", {}, "give exactly one"),
        ("bonsu", {"chance": 0.5}, "Did you mean 'bonus'"),
        ("unskilled", {"chance": 0.5}, "must hold a whole number"),
    ],
)
def test_a_mistake_is_named(field, target, told):
    with pytest.raises(nw.InputError, match=told):
        nw.solve(CHECK, field, **target)


@pytest.mark.parametrize("typed", ["72", "72%", " 71,5 % "])
def test_the_control_sets_the_field(typed):
    page = Driver(nw.RollBuilder(CHECK)).set("Wanted chance, %", typed).press("Find it")
    assert page.widget.tn == 14 and "TN at 14 gives 72" in page.text
    assert "TN at 14 gives" not in page.set("Bonus", 6).text


def test_the_control_changes_nothing_when_it_cannot_get_there():
    page = Driver(nw.explore(nord.Attack(bonus=7, ac=17)))
    assert "out of reach" in page.set("Wanted chance, %", "99").press("Find it").text
    assert page.set("Wanted chance, %", "often").press("Find it").error
    assert page.widget.ac == 17


@pytest.mark.parametrize(
    "question",
    [
        pytest.param(
            BATTLE.replace(foes=[ORC, ORC.replace(name="St. Orc")]), marks=pytest.mark.slow
        ),
        novus.Challenge(
            rolls=[CHECK, novus.Aided(task=CHECK), novus.Opposed(first=CHECK, second=CHECK)], need=2
        ),
        novus.Duel(),
        novus.Attack(),
        novus.MultipleAttacks(),
        novus.Opposed(first=CHECK, second=CHECK),
        novus.Aided(task=CHECK),
        novus.Dodge(),
        nord.Attack(),
        nord.MagicAttack(),
        nord.Counterspell(),
    ],
    ids=lambda each: each.kind,
)
def test_every_lever_moves_the_chance(question):
    for lever in nw.explore(question).levers():
        page, chances = Driver(nw.explore(question)).set("By changing", lever), []
        for wanted in ("10", "90"):
            text = page.set("Wanted chance, %", wanted).press("Find it").text
            chances.append(float(re.search(r" at \S+ gives [<>]?([\d.]+)%", text)[1]))
        assert chances[0] < chances[1], lever
