"""The start of a round: surprise and initiative."""

from collections.abc import Collection, Mapping
from typing import Literal

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.scene import side_name
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.roster.fighters import sides
from novus_widgets.novus.roster.party_roll import bonus_for
from novus_widgets.novus.round.initiative import Actor, roll_initiative
from novus_widgets.novus.round.order import InitiativeRoll
from novus_widgets.novus.round.surprise import MOST_GROUPS, Group, Surprise


def best_perception(scene: Scene, side: str) -> int | None:
    """Return the best Perception of a side's standing fighters, or None if no sheet has one."""
    ours = (each.sheet for each in scene.fighters if each.sheet.side == side and each.fighting)
    known = (bonus_for(sheet, "Perception") for sheet in ours)
    return max((bonus for bonus in known if bonus is not None), default=None)


def roll_surprise(draft: Draft, dice: Dice, ambushers: Collection[str] = ()) -> None:
    """Roll the best Perception of each side that is not lying in ambush."""
    if draft.round > 1 or draft.under_way:
        raise InputError(
            "Surprise can be rolled only before the first initiative.", rule="surprise"
        )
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


def spring_ambush(draft: Draft, surprised: Literal["party", "foes"]) -> None:
    """Have the party, or all its foes, start surprised, with no roll."""
    scene = draft.scene
    for number, side in enumerate(sides(each.sheet for each in scene.fighters)):
        is_caught = (number == 0) == (surprised == "party")
        draft.emit(
            events.SurpriseRolled(side=side, is_surprised=is_caught, is_in_ambush=not is_caught)
        )
        for each in scene.fighters:
            if each.side == side and is_caught:
                draft.change(each.id, surprised=True)


def call_for_initiative(draft: Draft) -> None:
    """Start the fight for the players, who then see its foes and can roll their own initiative."""
    if draft.has_started:
        raise InputError("The fight has started already.", rule="initiative")
    draft.has_started = True
    draft.emit(events.InitiativeRequested(round=draft.round))


def roll_own_initiative(
    draft: Draft, who: int, dice: Dice, called: int | None = None, free: bool = False
) -> None:
    """Give one fighter a count before the round starts. With `free`, it may replace one."""
    each = draft[who]
    _check_not_started(draft)
    if not each.fighting:
        raise InputError(f"{each.name} is {each.health}.", rule="hits")
    if each.count is not None and not free:
        raise InputError(f"{each.name} already has initiative for this round.", rule="initiative")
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
    draft.has_started = draft.under_way = draft.is_declaring = True


def _check_not_started(draft: Draft) -> None:
    if draft.under_way:
        raise InputError(
            "Initiative is already rolled for this round. Finish the round first.",
            rule="initiative",
        )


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
