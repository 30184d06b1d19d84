"""The course of a round: surprise, initiative, whose turn it is, and what the end brings."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.order import by_initiative
from novus_widgets.fight.scene import side_name
from novus_widgets.novus.encounter import countdown, events
from novus_widgets.novus.encounter.attacks import could_attack_again, owes_attacks
from novus_widgets.novus.encounter.declarations import declared_attacks, drop_multiple
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import LAST_COUNT, THIS_ROUND, Combatant, Scene
from novus_widgets.novus.roster.fighters import sides
from novus_widgets.novus.roster.party_roll import bonus_for
from novus_widgets.novus.round.initiative import Actor, roll_initiative
from novus_widgets.novus.round.order import (
    InitiativeRoll,
    Intent,
    Moment,
    declaring_order,
    resolving_order,
)
from novus_widgets.novus.round.surprise import MOST_GROUPS, Group, Surprise

_FRESH = {name: Combatant.model_fields[name].default for name in THIS_ROUND}


def best_perception(scene: Scene, side: str) -> int | None:
    ours = (each.sheet for each in scene.fighters if each.sheet.side == side and each.fighting)
    known = (bonus_for(sheet, "Perception") for sheet in ours)
    return max((bonus for bonus in known if bonus is not None), default=None)


def roll_surprise(draft: Draft, dice: Dice, ambushers: Collection[str] = ()) -> None:
    """Roll the best Perception of each side that is not lying in ambush."""
    if draft.round > 1 or draft.under_way:
        raise InputError("Surprise comes before the first initiative.", rule="surprise")
    scene = draft.scene
    best = {side: best_perception(scene, side) for side in sides(f.sheet for f in scene.fighters)}
    if not 2 <= len(best) <= MOST_GROUPS:
        raise InputError(
            f"Surprise takes 2 to {MOST_GROUPS} sides, and this fight has {len(best)}. "
            "Give the fighters sides, or mark each one as surprised.",
            rule="surprise",
        )
    groups = tuple(
        Group(name=side_name(side), perception=bonus or 0, ambush=side in ambushers)
        for side, bonus in best.items()
    )
    result = Surprise(groups=groups, rules=draft.rules).play(dice)
    for side, roll, surprised in zip(best, result.rolls, result.surprised, strict=True):
        draft.emit(
            events.SurpriseRolled(
                side=side,
                is_surprised=surprised,
                is_in_ambush=roll is None,
                roll=events.Roll.of(roll) if roll else None,
                tn=roll.tn if roll else None,
                is_bonus_assumed=bool(roll) and best[side] is None,
            )
        )
        for each in scene.fighters:
            if each.sheet.side == side:
                draft.change(each.id, surprised=surprised)


def roll_own_initiative(
    draft: Draft, who: int, dice: Dice, called: int | None = None, free: bool = False
) -> None:
    """Give one fighter a count before the round starts. With `free`, it may replace one."""
    each = draft[who]
    _check_not_started(draft)
    if not each.fighting:
        raise InputError(f"{each.name} is {each.health}.", rule="hits")
    if each.count is not None and not free:
        raise InputError(f"{each.name} has a count for this round.", rule="initiative")
    [roll] = roll_initiative(draft.book, dice, [_actor(draft, each)], [called])
    _take_count(draft, each, roll, "called out" if called is not None else None)


def start_round(draft: Draft, dice: Dice, called: Mapping[int, int] | None = None) -> None:
    """Roll initiative for all who are fighting, unless they have a count or `called` one out."""
    _check_not_started(draft)
    called = called or {}
    rolling = [each for each in draft.fighters.values() if each.fighting]
    if not rolling:
        raise InputError("Nobody is left to roll initiative. Add or heal a fighter.")
    known = [called.get(each.id, each.count) for each in rolling]
    rolls = roll_initiative(draft.book, dice, [_actor(draft, each) for each in rolling], known)
    draft.emit(events.RoundStarted(round=draft.round))
    for each, roll in sorted(zip(rolling, rolls, strict=True), key=lambda pair: pair[1].place):
        if each.id in called:
            _take_count(draft, each, roll, "called out")
        else:
            _take_count(draft, each, roll, None if each.count is None else "earlier")
        draft.change(each.id, set_initiative=False)
    draft.under_way = draft.is_declaring = True


def _check_not_started(draft: Draft) -> None:
    if draft.under_way:
        raise InputError("This round has its initiative. Finish it first.", rule="initiative")


def _actor(draft: Draft, each: Combatant) -> Actor:
    return Actor(
        name=each.name,
        modifier=each.sheet.initiative + each.boost("initiative", draft.round),
        surprised=each.surprised,
        set_initiative=each.set_initiative and not each.surprised,
    )


def _take_count(
    draft: Draft,
    each: Combatant,
    roll: InitiativeRoll,
    known: Literal["called out", "earlier"] | None,
) -> None:
    ap = draft.book.round.budget(each.hasted) if each.turn == "lost" else each.ap
    draft.change(
        each.id,
        count=roll.count,
        place=roll.place,
        turn="lost" if roll.loses_round else "waiting",
        ap=0 if roll.loses_round else ap,
    )
    draft.emit(
        events.InitiativeRolled(
            who=each.id,
            count=roll.count,
            source=known or ("dice" if roll.dice else "set"),
            loses_round=roll.loses_round,
            dice=roll.dice,
            terms=() if known else roll.terms,
            tie_breaks=roll.tie_breaks,
        )
    )


def _rolled(fighters: Iterable[Combatant]) -> tuple[list[Combatant], list[InitiativeRoll]]:
    rolled = [each for each in by_initiative(fighters) if each.count is not None]
    rolls = [
        InitiativeRoll(name=f.name, count=f.count or 0, place=place, loses_round=f.turn == "lost")
        for place, f in enumerate(rolled)
    ]
    return rolled, rolls


def declaring(fighters: Iterable[Combatant]) -> list[Combatant]:
    """Return those who get to act this round, in the order in which they declare."""
    rolled, rolls = _rolled(each for each in fighters if each.fighting)
    return [rolled[index] for index in declaring_order(rolls)]


def acting(fighters: Iterable[Combatant]) -> list[tuple[Combatant, Moment]]:
    """Return every turn of this round in order, then the attacks that wait for its end."""
    rolled, rolls = _rolled(fighters)
    intents = [
        Intent(1 + (each.turn == "extra"), _held_until(each), each.cancel_at) for each in rolled
    ]
    return [(rolled[moment.actor], moment) for moment in resolving_order(rolls, intents)]


def _held_until(each: Combatant) -> int | None:
    """Return the count that a holder acts on. One who names none comes after all the others."""
    return LAST_COUNT if each.has_held and each.hold_until is None else each.hold_until


def to_come(fighters: Iterable[Combatant]) -> list[tuple[Combatant, Moment]]:
    return [
        (each, moment)
        for each, moment in acting(each for each in fighters if each.turn != "done")
        if each.turn == "waiting" or moment.timing == "extra"
    ]


def why_no_end(scene: Scene) -> str:
    if scene.up is None:
        return "It is nobody's turn. Roll initiative first."
    each = scene[scene.up]
    if each.turn == "extra" and owes_attacks(scene, each.id):
        return f"{each.name} must make the rest of the declared attacks while a foe stands."
    return ""


def end_turn(draft: Draft, free: bool = False, again: bool = False, who: int | None = None) -> None:
    """End the turn of whoever is up, which must be `who` if that is given.

    `again` keeps a place at the round's end for a brawler's attack, where the weapon has none.
    """
    scene = draft.scene
    refusal = why_no_end(scene)
    if scene.up is None or (refusal and not free):
        raise InputError(refusal, rule="attack-order" if scene.up else "initiative")
    if who not in (None, scene.up):
        raise InputError(f"It is {scene[scene.up].name}'s turn.", rule="initiative")
    each = draft[scene.up]
    is_under_way = bool(each.shares and (each.struck or each.attacked))
    if each.declared is None:
        may_attack = could_attack_again(scene, each.id, "brawling" if again else "weapon")
    else:
        may_attack = each.attacked and bool(declared_attacks(scene, each.id))
    has_more, draft.is_declaring = is_under_way or may_attack, False
    if has_more and each.turn == "waiting" and each.cancel_at is None:
        draft.change(each.id, turn="extra")
        draft.emit(
            events.AttacksPostponed(who=each.id, are_declared=bool(each.shares or each.declared))
        )
    else:
        drop_multiple(draft, each.id)
        draft.emit(events.TurnEnded(who=each.id, by_ruling=bool(refusal)))
        finish_turn(draft, draft[each.id])


def finish_turn(draft: Draft, each: Combatant) -> None:
    """Mark a fighter's turn as done, and count it off their conditions."""
    draft.change(each.id, turn="done", shares=())
    countdown.after_turn(draft, each.id)


