"""Spending Action Points, and the actions that change how a fighter stands.

Wherever `free` is set, the GM has allowed the action: it costs nothing and is not checked.
"""

from collections.abc import Sequence

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import Modifier
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.defenses import Dodge
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Combatant, Spot
from novus_widgets.novus.encounter.telling import roll_text
from novus_widgets.novus.fighter import WeaponKind
from novus_widgets.novus.round.faults import Fault
from novus_widgets.novus.round.plan import RoundPlan
from novus_widgets.novus.round.steps import MOST_STEPS, OWN_KINDS, Step
from novus_widgets.novus.rules import Rulebook, Rules, rulebook

LEGS: tuple[Spot, ...] = ("left leg", "right leg")
PICK_UP = "Pick up the weapon"
# The weapons that are empty after a shot, with the actions that load them.
LOADING = {
    "bow": ("load-bow",),
    "sling": ("load-bow",),
    "crossbow": ("load-light-crossbow", "load-heavy-crossbow"),
}

# What an action of the table leaves changed.
_RESULTS = {
    "stand-up": {"prone": False},
    "draw-weapon": {"disarmed": False},
    "set-initiative": {"set_initiative": True},
} | {key: {"unloaded": False} for keys in LOADING.values() for key in keys}


def attack_action(weapon: WeaponKind) -> str:
    if weapon in stats.MELEE:
        return "unarmed-attack" if weapon == "unarmed" else "melee-attack"
    return "missile-attack"


def could_attack_again(book: Rulebook, each: Combatant) -> bool:
    weapon = "unarmed" if each.disarmed else stats.weapon_kind(each.sheet).value
    cheapest = book.round.cost(attack_action(weapon), fast=True)
    return each.attacked and not (each.unloaded or each.surprised) and cheapest <= each.ap


def _next_alone(rules: Rules, each: Combatant, step: Step) -> RoundPlan:
    """The step, after all the AP that are gone. The GM may have changed how many that is."""
    gone = max(rulebook(rules).round.budget(each.hasted) - each.ap, 0)
    return RoundPlan(steps=(step,), carried=gone, hasted=each.hasted, rules=rules)


def free_arm(each: Combatant) -> Spot:
    """The arm that a fighter fights with: the other one, once the weapon arm is useless."""
    return "other arm" if each.wound("weapon arm").useless else "weapon arm"


def useless_limb(each: Combatant, limbs: Sequence[Spot]) -> Fault | None:
    useless = [limb for limb in limbs if each.wound(limb).useless]
    return Fault(f"{each.name}'s {useless[0]} is useless.", "called-shot-limb") if useless else None


def inability(each: Combatant) -> Fault | None:
    """Why a fighter can do nothing at all now, if that is so."""
    if not each.fighting:
        return Fault(f"{each.name} is {each.health}.", "hits")
    if each.stunned:
        return Fault(f"{each.name} is stunned.", "stunning-blow")
    if each.turn == "lost":
        return Fault(f"{each.name} has lost this round to surprise.", "surprise")
    return None


def forbidding(rules: Rules, each: Combatant, step: Step) -> Fault | None:
    """Why a fighter cannot do this now, if anything forbids it."""
    if fault := inability(each):
        return fault
    limbs = {"dodge": LEGS, "block": (free_arm(each),)}.get(step.action, ())
    if fault := useless_limb(each, limbs):
        return fault
    numbers = rulebook(rules).round
    cost = step.cost(numbers)
    if cost > each.ap and not _next_alone(rules, each, step).runs_over:
        text = f"{step.title(numbers)} takes {cost} AP, and {each.name} has {each.ap} left."
        return Fault(text, "action-points")
    # Canceling starts the round's choice afresh, but gives the surprised no second one.
    counting = each.actions if each.surprised else each.actions[each.canceled_after :]
    done = (
        Step(action=key) if key in numbers.actions else Step(action="simultaneous", ap=1)
        for key in counting[1 - MOST_STEPS :]
    )
    steps = (*done, step)
    plan = RoundPlan(steps=steps, surprised=each.surprised, hasted=each.hasted, rules=rules)
    if each.cancel_at is not None:
        plan = plan.replace(steps=("move",), canceled_for=steps)
    return next((fault for fault in plan.faults if fault.rule != "action-points"), None)


