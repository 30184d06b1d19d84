"""The two ways to share out a fighter's AB: fighting defensively, and multiple attacks."""

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import counted
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.limits import defense_limit
from novus_widgets.novus.combat.multiple import MultipleAttacks
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.costs import BLOCK, spend
from novus_widgets.novus.encounter.declarations import matching, standing_among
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
        return f"{each.name} has already used this round's AB."
    if each.cancel_at is not None:
        return f"{each.name} has canceled, and cannot fight defensively after that."
    is_closed = scene.up is not None and not scene.is_declaring
    if is_closed and each.declared is not None:
        return f"{each.name} did not declare that, and it is too late to declare now."
    if is_closed and scene.up != who:
        return f"It is too late to declare, so {each.name} can do that only on their own turn."
    chosen = (*each.actions, *(action.step.action for action in each.declared or ()))
    if each.surprised and not all(map(scene.book.round.is_melee, chosen)):
        return f"{each.name} is surprised, and can do that only as part of a melee attack."
    if each.to_defense:
        return f"{each.name} has already moved {each.to_defense} AB to DEF for this round."
    return ""


def fight_defensively(draft: Draft, who: int, points: int, free: bool = False) -> None:
    """Move points from a fighter's AB to DEF for the rest of the round."""
    each = draft[who]
    if not free and (refusal := why_no_stance(draft.scene, who)):
        raise InputError(refusal, rule="fight-defensively")
    most = draft.scene.validator(who).combat_modifiers().most_to_defense
    points = Whole(0, most).check(points, "AB moved to DEF")
    draft.change(who, to_defense=points)
    assumed = defense_limit(draft.book, each.sheet).assumed
    draft.emit(events.MovedToDefense(who=who, points=points, by_ruling=free, assumption=assumed))


def declared_foe_counts(scene: Scene, who: int, fast: bool = False) -> range:
    """Return how many foes a fighter's declared multiple attacks can go to.

    The place of a target who has fallen can be given up. The range is empty if none were declared.
    """
    declared = matching(scene, who, Step(action=MULTIPLE, fast=fast))
    foes = set(declared.foes if declared else ())
    return range(max(len(standing_among(scene, foes)), 1), len(foes) + 1)


def declare_multiple(
    draft: Draft,
    who: int,
    attacks: int,
    foes: int | None = None,
    shares: tuple[int, ...] = (),
    fast: bool = False,
    free: bool = False,
) -> None:
    """Pay for multiple attacks and split the pool. Each attack then takes the next share."""
    each = draft[who]
    if each.shares:
        raise InputError(
            f"{each.name} must first make the attacks that are already declared.",
            rule="attack-order",
        )
    allowed = range(0) if free else declared_foe_counts(draft.scene, who, fast)
    foes = min(allowed, default=1) if foes is None else foes
    if not 1 <= foes <= attacks:
        text = (
            f"With {counted(attacks, 'attack')}, the number of foes must be from 1 to {attacks}, "
            f"not {foes}."
        )
        raise InputError(text, rule=MULTIPLE)
    if allowed and foes not in allowed:
        text = f"{each.name} declared these attacks against {counted(max(allowed), 'foe')}."
        raise InputError(text, rule="declaration")
    cost = spend(draft, who, Step(action=MULTIPLE, fast=fast), free)
    conditions = draft.scene.conditions_of(who)
    attack = Attack(attacker=each.sheet, conditions=conditions, fast=fast, rules=draft.rules)
    others = (attack.defender,) * (foes - 1)
    split = MultipleAttacks(attack=attack, attacks=attacks, shares=shares, others=others).bonuses
    draft.change(who, shares=split, shares_ap=each.ap - draft[who].ap, shares_foes=foes, struck=())
    draft.emit(events.AttacksDeclared(who=who, attacks=attacks, foes=foes, shares=split, cost=cost))
