"""Tables, cards, refusals, and the rules that no worked example reaches."""

import doctest
from collections import Counter
from pathlib import Path

import pytest

import novus_widgets as nw
from novus_widgets import nord
from novus_widgets.core.errors import InputError
from novus_widgets.nord.cards import cards
from novus_widgets.nord.tables import ACTIONS, FEATS, MANEUVERS
from tests.plots import check_plot


def test_the_lists_have_the_rules_counts():
    counts = Counter((action.group, action.subtype) for action in ACTIONS.values())
    subtypes = ("attack", "move", "complex", "simple", "varies")
    assert [counts["basic", each] for each in subtypes] == [7, 4, 4, 15, 1]
    assert [counts["advanced", each] for each in subtypes] == [6, 2, 15, 10, 0]
    assert [counts["free", each] for each in subtypes] == [0, 0, 1, 10, 0]
    assert [counts["reaction", each] for each in subtypes] == [1, 0, 1, 4, 0]
    prices = Counter(action.price for action in ACTIONS.values())
    assert prices == {"1": 30, "1+": 1, "2": 19, "3": 12, "3+": 2, "0": 11, "reaction": 6}
    assert sum(not feat.standard for feat in FEATS.values()) == 9
    at_range = {key for key in MANEUVERS if "ranged" in ACTIONS[key].ways}
    assert at_range == {"bull-rush", "sunder", "grapple", "disarm", "trip", "dirty-trick"}


def test_every_card_is_whole():
    for card in cards().values():
        assert card.spanish and card.chapter and "{" not in card.text + card.reading, card.id
        assert set(card.related) <= cards().keys() - {card.id}, card.id


def test_cards_say_where_we_depart_from_the_wording():
    departing = {card.id for card in cards().values() if "departs" in card.reading}
    assert departing == {
        *("nord.dodge", "nord.ready", "nord.reaction", "pf1.combat-reflexes"),
        *("pf1.naturals", "nord.cast-defensively", "nord.adjacent"),
    }


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: nord.Counterspell(spell_level=3, slot_level=2), "level 3 or higher, not 2"),
        (lambda: nord.Dodge(denied_dex=True), "denied your Dexterity"),
        (lambda: nord.Parry(denied_dex=True), "denied your Dexterity"),
        (lambda: nord.Counterspell(denied_dex=True), "denied your Dexterity"),
        (lambda: nord.Dodge(aware=False), "not aware"),
        (lambda: nord.Dodge(react_to=2), "no second attack"),
        (lambda: nord.Dodge(or_later=True), "declared after"),
        (lambda: nord.Parry(parry_trait=False), "parry trait"),
        (lambda: nord.Parry(ranged=True), "Deflect Arrows"),
        (lambda: nord.Parry(ranged=True, deflect_arrows=True, for_ally=True), "aimed at you"),
        (lambda: nord.Attack().resolve([21]), "1 to 20"),
        (lambda: nord.Attack(attacks=4), "attacks.*1 to 3"),
        (lambda: nord.Attack(stance="ofensive"), "Did you mean 'offensive'"),
        (lambda: nord.Attack(stance="offensive", stance_from=2), "second attack"),
        (lambda: nord.Attack(damage_dice="100d100"), "damage_dice.*2,000"),
        (lambda: nord.Attack(damage_dice="1d"), "damage_dice"),
        (lambda: nord.Attack().using("Iria"), "must be a Character"),
        (lambda: nord.BestStance(attack=nord.Attack()), "damage_dice"),
        (lambda: nord.Maneuver(maneuver="steal", ranged=True), "never"),
        (lambda: nord.Maneuver(maneuver="grapple", nth_attack=3), "does not fit"),
        (lambda: nord.Character().save("Will"), "Did you mean 'will'"),
        (lambda: nord.Character().modifier("dex"), "dexterity"),
        (lambda: nord.Character().cmb("trpi"), "Did you mean 'trip'"),
        (lambda: nord.Distance(hindered=True).why_not("walk"), "charge, run"),
        (lambda: nord.Mishap().dice_of("x"), "overload"),
        (lambda: nord.MagicAttack().chance_against("15"), "whole number"),
        (lambda: nord.Turn(actions={"walk", "attack"}), "order matters"),
        (lambda: nord.MagicAttack(spell_level=10), "0 to 9"),
        (lambda: nord.Distance(distance=-1), "distance"),
        (lambda: nord.Distance(distance=float("nan")), "distance"),
        (lambda: nord.Distance(distance=1.25), "one decimal"),
        (lambda: nord.Distance(speed=0), "speed"),
        (lambda: nord.Distance(unit="yards"), "unit"),
    ],
)
def test_bad_input_is_refused_with_the_reason(ask, words):
    with pytest.raises(InputError, match=words):
        ask()


def test_a_critical_repeats_the_stance_bonus_but_not_the_extra_dice():
    attack = nord.Attack(damage_dice="1d8+3", extra_dice="1d6", stance="offensive", bab=4)
    assert attack.resolve([20, 20, 1, 2, 6]).damage == (1 + 3 + 4) + (2 + 3 + 4) + 6
    assert attack.replace(touch=True).resolve([19, 1, 6]).damage == 1 + 3 + 6


def test_a_stance_counts_for_a_parry_but_does_not_shield_an_ally():
    parry = nord.Parry(parry_bonus=9, ac=17, bab=4, stance="defensive")
    assert (parry.resolve([5, 5]).exchanges[0].reaction.total, parry.unopposed_ac) == (
        5 + 9 - 4 - 2,
        19,
    )
    assert parry.replace(for_ally=True).unopposed_ac == 17


