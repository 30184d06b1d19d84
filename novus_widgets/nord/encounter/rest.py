"""The time between Nord fights: ending a fight, and a night's rest."""

from collections.abc import Iterable

from novus_widgets.core.errors import InputError
from novus_widgets.nord.encounter import events, harm
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.party import after_the_fight
from novus_widgets.nord.encounter.scene import Combatant
from novus_widgets.nord.hit_points import Health


def end_fight(draft: Draft) -> None:
    """Stop the round, and end every condition that does not outlast a fight."""
    if not draft.has_started:
        raise InputError("No fight is under way.")
    for each in list(draft.fighters.values()):
        ended = after_the_fight(each, each.id)
        draft.fighters[each.id] = ended.replace(visibility=each.visibility, reacts=each.reacts)
    draft.drop_attacks()
    draft.up, draft.has_started, draft.is_surprise_round = None, False, False
    draft.emit(events.FightEnded(round=draft.round))


def needs_rest(each: Combatant) -> bool:
    return each.health != "dead" and bool(each.wounds.damage or each.wounds.nonlethal)


def why_no_rest(each: Combatant) -> str:
    """Return why rest would not heal a fighter, or "" if it would."""
    if each.health == "dead":
        return f"{each.name} is dead."
    if each.wounds.bleed:
        return f"{each.name}'s bleeding must be stopped first."
    if each.health == "dying":
        return f"{each.name} must be made stable first."
    return "" if needs_rest(each) else f"{each.name} has lost no hit points."


def after_resting(each: Combatant, nights: int) -> Health:
    health = each.vitals
    for _ in range(nights):
        health = health.rested()
    return health


def rest(draft: Draft, fighters: Iterable[int], nights: int) -> None:
    """Heal these members by some nights of rest."""
    if not draft.scene.is_between_fights:
        raise InputError("A fight is under way. End it first.", rule="pf1.rest")
    if draft.has_started:
        end_fight(draft)
    with draft.including_absent():
        for who in dict.fromkeys(fighters):
            if why := why_no_rest(each := draft[who]):
                raise InputError(why, rule="pf1.rest")
            draft.emit(events.Rested(who=who, nights=nights))
            harm.set_healed(draft, who, after_resting(each, nights))
