"""The party's state, which lasts from one fight to the next, and how it follows the roster.

A member's numbers come from their row of the roster. Their wounds come from the fight alone, once
it has them: a row's `hits_left` counts only for someone who is new to it.
"""

from collections.abc import Iterable, Sequence

from novus_widgets.core.errors import InputError
from novus_widgets.novus.combat.condition_table import ending
from novus_widgets.novus.combat.wounds import health
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import Fighters, as_roster, party_and_foes
from novus_widgets.novus.ruleset.rulebook import Rulebook

LASTING = (
    "hits", "hits_withheld", "health", "stable", "wounds", "tended",
    *(row.id for row in ending("treated")),
)  # fmt: skip


def party_rows(roster: Fighters) -> Fighters:
    """Return the rows of a roster's party, without allies who belong to one encounter."""
    return tuple(each for each in party_and_foes(roster)[0] if not each.encounter)


def newcomer(book: Rulebook, who: int, sheet: Fighter) -> Combatant:
    """Return a fighter who has no past, at the sheet's present hits."""
    hits, unhurt = sheet.present_hits, sheet.replace(hits_left=None)
    return Combatant(
        id=who, sheet=unhurt, hits=hits, health=health(book, hits), ap=book.round.budget()
    )


def after_the_fight(book: Rulebook, each: Combatant, who: int) -> Combatant:
    """Return a fighter with their wounds and none of their conditions, under the id `who`."""
    lasting = {name: getattr(each, name) for name in LASTING}
    return Combatant(id=who, sheet=each.sheet, row=each.row, ap=book.round.budget(), **lasting)


def is_unhurt(each: Combatant) -> bool:
    fields = Combatant.model_fields
    rest = (name for name in LASTING if name != "hits")
    return each.hits == each.sheet.hits and all(getattr(each, n) == fields[n].default for n in rest)


def key_of(each: Combatant | Fighter) -> str:
    """Return what a member and their row are matched by, which is the row's name in any case."""
    return (each if isinstance(each, Fighter) else each.row or each.sheet).name.casefold()


def by_key(scene: Scene) -> dict[str, Combatant]:
    """Return the members by `key_of`. One who has a row comes before a namesake who has none."""
    return {key_of(m): m for m in sorted(scene.members, key=lambda m: m.row is not None)}


def with_row(each: Combatant, row: Fighter) -> Combatant:
    """Return a member with a row's numbers, and as many hits lost as before.

    Fewer full hits fell nobody, and more raise nobody who is at 0 or less. What the first of those
    spares someone is lost again if the edit was a slip, and is corrected.
    """
    if each.row == row:
        return each
    sheet = row.replace(hits_left=None)
    if each.hits <= 0:
        return each.replace(row=row, sheet=sheet)
    hits = each.hits - each.hits_withheld + row.hits - each.sheet.hits
    return each.replace(row=row, sheet=sheet, hits=max(hits, 1), hits_withheld=max(1 - hits, 0))


def as_listed(each: Combatant) -> Combatant:
    """Return a member with their row's numbers and side, whatever the GM overruled in a fight."""
    return with_row(each.replace(row=None), each.row) if each.row else each


def _put(draft: Draft, each: Combatant) -> None:
    """Replace a member, or add one who sits out. A name that someone else has gets a number."""
    taken = (other.name for other in draft.everyone.values() if other.id != each.id)
    each = each.replace(sheet=as_roster([each.sheet], taken)[0])
    (draft.fighters if each.id in draft.fighters else draft.absent)[each.id] = each


def with_rows(scene: Scene, rows: Sequence[Fighter]) -> Scene:
    """Return the scene with each row's numbers. Someone who is new to it sits out."""
    known = by_key(scene)
    changed = [row for row in rows if not (m := known.get(key_of(row))) or m.row != row]
    if not changed:
        return scene
    draft = Draft(scene)
    for row in changed:
        _put(
            draft, with_row(known.get(key_of(row)) or newcomer(draft.book, draft.new_id, row), row)
        )
    return draft.scene


def unlisted(scene: Scene, rows: Iterable[Fighter]) -> list[Combatant]:
    """Return the members whom no row names: renamed or removed characters, and allies."""
    listed = set(map(key_of, rows))
    return [each for each in scene.members if key_of(each) not in listed]


def why_not_the_same(scene: Scene, row: Fighter) -> str:
    """Return why a row cannot take over another member's state, or "" if it can."""
    each = by_key(scene).get(key_of(row))
    if each is None or is_unhurt(each):
        return ""
    fresh = with_row(newcomer(scene.book, each.id, row), row)
    is_as_listed = after_the_fight(scene.book, each, each.id) == fresh
    return "" if is_as_listed else "These have wounds of their own, which a renaming would replace."


def give_row(draft: Draft, who: int, row: Fighter) -> None:
    """Have a row stand for the member `who`, who has been renamed."""
    old, new = _member(draft, who), by_key(draft.scene).get(key_of(row))
    if new is old:
        raise InputError(f"{old.name} has that row already.")
    if why := why_not_the_same(draft.scene, row):
        raise InputError(why)
    if new and {old.id, new.id} <= draft.fighters.keys():
        raise InputError(f"{old.name} and {new.name} are both in this fight. Remove one first.")
    renamed = with_row(old, row)
    if new and new.id in draft.fighters:
        del draft.absent[old.id]
        renamed = _with_state_of(new, renamed)
    elif new:
        del draft.absent[new.id]
    _put(draft, renamed)
    draft.emit(events.Renamed(before=old.name, after=row.name))


def drop_row(draft: Draft, who: int) -> None:
    """Note that a member's row is gone for good. Their state stays, in case they come back."""
    each = _member(draft, who)
    _put(draft, each.replace(row=None))
    draft.emit(events.LeftTheParty(who=who))


def bring_state(draft: Draft, members: Iterable[Combatant]) -> None:
    """Give the party the state that these members have in another fight."""
    known = by_key(draft.scene)
    for each in members:
        here = known.get(key_of(each)) or after_the_fight(draft.book, each, draft.new_id)
        _put(draft, _with_state_of(here, each))
    draft.emit(events.PartyUpdated())


def _with_state_of(each: Combatant, other: Combatant) -> Combatant:
    return each.replace(**{name: getattr(other, name) for name in ("sheet", "row", *LASTING)})


def _member(draft: Draft, who: int) -> Combatant:
    if found := next((each for each in draft.scene.members if each.id == who), None):
        return found
    raise InputError(f"Number {who} is not one of the party.")


def differences(now: Scene, other: Scene) -> list[tuple[Combatant, Combatant | None]]:
    """Return each member whose state `other` does not have, with their counterpart there if any."""
    there = by_key(other)

    def is_same(each: Combatant, found: Combatant | None) -> bool:
        if found is None:
            return is_unhurt(each)
        found = with_row(found.replace(row=None), each.sheet)
        return all(getattr(each, name) == getattr(found, name) for name in LASTING)

    pairs = ((each, there.get(key_of(each))) for each in now.members)
    return [pair for pair in pairs if not is_same(*pair)]
