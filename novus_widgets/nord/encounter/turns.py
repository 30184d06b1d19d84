"""Whose turn it is, and what happens as a turn starts and ends."""

from collections.abc import Mapping

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice, Prompted
from novus_widgets.fight.order import by_initiative
from novus_widgets.nord.encounter import actions, events, harm, initiative
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.scene import UNTIL_NEXT_TURN, Combatant, Effect, Scene
from novus_widgets.nord.hit_points import Health


def start_fight(draft: Draft, dice: Dice, called: Mapping[int, int], together: bool) -> None:
    if draft.up is not None:
        raise InputError("The fight has started already. Initiative is rolled only once.")
    if not any(each.fighting for each in draft.fighters.values()):
        raise InputError("Nobody is fighting. Add or heal a fighter first.")
    initiative.call_for(draft)
    initiative.roll_all(draft, dice, called, together)
    awake = {each.surprised for each in draft.fighters.values() if each.fighting}
    draft.is_surprise_round = len(awake) > 1
    draft.emit(events.RoundStarted(round=draft.round, is_surprise=draft.is_surprise_round))
    pass_turn(draft, dice)


def _next_round(draft: Draft) -> None:
    draft.round, draft.is_surprise_round = draft.round + 1, False
    for who in draft.fighters:
        draft.reset(who, "has_begun", "is_done")
    draft.emit(events.RoundStarted(round=draft.round))


def pass_turn(draft: Draft, dice: Dice) -> None:
    """Give the turn to the next who can use it. If nobody can, one turn passes at a time."""
    while order := [f for f in by_initiative(draft.fighters.values()) if f.count is not None]:
        each = next((f for f in order if not f.is_done), None)
        if each is None:
            _next_round(draft)
            continue
        draft.up = each.id
        _end_effects(draft, each)
        if each.surprised and draft.is_surprise_round:
            draft.change(each.id, is_done=True)
            continue
        if each.is_delaying:  # that turn is lost, and no grapple was maintained in it
            harm.release(draft, each.id)
        _begin(draft, each.id, dice)
        if draft[each.id].can_act or draft[each.id].owes_dying_roll:
            return
        if not any(draft[f.id].can_act for f in order):
            if each.health != "dead" or all(draft[f.id].health == "dead" for f in order):
                return
        elif draft[each.id].fighting:
            draft.emit(events.TurnLost(who=each.id))
        _finish(draft, each.id)
    draft.up = None


def is_over(effect: Effect, round: int, up: Combatant, fighters: Mapping[int, Combatant]) -> bool:
    """Return whether an effect has ended by the start of a fighter's turn in some round."""
    if effect.until is None or effect.until != round:
        return effect.until is not None and effect.until < round
    if effect.count is None or up.count != effect.count:
        return effect.count is None or (up.count or 0) < effect.count
    by = None if effect.by is None else fighters.get(effect.by)
    return by is None or by.count != effect.count or up.place >= by.place


def _end_effects(draft: Draft, up: Combatant) -> None:
    for each in list(draft.fighters.values()):
        for effect in each.effects:
            if is_over(effect, draft.round, up, draft.fighters):
                harm.end_condition(draft, each.id, effect.name)


def _begin(draft: Draft, who: int, dice: Dice) -> None:
    """Start a fighter's turn. Healing, bleeding and dying come once a round, even after a delay."""
    draft.up, has_begun = who, draft[who].has_begun
    draft.reset(who, *UNTIL_NEXT_TURN, "is_done")
    draft.change(who, has_begun=True)
    if has_begun:
        return
    was = draft[who].vitals
    now = was.after_fast_healing()
    if gain := was.wounds.damage - now.wounds.damage:
        draft.emit(events.FastHealed(who=who, hits=gain, hits_left=now.hit_points))
    harm.set_health(draft, who, now)
    if now.wounds.bleed and now.state != "dead":
        harm.hurt(draft, who, now.wounds.bleed, "bleeding")
    if draft[who].health == "dying":
        draft.change(who, owes_dying_roll=True)
        if draft[who].side != "party" or now.wounds.bleed:  # players roll their own
            _roll_dying(draft, who, dice)


