"""Changes to a fighter's hit points, conditions and grapples, each with its events."""

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import Term
from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.encounter import events
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.scene import Effect
from novus_widgets.nord.hit_points import Health

PINNED = "pinned"  # no rule reads it, and it ends with the grapple


def set_health(draft: Draft, who: int, now: Health) -> None:
    """Give a fighter these wounds, and report any change of state."""
    was = draft[who].vitals
    withheld = 0 if now.wounds.damage < was.wounds.damage else draft[who].damage_withheld
    draft.change(who, wounds=now.wounds, damage_withheld=withheld)
    if now.state != was.state:
        draft.emit(events.HealthChanged(who=who, health=now.state))
    if now.is_conscious != was.is_conscious:
        draft.emit(events.Dropped(who=who, is_up=now.is_conscious))
    if not now.is_conscious:
        release(draft, who)


def hurt(
    draft: Draft,
    who: int,
    damage: int,
    cause: events.Cause = "other",
    nonlethal: int = 0,
    stopped: tuple[Term, ...] = (),
) -> None:
    """Deal damage that has passed the fighter's protection. `nonlethal` is a part of it."""
    now = draft[who].vitals.hurt(damage - nonlethal).hurt(nonlethal, nonlethal=True)
    draft.emit(
        events.DamageTaken(
            who=who,
            cause=cause,
            damage=damage,
            nonlethal=nonlethal,
            stopped=stopped,
            hits_left=now.hit_points,
        )
    )
    set_health(draft, who, now)


def heal(draft: Draft, who: int, amount: int, magical: bool = True) -> None:
    each = draft[who]
    if each.health == "dead":
        raise InputError(f"{each.name} is dead, and healing does nothing.", rule="pf1.dead")
    was, now = each.wounds, each.vitals.healed(amount, magical)
    if now.wounds == was:
        raise InputError(f"{each.name} has lost no hit points.")
    set_healed(draft, who, now)


def set_healed(draft: Draft, who: int, now: Health) -> None:
    """Give a fighter these lighter wounds, and report what was healed."""
    was = draft[who].wounds
    gain, eased = was.damage - now.wounds.damage, was.nonlethal - now.wounds.nonlethal
    draft.emit(events.Healed(who=who, hits=gain, nonlethal=eased, hits_left=now.hit_points))
    if was.bleed and not now.wounds.bleed:
        draft.emit(events.BleedingSet(who=who, is_bleeding=False))
    set_health(draft, who, now)


def strain(draft: Draft, who: int) -> None:
    """Take what a strenuous action costs the disabled."""
    was = draft[who].vitals
    if (now := was.after_strenuous_action()) != was:
        hurt(draft, who, now.lost_since(was), "strain")


def _effect(draft: Draft, name: str, rounds: int | None) -> Effect:
    if rounds is None:
        return Effect(name=name)
    count = None if draft.up is None else draft[draft.up].count
    return Effect(name=name, until=draft.round + rounds, count=count, by=draft.up)


def set_condition(draft: Draft, who: int, name: str, rounds: int | None = None) -> None:
    """Put a condition, or a word of the GM's own, on a fighter, in place of one of that name."""
    others = (each for each in draft[who].effects if each.name.casefold() != name.casefold())
    draft.change(who, effects=(*others, _effect(draft, name, rounds)))
    if name in CONDITIONS:
        draft.emit(events.ConditionSet(who=who, condition=name, rounds=rounds))
    else:
        draft.emit(events.MarkSet(who=who, name=name, rounds=rounds))
    if not draft[who].can_act:
        release(draft, who)


def inflict(draft: Draft, who: int, condition: str, rounds: int | None = None) -> None:
    """Cause a condition by a rule. One that the fighter already has for longer stays as it is."""
    ends = _effect(draft, condition, rounds).end
    if not any(
        each.name == condition and (each.until is None or each.end > ends)
        for each in draft[who].effects
    ):
        set_condition(draft, who, condition, rounds)


def end_condition(draft: Draft, who: int, name: str) -> None:
    left = [each for each in draft[who].effects if each.name.casefold() != name.casefold()]
    if len(left) == len(draft[who].effects):
        return
    draft.change(who, effects=left)
    if name in CONDITIONS:
        draft.emit(events.ConditionEnded(who=who, condition=name))
    else:
        draft.emit(events.MarkSet(who=who, name=name, rounds=0))


def hold(draft: Draft, who: int, foe: int) -> None:
    """Have a fighter grapple a foe, and let go of any other."""
    if draft[who].holds != foe:
        release(draft, who)
    draft.change(who, holds=foe, has_kept_hold=True)
    draft.change(foe, is_held=True)


def release(draft: Draft, who: int) -> None:
    """Have a fighter let go of whomever they grapple."""
    if (foe := draft[who].holds) is None:
        return
    draft.change(who, holds=None)
    if foe in draft.fighters:
        draft.change(foe, is_held=any(each.holds == foe for each in draft.fighters.values()))
        draft.emit(events.GrappleEnded(who=who, foe=foe))
        if not draft[foe].is_held:
            end_condition(draft, foe, PINNED)


def end_grapples(draft: Draft, who: int) -> None:
    """End every grapple that a fighter is part of."""
    for each in list(draft.fighters.values()):
        if who in (each.id, each.holds):
            release(draft, each.id)