def settle(draft: Draft) -> None:
    """Give the turn to the next fighter who can act, or end the round if nobody is left."""
    if not draft.under_way:
        return
    for each, _ in to_come(draft.fighters.values()):
        if each.can_act:
            draft.up = each.id
            return
        if draft[each.id].turn != "done":
            if each.fighting and (row := each.disabled_by):
                draft.emit(events.TurnSkipped(who=each.id, condition=row.id))
                draft.change(each.id, ap=0)
            finish_turn(draft, each)
    _end_round(draft)


def end_round_now(draft: Draft) -> None:
    """End the round, and count a turn for everyone who was still to have one."""
    for each in list(draft.fighters.values()):
        if each.turn in ("waiting", "extra") and (each.fighting or each.count is not None):
            finish_turn(draft, each)
    draft.attack = None
    _end_round(draft)


def _end_round(draft: Draft) -> None:
    draft.emit(events.RoundEnded(round=draft.round))
    for each in list(draft.fighters.values()):
        if each.count is None and not each.fighting:
            finish_turn(draft, each)
        countdown.after_round(draft, each.id)
        budget = draft.book.round.budget(each.hasted)
        draft.change(
            each.id,
            ap=max(budget - each.owed, 0),
            owed=max(each.owed - budget, 0),
            carried=min(each.owed, budget),
            unfinished=each.unfinished if each.owed else "",
            **_FRESH,
        )
    draft.round, draft.up, draft.under_way = draft.round + 1, None, False
    draft.is_declaring = False
