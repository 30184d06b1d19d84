"""What a fighter of the adventure means to do in a round, and the words for it."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from novus_widgets.core.wording import counted, listed, plain
from novus_widgets.novus.combat.conditions import Spot
from novus_widgets.novus.encounter.attack_choices import AttackChoices
from novus_widgets.novus.encounter.declarations import plan_refusal
from novus_widgets.novus.encounter.events import Aid
from novus_widgets.novus.encounter.scene import DeclaredAction, Scene
from novus_widgets.novus.round.plain_turn import plain_turn
from novus_widgets.novus.round.steps import Step

HERO, FOE, ALLY = 1, 2, 3  # a fight numbers them in the order that they join
_VERBS = {
    "melee-attack": "attack {}",
    "unarmed-attack": "punch {}",
    "missile-attack": "shoot at {}",
    "load-bow": "load the bow",
    "dodge": "Dodge",
}


class Planned(NamedTuple):
    """One action of a plan. An attack has a `foe`, and First Aid has a `patient`."""

    step: Step
    foe: int | None = None
    spot: Spot | None = None
    patient: int | None = None
    aid: Aid = "bleeding"

    @property
    def aim(self) -> AttackChoices:
        return AttackChoices(fast=self.step.fast, spot=self.spot)


Plan = tuple[Planned, ...]


def action(id: str) -> Planned:
    """Return an action of the table that needs no target."""
    return Planned(Step(action=id))


def declared(plan: Plan) -> tuple[DeclaredAction, ...]:
    return tuple(DeclaredAction(step=a.step, foes=(a.foe,) if a.foe else ()) for a in plan)


def cost(scene: Scene, plan: Plan) -> int:
    return sum(each.step.cost(scene.book.round) for each in plan)


def why_not(scene: Scene, who: int, plan: Plan) -> str:
    """Return why the rules forbid this plan, or "" if they allow it."""
    refusal = plan_refusal(scene, who, declared(plan))
    return refusal.text if refusal else ""


def what_fits(scene: Scene, who: int, plan: Plan) -> Plan:
    """Return the longest start of a plan that the rules allow."""
    while why_not(scene, who, plan):
        plan = plan[:-1]
    return plan


def plain_plan(scene: Scene, who: int, foe: int) -> Plan:
    """Return a fighter's plain turn: whatever gets them ready, and then an attack if one fits."""
    turn = plain_turn(scene.validator(who))
    attack = [Planned(turn.attack, foe)] if turn.attack else []
    return (*map(Planned, turn.recoveries), *attack)


def called(scene: Scene, who: int) -> str:
    """Return what the story calls a fighter, which is "you" for the reader's."""
    return "you" if who == HERO else scene[who].name


def does(scene: Scene, who: int, verb: str) -> str:
    """Return the start of a sentence, such as "You spend" or "Grell spends"."""
    if who == HERO:
        return f"You {verb}"
    return f"{scene[who].name} {'has' if verb == 'have' else verb + 's'}"


def hits_left(scene: Scene, who: int, left: int) -> str:
    if left < 0:
        return (
            f"{'You are' if who == HERO else f'{scene[who].name} is'} down to {plain(left)} hits."
        )
    return f"{does(scene, who, 'have')} {counted(left, 'hit')} left."


def in_words(scene: Scene, plan: Sequence[Planned]) -> str:
    """Return a plan as what follows "will", such as "move twice and shoot at Mags"."""
    words = []
    for each, same in groupby(plan):
        times = len(list(same))
        words.append(_verb(scene, each) + {1: "", 2: " twice"}.get(times, f" {times} times"))
    return listed(words)


def _verb(scene: Scene, planned: Planned) -> str:
    step = planned.step
    if planned.patient:
        return f"give {called(scene, planned.patient)} First Aid"
    target = called(scene, planned.foe) if planned.foe else ""
    if planned.spot:
        target += "'s arm"
    if step.fast:
        return f"make a Fast Attack on {target}"
    return _VERBS.get(step.action, "").format(target) or step.title(scene.book.round).lower()
