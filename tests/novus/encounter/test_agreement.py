"""Over random fighters, conditions and rounds, the tracker agrees with the planner and `Attack`."""

from collections import Counter
from random import Random
from typing import get_args

import pytest

from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import RandomDice
from novus_widgets.novus.combat.conditions import Conditions, Spot
from novus_widgets.novus.combat.play import play_by_policy
from novus_widgets.novus.combat.weapons import HANDLING
from novus_widgets.novus.encounter import actions, turns
from novus_widgets.novus.encounter.attacks import AttackChoices
from novus_widgets.novus.encounter.blows import strike
from novus_widgets.novus.encounter.canceling import cancel
from novus_widgets.novus.encounter.sharing_ab import declare_multiple
from novus_widgets.novus.fighter import Training
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.ruleset.rules import rulebook
from novus_widgets.views.novus.fight import fight_log
from tests.length import repeats
from tests.novus.encounter.table import ASH, BO, CUR, Table

ACTIONS = rulebook("standard").round.actions
ATTACKS = ("melee-attack", "unarmed-attack", "missile-attack")


def sheet(luck):
    return {
        "weapon_kind": luck.choice([*HANDLING, "slashing", "slashing"]),
        "attack_bonus": luck.randint(0, 25),
        "training": luck.choice(get_args(Training)),
        "base_damage": luck.randint(0, 12),
        "strength_bonus": luck.randint(-1, 4),
        "ambidextrous": luck.random() < 0.3,
        "combo_style": luck.random() < 0.2,
        "head_armor": luck.randint(0, 3),
    }


def conditions(luck):
    flags = ("prone", "disarmed", "unloaded", "hasted", "surprised")
    limbs = luck.sample(get_args(Spot)[:4], luck.choice([0, 0, 0, 1, 2]))
    return {name: luck.random() < 0.2 for name in flags} | {
        "dazed": int(luck.random() < 0.2),
        "wounds": [{"spot": spot, "blows": 1, "useless": luck.random() < 0.5} for spot in limbs],
    }


def random_step(luck, weapon):
    own = HANDLING[weapon].action
    key = luck.choice([*ACTIONS, "complex", "move", "move", "unarmed-attack", *[own] * 5])
    if key == "complex":
        return Step(action=key, ap=luck.randint(1, 6))
    is_fast = ACTIONS[key].fast and luck.random() < 0.5
    return Step(action=key, fast=is_fast, defensive=key == "instant-spell" and luck.random() < 0.5)


def take(table, step, foe):
    """Do a step as a GM would, waiting for the round's end where an attack must."""
    each, own = table[ASH], HANDLING[table[ASH].sheet.weapon_kind]
    if step.action in ATTACKS:
        if each.attacked and each.turn == "waiting":
            table.do(turns.end_turn, again=step.action == "unarmed-attack" != own.action)
            if table[ASH].turn == "extra":
                table.turn_of(ASH)
        style = "weapon" if step.action == own.action else "brawling"
        table.attack(ASH, foe, "1 1", fast=step.fast, style=style)
    elif step.action == "multiple-attacks":
        table.do(declare_multiple, ASH, 2, fast=step.fast)
    elif step.action == "dodge":
        table.do(actions.dodge, ASH, RandomDice(0))
    else:
        table.do(actions.act, ASH, step)


def is_allowed(action, *arguments):
    try:
        action(*arguments)
    except InputError:
        return False
    return True


