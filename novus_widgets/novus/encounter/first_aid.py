"""First Aid in a fight: stopping a bleeding, and stabilizing the helpless."""

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import as_modifiers
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.check import Check
from novus_widgets.novus.combat.wounds import bleeding_tn
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.costs import spend
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.events import Aid, Roll
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.roster.party_roll import members
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.ruleset.rulebook import Rulebook


def aid_needed(each: Combatant) -> list[Aid]:
    """Return the kinds of First Aid that would help a fighter."""
    needs: dict[Aid, object] = {
        "bleeding": each.bleeding and each.health != "dead",
        "stabilize": each.health == "helpless" and not each.stable,
    }
    return [aid for aid, is_needed in needs.items() if is_needed]


def aid_tn(book: Rulebook, patient: Combatant, aid: Aid) -> int:
    return book.combat.stabilize_tn if aid == "stabilize" else bleeding_tn(book, patient.bleeding)


def take_effect(draft: Draft, patient: int, aid: Aid) -> None:
    """End a patient's bleeding, as either kind of First Aid does when it succeeds."""
    draft.change(patient, bleeding=0, stable=aid == "stabilize" or draft[patient].stable)


def aid_step(ap: int) -> Step:
    return Step(action="complex", name="First Aid", ap=ap)


def aid_check(scene: Scene, who: int, patient: int, aid: Aid, ap: int) -> Check:
    """Return the roll that `who` makes to give a patient First Aid."""
    book, [giver] = scene.book, members([scene[who].sheet], "First Aid", scene.rules)
    return Check(
        bonus=giver.adds,
        unskilled=giver.unskilled,
        tn=aid_tn(book, scene[patient], aid),
        modifiers=as_modifiers(scene.validator(who).terms(aid_step(ap))),
        rules=scene.rules,
    )


def give_aid(
    draft: Draft, who: int, patient: int, aid: Aid, ap: int, dice: Dice, free: bool = False
) -> None:
    """Roll First Aid. Either kind ends the bleeding, and a stabilized patient stays helpless."""
    name = draft[patient].name
    if aid not in aid_needed(draft[patient]):
        raise InputError(f"{name} does not need that.", rule="hits")
    check = aid_check(draft.scene, who, patient, aid, ap)
    cost = spend(draft, who, aid_step(ap), free)
    roll = check.play(dice, "First Aid's")
    if roll.success:
        take_effect(draft, patient, aid)
    rolled = Roll.of(roll)
    draft.emit(
        events.FirstAidRolled(
            who=who,
            patient=patient,
            aid=aid,
            success=roll.success,
            cost=cost,
            roll=rolled,
            tn=roll.tn,
        )
    )