def _roll_dying(draft: Draft, who: int, dice: Dice) -> None:
    draft.change(who, owes_dying_roll=False)
    was = draft[who].vitals
    if was.state != "dying":
        return
    rolling = Health(draft.scene.character(who), was.wounds)
    now, roll = rolling.after_dying_roll(Prompted(dice, draft[who].name))
    face, terms = (roll.face, roll.terms) if roll else (None, ())
    draft.emit(events.DyingRolled(who=who, is_stable=now.state == "stable", face=face, terms=terms))
    if now.state != "stable":
        harm.hurt(draft, who, now.lost_since(was), "dying")
    else:
        harm.set_health(draft, who, now)


def _finish(draft: Draft, who: int) -> None:
    each = draft[who]
    is_paying = each.actions or each.unfinished
    unfinished = actions.turn_so_far(draft.scene, who).carried_over if is_paying else None
    draft.change(who, is_done=True, unfinished=unfinished)
    if not each.has_kept_hold:
        harm.release(draft, who)
    for other in list(draft.fighters.values()):
        if other.exposed_to == who:
            draft.change(other.id, exposed_to=None)


def _check_up(draft: Draft, who: int) -> None:
    if draft.up != draft[who].id:
        raise InputError(f"It is not {draft[who].name}'s turn.", rule="nord.turn")


def end_turn(draft: Draft, who: int, dice: Dice) -> None:
    """End a turn. One of the party who is dying makes their roll first."""
    _check_up(draft, who)
    if draft[who].owes_dying_roll:
        _roll_dying(draft, who, dice)
    else:
        draft.emit(events.TurnEnded(who=who))
    _finish(draft, who)
    pass_turn(draft, dice)


def give_turn(draft: Draft, who: int, dice: Dice) -> None:
    """End the present turn, and start a fighter's at once. If they have had one, a round passes."""
    draft.drop_attacks()
    if draft.up is not None:
        if draft[draft.up].owes_dying_roll:
            _roll_dying(draft, draft.up, dice)
        _finish(draft, draft.up)
    if draft[who].count is None:
        draft.change(who, count=0)
    if draft[who].is_done and not draft[who].is_delaying:
        _next_round(draft)
    draft.has_started, draft.up = True, who
    draft.emit(events.TurnGiven(who=who))
    _end_effects(draft, draft[who])
    _begin(draft, who, dice)


def why_no_delay(scene: Scene, who: int) -> str:
    each = scene[who]
    if scene.up != who:
        return f"It is not {each.name}'s turn."
    if not each.can_act:
        return f"{each.name} cannot act."
    return "A turn can be delayed only before its first action." if each.actions else ""


def delay(draft: Draft, who: int, dice: Dice) -> None:
    if why := why_no_delay(draft.scene, who):
        raise InputError(why, rule="pf1.delay")
    draft.change(who, is_delaying=True, is_done=True)
    draft.emit(events.Delayed(who=who))
    pass_turn(draft, dice)


def act_now(draft: Draft, who: int, dice: Dice) -> None:
    """End a delay. The fighter goes before whoever is up, or next if that one has begun to act."""
    each = draft[who]
    if not each.is_delaying or draft.up is None:
        raise InputError(f"{each.name} is not delaying.", rule="pf1.delay")
    if not each.can_act:
        raise InputError(f"{each.name} cannot act.")
    up = draft[draft.up]
    initiative.put_beside(draft, who, up.id, is_before=not up.actions)
    draft.change(who, is_delaying=False, is_done=False)
    draft.emit(events.DelayEnded(who=who, count=up.count or 0))
    if not up.actions:
        _begin(draft, who, dice)