def compare_a_round(luck, seen):
    given, how = sheet(luck), conditions(luck)
    table = Table(**given).initiative().overrule(ASH, hits=99, **how)
    for other in (BO, CUR):
        table.overrule(other, sheet__defense=10, sheet__armor=900)
    plan = novus.RoundPlan(fighter=table[ASH].sheet, conditions=Conditions(**how))
    cancel_at, field, foe = luck.choice([0, 1, 2, None, None, None]), "steps", CUR
    for index in range(6):
        if index == cancel_at and not table[ASH].shares and table.up == ASH:
            is_melee = luck.random() < 0.5
            # What is dropped was never judged by the tracker, so it stands in at no price.
            dropped = Step(action="simultaneous", ap=0, parts=["melee-attack"] * is_melee)
            declared = plan.replace(steps=(*plan.steps, dropped), done=len(plan.steps))
            if declared.legal and is_allowed(table.do, cancel, ASH, CUR if is_melee else None):
                foe = luck.choice([BO, CUR])
                plan, field = declared.replace(same_target=foe == CUR), "canceled_for"
        step = random_step(luck, given["weapon_kind"])
        is_strike = step.action in (*ATTACKS, "multiple-attacks")
        if is_strike and table[ASH].shares:
            continue  # in the tracker, that would be one of the declared attacks
        longer = plan.replace(**{field: (*plan.at(field), step)})
        in_hand = HANDLING["unarmed" if table[ASH].disarmed else given["weapon_kind"]].action
        if step.action in {*ATTACKS} - {"unarmed-attack", in_hand}:  # the tracker cannot ask for it
            assert not longer.legal, longer
            continue
        before = len(table.fight.steps)
        allowed = is_allowed(take, table, step, foe)
        assert allowed == longer.legal, (longer, longer.verdict, fight_log(table.fight).text())
        seen.update([fault.rule for fault in longer.faults] or ["legal"])
        if allowed:
            plan = longer
            assert table[ASH].ap == plan.left, plan
        else:
            while len(table.fight.steps) > before:
                table.fight.undo()


def test_the_tracker_allows_exactly_what_the_planner_calls_legal():
    luck, seen = Random(12), Counter()
    for _ in range(repeats(150, 500)):
        compare_a_round(luck, seen)
    rules = "action-points haste multiple-attacks block called-shot-limb cancel-action surprise"
    assert [rule for rule in ("legal", *rules.split()) if seen[rule] < repeats(1, 5)] == []


@pytest.mark.parametrize("seed", range(4))
def test_the_same_dice_give_the_same_blow(seed):
    """The attack on the other side is built from the released keywords alone."""
    luck, landed = Random(seed), 0
    for _ in range(60):
        table, flip = Table(**sheet(luck)).initiative(), lambda: luck.random() < 0.3
        table.overrule(CUR, **{f"sheet__{name}": value for name, value in sheet(luck).items()})
        ash, cur = table[ASH].sheet, table[CUR].sheet
        melee, blows, boost = HANDLING[ash.weapon_kind].melee, luck.randint(0, 2), 2 * flip()
        own = {"dazed": flip(), "running": flip(), "canceled": flip()}
        foe = {"prone": flip(), "surprised": flip(), "dazed": flip()}
        aim = {"fast": melee and (own["running"] or flip())}
        aim["foe_blocks"] = melee and HANDLING[cur.weapon_kind].melee and flip()
        is_aimed, before = flip(), luck.randint(0, 9)

        table.overrule(
            ASH,
            prone=True,
            dazed=int(own["dazed"]),
            wounds=[{"spot": "weapon arm", "blows": blows}],
            boosts=[{"name": "Attack Boost", "on": "attack", "amount": boost, "round": 1}],
        )
        head = [{"spot": "head", "damage": before}]
        table.overrule(CUR, **foe | {"dazed": int(foe["dazed"])}, wounds=head, hits=60)
        if own["running"]:
            table.do(actions.act, ASH, Step(action="run"))
        if own["canceled"]:
            table.do(cancel, ASH)
        plain = novus.Attack(
            attacker=ash,
            defender=cur.replace(hits=60),
            limb_wounds=blows,
            boost=boost,
            called_shot="head" if is_aimed else None,
            spot_damage=before * is_aimed,
            **own | aim | {f"foe_{name}": value for name, value in foe.items()},
        )
        aim["spot"], dice = "head" if is_aimed else None, luck.randrange(10**6)
        planned, expected = table.planned(ASH, CUR, **aim), plain.roll(dice)
        blow = play_by_policy(planned, RandomDice(dice))
        table.do(strike, ASH, AttackChoices(**aim), [blow])

        assert planned.figures() == plain.figures()
        assert blow.replace(attack=plain) == expected
        assert (table[CUR].hits, table[CUR].health) == (expected.hits_left, expected.health)
        landed += expected.success
    assert 10 < landed < 55
