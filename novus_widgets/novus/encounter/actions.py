"""Spending Action Points, and the actions that change how a fighter stands.

Wherever `free` is set, the GM has allowed the action: it costs nothing and is not checked.
"""

from typing import Literal

from novus_widgets.core.errors import InputError, Remark
from novus_widgets.core.modifiers import as_modifiers, terms_text
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.check import Check
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.defenses import called_dodge
from novus_widgets.novus.combat.wounds import bleeding_tn
from novus_widgets.novus.encounter.draft import REACTIONS, Draft
from novus_widgets.novus.encounter.log_text import roll_text
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.roster.party_roll import members
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import MULTIPLE, RESULTS, hold_refusal

BLOCK, DODGE, HOLD = (Step(action=key) for key in ("block", "dodge", "hold"))
RULING = "the GM's ruling, for no AP"

Aid = Literal["bleeding", "stabilize"]


def refuse(fault: Remark | None) -> None:
    if fault:
        raise InputError(fault.text, rule=fault.rule)


def out_of_turn(scene: Scene, who: int, step: Step) -> Remark | None:
    """The judge says what fits in a round, and this says whether it is the time for it."""
    each = scene[who]
    if scene.up == who or step.cancel_choice(scene.book.round) in REACTIONS:
        return None
    if each.count is None:
        return Remark(f"{each.name} has no initiative this round.", "initiative")
    if each.turn != "waiting":
        return Remark(
            f"{each.name}'s turn is over. Acting now takes the GM's ruling.", "initiative"
        )
    if step.action in (HOLD.action, MULTIPLE):  # these are only declared
        return None
    if each.cancel_at is not None:
        return Remark(f"Another canceled action comes before {each.name}'s.", "cancel-action")
    text = f"It is not {each.name}'s turn. To act now, cancel the declared action."
    return Remark(text, "cancel-action")


def forbidding(scene: Scene, who: int, step: Step) -> Remark | None:
    """Why a fighter cannot do this now, if anything forbids it."""
    return scene.validator(who).refusal(step) or out_of_turn(scene, who, step)


def pay(draft: Draft, who: int, step: Step, free: bool = False) -> str:
    """Pay for an action and note what it changes. It gives the price in words, for the log."""
    each, validator = draft[who], draft.scene.validator(who)
    draft.change(who, **validator.results_of(step))
    if free:
        return RULING
    after = validator.after(step)
    draft.change(who, ap=after.left, actions=after.conditions.actions, owed=after.conditions.owed)
    if owed := after.conditions.owed - each.owed:
        draft.change(who, unfinished=step.action)
    return f"{step.cost(draft.book.round)} AP" + (f", {owed} of them next round" if owed else "")


def spend(draft: Draft, who: int, step: Step, free: bool = False) -> str:
    refuse(None if free else forbidding(draft.scene, who, step))
    return pay(draft, who, step, free)


def act(draft: Draft, who: int, step: Step, free: bool = False) -> None:
    """An action that needs no roll of ours."""
    each, numbers = draft[who], draft.book.round
    terms = draft.scene.validator(who).terms(step)
    price = spend(draft, who, step, free)
    if "set-initiative" in step.ids:
        draft.change(who, set_initiative=True)
    on_a_roll = f" Any roll for it takes: {terms_text(terms)}." if terms else ""
    draft.say(f"{each.name}: {step.title(numbers)} ({price}).{on_a_roll}")
    weighs = any(action.others for action in step.actions(numbers))
    if weighs and (each.attacked or each.dodge is not None) and step.action not in each.actions:
        draft.say(
            "Its modifier also counts for this round's earlier rolls. Undo to declare it first."
        )


def picking_up(scene: Scene, each: Combatant) -> Step | None:
    """The action that gets a lost weapon back, if there is one to get."""
    numbers, name = scene.book.round, "Pick up the weapon"
    if not each.disarmed or each.weapon_lost == "broken":
        return None
    if each.weapon_lost == "dropped":
        return Step(action="simultaneous", name=name, ap=numbers.budget(each.hasted))
    return Step(action="simple", name=name, ap=numbers.simple_least)


