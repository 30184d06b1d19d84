"""Suggestions against a search of every legal set, valued by the oracle's own arithmetic."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from novus_widgets import novus
from novus_widgets.core.errors import InputError
from tests.length import repeats
from tests.novus.combat import oracle
from tests.novus.combat.oracle import ASH, BRAM, STUNS, attack, house, price, reach

GOALS = ("damage", "drop", "stop")
SETS = list(
    oracle.one_of_each(
        oracle.DX, oracle.PIERCING, ["savage-attack"], STUNS, ["death-strike"],
        ["lightning-attack"], ["knock-prone"], ["rapid-reload"],
    )
)  # fmt: skip
MIND_SETS = list(oracle.one_of_each(STUNS, ["death-strike"]))


def legal(boons, points, bow):
    loaded = "rapid-reload" in boons
    usable = (loaded or "lightning-attack" not in boons) if bow else not loaded
    return usable and price(boons) <= points


@cache
def second_attack(fighter, armor, edge, needed, least):
    """The mean damage of a follow-up, and its chance of dealing what is needed."""
    odds = oracle.damage_odds(fighter, armor, edge, least)
    return sum(d * p for d, p in odds.items()), sum(p for d, p in odds.items() if d >= needed)


def worth(question, margin, boons):
    """The value of a set for each goal."""
    fighter, foe, head = question.attacker, question.defender, question.called_shot == "head"
    armor, least = 2 * foe.head_armor if head else foe.armor, question.book.combat.least_damage
    outcomes = oracle.damages(fighter, armor, margin, boons, least)
    values = dict.fromkeys(GOALS, 0.0)
    for dealt in outcomes:
        more, falls = 0, float(dealt >= foe.hits)
        if "lightning-attack" in boons:
            prone = 2 * ("knock-prone" in boons and fighter.weapon_kind != "bow")
            edge = fighter.attack_bonus - 4 + prone - foe.defense
            more, falls = second_attack(fighter, foe.armor, edge, foe.hits - dealt, least)
        earned = margin // 10 + head * max((dealt - 1) // ((foe.constitution - 10) // 3 + 5), 0)
        drops, stops = [], []
        for later in MIND_SETS if head else [()]:
            both = boons + later
            stuns = sum(boon in STUNS for boon in both)
            if price(both) <= earned and stuns < 2 and both.count("death-strike") < 2:
                lives = reach(15 + 2 * earned - foe.constitution_save)
                stands = (1 - falls) * (lives if "death-strike" in both else 1)
                drops.append(1 - stands)
                stops.append(1 - stands * reach(15 + earned - foe.constitution_save) ** stuns)
        for goal, value in zip(GOALS, (dealt + more, max(drops), max(stops)), strict=True):
            values[goal] += value / len(outcomes)
    return values


@settings(derandomize=True, max_examples=repeats(15, 40), deadline=None)
@given(
    margin=st.integers(10, 89),
    hits=st.integers(20, 400),
    armor=st.sampled_from([0, 9, 45]),
    skill=st.sampled_from([12, 45]),
    save=st.integers(0, 25),
    bow=st.booleans(),
    head=st.booleans(),
)
def test_the_suggestion_is_the_best_of_all_legal_sets(margin, hits, armor, skill, save, bow, head):
    question = attack(
        attacker=ASH.replace(attack_bonus=skill, weapon_kind="bow" if bow else "slashing"),
        defender=BRAM.replace(
            hits=hits, armor=armor, head_armor=armor // 2, constitution=40, constitution_save=save
        ),
        called_shot="head" if head else None,
    )
    choice = novus.BoonChoice(attack=question, margin=margin)
    every = [worth(question, margin, s) for s in SETS if legal(s, margin // 10, bow)]
    for goal in GOALS:
        best, found = max(each[goal] for each in every), choice.suggest(goal)
        assert legal(found.bought, margin // 10, bow)
        assert found.value == pytest.approx(best, abs=1e-9)
        assert worth(question, margin, found.bought)[goal] == pytest.approx(best, abs=1e-9)


@pytest.mark.parametrize("margin", [25, 47, 68])
def test_it_stays_the_best_under_house_rules(margin):
    rules = house(
        boons__severe_blow__group="",
        boons__severe_blow__excludes=("lightning-attack", "savage-attack"),
        boons__mortal_blow__enabled=False,
        boons__knock_prone__save="dexterity",
        boons__death_strike__cost=2,
        boons__death_strike__excludes=("dire-blow",),
        boons__gouge__cost=1,
        boons__gouge__effect="die",
        boons__gouge__amount=6,
    )
    question = attack(attacker=ASH.replace(attack_bonus=35), defender=BRAM.replace(hits=margin * 3))
    choice = novus.BoonChoice(attack=question.replace(rules=rules), margin=margin)
    names = "severe-blow dire-blow strong-attack savage-attack gouge pierce-armor lightning-attack "
    names += "knock-prone death-strike stunning-blow"
    figures = []
    for boons in oracle.subsets(names.split()):
        try:
            figures.append(choice.replace(bought=boons).figures())
        except InputError:
            continue
    for goal, name in zip(GOALS, ("mean_damage", "drop_chance", "stop_chance"), strict=True):
        found = choice.suggest(goal)
        assert choice.replace(bought=found.bought).figures()[name] == pytest.approx(found.value)
        assert found.value >= max(each[name] for each in figures) - 1e-12


def test_a_sure_drop_and_a_hopeless_one_are_exact():
    choice = novus.BoonChoice(attack=attack(), margin=10)
    assert choice.suggest("drop").value == 0
    assert choice.replace(attack__defender__hits=22).suggest("drop") == (
        "drop",
        ("strong-attack",),
        1,
    )


def test_after_a_head_shot_only_the_mind_is_open():
    question = attack(called_shot="head", defender=BRAM.replace(constitution_save=5))
    choice = novus.BoonChoice(attack=question, points=6, dealt=26, settled=["strong-attack"])
    assert choice.suggest("drop").bought == ("death-strike",)
    assert choice.suggest("drop").value == pytest.approx(1 - reach(22))
    assert {each.id for each in choice.options} == {"daze-foe", "death-strike", *STUNS}
