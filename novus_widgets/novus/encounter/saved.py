"""The saved form of a fight, in which each step lists its events and what it changed.

Opening a fight copies those changes into place. It rolls no dice and applies no rules.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Whole
from novus_widgets.core.value import spelled_out
from novus_widgets.fight.history import Snapshot
from novus_widgets.novus.encounter.attack_choices import OpenAttack
from novus_widgets.novus.encounter.events import Event, LoggedText
from novus_widgets.novus.encounter.party import after_the_fight
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.ruleset.rules import BUILT_IN, Rules, check_rules, rulebook
from novus_widgets.storage.envelope import HEADER_ROOM, list_of
from novus_widgets.storage.history import History
from novus_widgets.storage.kinds import Kind, fields_in

_SCENE_FIELDS = ("rules", "round", "up", "is_declaring", "has_started", "requests", "targets")
# The scene's lists of fighters, each with the key for the ids that a step took out of it.
_LISTS = {"fighters": "removed", "absent": "no_longer_absent"}
_STEP_KEYS = {"events", "log", "attack", "time", *_LISTS, *_LISTS.values(), *_SCENE_FIELDS}


class FightKind(Kind[Snapshot[Scene]]):
    name = noun = "fight"
    format = "novus-fight"
    version = 3  # steps of versions 1 and 2 have lines of text under "log", in place of "events"
    most_steps = 10_000
    most_bytes = 20_000_000
    is_log = True

    def title(self, value: Snapshot[Scene]) -> str:
        return value.title

    def step_data(self, before: Snapshot[Scene] | None, after: Snapshot[Scene]) -> dict[str, Any]:
        step: dict[str, Any] = {"events": [event.to_data() for event in after.events]}
        for name in _SCENE_FIELDS:
            if before is None or getattr(before.scene, name) != getattr(after.scene, name):
                step[name] = spelled_out(getattr(after.scene, name))
        rest: dict[str, Any] = {"attack": spelled_out(after.scene.attack)}
        for name, gone in _LISTS.items():
            earlier = getattr(before.scene, name) if before else ()
            rest[name], rest[gone] = _changes(earlier, getattr(after.scene, name))
        return step | {name: part for name, part in rest.items() if part}

    def step_reader(self, title: str) -> Callable[[Mapping[str, Any]], Snapshot[Scene]]:
        return _Reader(title).read

    def limited(self, history: History[Snapshot[Scene]]) -> History[Snapshot[Scene]]:
        """Refuse a history that is too long to open again. No step is dropped: they are the log."""
        if len(history.steps) > self.most_steps or history.size + HEADER_ROOM > self.most_bytes:
            raise InputError(
                f"This fight has reached its limit of {self.most_steps:,} steps or "
                f"{self.most_bytes / 1e6:g} MB. Start a new one that keeps the party's wounds."
            )
        return history

    def stored_part(self, history: History[Snapshot[Scene]]) -> History[Snapshot[Scene]]:
        return history


FIGHT = FightKind()


def _changes(
    before: Iterable[Combatant], after: Iterable[Combatant]
) -> tuple[list[dict[str, Any]], list[int]]:
    """Return the changed fields of each fighter in a list, and the ids of those who are gone."""
    earlier, changed = {each.id: each for each in before}, []
    for each in after:
        old = earlier.pop(each.id, None)
        if old is not each and old != each:
            new = {n: part for n, part in each if old is None or getattr(old, n) != part}
            changed.append({"id": each.id} | {n: spelled_out(part) for n, part in new.items()})
    return changed, list(earlier)


def _events_in(step: Mapping[str, Any]) -> list[Event]:
    if "log" in step:
        lines = list_of(str, step["log"], "log")
        return [LoggedText(text=line.encode(errors="replace").decode()) for line in lines]
    return [Event.from_data(data) for data in list_of(dict, step.get("events"), "events")]


class _Reader:
    """Rebuilds a fight's steps one after another from their changes."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.lists: dict[str, dict[int, Combatant]] = {name: {} for name in _LISTS}
        self.is_first = True
        self.fields: dict[str, Any] = {}
        self.notice = ""

    def read(self, step: Mapping[str, Any]) -> Snapshot[Scene]:
        if unknown := step.keys() - _STEP_KEYS:
            raise InputError(f"{quoted(min(unknown))} is not part of a step.")
        events = tuple(_events_in(step))
        self.fields |= {name: step[name] for name in _SCENE_FIELDS if name in step}
        if step.get("up") is not None:  # versions 1 and 2 tell it in no other way
            self.fields["has_started"] = True
        if "rules" in step:
            self.fields["rules"] = self._rules(step["rules"])
        earlier = [each for found in self.lists.values() for each in found.values()]
        if is_early := "log" in step:
            self.lists["absent"] = {}
        for name, gone in _LISTS.items():
            for who in list_of(int, step.get(gone, []), gone):
                if self.lists[name].pop(who, None) is None:
                    raise InputError(f"there is no fighter number {quoted(who)}.", field=gone)
        for name, fighters in self.lists.items():
            for changes in list_of(dict, step.get(name, []), name):
                self._change(fighters, changes)
        if self.is_first and not any("row" in changes for changes in step.get("fighters", [])):
            self._add_rows()
        self.is_first = False
        if is_early:
            self._keep_those_who_left(earlier)
        attack = OpenAttack(**fields_in(step["attack"])) if "attack" in step else None
        lists: dict[str, Any] = {name: tuple(each.values()) for name, each in self.lists.items()}
        return Snapshot(
            self.title, Scene(**self.fields, **lists, attack=attack), events, self.notice
        )

    def _change(self, fighters: dict[int, Combatant], changes: Mapping[str, Any]) -> None:
        old = fighters.get(Whole(0, 10**7).check(changes.get("id"), "id"))
        new = Combatant(**(vars(old) if old else {}) | dict(changes))
        fighters[new.id] = new
        if old is None or old.name != new.name:
            everyone = [each for found in self.lists.values() for each in found.values()]
            if sum(each.name == new.name for each in everyone) > 1:
                raise InputError(f"two fighters are called {quoted(new.name)}.")
            if sum(each.id == new.id for each in everyone) > 1:
                raise InputError(f"two fighters have the number {new.id}.")

    def _keep_those_who_left(self, earlier: Iterable[Combatant]) -> None:
        """Have members who were removed sit out. Versions 1 and 2 dropped them, and reused ids."""
        fighters, absent = self.lists["fighters"], self.lists["absent"]
        names, book = (
            {each.name for each in fighters.values()},
            rulebook(self.fields.get("rules", "standard")),
        )
        rows = {each.row for each in fighters.values()}
        for each in earlier:
            if each.row and each.row not in rows and each.name not in names:
                taken = fighters.keys() | absent.keys()
                who = max(taken) + 1 if each.id in taken else each.id
                absent[who] = after_the_fight(book, each, who)

    def _add_rows(self) -> None:
        """Take the party's first sheets as its rows, which versions 1 and 2 did not store."""
        fighters = self.lists["fighters"]
        for each in Scene(fighters=tuple(fighters.values())).party:
            fighters[each.id] = each.replace(row=each.sheet)

    def _rules(self, saved: Any) -> Rules:
        """Return the saved rules, or the rules that they extend if they are no longer valid."""
        try:
            return check_rules(saved)
        except InputError as error:
            base = saved.get("extends") if isinstance(saved, dict) else None
            if not isinstance(base, str) or base not in BUILT_IN:
                raise
            self.notice = (
                f"This fight's house rules cannot be used ({error.problems[0]}) What has "
                f"happened stands, and new rolls follow the {base} rules."
            )
            return base
