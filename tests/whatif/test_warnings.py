"""A question's warnings go wherever its figures go."""

import pytest

import novus_widgets as nw
from novus_widgets import nord, novus
from novus_widgets.dice.notation import Formula
from novus_widgets.views.registry import static_html
from novus_widgets.whatif.links import question_query, read_question
from novus_widgets.whatif.side_by_side import SideBySide
from novus_widgets.whatif.warnings import warnings_of
from tests.driver import Driver, text_of

FORBIDDEN = novus.Block(stunned=True)
WHY = "The defender is stunned, so the rules forbid this Block."
WALL = novus.Fighter(armor=1000)
FLAT = {"rules__dice__explode": False}
BATTLE = novus.Battle(fights=100)
CASTER = nord.Battle(fights=100).replace(foes__caster_level=5)

WARNED = [
    (FORBIDDEN, WHY),
    (novus.Dodge(stunned=True), "forbid this Dodge"),
    (novus.Attack(foe_blocks=True, attacker=novus.Fighter(weapon_kind="bow")), "Block is left out"),
    (novus.MultipleAttacks().replace(attack__modifiers={"Luck": 30}), "beyond normal ability"),
    (novus.Aided(task=novus.Check(), helpers=[novus.Check(bonus=-9)]), "more harm than good"),
    (novus.RoundPlan(steps=["melee-attack"] * 3), "AP"),
    (novus.Duel(first=WALL, second=WALL).replace(**FLAT), "neither can hurt"),
    (novus.Tactics(defender=novus.Fighter(armor=30)), "really bare"),
    (BATTLE.replace(party=[WALL], foes=[WALL], **FLAT), "called off"),
    (novus.Day(battles=[BATTLE, BATTLE.replace(party=[WALL])]), "leaves out"),
    (nord.Attack(damage_dice="1d4-3"), "nonlethal"),
    (nord.Character(feats=["combat-reflexes", "improved-dodge"], dexterity=6), "suspended"),
    (nord.Distance(distance=5), "provokes"),
    (nord.Turn(actions=["attack"] * 5), "action"),
    (CASTER, "spells"),
    (nord.Day(battles=[CASTER]), "spells"),
    (Formula(text="2d6r<2"), "Roll20"),
]


@pytest.mark.parametrize(("question", "words"), WARNED, ids=[each.kind for each, _ in WARNED])
def test_a_comparison_shows_what_the_questions_own_view_warns_of(question, words):
    warnings = warnings_of(question)
    assert words in " ".join(warnings) and warnings
    comparison = nw.compare({"Plain": "+5 vs 18", "Odd": question})
    own, compared = (text_of(static_html(each)) for each in (question, comparison))
    for text in warnings:
        assert text in own and f"Odd: {text}" in compared
    assert list(comparison.to_frame().warnings) == ["", " ".join(warnings)]


def test_questions_without_warnings_have_no_column():
    assert "warnings" not in nw.compare(novus.Block(), novus.Attack(), nord.Attack()).to_frame()
    assert "warnings" not in nw.sweep(novus.Block(), bonus=[1, 2])


def test_a_link_and_the_page_that_opens_it_show_them():
    comparison = nw.compare(Fresh=novus.Block(), Stunned=FORBIDDEN)
    assert nw.from_link(nw.to_link(comparison, repo="a/b")).entries[1].warnings == (WHY,)
    linked = read_question(question_query(SideBySide.of(comparison))["q"])
    for value in (comparison, linked):
        assert f"Stunned: {WHY}" in Driver(nw.explore(value)).text
    assert f"Stunned: {WHY}" in nw.plot(comparison).layout.title.text
    assert WHY in Driver(nw.WhatIf(FORBIDDEN)).text


@pytest.mark.filterwarnings("ignore:stunned changes no figure")
def test_a_sweep_says_which_rows_they_are_for():
    frame = nw.sweep(novus.Block(), bonus=range(5), stunned=[False, True])
    assert list(frame.warnings) == ["", WHY] * 5
    assert f"stunned=True: {WHY}" in (shown := Driver(nw.explore(frame)).text)
    assert "bonus=" not in shown
    mixed = nw.sweep(lambda a, b: novus.Block(bonus=a + b, stunned=a > b), a=range(4), b=range(4))
    assert f"a=2, b=1; and 3 more: {WHY}" in Driver(nw.explore(mixed)).text
    assert f"In every case: {WHY}" in Driver(nw.explore(frame[frame.stunned])).text
    assert WHY not in Driver(nw.explore(frame[~frame.stunned])).text


def test_a_sweep_of_weapons_says_that_a_duel_flatters_a_crossbow():
    duel = novus.Duel(first=novus.FromStats())
    mace, crossbow = nw.sweep(duel, first__weapon=["mace", "heavy-crossbow"]).warnings
    assert not mace and "leaves out reloading" in crossbow
    assert crossbow in text_of(static_html(duel.replace(first__weapon="heavy-crossbow")))


def test_many_different_warnings_are_folded():
    frame = nw.sweep(novus.Attack(), modifiers=[{"Luck": n} for n in range(21, 31)])
    assert "More warnings (4)" in Driver(nw.explore(frame)).text


def test_solve_passes_them_on():
    with pytest.warns(UserWarning, match=WHY):
        nw.solve(FORBIDDEN, "bonus", chance=0.5)
