"""The two ways to share out a fighter's AB: fighting defensively, and multiple attacks."""

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import counted
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.limits import defense_limit
from novus_widgets.novus.combat.multiple import MultipleAttacks
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.costs import BLOCK, spend
from novus_widgets.novus.encounter.declarations import matching
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import MULTIPLE


def why_no_stance(scene: Scene, who: int) -> str:
    """Return why a fighter cannot move AB to DEF now, or "" if they can."""
    each = scene[who]
    if refusal := scene.validator(who).inability:
        return refusal.text
    if each.turn == "done":
        return f"{each.name}'s turn is over."
    if each.attacked or each.shares or BLOCK.action in each.actions:
        return f"{each.name} has already put this round's AB to use."
    if each.declared is not None and not scene.is_declaring:
        return f"{each.name} did not declare that, and declaring has closed."
    if each.to_defense:
        return f"{each.name} has moved {each.to_defense}, for the whole round."
    return ""


def fight_defensively(draft: Draft, who: int, points: int) -> None:
    """Move points from a fighter's AB to DEF for the rest of the round."""
    each = draft[who]
    if refusal := why_no_stance(draft.scene, who):
        raise InputError(refusal, rule="fight-defensively")
    most = draft.scene.validator(who).combat_modifiers().most_to_defense
    points = Whole(0, most).check(points, "AB moved to DEF")
    draft.change(who, to_defense=points)
    assumed = defense_limit(draft.book, each.sheet).assumed
    draft.emit(events.MovedToDefense(who=who, points=points, assumption=assumed))


def declare_multiple(
    draft: Draft,
    who: int,
    attacks: int,
    foes: int = 1,
    shares: tuple[int, ...] = (),
    fast: bool = False,
    free: bool = False,
) -> None:
    """Pay for multiple attacks and split the pool. Each attack then takes the next share."""
    each = draft[who]
    if each.shares:
        raise InputError(f"{each.name} has declared attacks still to make.", rule="attack-order")
    if not 1 <= foes <= attacks:
        text = f"{attacks} attacks can go to 1 to {attacks} foes, not {foes}."
        raise InputError(text, rule=MULTIPLE)
    step = Step(action=MULTIPLE, fast=fast)
    declared = None if free else matching(draft.scene, who, step)
    if declared and 0 < len(declared.foes) < foes:
        text = f"{each.name} declared these attacks against {counted(len(declared.foes), 'foe')}."
        raise InputError(text, rule="declaration")
    cost = spend(draft, who, step, free)
    conditions = draft.scene.conditions_of(who)
    attack = Attack(attacker=each.sheet, conditions=conditions, fast=fast, rules=draft.rules)
    others = (attack.defender,) * (foes - 1)
    split = MultipleAttacks(attack=attack, attacks=attacks, shares=shares, others=others).bonuses
    draft.change(who, shares=split, shares_ap=each.ap - draft[who].ap, shares_foes=foes, struck=())
    draft.emit(events.AttacksDeclared(who=who, attacks=attacks, foes=foes, shares=split, cost=cost))