def pick_up(draft: Draft, who: int, free: bool = False) -> None:
    if (step := picking_up(draft.scene, draft[who])) is None:
        raise InputError(f"{draft[who].name} has no weapon to pick up.")
    act(draft, who, step, free)
    draft.change(who, **RESULTS["draw-weapon"])


def hold(draft: Draft, who: int, until: int, free: bool = False) -> None:
    each = draft[who]
    if each.count is None or each.turn != "waiting" or each.cancel_at is not None or each.attacked:
        raise InputError(f"{each.name} has no turn left to hold.", rule="hold-action")
    refuse(hold_refusal(each.count if each.hold_until is None else each.hold_until, until))
    price = spend(draft, who, HOLD, free)
    draft.change(who, hold_until=until)
    draft.say(f"{each.name} holds until count {until} ({price}).")


def drop_multiple(draft: Draft, who: int) -> None:
    """Give up declared attacks. If none was made, their AP were not spent."""
    each = draft[who]
    if each.shares:
        back = f", and has their {each.shares_ap} AP back" if each.shares_ap else ""
        draft.say(f"{each.name} loses the declared attacks{back}.")
        done = list(each.actions)
        if each.shares_ap and MULTIPLE in done:
            done.remove(MULTIPLE)
        draft.change(who, shares=(), shares_ap=0, ap=each.ap + each.shares_ap, actions=done)


def dodge(draft: Draft, who: int, dice: Dice | int, free: bool = False) -> None:
    """Roll a Dodge, or take its called-out total. It holds for the rest of the round."""
    each, question = draft[who], draft.scene.validator(who).combat_modifiers().dodge()
    price = spend(draft, who, DODGE, free)
    roll = (
        called_dodge(question, dice)
        if isinstance(dice, int)
        else question.play(dice, "the Dodge's")
    )
    draft.change(who, dodge=roll.defense_bonus)
    gain = f"+{roll.defense_bonus} DEF this round" if roll.success else "It fails"
    assumed = stats.dodge_bonus(draft.book, each.sheet).assumed
    draft.say(f"{each.name} dodges ({price}): {roll_text(roll)}. {gain}. {assumed}".strip())


def aid_needed(each: Combatant) -> list[Aid]:
    needs: dict[Aid, object] = {
        "bleeding": each.bleeding and each.health != "dead",
        "stabilize": each.health == "helpless" and not each.stable,
    }
    return [aid for aid, is_needed in needs.items() if is_needed]


def aid_step(ap: int) -> Step:
    return Step(action="complex", name="First Aid", ap=ap)


def aid_check(scene: Scene, who: int, patient: int, aid: Aid, ap: int) -> Check:
    book, [giver] = scene.book, members([scene[who].sheet], "First Aid", scene.rules)
    stabilizing = book.combat.stabilize_tn
    return Check(
        bonus=giver.adds,
        unskilled=giver.unskilled,
        tn=stabilizing if aid == "stabilize" else bleeding_tn(book, scene[patient].bleeding),
        modifiers=as_modifiers(scene.validator(who).terms(aid_step(ap))),
        rules=scene.rules,
    )


def first_aid(
    draft: Draft, who: int, patient: int, aid: Aid, ap: int, dice: Dice, free: bool = False
) -> None:
    """Either aid ends the bleeding. One who is stabilized stays helpless."""
    name = draft[patient].name
    if aid not in aid_needed(draft[patient]):
        raise InputError(f"{name} does not need that.", rule="hits")
    check = aid_check(draft.scene, who, patient, aid, ap)
    price = spend(draft, who, aid_step(ap), free)
    roll = check.play(dice, "First Aid's")
    outcome = "It fails."
    if roll.success:
        draft.change(patient, bleeding=0, stable=aid == "stabilize" or draft[patient].stable)
        outcome = f"{name} is stabilized." if aid == "stabilize" else "The bleeding stops."
    draft.say(f"{draft[who].name} gives {name} First Aid ({price}): {roll_text(roll)}. {outcome}")
