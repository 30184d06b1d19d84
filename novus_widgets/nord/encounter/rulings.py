"""The GM's rulings: who is in the fight, what players see, and overruling a fighter's state."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.value import Value
from novus_widgets.core.wording import label
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.names import numbered
from novus_widgets.fight.party import key_of
from novus_widgets.fight.scene import Visibility
from novus_widgets.nord.character import Character
from novus_widgets.nord.encounter import events, harm, initiative, turns
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.party import after_the_fight, is_unhurt, newcomer
from novus_widgets.nord.encounter.scene import Combatant, Side

# The fields that the rules keep in step with others, so that the GM cannot set them alone.
FIXED = ("id", "row", "holds", "is_held")


def join(
    draft: Draft, sheets: Iterable[Character], side: Side, visibility: Visibility = "seen"
) -> list[int]:
    """Add fighters, and return their ids. One of the party who sat out brings their wounds."""
    joining, others = [], []
    for sheet in sheets:
        same = (f for f in draft.absent.values() if side == "party" and key_of(f) == key_of(sheet))
        if back := next(same, None):
            joining.append(draft.absent.pop(back.id))
        else:
            others.append(sheet)
    taken = [*draft.everyone.values(), *joining]
    unnamed = "Character" if side == "party" else "Foe"
    names = numbered((each.name.strip() or unnamed for each in others), (f.name for f in taken))
    first = max((each.id for each in taken), default=0) + 1
    for who, (sheet, name) in enumerate(zip(others, names, strict=True), first):
        joining.append(newcomer(who, sheet.replace(name=name), side))
    enter(draft, [each.replace(visibility=visibility) for each in joining])
    return [each.id for each in joining]


def enter(draft: Draft, fighters: Sequence[Combatant]) -> None:
    for each in fighters:
        draft.fighters[each.id] = each.replace(flat_footed=draft.has_started)
        draft.emit(events.Joined(who=each.id))


def join_late(
    draft: Draft, sheets: Iterable[Character], side: Side, visibility: Visibility, dice: Dice
) -> None:
    ids = join(draft, sheets, side, visibility)
    if draft.up is not None:
        initiative.join_late(draft, ids, dice)


def remove(draft: Draft, who: int, dice: Dice) -> None:
    """Take a fighter out of the fight. A member of the party sits out, and keeps their wounds."""
    each = draft[who]
    harm.end_grapples(draft, who)
    draft.emit(events.Left(who=who))
    if each.row or (each.side == "party" and not is_unhurt(each)):
        draft.absent[who] = after_the_fight(each, who)
    del draft.fighters[who]
    for other in list(draft.fighters.values()):  # a newcomer may get the same id
        if other.exposed_to == who:
            draft.change(other.id, exposed_to=None)
    if draft.up == who or (draft.attack and draft.attack.who == who):
        draft.drop_attacks()
    elif draft.attack and draft.attack.foe == who:
        draft.attack = None
    draft.queue = [roll for roll in draft.queue if draft.plain or roll.foe != who]
    if draft.up == who:
        turns.pass_turn(draft, dice)


def set_visibility(draft: Draft, who: int, visibility: Visibility) -> None:
    draft.change(who, visibility=visibility)
    draft.emit(events.VisibilitySet(who=who, visibility=visibility))


def set_surprised(draft: Draft, ids: Sequence[int]) -> None:
    if draft.up is not None:
        raise InputError("Surprise can be set only before the first turn.", rule="nord.surprise")
    surprised = {draft[who].id for who in ids}
    for each in list(draft.fighters.values()):
        if each.surprised != (is_surprised := each.id in surprised):
            draft.change(each.id, surprised=is_surprised)
            draft.emit(events.SurpriseSet(who=each.id, surprised=is_surprised))


def _title(each: Combatant, path: str) -> str:
    parent, _, name = path.rpartition(".")
    owner = each.at(parent) if parent else each
    title = isinstance(owner, Value) and type(owner).model_fields[name].title
    return title or label(name)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(map(_text, value)) or "none"
    return "none" if value in (None, "") else str(getattr(value, "name", value))


def overrule(draft: Draft, who: int, changes: Mapping[str, Any]) -> None:
    """Set a fighter's fields by path, such as {"wounds.damage": 3, "sheet.armor": 6}."""
    each = draft[who]
    changes = {path.replace("__", "."): new for path, new in changes.items()}
    if fixed := [path for path in changes if path.partition(".")[0] in FIXED]:
        raise InputError("cannot be overruled.", field=fixed[0])
    wanted = each.replace(**changes)
    if wanted.sheet.conditions:
        raise InputError("are set in the fighter's Hurt box.", field="sheet.conditions")
    others = (other.name.casefold() for other in draft.everyone.values() if other.id != who)
    if not wanted.name.strip() or wanted.name.casefold() in others:
        raise InputError("Each fighter needs a name of their own.")
    if wanted.count is None and each.count is not None and draft.up is not None:
        raise InputError("Everyone needs an initiative count once the fight is under way.")
    told = [
        (_title(each, path), _text(each.at(path)), _text(wanted.at(path)))
        for path in changes
        if each.at(path) != wanted.at(path)
    ]
    if not told:
        raise InputError(f"That changes nothing for {each.name}.")
    if draft.attack and draft.attack.who == who and wanted.sheet.weapons != each.sheet.weapons:
        raise InputError(f"Finish {each.name}'s attack before changing its weapons.")
    draft.emit(events.Overruled(who=who, changes=tuple(told)))
    draft.fighters[who] = wanted.replace(wounds=each.wounds)
    harm.set_health(draft, who, wanted.vitals)
