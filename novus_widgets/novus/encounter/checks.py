"""Saves and skill rolls that the GM calls for in a fight."""

from novus_widgets.core.modifiers import Term, as_modifiers
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.check import Check, Save, boon_points, snag_points
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.rolls.roll_result import NO_DICE, RollResult, called_out
from novus_widgets.novus.roster.party_roll import members
from novus_widgets.novus.round.steps import Step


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


def roll_check(
    draft: Draft, who: int, skill: str, check: Check | Save, dice: Dice, called: int | None = None
) -> None:
    """Roll a check, or judge the total that a player `called` out. What follows is up to the GM."""
    if called is None:
        roll = check.play(dice, f"{draft[who].name}'s")
    else:
        roll = RollResult(dice=NO_DICE, terms=(called_out(called),), tn=check.target)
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
