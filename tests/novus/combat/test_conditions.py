"""A question stores its conditions once, and keywords such as `foe_prone` stand for them."""

import inspect

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.novus.combat.condition_table import CONDITIONS
from novus_widgets.novus.combat.conditions import Conditions
from novus_widgets.novus.ruleset.rules import rulebook
from tests.driver import Driver

# A keyword, and the same thing said with `conditions` or `foe_conditions`.
SAME = [
    (novus.Attack, "foe_prone", True, {"foe_conditions": {"prone": True}}),
    (novus.Attack, "dazed", True, {"conditions": {"dazed": 1}}),
    (novus.Attack, "strain", 2, {"conditions": {"strain": 2}}),
    (novus.Attack, "running", True, {"conditions": {"actions": ["run"]}}),
    (novus.Attack, "canceled", True, {"conditions": {"cancel_at": 0}}),
    (novus.RoundPlan, "hasted", True, {"conditions": {"hasted": True}}),
    (novus.RoundPlan, "surprised", True, {"conditions": {"surprised": True}}),
    (novus.Dodge, "dazed", True, {"conditions": {"dazed": 1}}),
    (novus.Dodge, "running", True, {"conditions": {"actions": ["run"]}}),
    (novus.Block, "stunned", True, {"conditions": {"stunned": 1}}),
    (novus.Block, "foe_to_defense", 3, {"foe_conditions": {"to_defense": 3}}),
]


@pytest.mark.parametrize(("kind", "keyword", "value", "stored"), SAME)
def test_a_keyword_and_the_stored_conditions_are_one_thing(kind, keyword, value, stored):
    asked = kind(**stored)
    assert kind(**{keyword: value}) == kind().replace(**{keyword: value}) == asked
    assert getattr(asked, keyword) == asked.at(keyword) == value
    assert asked.replace(**{keyword: type(value)()}) == kind()
    assert nw.from_link(nw.to_link(asked, repo="owner/name")) == asked
    assert keyword in inspect.signature(kind).parameters
    assert f"\n    {keyword}: " in kind.__doc__


def test_the_form_shows_stored_conditions_and_can_end_them():
    page = Driver(nw.explore(novus.Attack(foe_conditions={"prone": True})))
    assert page.control("Foe is prone").value is True
    assert page.set("Foe is prone", False).widget.value == novus.Attack()


@pytest.mark.parametrize(
    ("kind", "field"),
    [
        (novus.Attack, "conditions"),
        (novus.Attack, "foe_conditions"),
        (novus.RoundPlan, "conditions"),
        (novus.Dodge, "conditions"),
        (novus.Block, "conditions"),
    ],
)
def test_each_form_shows_every_stored_condition_in_one_control(kind, field):
    def shown(page):
        return {id: getattr(control, "value", None) for id, control in page.controls.items()}

    plain = shown(Driver(nw.explore(kind())))
    for id, row in CONDITIONS.items():
        page = Driver(nw.explore(kind(**{field: {id: 1 if row.limits else True}})))
        [control] = [key for key, value in shown(page).items() if value != plain.get(key)]
        off = type(page.controls[control].value)()
        assert page.set(control, off).widget.value == kind()


@pytest.mark.parametrize("kind", [novus.Dodge, novus.Block])
def test_a_defender_who_cannot_act_is_told_so(kind):
    assert kind(dazed=True).warnings == ()
    page = Driver(nw.explore(kind())).set("Stunned", True)
    assert f"is stunned, so the rules forbid this {kind.__name__}" in page.text
    assert "is helpless" in kind(conditions={"health": "helpless"}).warnings[0]


def test_a_foe_who_has_dodged_does_not_dodge_again():
    """+10 against DEF 18 + 5 needs 13 on the dice, which is 39.8%."""
    attack = novus.Attack(foe_conditions={"dodge": 5}, foe_dodges=True)
    assert attack.chance == pytest.approx(0.398) and "has dodged" in attack.warnings[0]
    page = Driver(nw.explore(attack)).set("DEF from a Dodge", "")
    assert page.widget.value == novus.Attack(foe_dodges=True)


def test_the_form_shows_an_attack_boost_and_can_end_it():
    page = Driver(nw.explore(novus.Attack(boost=2)))
    assert page.control("Attack Boost from last round").value == 2
    assert page.set("Attack Boost from last round", 0).widget.value == novus.Attack()


def test_a_keyword_is_a_trait_of_the_widget():
    widget, seen = nw.explore(novus.Attack()), []
    widget.observe(lambda change: seen.append(change.new), "foe_prone")
    widget.foe_prone = True
    assert widget.value.foe_conditions.prone
    widget.value = novus.Attack()
    assert seen == [True, False]


def test_a_keyword_can_be_swept():
    """+10 against DEF 18 needs 8 on the dice, or 6 with the +2 for a prone foe."""
    frame = nw.sweep(novus.Attack(), foe_prone=[False, True])
    assert list(frame["chance"]) == pytest.approx([0.79, 0.90])


def test_a_switch_keeps_the_turns_that_are_left():
    attack = novus.Attack(conditions={"dazed": 3})
    assert attack.replace(dazed=True).conditions.dazed == 3


@pytest.mark.parametrize(
    ("given", "error"),
    [
        ({"foe_prone": "yes"}, "foe_prone: must be True or False"),
        ({"strain": -1}, "strain: must be a whole number from 0"),
        ({"foe_pron": True}, "foe_prone"),
    ],
)
def test_a_bad_keyword_is_named(given, error):
    with pytest.raises(InputError, match=error):
        novus.Attack(**given)


@pytest.mark.parametrize("row", CONDITIONS.values(), ids=CONDITIONS)
def test_a_row_names_a_card_actions_and_settings_that_exist(row):
    book = rulebook("standard")
    assert nw.rule(row.card).id == row.card
    forbidden = () if row.forbids == "everything" else row.forbids
    assert {*row.recovery, *forbidden} <= set(book.round.actions)
    assert set(row.details) <= set(Conditions.model_fields)
    assert all(row.modifier(on, book, 1) for on in row.modifiers)


def test_the_advisor_shows_conditions_and_sets_them():
    page = Driver(nw.explore(novus.Tactics(foe_conditions={"prone": True})))
    assert page.control("foe_conditions.prone").value is True
    assert page.set("conditions.dazed", True).widget.value.conditions.dazed == 1


def test_the_planners_next_round_keeps_the_conditions_that_last():
    start = {"dazed": 2, "prone": True, "surprised": True, "hasted": True, "strain": 1}
    page = Driver(nw.explore(novus.RoundPlan(steps=["stand-up"], conditions=start)))
    after = page.press("Next round").widget.value
    assert after == novus.RoundPlan(conditions={"dazed": 1, "hasted": True, "strain": 1})


TRAINED = novus.Attack(attacker=novus.Fighter(attack_bonus=10, training="combat-training-2"))


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"stunned": True}, "is stunned, so the rules forbid this attack"),
        ({"conditions__health": "helpless"}, "is helpless, so the rules forbid this attack"),
        ({"unloaded": True, "attacker__weapon_kind": "bow"}, "must reload"),
        ({"foe_stunned": True, "foe_dodges": True}, "The Dodge is left out"),
        ({"canceled": True}, "at most 5 AB to DEF, not 8"),
        ({"attacker__training": "combat-training-1"}, "only 5 of the 8 AB moved to DEF"),
    ],
)
def test_conditions_that_the_rules_do_not_allow_bring_a_warning(changes, warning):
    attack = TRAINED.replace(to_defense=8)
    assert attack.warnings == ()
    assert warning in " ".join(attack.replace(**changes).warnings)
