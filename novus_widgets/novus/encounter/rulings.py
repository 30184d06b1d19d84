"""The GM's rulings: who is in the fight, damage and healing, the rules and the round's number."""

from collections.abc import Iterable, Sequence

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.fight.party import key_of
from novus_widgets.fight.scene import Visibility
from novus_widgets.novus.encounter import events, party
from novus_widgets.novus.encounter.declarations import forget_target, withdraw_unknown
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Combatant
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import as_roster
from novus_widgets.novus.ruleset.rules import Rules, check_rules

CHANGE = Whole(1, 100_000)
ROUND = Whole(1, 100_000)


def join(draft: Draft, fighters: Iterable[Fighter], visibility: Visibility = "seen") -> list[int]:
    """Add fighters. In mid-round they wait for the next initiative, unless given a count.

    A member of the party who sat out comes back with their wounds.
    """
    joining, others = [], []
    for sheet in fighters:
        same = (f for f in draft.absent.values() if key_of(f) == key_of(sheet))
        if back := next((f for f in same if (f.row or f.sheet).side == sheet.side), None):
            del draft.absent[back.id]
            joining.append(party.with_row(back, sheet) if back.row else back)
        else:
            others.append(sheet)
    taken = [*draft.everyone.values(), *joining]
    first = max((each.id for each in taken), default=0) + 1
    for who, sheet in enumerate(as_roster(others, (each.name for each in taken)), first):
        joining.append(party.newcomer(draft.book, who, sheet))
    _enter(draft, [each.replace(visibility=visibility) for each in joining])
    return [each.id for each in joining]


def join_wounded(draft: Draft, wounded: Iterable[Combatant]) -> None:
    """Add fighters from an earlier fight, with their wounds but none of their conditions."""
    numbered = enumerate(wounded, draft.new_id)
    _enter(draft, [party.after_the_fight(draft.book, each, who) for who, each in numbered])


def _enter(draft: Draft, fighters: Sequence[Combatant]) -> None:
    if fighters:
        draft.emit(events.Joined(fighters=tuple(each.id for each in fighters)))
    for each in fighters:
        draft.fighters[each.id] = each
        if each.hits < each.sheet.hits:
            draft.emit(events.JoinedWounded(who=each.id, hits=each.hits, full_hits=each.sheet.hits))


def remove(draft: Draft, who: int) -> None:
    """Take a fighter out of the fight. A member of the party sits out, and keeps their wounds."""
    draft.emit(events.Left(who=draft[who].id))
    if draft[who] in draft.scene.members and (draft[who].row or not party.is_unhurt(draft[who])):
        draft.absent[who] = party.after_the_fight(draft.book, draft[who], who)
    del draft.fighters[who]
    forget_target(draft, who)
    for number, request in draft.requests.items():  # a newcomer may get the same id
        lists = {name: getattr(request, name) for name in ("waiting", "passed", "failed")}
        rest = {name: [id for id in ids if id != who] for name, ids in lists.items()}
        applied = [entry for entry in request.applied if entry[0] != who]
        draft.requests[number] = request.replace(**rest, applied=applied)


def set_visibility(draft: Draft, who: int, visibility: Visibility) -> None:
    draft.change(who, visibility=visibility)
    draft.emit(events.VisibilitySet(who=who, visibility=visibility))


def hurt(draft: Draft, who: int, damage: int) -> None:
    """Deal damage that is not from an attack, such as a fall's. Armor takes nothing off it."""
    left = draft[who].hits - CHANGE.check(damage, "hits")
    draft.emit(events.DamageTaken(who=who, damage=damage, cause="other", hits_left=left))
    draft.set_hits(who, left)


def heal(draft: Draft, who: int, hits: int) -> None:
    each = draft[who]
    if each.health == "dead":
        raise InputError(
            f"{each.name} is dead. To change that, set Health under Overrule.", rule="hits"
        )
    gain = min(CHANGE.check(hits, "hits"), each.sheet.hits - each.hits)
    if gain <= 0:
        raise InputError(f"{each.name} has lost no hits.")
    draft.emit(events.Healed(who=who, hits=gain, hits_left=each.hits + gain))
    draft.set_hits(who, each.hits + gain)


def stop_bleeding(draft: Draft, who: int) -> None:
    if not draft[who].bleeding:
        raise InputError(f"{draft[who].name} is not bleeding.")
    draft.change(who, bleeding=0)
    draft.emit(events.ConditionEnded(who=who, condition="bleeding"))


def change_rules(draft: Draft, rules: Rules) -> None:
    """Make later rolls follow other rules. What has happened stands."""
    before, draft.rules = draft.book.round, check_rules(rules)
    for each in draft.scene.fighters:
        gained = draft.book.round.budget(each.hasted) - before.budget(each.hasted)
        if gained and each.turn != "lost":
            draft.change(each.id, ap=max(each.ap + gained, 0))
    draft.emit(events.RulesChanged(title=draft.book.title))
    withdraw_unknown(draft)


def renumber_round(draft: Draft, number: int) -> None:
    """Call this round by another number. No time passes, so boosts are as far off as they were."""
    shift = ROUND.check(number, "round") - draft.round
    if not shift:
        raise InputError(f"This is round {number} already.")
    for each in draft.scene.fighters:
        due = [boost for boost in each.boosts if boost.round >= draft.round]
        draft.change(each.id, boosts=[boost.replace(round=boost.round + shift) for boost in due])
    draft.emit(events.RoundRenumbered(before=draft.round, after=number))
    draft.round = number
