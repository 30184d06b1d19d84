"""Saves and skill rolls that the GM calls for in a fight."""

from collections.abc import Collection, Mapping

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import Term, as_modifiers
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.check import Check, Save, boon_points, snag_points
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import MOST_REQUESTS, RollRequest, Scene
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.roster.party_roll import members
from novus_widgets.novus.round.steps import Step

MOST_UNDEALT = 3


def is_save(skill: str) -> bool:
    """Return whether a name is that of a Save, such as "Dex Save" or "Speed save"."""
    return skill.casefold().split()[-1:] == ["save"]


def usual_tn(scene: Scene, skill: str) -> int:
    return scene.book.rolls.save_tn if is_save(skill) else scene.book.rolls.base_tn


def check_for(
    scene: Scene, who: int, skill: str, tn: int | None, modifier: int = 0, is_action: bool = False
) -> Check | Save:
    """Return a fighter's roll. One for an action takes the modifiers of a daze, a run and so on."""
    tn = usual_tn(scene, skill) if tn is None else tn
    [member] = members([scene[who].sheet], skill, scene.rules)
    terms = scene.validator(who).terms(Step(action="complex", ap=0)) if is_action else []
    modifiers = as_modifiers([*terms, *([Term("GM's modifier", modifier)] if modifier else [])])
    roll = Save(name=member.name, bonus=member.adds, tn=tn, modifiers=modifiers, rules=scene.rules)
    return roll if is_save(skill) else Check(**dict(roll), unskilled=member.unskilled)


def call_for_rolls(
    draft: Draft,
    request: RollRequest,
    asked: Collection[int],
    called: Mapping[int, int],
    dice: Dice,
) -> None:
    """Open a request, and roll at once for all in it but the `asked`, whose players roll."""
    number = max(draft.requests, default=0) + 1
    pending = [each for each in draft.requests.values() if each.waiting]
    if len(pending) >= MOST_REQUESTS:
        raise InputError(f"{MOST_REQUESTS} requests still wait for rolls. Close one first.")
    # The GM may roll for something else before dealing with those who failed.
    undealt = [each for each in draft.requests.values() if each.untouched and not each.waiting]
    kept = [*pending, *undealt[::-1][:MOST_UNDEALT]][: MOST_REQUESTS - 1]
    draft.requests = {key: each for key, each in draft.requests.items() if each in kept}
    draft.requests[number] = request.replace(number=number)
    waiting = [draft[who].id for who in request.waiting if who in asked and who not in called]
    if waiting:
        draft.emit(events.RollsRequested(fighters=tuple(waiting), skill=request.skill))
    for who in request.waiting:
        if who not in waiting:
            answer_request(draft, who, number, dice, called.get(who))


def requested_check(scene: Scene, who: int, request: RollRequest) -> Check | Save:
    return check_for(scene, who, request.skill, request.tn, request.modifier, request.is_action)


def answer_request(draft: Draft, who: int, number: int, dice: Dice, called: int | None) -> None:
    """Make one fighter's roll for a request, and record whether they passed."""
    request = draft.requests.get(number)
    if request is None or who not in request.waiting:
        raise InputError(f"That roll is no longer asked of {draft[who].name}.")
    check = requested_check(draft.scene, who, request)
    result = "passed" if _roll_check(draft, who, request.skill, check, dice, called) else "failed"
    waiting = [other for other in request.waiting if other != who]
    draft.requests[number] = request.replace(
        waiting=waiting, **{result: (*request.at(result), who)}
    )


def close_request(draft: Draft, number: int) -> None:
    if (request := draft.requests.pop(number, None)) is None:
        raise InputError("That request is closed already.")
    draft.emit(events.RequestClosed(skill=request.skill))


def _roll_check(
    draft: Draft, who: int, skill: str, check: Check | Save, dice: Dice, called: int | None
) -> bool:
    """Roll a check, or judge the total that a player `called` out. Return whether it passed."""
    if called is None:
        roll = check.play(dice, f"{draft[who].name}'s")
    else:
        roll = RollResult.as_called(called, check.target)
        if isinstance(check, Check):
            roll = roll.replace(
                boon_points=int(boon_points(draft.book, roll.margin)),
                snag_points=int(snag_points(draft.book, roll.margin)),
            )
    draft.emit(
        events.CheckRolled(
            who=who,
            skill=skill,
            success=roll.success,
            roll=events.Roll.of(roll),
            tn=roll.tn,
            boon_points=roll.boon_points,
            snag_points=roll.snag_points,
        )
    )
    return roll.success
