"""What the GM does by decree: who is in the fight, healing, and overruling any number."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import counted, label, listed, plain, signed
from novus_widgets.novus.combat.conditions import BOOSTED_NAMES, Spot
from novus_widgets.novus.combat.wounds import health, limb_endures
from novus_widgets.novus.encounter.actions import drop_multiple
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.log_text import mark_text
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.columns import skills_text
from novus_widgets.novus.roster.fighters import as_roster
from novus_widgets.novus.round.initiative import loses_round
from novus_widgets.novus.ruleset.rules import Rules, check_rules

CHANGE = Whole(1, 100_000)
ROUND = Whole(1, 100_000)
LASTING = ("hits", "health", "stable", "bleeding", "wounds")


def join(draft: Draft, fighters: Iterable[Fighter]) -> list[int]:
    """Add fighters. In mid-round they wait for the next initiative, unless given a count."""
    sheets = as_roster(fighters, (each.name for each in draft.fighters.values()))
    first = max(draft.fighters, default=0) + 1
    ids = list(range(first, first + len(sheets)))
    for who, sheet in zip(ids, sheets, strict=True):
        ap = draft.book.round.budget()
        draft.fighters[who] = Combatant(id=who, sheet=sheet, hits=sheet.hits, ap=ap)
    if names := [sheet.name for sheet in sheets]:
        named = listed(names) if len(names) <= 12 else counted(len(names), "fighter")
        draft.say(f"{named} {'joins' if len(names) == 1 else 'join'} the fight.")
    return ids


def join_wounded(draft: Draft, wounded: Iterable[Combatant]) -> None:
    """Add fighters from an earlier fight, with their wounds but none of their conditions."""
    wounded = list(wounded)
    for who, each in zip(join(draft, (w.sheet for w in wounded)), wounded, strict=True):
        draft.change(who, **{name: getattr(each, name) for name in LASTING})
        if each.hits < each.sheet.hits:
            draft.say(f"{each.name} starts with {each.hits} of {each.sheet.hits} hits.")


def veterans(scene: Scene, roster: Iterable[Fighter] = ()) -> list[Combatant]:
    """The party as a fight left it. One whose sheet is in the roster takes it, and the wounds."""
    sheets = {each.name: each for each in roster}
    return [
        each.replace(sheet=sheet, hits=each.hits + each.fighting * _growth(each, sheet))
        for each in scene.party
        for sheet in [sheets.get(each.name, each.sheet)]
    ]


def _growth(each: Combatant, sheet: Fighter) -> int:
    """A change of sheet moves the hits left along with the full hits, but drops nobody."""
    return max(sheet.hits - each.sheet.hits, 1 - each.hits)


def remove(draft: Draft, who: int) -> None:
    draft.say(f"{draft[who].name} leaves the fight.")
    del draft.fighters[who]


def hurt(draft: Draft, who: int, damage: int) -> None:
    """Damage from anything but an attack: a fall, a spell. Armor is not taken off."""
    left = draft[who].hits - CHANGE.check(damage, "hits")
    draft.say(f"{draft[who].name} takes {damage} damage: {plain(left)} left.")
    draft.set_hits(who, left)


def heal(draft: Draft, who: int, hits: int) -> None:
    each = draft[who]
    if each.health == "dead":
        raise InputError(f"{each.name} is dead. To rule otherwise, overrule Health.", rule="hits")
    gain = min(CHANGE.check(hits, "hits"), each.sheet.hits - each.hits)
    if gain <= 0:
        raise InputError(f"{each.name} has lost no hits.")
    draft.say(f"{each.name} heals {counted(gain, 'hit')}, and has {each.hits + gain}.")
    draft.set_hits(who, each.hits + gain)


def stop_bleeding(draft: Draft, who: int) -> None:
    if not draft[who].bleeding:
        raise InputError(f"{draft[who].name} is not bleeding.")
    draft.change(who, bleeding=0)
    draft.say(f"{draft[who].name}'s bleeding is stopped.")


def change_rules(draft: Draft, rules: Rules) -> None:
    """Later rolls follow other rules. What has happened stands."""
    before, draft.rules = draft.book.round, check_rules(rules)
    for each in draft.scene.fighters:
        gained = draft.book.round.budget(each.hasted) - before.budget(each.hasted)
        if gained and each.turn != "lost":
            draft.change(each.id, ap=max(each.ap + gained, 0))
    draft.say(f"The rules are now: {draft.book.title}.")


def renumber_round(draft: Draft, number: int) -> None:
    """Call this round by another number. No time passes, so boosts are as far off as they were."""
    shift = ROUND.check(number, "round") - draft.round
    if not shift:
        raise InputError(f"This is round {number} already.")
    for each in draft.scene.fighters:
        due = [boost for boost in each.boosts if boost.round >= draft.round]
        draft.change(each.id, boosts=[boost.replace(round=boost.round + shift) for boost in due])
    draft.say(f"The GM overrules the round: {draft.round} → {number}.")
    draft.round = number


def overrule(draft: Draft, wanted: Combatant) -> None:
    """Make a fighter as `wanted`. What follows from a change follows, unless it too is set."""
    was, book = draft[wanted.id], draft.book
    others = (each.name for each in draft.fighters.values() if each.id != was.id)
    follows: dict[str, Any] = {"sheet": as_roster([wanted.sheet], others)[0]}
    if wanted.hits != was.hits and wanted.health == was.health:
        follows["health"] = health(book, wanted.hits)
    if wanted.hasted != was.hasted and wanted.ap == was.ap:
        gained = book.round.budget(wanted.hasted) - book.round.budget(was.hasted)
        follows["ap"] = max(was.ap + gained, 0)
    for name in ("dazed", "stunned"):
        if getattr(wanted, name) and not getattr(was, name) and draft.has_begun_turn(was.id):
            follows[name] = getattr(wanted, name) + 1  # the turn under way counts one off
    if not wanted.disarmed:
        follows["weapon_lost"] = None
    if wanted.count is not None and not draft.under_way:
        raise InputError("can be set once this round's initiative is rolled.", field="count")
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
    changes = list(_changes(was, now))
    if not changes:
        raise InputError("Nothing was changed.")
    draft.fighters[now.id] = now
    draft.say(f"The GM overrules {was.name}. {'; '.join(changes)}.")
    if now.disarmed and not was.disarmed:
        drop_multiple(draft, now.id)


def _changes(was: Any, now: Any, prefix: str = "") -> Iterator[str]:
    fields = type(was).model_fields
    for name in sorted(fields, key=lambda name: name not in ("sheet", "hits")):
        old, new = getattr(was, name), getattr(now, name)
        if old == new:
            continue
        if name == "sheet":
            yield from _changes(old, new)
        elif name == "wounds":
            for spot in get_args(Spot):
                yield from _changes(was.wound(spot), now.wound(spot), f"{label(spot)}, ")
        else:
            title = fields[name].title or label(name)
            yield f"{prefix}{title}: {_shown(name, old)} → {_shown(name, new)}"


def _shown(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if name == "boosts":
        value = ", ".join(
            f"{signed(each.amount)} {BOOSTED_NAMES[each.on]} in round {each.round}"
            for each in value
        )
    elif name == "marks":
        value = ", ".join(map(mark_text, value))
    elif name == "skills":
        value = skills_text(value)
    return "none" if value in (None, "", ()) else str(value)[:200]