def test_advice_can_be_to_do_nothing():
    advice = nord.ShouldIReact(attack_bonus=7, ac=17, acrobatics=10, parry_bonus=9)
    assert advice.best.defense.noun == "parry"
    assert advice.best.hits.mean == pytest.approx(207 / 400 + 7 / 20)
    assert advice.replace(size_gap=1).best.defense is None
    assert [course.name for course in advice.replace(denied_dex=True).courses] == ["Do not react"]
    best, simple, *_ = advice.replace(defense_declared="after").courses
    assert best.name == "Decide roll by roll" and simple.defense.or_later


@pytest.mark.parametrize(
    ("faces", "mishap", "amount"),
    [
        ([2, 1, 2, 3], "overload", 6),
        ([3], "wrong-target", None),
        ([6], "displaced", None),
        ([7], "reversed", None),
        ([10, 6, 5], "oddity", 11),
        ([11], "apparition", None),
        ([14, 12], "delayed", 12),
        ([15], "distracted", None),
        ([18], "stunned", None),
        ([20], "con-damage", None),
    ],
)
def test_each_mishap_throws_its_own_dice(faces, mishap, amount):
    result = nord.Mishap(spell_level=3).resolve(faces)
    assert (result.row.id, result.amount and result.amount.total) == (mishap, amount)
    assert result.row.replaces == (faces[0] in (3, 6, 7, 14))


def test_some_mishaps_need_no_dice():
    assert nord.Mishap(spell_level=0).resolve([1]).amount.total == 0
    assert nord.Mishap(instantaneous=False).resolve([9]).amount is None


def test_a_spell_on_several_targets():
    spell = nord.MagicAttack(casting_modifier=4, save=15, targets=3, other_saves=[10])
    faces = [20, 11, 10, 1, 1, 5, 6, 5, 2]  # critical; a tie; displaced; success; damage twice
    targets = spell.replace(damage_dice="1d6").resolve(faces).targets
    assert [target.damage for target in targets] == [7, 2, None, 5]
    assert spell.affected.mean == pytest.approx(3 * 0.5 + 0.75)


@pytest.mark.parametrize(
    ("fields", "charge", "run"),
    [
        ({"distance": 14}, False, True),
        ({"distance": 15}, True, True),
        ({"distance": 65}, True, True),
        ({"distance": 66}, False, True),
        ({"distance": 125}, False, True),
        ({"distance": 126}, False, False),
        ({"distance": 96, "heavy_armor": True}, False, False),
        ({"distance": 30, "hindered": True}, False, False),
        ({"distance": 4.5, "unit": "meters"}, True, True),
        ({"distance": 4.4, "unit": "meters"}, False, True),
    ],
)
def test_charging_and_running(fields, charge, run):
    scene = nord.Distance(**fields)
    assert (not scene.why_not("charge"), not scene.why_not("run")) == (charge, run)


def test_meters_suffer_no_rounding():
    assert nord.Distance(unit="meters", distance=2.1, reach=0, speed=0.3).actions == 7


QUESTIONS = [
    nord.Attack(
        bonus=7, attacks=3, damage_dice="1d6!-4", stance="defensive", modifiers={"<blink>": 1}
    ),
    nord.BestStance(attack=nord.Attack(damage_dice="2d6", attacks=2)),
    nord.FullAttack(attack=nord.Attack(bab=16, stance="offensive", attacks=3), standard_bonus=20),
    nord.Character(name="<blink>", dexterity=15, feats=["combat-reflexes", "improved-dodge"]),
    nord.Maneuver(maneuver="grapple", target={"size": "large"}, stance="offensive"),
    nord.Dodge(attacks=3, acrobatics=12, defense_declared="after"),
    nord.Parry(for_ally=True, parry_bonus=9),
    nord.ShouldIReact(ranged=True),
    nord.Counterspell(spellcraft=3, aimed_at="will"),
    nord.MagicAttack(targets=20, other_saves=[30], damage_dice="5d6"),
    nord.Mishap(spell_level=0),
    nord.WhatChanges(subject="monster", size="large", stances=False),
    nord.Distance(unit="meters", distance=10.5),
    nord.Turn(actions=["change-stance:offensive", "attack", "trip", "ready-action", "attack"]),
    nord.Turn(actions=[{"action": "track", "cost": 9}]).next(),
]


def test_every_public_name_is_among_the_questions():
    assert {type(question).__name__ for question in QUESTIONS} == set(nord.__all__) - {
        "Protection",
        "read_stat_block",
        "Battle",
        "Day",
    }


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.kind)
def test_a_question_can_be_shared_plotted_and_shown(question):
    assert nw.from_link(nw.to_link(question, repo="owner/name")) == question
    check_plot(question)
    assert all(type(number) in (int, float) for number in question.figures().values())
    results = [question.roll(seed) for seed in range(25)] if hasattr(question, "roll") else []
    for value in (question, *results):
        html = value._repr_html_()
        assert "nw-" in html and "<blink>" not in html


def test_the_manuals_examples():
    page = Path(__file__).parents[2] / "docs" / "nord.md"
    failed, tried = doctest.testfile(str(page), False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_a_row_of_a_table_is_found_in_any_spelling():
    assert nord.Maneuver(maneuver="Bull Rush") == nord.Maneuver(maneuver="bull-rush")
