"""The plain turn, which the tracker plays for a foe and the simulation plays for everyone."""

from typing import NamedTuple

from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import ActionValidator


class PlainTurn(NamedTuple):
    """The actions of a plain turn."""

    recoveries: tuple[Step, ...]  # the actions that end conditions, in order
    ready: ActionValidator  # the fighter's round once those are done
    attack: Step | None  # None if no attack is allowed after them


def plain_turn(validator: ActionValidator) -> PlainTurn:
    """Return the plain turn of a fighter whose round so far is `validator`.

    The fighter ends each condition that an allowed action can end, in the order of the table of
    conditions. Then it attacks once, with a Fast Attack if only that fits.
    """
    recoveries = []
    for row in validator.conditions.active:
        # Nobody is assumed to carry a spare weapon, so the lost one has to be picked up.
        steps = [picking_up(validator)] if row.id == "disarmed" else validator.recoveries(row)
        if step := next((each for each in steps if each and not validator.refusal(each)), None):
            recoveries.append(step)
            validator = validator.after(step)
    action = validator.combat_modifiers().handling.action
    attacks = (Step(action=action, fast=fast) for fast in (False, True))
    attack = next((step for step in attacks if not validator.refusal(step)), None)
    return PlainTurn(tuple(recoveries), validator, attack)


def picking_up(validator: ActionValidator) -> Step | None:
    """Return the action that gets a lost weapon back, or None if there is none to get.

    It costs as much as drawing a weapon, or a whole round for one that a Snag made them drop.
    """
    conditions, name = validator.conditions, "Pick up the weapon"
    if not conditions.disarmed or conditions.weapon_lost == "broken":
        return None
    if conditions.weapon_lost == "dropped":
        whole_round = validator.numbers.budget(conditions.hasted)
        return Step(action="simultaneous", name=name, ap=whole_round, parts=("draw-weapon",))
    return Step(action="draw-weapon", name=name)
