"""Why a planned round is not allowed."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from novus_widgets.core.wording import counted, listed
from novus_widgets.novus.round.steps import Step

if TYPE_CHECKING:
    from novus_widgets.novus.round.plan import RoundPlan


class Fault(NamedTuple):
    text: str
    rule: str  # the id of the card that forbids it


def faults(plan: "RoundPlan") -> Iterator[Fault]:
    for steps in (plan.steps, plan.canceled_for):
        yield from _each_step(plan, steps)
        yield from _spells(plan, steps)
    yield from _overspent(plan, plan.steps, plan.carried)
    yield from _overspent(plan, plan.canceled_for, 0)
    if plan.surprised:
        yield from _surprised(plan)
    if plan.canceled_for:
        yield from _canceled(plan)
    yield from _held(plan)


def _overspent(plan: "RoundPlan", steps: Sequence[Step], carried: int) -> Iterator[Fault]:
    costs = [cost for cost in (carried, *(s.cost(plan.book.round) for s in steps)) if cost]
    # A lone action takes all of this round, so it may run into the next.
    if len(costs) > 1 and sum(costs) > plan.budget:
        text = (
            f"That is {sum(costs)} AP ({' + '.join(map(str, costs))}), "
            f"and the round has {plan.budget}."
        )
        if max(costs) > plan.budget:
            text += " To carry an action over into the next round, "
            text += "you must give it this whole round."
        yield Fault(text, "action-points")


def _each_step(plan: "RoundPlan", steps: Sequence[Step]) -> Iterator[Fault]:
    numbers = plan.book.round
    for step in steps:
        if step.fast and not step.can_be_fast(numbers):
            allowed = listed([a.name.lower() for a in numbers.actions.values() if a.fast])
            yield Fault(f"Only these can be a Fast Attack: {allowed}.", "fast-attack")
        least, most = numbers.own_costs(step.action)
        if step.ap is not None and not least <= step.ap <= most:
            text = f"A {step.action.title()} action costs {least} to {most} AP, not {step.ap}."
            yield Fault(text, "simple-complex")


def _spells(plan: "RoundPlan", steps: Sequence[Step]) -> Iterator[Fault]:
    numbers = plan.book.round
    cast = sum(action.spell for step in steps for action in step.actions(numbers))
    if cast > numbers.spells:
        most = counted(numbers.spells, "spell")
        yield Fault(f"A round allows {most}, even with Haste, and this has {cast}.", "haste")


def _surprised(plan: "RoundPlan") -> Iterator[Fault]:
    if plan.loses_round:
        if plan.steps or plan.canceled_for:
            text = f"Surprised at initiative {plan.initiative}, you lose the round."
            yield Fault(text, "surprise")
        return
    if any("set-initiative" in step.ids for step in (*plan.steps, *plan.canceled_for)):
        yield Fault("You cannot set initiative in a round of being surprised.", "set-initiative")
    yield from _one_choice(plan, plan.steps, "Surprised", "surprise")


def _canceled(plan: "RoundPlan") -> Iterator[Fault]:
    numbers = plan.book.round
    if not plan.steps and not plan.carried:
        yield Fault("Nothing was declared, so there is nothing to cancel.", "cancel-action")
    dropped = [key for step in plan.steps for key in step.ids]
    if plan.first_attack_made:
        text = "Once the first of several attacks is made, the rest cannot be canceled."
        attacks = sum(numbers.action(key).attack for key in dropped)
        if attacks > 1 or "multiple-attacks" in dropped:
            yield Fault(text, "attack-order")
        elif attacks:
            yield Fault("An attack that is made is too late to cancel.", "cancel-action")

    def in_melee(steps: Sequence[Step]) -> bool:
        # Whatever can be a Fast Attack is fought hand to hand.
        return any(action.fast for step in steps for action in step.actions(numbers))

    if plan.same_target and in_melee(plan.steps) and in_melee(plan.canceled_for):
        text = "A melee attack that replaces a melee attack must have another target."
        yield Fault(text, "cancel-action")
    yield from _one_choice(plan, plan.canceled_for, "After canceling", "cancel-action")


def _one_choice(plan: "RoundPlan", steps: Sequence[Step], when: str, rule: str) -> Iterator[Fault]:
    numbers = plan.book.round
    if all(step.cancel_choice(numbers) == "move" for step in steps):
        moved = sum(step.cost(numbers) for step in steps)
        if moved > numbers.cancel_move:
            text = f"{when}, you can move with up to {numbers.cancel_move} AP, not {moved}."
            yield Fault(text, rule)
    elif len(steps) > 1:
        choices = listed(list(numbers.cancel_choices().values()), "or")
        yield Fault(f"{when}, you get just one of these: {choices}.", rule)
    elif "multiple-attacks" in steps[0].ids:
        yield Fault(f"{when}, melee is one attack, so multiple attacks are not allowed.", rule)


def _held(plan: "RoundPlan") -> Iterator[Fault]:
    own, until = plan.initiative, plan.hold_until
    if plan.holds and own is not None and until is not None and until >= own:
        text = f"A held action comes on a count below your own {own}, not on {until}."
        yield Fault(text, "hold-action")
