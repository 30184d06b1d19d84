"""The saved form of any game's fight, in which each step lists its events and what it changed.

Opening a fight copies those changes into place. It rolls no dice and applies no rules.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Whole
from novus_widgets.core.value import spelled_out
from novus_widgets.fight.events import Event
from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.scene import AnyScene
from novus_widgets.storage.envelope import HEADER_ROOM, list_of
from novus_widgets.storage.history import History
from novus_widgets.storage.kinds import Kind

# The scene's lists of fighters, each with the key for the ids that a step took out of it.
LISTS = {"fighters": "removed", "absent": "no_longer_absent"}


class FightKind(Kind[Snapshot[AnyScene]]):
    """A game's subclass names its format, and the classes that its steps are made of."""

    noun = "fight"
    most_steps = 10_000
    most_bytes = 20_000_000
    is_log = True

    scene_type: Callable[..., AnyScene]
    fighter_type: Callable[..., Any]
    event_type: type[Event]
    lasting_fields: tuple[str, ...]  # of the scene; a step has those that it changed
    passing_fields: tuple[str, ...]  # a step has those that are not empty

    def title(self, value: Snapshot[AnyScene]) -> str:
        return value.title

    def step_data(
        self, before: Snapshot[AnyScene] | None, after: Snapshot[AnyScene]
    ) -> dict[str, Any]:
        step: dict[str, Any] = {"events": [event.to_data() for event in after.events]}
        for name in self.lasting_fields:
            if before is None or getattr(before.scene, name) != getattr(after.scene, name):
                step[name] = spelled_out(getattr(after.scene, name))
        rest = {name: spelled_out(getattr(after.scene, name)) for name in self.passing_fields}
        for name, gone in LISTS.items():
            earlier = getattr(before.scene, name) if before else ()
            rest[name], rest[gone] = _changes(earlier, getattr(after.scene, name))
        return step | {name: part for name, part in rest.items() if part}

    def step_reader(self, title: str) -> Callable[[Mapping[str, Any]], Snapshot[AnyScene]]:
        return StepReader(self, title).read

    def limited(self, history: History[Snapshot[AnyScene]]) -> History[Snapshot[AnyScene]]:
        """Refuse a history that is too long to open again. No step is dropped: they are the log."""
        if len(history.steps) > self.most_steps or history.size + HEADER_ROOM > self.most_bytes:
            raise InputError(
                f"This fight has reached its limit of {self.most_steps:,} steps or "
                f"{self.most_bytes / 1e6:g} MB. Start a new one that keeps the party's wounds."
            )
        return history

    def stored_part(self, history: History[Snapshot[AnyScene]]) -> History[Snapshot[AnyScene]]:
        return history


def _changes(before: Iterable[Any], after: Iterable[Any]) -> tuple[list[dict[str, Any]], list[int]]:
    """Return the changed fields of each fighter in a list, and the ids of those who are gone."""
    earlier, changed = {each.id: each for each in before}, []
    for each in after:
        old = earlier.pop(each.id, None)
        if old is not each and old != each:
            new = {n: part for n, part in each if old is None or getattr(old, n) != part}
            changed.append({"id": each.id} | {n: spelled_out(part) for n, part in new.items()})
    return changed, list(earlier)


class StepReader(Generic[AnyScene]):
    """Rebuilds a fight's steps one after another from their changes."""

    older_keys: tuple[str, ...] = ()  # those that only steps of earlier versions have

    def __init__(self, kind: FightKind[AnyScene], title: str) -> None:
        self.kind, self.title = kind, title
        self.lists: dict[str, dict[int, Any]] = {name: {} for name in LISTS}
        self.fields: dict[str, Any] = {}
        self.notice = ""

    def read(self, step: Mapping[str, Any]) -> Snapshot[AnyScene]:
        kind = self.kind
        known = {"events", "time", *LISTS, *LISTS.values(), *self.older_keys}
        if unknown := step.keys() - known - {*kind.lasting_fields, *kind.passing_fields}:
            raise InputError(f"{quoted(min(unknown))} is not part of a step.")
        events = tuple(self.events_in(step))
        self.fields |= {name: step[name] for name in kind.lasting_fields if name in step}
        self.take_in(step)
        passing = {name: step[name] for name in kind.passing_fields if name in step}
        lists = {name: tuple(each.values()) for name, each in self.lists.items()}
        scene = kind.scene_type(**self.fields, **passing, **lists)
        return Snapshot(self.title, scene, events, self.notice)

    def events_in(self, step: Mapping[str, Any]) -> Iterable[Event]:
        return map(self.kind.event_type.from_data, list_of(dict, step.get("events"), "events"))

    def take_in(self, step: Mapping[str, Any]) -> None:
        """Make a step's changes to the lists of fighters."""
        for name, gone in LISTS.items():
            for who in list_of(int, step.get(gone, []), gone):
                if self.lists[name].pop(who, None) is None:
                    raise InputError(f"there is no fighter number {quoted(who)}.", field=gone)
        for name, fighters in self.lists.items():
            for changes in list_of(dict, step.get(name, []), name):
                self._change(fighters, changes)

    def _change(self, fighters: dict[int, Any], changes: Mapping[str, Any]) -> None:
        old = fighters.get(Whole(0, 10**7).check(changes.get("id"), "id"))
        new = self.kind.fighter_type(**(vars(old) if old else {}) | dict(changes))
        fighters[new.id] = new
        if old is None or old.name != new.name:
            everyone = [each for found in self.lists.values() for each in found.values()]
            if sum(each.name == new.name for each in everyone) > 1:
                raise InputError(f"two fighters are called {quoted(new.name)}.")
            if sum(each.id == new.id for each in everyone) > 1:
                raise InputError(f"two fighters have the number {new.id}.")
