import json

import pytest

from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import total
from novus_widgets.core.question import from_data, to_data
from novus_widgets.novus.ruleset.rules import HouseRules, rulebook

COSTS = {
    1: "draw-weapon move run perception hold set-initiative",
    2: "missile-attack counterspell stand-up dodge",
    3: "unarmed-attack block load-bow concentrate instant-spell",
    4: "melee-attack cast-spell use-item",
    5: "multiple-attacks load-light-crossbow",
    10: "load-heavy-crossbow",
}
RUN_DRAW_KICK = [
    {"action": "simultaneous", "name": "Run 10 ft and draw", "ap": 1},
    {"action": "simple", "name": "Kick the rope", "ap": 1, "roll": "Dex Save"},
]


def plan(*steps, **more):
    return novus.RoundPlan(steps=steps, **more)


def broken(*steps, **more):
    return [fault.rule for fault in plan(*steps, **more).faults]


def fast(action):
    return {"action": action, "fast": True}


def test_the_action_table():
    wanted = {key: ap for ap, keys in COSTS.items() for key in keys.split()}
    assert {key: plan(key).spent for key in rulebook("standard").round.actions} == wanted


def test_only_a_fast_attack_fits_the_designers_example():
    too_long = plan(*RUN_DRAW_KICK, "melee-attack")
    assert too_long.verdict == "That is 6 AP (1 + 1 + 4), but the round has only 5."
    mended = too_long.remedies[0].plan
    assert mended.legal
    assert (mended.lines[-1].ap, total(mended.lines[-1].terms)) == (3, -4)
    assert mended.lines[1].notes == ("calls for a roll: Dex Save",)
    strikes = [s for s in plan(*RUN_DRAW_KICK).would_fit if s.action == "melee-attack"]
    assert [step.fast for step in strikes] == [True]


def test_haste_allows_two_attacks_but_not_two_spells():
    assert broken("melee-attack", "melee-attack") == ["action-points", "multiple-attacks"]
    assert broken("melee-attack", "melee-attack", "dodge", hasted=True) == []
    assert broken("cast-spell", "instant-spell", hasted=True) == ["haste"]
    both = {"action": "simultaneous", "ap": 3, "parts": ["move", "instant-spell"]}
    assert broken(both, "cast-spell", hasted=True) == ["haste"]


def test_an_action_runs_over_only_if_it_takes_the_whole_round():
    assert plan("load-heavy-crossbow").runs_over == 5
    assert plan("load-heavy-crossbow", hasted=True).runs_over == 0
    assert "give it this whole round" in plan("move", "load-heavy-crossbow").verdict
    assert broken("move", "load-heavy-crossbow", hasted=True) == ["action-points"]
    assert broken("move", carried=5) == ["action-points"]
    assert plan("move", carried=5, hasted=True).left == 4


@pytest.mark.parametrize(
    ("action", "ap"), [("melee-attack", 3), ("unarmed-attack", 2), ("multiple-attacks", 4)]
)
def test_fast_attacks_save_one_point(action, ap):
    assert (plan(fast(action)).spent, broken(fast(action))) == (ap, [])


def test_a_missile_attack_cannot_be_fast():
    assert broken(fast("missile-attack")) == ["fast-attack"]
    assert plan(fast("missile-attack")).remedies[0].plan == plan("missile-attack")


@pytest.mark.parametrize(("kind", "allowed"), [("simple", [1, 2]), ("complex", [2, 3, 4, 5])])
def test_the_gms_own_actions(kind, allowed):
    assert [ap for ap in range(8) if plan({"action": kind, "ap": ap}).legal] == allowed


def test_running_costs_the_other_actions_two_once():
    lines = plan("run", "run", fast("melee-attack")).lines
    assert [total(line.terms) for line in lines] == [0, 0, -6]


def test_holding():
    assert broken("hold", "melee-attack", initiative=14, hold_until=13) == []
    late = plan("hold", "melee-attack", initiative=14, hold_until=14)
    assert [fault.rule for fault in late.faults] == ["hold-action"]
    assert late.remedies[0].plan.hold_until == 13


@pytest.mark.parametrize(
    ("instead", "modifier", "notes"),
    [
        (["melee-attack"], 0, ("a melee attack at half your AB",)),
        (["move"] * 3, 0, ()),
        (["missile-attack"], -5, ()),
        (["instant-spell"], -5, ()),
        ([{"action": "instant-spell", "defensive": True}], 0, ()),
        (["counterspell"], 0, ()),
        (["dodge"], 0, ()),
        (["block"], 0, ()),
    ],
)
def test_canceling_and_surprise_offer_the_same_six_choices(instead, modifier, notes):
    for limited in plan("cast-spell", canceled_for=instead), plan(*instead, surprised=True):
        assert limited.legal
        assert len(limited.lines) == len(instead)
        assert (total(limited.lines[0].terms), limited.lines[0].notes) == (modifier, notes)


def test_what_canceling_forbids():
    assert broken("cast-spell", canceled_for=["move"] * 4) == ["cancel-action"]
    assert broken("cast-spell", canceled_for=["dodge", "block"]) == ["cancel-action"]
    assert broken(canceled_for=["dodge"]) == ["cancel-action"]
    again = {"canceled_for": ["melee-attack"], "same_target": True}
    assert broken("melee-attack", **again) == ["cancel-action"]
    assert broken("missile-attack", **again) == []
    begun = {"canceled_for": ["dodge"], "first_attack_made": True}
    assert broken("multiple-attacks", **begun) == ["attack-order"]


def test_what_surprise_forbids():
    assert broken("set-initiative", surprised=True) == ["surprise"]
    assert broken("move", "melee-attack", surprised=True) == ["surprise"]
    assert broken("multiple-attacks", surprised=True) == ["surprise"]
    assert broken("dodge", surprised=True, initiative=0) == ["surprise"]
    assert broken("dodge", surprised=True, initiative=1) == []
    assert plan(surprised=True, initiative=-3).would_fit == ()


def test_a_hopeless_plan_can_be_started_again():
    (remedy,) = plan(*["cast-spell"] * 4).remedies
    assert remedy.plan.steps == ()


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("doge", "steps.0: 'doge' is not in the table. Did you mean 'dodge'"),
        ({"action": "simple"}, "steps.0.ap: is needed"),
        ({"action": "dodge", "ap": 1}, "comes from the table"),
        ({"action": "dodge", "parts": ["move"]}, "only for a simultaneous"),
    ],
)
def test_bad_steps_are_refused(step, message):
    with pytest.raises(InputError, match=message):
        plan(step)


def test_house_rules_change_costs_and_add_actions():
    changes = {"actions.dodge.ap": 1, "actions.taunt.name": "Taunt", "actions.taunt.ap": 1}
    rules = HouseRules(changes=[(f"round.{key}", value) for key, value in changes.items()])
    assert plan("dodge", "melee-attack", rules=rules).legal
    assert plan("taunt", rules=rules).describe() == "A round of 5 AP: Taunt"


def test_a_plan_round_trips():
    question = plan(*RUN_DRAW_KICK, fast("melee-attack"), canceled_for=["dodge"])
    assert from_data(json.loads(json.dumps(to_data(question)))) == question
