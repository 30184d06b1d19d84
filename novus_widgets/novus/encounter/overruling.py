"""Overruling: the GM sets any of a fighter's fields, whatever the rules say."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, get_args

from novus_widgets.core.errors import InputError
from novus_widgets.core.value import Value
from novus_widgets.novus.combat.condition_table import CONDITIONS, ending
from novus_widgets.novus.combat.conditions import Spot, cleared
from novus_widgets.novus.combat.wounds import health, limb_endures
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.declarations import drop_multiple
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.events import FieldChange
from novus_widgets.novus.encounter.scene import HITS, Combatant
from novus_widgets.novus.roster.fighters import as_roster
from novus_widgets.novus.round.initiative import loses_round

# The fields, of a fighter or of a wound, that play adds to or takes from.
RUNNING_TOTALS = {"hits", "ap", "damage", "blows"}
RUNNING_TOTALS |= {id for id, row in CONDITIONS.items() if row.most}


def overrule(draft: Draft, wanted: Combatant) -> None:
    """Replace a fighter, and update derived fields such as health unless the GM set them too."""
    was, book = draft[wanted.id], draft.book
    others = (each.name for each in draft.fighters.values() if each.id != was.id)
    follows: dict[str, Any] = {"sheet": as_roster([wanted.sheet], others)[0]}
    if wanted.hits != was.hits and wanted.health == was.health:
        follows["health"] = health(book, wanted.hits)
    if wanted.hasted != was.hasted and wanted.ap == was.ap:
        gained = book.round.budget(wanted.hasted) - book.round.budget(was.hasted)
        follows["ap"] = max(was.ap + gained, 0)
    for name in (row.id for row in ending("turns")):
        if getattr(wanted, name) and not getattr(was, name) and was.has_begun_turn:
            follows[name] = getattr(wanted, name) + 1  # the turn under way counts one off
    follows |= cleared(*(row for row in CONDITIONS.values() if not getattr(wanted, row.id)))
    if wanted.count not in (None, was.count) and not draft.under_way:
        raise InputError("can be set only after this round's initiative is rolled.", field="count")
    if wanted.count is not None and was.turn in ("waiting", "lost"):
        lost = loses_round(wanted.surprised, wanted.count)
        if lost != (was.turn == "lost") and wanted.ap == was.ap:
            follows["ap"] = 0 if lost else book.round.budget(wanted.hasted)
        follows["turn"] = "lost" if lost else "waiting"
    follows["wounds"] = tuple(
        wound.replace(useless=wound.damage > limb_endures(book, wanted.sheet))
        if wound.spot != "head"
        and wound.damage != was.wound(wound.spot).damage
        and wound.useless == was.wound(wound.spot).useless
        else wound
        for wound in wanted.wounds
    )
    now = wanted.replace(**follows)
    changes = tuple(_changes(was, now))
    if not changes:
        raise InputError("Nothing was changed.")
    draft.fighters[now.id] = now
    draft.emit(events.Overruled(who=now.id, changes=changes))
    if now.disarmed and not was.disarmed:
        drop_multiple(draft, now.id)


def _changes(was: Any, now: Any, spot: Spot | None = None) -> Iterator[FieldChange]:
    for name in sorted(type(was).model_fields, key=lambda name: name not in ("sheet", "hits")):
        old, new = getattr(was, name), getattr(now, name)
        if old == new:
            continue
        if name == "sheet":
            yield from (c.replace(field=f"sheet.{c.field}") for c in _changes(old, new))
        elif name == "wounds":
            for each in get_args(Spot):
                yield from _changes(was.wound(each), now.wound(each), each)
        else:
            yield FieldChange(field=name, spot=spot, before=old, after=new)


def rebased(base: Combatant, edited: Combatant, now: Combatant) -> Combatant:
    """Return `now` with the GM's edits, which were made when the fighter was still `base`.

    What happened since stays: later damage comes off edited hits too, and the fallen stay down.
    """
    changes = _rebased_fields(base, edited, now)
    if now.health != base.health:
        changes.pop("health", None)
    if "sheet" in changes:
        changes["sheet"] = now.sheet.replace(**_rebased_fields(base.sheet, edited.sheet, now.sheet))
    for name in changes.keys() & {"marks", "boosts"}:
        old, new = getattr(base, name), getattr(edited, name)
        removed, added = Counter(old) - Counter(new), Counter(new) - Counter(old)
        merged = tuple((Counter(getattr(now, name)) - removed + added).elements())
        changes[name] = new if getattr(now, name) == old else merged
    changes.pop("wounds", None)
    result = now.replace(**changes)
    for spot in get_args(Spot):
        if edits := _rebased_fields(base.wound(spot), edited.wound(spot), now.wound(spot)):
            result = result.with_wound(now.wound(spot).replace(**edits))
    return result


def _rebased_fields(base: Value, edited: Value, now: Value) -> dict[str, Any]:
    changes = {name: new for name, new in edited if new != getattr(base, name)}
    for name in changes.keys() & RUNNING_TOTALS:
        total = changes[name] + getattr(now, name) - getattr(base, name)
        changes[name] = max(total, HITS.low if name == "hits" else 0)
    return changes


def edited_fields(before: Combatant, after: Combatant) -> dict[str, Any]:
    """Return the fields in which two versions of a fighter differ, by path, as in `Overrule`."""
    fields = {name: new for name, new in after if name != "sheet"}
    fields |= {f"sheet.{name}": new for name, new in after.sheet}
    return {path: new for path, new in fields.items() if new != before.at(path)}
