"""Advice in the middle of a fight."""

import random

import pytest

from novus_widgets import novus
from novus_widgets.novus.combat.conditions import Boost, Conditions, Wound
from novus_widgets.novus.round.steps import Step
from novus_widgets.views.registry import static_html
from tests.novus.tactics.test_advisor import FOE, HERO, advice, unaimed

STATES = [
    {"dazed": 1},
    {"prone": True},
    {"disarmed": True},
    {"unloaded": True},
    {"hasted": True},
    {"surprised": True},
    {"strain": 2},
    {"bleeding": 3},
    {"to_defense": 3},
    {"dodge": 6, "actions": ["dodge"]},
    {"actions": ["run"]},
    {"cancel_at": 4},
    {"boosts": [Boost(name="Boost", on=on, amount=2, round=0) for on in ("attack", "defense")]},
    {"wounds": [Wound(spot="weapon arm", damage=20, blows=2, useless=True)]},
    {"wounds": [Wound(spot="left leg", blows=1), Wound(spot="head", damage=7, blows=1)]},
]


def under(goal="damage", hero=HERO, **conditions):
    return advice(goal, hero, conditions=Conditions(**conditions))


@pytest.mark.parametrize(
    ("conditions", "allowed"),
    [
        ({"stunned": 1}, {"Do nothing"}),
        ({"surprised": True}, {"Plain attack", "Fast Attack", "Dodge", "Block"}),
        ({"actions": ["dodge"], "dodge": 5}, {"Fast Attack", "Block"}),
        ({"actions": ["melee-attack"]}, {"Do nothing"}),
        (
            {"wounds": [Wound(spot="left leg", useless=True)]},
            {"Plain attack", "Fast Attack", "2 attacks", "3 attacks", "Block"},
        ),
    ],
)
def test_what_conditions_leave(conditions, allowed):
    assert set(unaimed(under(**conditions))) == allowed


def test_getting_ready_is_weighed():
    assert under(disarmed=True).best.name.startswith("Draw a weapon, then ")
    assert unaimed(under(prone=True))["Stand up, then Fast Attack"] == 5
    archer = unaimed(under(hero=HERO.replace(weapon_kind="bow"), unloaded=True))
    assert archer["Load, then Attack"] == 5 and "Plain attack" not in archer
    assert under(hasted=True).best.move.separate


@pytest.mark.parametrize("goal", ["safety", "win"])
def test_an_archer_loads_when_that_costs_nothing(goal):
    ranked = [
        each.name for each in under(goal, HERO.replace(weapon_kind="bow"), unloaded=True).leaders
    ]
    assert ranked.index("Load, then Dodge") < ranked.index("Dodge")


def test_the_ap_left_and_what_is_already_moved_bind():
    assert set(unaimed(advice(ap=3))) == {"Fast Attack", "Dodge", "Block"}
    assert {each.to_defense for each in under(to_defense=4).options} == {4}
    assert {each.to_defense for each in under(actions=["block"]).options} == {0}


def test_a_foe_who_has_attacked_strikes_no_more():
    tactics = advice("safety", foe_conditions=Conditions(actions=["melee-attack"]))
    assert {(o.taken, o.foe_chance, o.fall_chance) for o in tactics.options} == {(0, 0, 0)}


@pytest.mark.parametrize("field", ["conditions", "foe_conditions"])
def test_the_fallen_are_refused(field):
    with pytest.raises(ValueError, match="is helpless"):
        advice(**{field: Conditions(health="helpless")})


@pytest.mark.parametrize("seed", range(24))
def test_options_are_legal_and_agree_with_attack(seed):
    chance = random.Random(seed)
    own, other = (Conditions(**chance.choice(STATES) | chance.choice(STATES)) for _ in range(2))
    hero = HERO.replace(weapon_kind=chance.choice(["slashing", "slashing", "bow", "natural"]))
    goal = chance.choice(["damage", "hits", "drop", "safety", "win"])
    tactics = advice(goal, hero, conditions=own, foe_conditions=other)
    assert static_html(tactics)
    for option in chance.sample(tactics.options, min(8, len(tactics.options))):
        move, now = option.move, own.replace(to_defense=option.to_defense)
        for key, ended in {
            "stand-up": "prone",
            "draw-weapon": "disarmed",
            "load-bow": "unloaded",
        }.items():
            now = now.replace(**{ended: False}) if key in move.first else now
        attack = tactics.attack.replace(
            conditions=now, called_shot=move.called_shot, fast=move.fast
        )
        one = Step(action=attack.own.handling.action, fast=move.fast)
        steps, made = [one] * move.attacks, [attack] * move.attacks
        if move.shares_a_pool:
            steps = [one.replace(action="multiple-attacks")]
            made = novus.MultipleAttacks(
                attack=attack, attacks=move.attacks, shares=option.bonuses
            ).each
        elif attack.weapon == "bow":
            steps = [one, "load-bow"] * move.attacks
            steps = steps[:-1]
        plan = novus.RoundPlan(
            steps=[*move.first, *steps, *move.guards], fighter=hero, conditions=own
        )
        assert plan.legal and plan.spent == option.ap
        assert option.dealt == pytest.approx(sum(each.mean_damage for each in made))
        reply = option.reply.attacks
        assert option.taken == pytest.approx(sum(each.mean_damage for each in reply))
        if goal != "win" and not (other.actions or other.disarmed or option.move.guards):
            plain = novus.Attack(attacker=FOE, defender=hero, conditions=other, foe_conditions=now)
            assert option.taken >= plain.mean_damage - 1e-9