def spend(draft: Draft, who: int, step: Step, free: bool = False) -> str:
    """Pay for an action. It gives the price in words, for the log."""
    if free:
        return "free"
    each = draft[who]
    if fault := forbidding(draft.rules, each, step):
        raise InputError(fault.text, rule=fault.rule)
    cost = step.cost(draft.book.round)
    owed = max(cost - each.ap, 0)
    draft.change(
        who, ap=each.ap - cost + owed, owed=each.owed + owed, actions=(*each.actions, step.action)
    )
    return f"{cost} AP" + (f", {owed} of them next round" if owed else "")


def act(draft: Draft, who: int, step: Step, free: bool = False) -> None:
    """An action that needs no roll of ours."""
    price = spend(draft, who, step, free)
    draft.change(who, **_RESULTS.get(step.action, {}))
    if step.action in OWN_KINDS and step.name == PICK_UP:
        draft.change(who, disarmed=False)
    draft.say(f"{draft[who].name}: {step.title(draft.book.round)} ({price}).")


def hold(draft: Draft, who: int, until: int, free: bool = False) -> None:
    each = draft[who]
    if each.count is None or each.turn != "waiting" or each.cancel_at is not None:
        raise InputError(f"{each.name} has no turn left to hold.", rule="hold-action")
    now = each.count if each.hold_until is None else each.hold_until
    plan = RoundPlan(
        steps=(Step(action="hold"),), initiative=now, hold_until=until, rules=draft.rules
    )
    if faults := plan.faults:
        raise InputError(faults[0].text, rule=faults[0].rule)
    price = spend(draft, who, plan.steps[0], free)
    draft.change(who, hold_until=until)
    draft.say(f"{each.name} holds until count {until} ({price}).")


def drop_multiple(draft: Draft, who: int) -> None:
    """Give up declared attacks. If none was made, their AP were not spent."""
    each = draft[who]
    if each.shares:
        back = f", and has their {each.shares_ap} AP back" * bool(each.shares_ap)
        draft.say(f"{each.name} loses the declared attacks{back}.")
        done = (key for key in each.actions if not each.shares_ap or key != "multiple-attacks")
        draft.change(who, shares=(), shares_ap=0, ap=each.ap + each.shares_ap, actions=tuple(done))


def hindrances(book: Rulebook, each: Combatant, limbs: Sequence[Spot]) -> tuple[Modifier, ...]:
    """What running, and wounds to these limbs, take off a Dodge or a Block."""
    blows = sum(each.wound(spot).blows for spot in limbs)
    amounts = {
        "Running": ("run" in each.actions) * book.round.actions["run"].others,
        "Wounded limb": blows * book.combat.wounded_limb,
    }
    return tuple(Modifier(name=name, value=value) for name, value in amounts.items() if value)


def dodge(draft: Draft, who: int, dice: Dice, free: bool = False) -> None:
    """Roll a Dodge, which holds against every attack for the rest of the round."""
    each = draft[who]
    if each.dodge is not None and not free:
        raise InputError(f"{each.name}'s Dodge lasts the round, and is rolled.", rule="dodge")
    price = spend(draft, who, Step(action="dodge"), free)
    bonus = stats.dodge_bonus(draft.book, each.sheet)
    question = Dodge(
        bonus=bonus.value,
        dazed=bool(each.dazed),
        modifiers=hindrances(draft.book, each, LEGS),
        rules=draft.rules,
    )
    roll = question.play(dice, "the Dodge's")
    draft.change(who, dodge=roll.defense_bonus)
    gain = f"+{roll.defense_bonus} DEF this round" if roll.success else "It fails"
    draft.say(f"{each.name} dodges ({price}): {roll_text(roll)}. {gain}. {bonus.assumed}".strip())
