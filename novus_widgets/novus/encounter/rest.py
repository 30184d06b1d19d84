"""The time between fights: ending a fight, First Aid and rest."""

from collections.abc import Iterable

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.check import Check
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.stats import Known
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.events import Care, Roll
from novus_widgets.novus.encounter.first_aid import aid_needed, aid_tn, take_effect
from novus_widgets.novus.encounter.party import after_the_fight
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.roster.party_roll import members
from novus_widgets.novus.ruleset.rulebook import Rulebook

UNDER_WAY = "A fight is under way. End it first."


def end_fight(draft: Draft) -> None:
    """Stop the round, and end every condition that does not outlast a fight."""
    if not draft.has_started:
        raise InputError("No fight is under way.")
    for each in list(draft.fighters.values()):
        ended = after_the_fight(draft.book, each, each.id)
        draft.fighters[each.id] = ended.replace(visibility=each.visibility)
    draft.up = draft.attack = None
    draft.has_started = draft.under_way = draft.is_declaring = False
    draft.emit(events.FightEnded(round=draft.round))


def _leave_the_fight(draft: Draft) -> None:
    if not draft.scene.is_between_fights:
        raise InputError(UNDER_WAY, rule="rest")
    if draft.has_started:
        end_fight(draft)


def nightly_hits(book: Rulebook, each: Combatant) -> Known[int]:
    """Return what eight hours of rest heal, without First Aid."""
    constitution = stats.constitution(book, each.sheet)
    hits = book.combat.rest_hits + stats.stat_bonus(book, constitution.value)
    return Known(max(hits, 0), constitution.assumed)


def hits_from_rest(book: Rulebook, each: Combatant, nights: int) -> int:
    """Return what some nights heal. First Aid counts for the first of them."""
    healed = nights * nightly_hits(book, each).value + (each.tended or 0)
    return max(min(healed, each.sheet.hits - each.hits), 0)


def why_no_rest(each: Combatant) -> str:
    """Return why rest would not heal a fighter, or "" if it would."""
    if each.health == "dead":
        return f"{each.name} is dead."
    if "stabilize" in aid_needed(each):
        return f"{each.name} must be stabilized first."
    if each.bleeding:
        return f"{each.name}'s bleeding must be stopped first."
    return f"{each.name} has lost no hits." if each.hits >= each.sheet.hits else ""


def rest(draft: Draft, fighters: Iterable[int], nights: int) -> None:
    """Heal these members by some nights of rest."""
    _leave_the_fight(draft)
    with draft.including_absent():
        for who in dict.fromkeys(fighters):
            each = draft[who]
            if why := why_no_rest(each):
                raise InputError(why, rule="rest")
            gain = hits_from_rest(draft.book, each, nights)
            assumed = nightly_hits(draft.book, each).assumed
            draft.emit(events.Rested(who=who, nights=nights, assumption=assumed))
            if gain:
                draft.emit(events.Healed(who=who, hits=gain, hits_left=each.hits + gain))
                draft.set_hits(who, each.hits + gain)
            draft.change(who, tended=None)


def care_needed(each: Combatant) -> list[Care]:
    """Return the kinds of First Aid that would help a fighter between fights."""
    can_be_tended = not why_no_rest(each) and each.tended is None
    return ["rest"] if can_be_tended else [*aid_needed(each)]


def care_check(scene: Scene, healer: Combatant, patient: Combatant, care: Care) -> Check:
    """Return the healer's roll. Before a rest they have ranks, whatever their sheet lacks."""
    book, [giver] = scene.book, members([healer.sheet], "First Aid", scene.rules)
    if care == "rest":
        tn, unskilled = book.combat.rest_tn, False
    else:
        tn, unskilled = aid_tn(book, patient, care), giver.unskilled
    return Check(bonus=giver.adds, unskilled=unskilled, tn=tn, rules=scene.rules)


def give_care(
    draft: Draft, who: int, patient: int, care: Care, ranks: int | None, dice: Dice | int
) -> None:
    """Roll First Aid between fights, or take a total that was called out in place of `dice`."""
    _leave_the_fight(draft)
    with draft.including_absent():
        healer, hurt = draft[who], draft[patient]
        if not healer.fighting:
            raise InputError(f"{healer.name} is {healer.health}.", rule="hits")
        if care not in care_needed(hurt):
            raise InputError(
                f"{hurt.name} does not need that First Aid, or has already had it.", rule="rest"
            )
        if care == "rest" and not ranks:
            raise InputError(f"Give {healer.name}'s ranks in First Aid, 1 or more.", rule="rest")
        check = care_check(draft.scene, healer, hurt, care)
        if isinstance(dice, int):
            roll = RollResult.as_called(dice, check.target)
        else:
            roll = check.play(dice, "First Aid's")
        added = None
        if care == "rest":
            draft.change(patient, tended=(added := ranks if roll.success else 0))
        elif roll.success:
            take_effect(draft, patient, care)
    draft.emit(
        events.FirstAidRolled(
            who=who,
            patient=patient,
            aid=care,
            success=roll.success,
            roll=Roll.of(roll),
            tn=roll.tn,
            added=added,
        )
    )
