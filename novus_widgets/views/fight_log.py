"""Any game's fight log: its steps in words, as a list by round, as text and as a DataFrame."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from novus_widgets.fight.events import Event
from novus_widgets.fight.history import FightHistory
from novus_widgets.fight.scene import FightScene, names_in
from novus_widgets.views.blocks import Items, Note, Section, Text
from novus_widgets.views.page import Content

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = {
    "step": "int64",
    "round": "int64",
    "turn": "string",
    "fighter": "string",
    "side": "string",
    "change": "Int64",
    "hits": "Int64",
    "log": "string",
}


class LogEntry(NamedTuple):
    """One step in words. It belongs to the round and the turn of `before`, which it may end."""

    before: FightScene
    after: FightScene
    lines: list[str]


@dataclass(frozen=True)
class FightLog:
    """A fight in words.

    Args:
        fight: The steps to tell.
        event_lines: The game's words for some events, given the fighters' names by id.
        initiative_events: The events whose result the order of acting shows by itself.
        attack_events: The events of an attack roll. Each has its own line in the recent events.
        opening_events: The events that lead up to an attack, and so start its line.
        briefly: Leaves out of the recent events whatever would make them too long.
    """

    fight: FightHistory[Any]
    event_lines: Callable[[Iterable[Event], Mapping[int, str]], list[str]]
    initiative_events: tuple[type[Event], ...] = ()
    attack_events: tuple[type[Event], ...] = ()
    opening_events: tuple[type[Event], ...] = ()
    briefly: Callable[[list[Event]], list[Event]] = list

    def entries(self, most: int | None = None) -> Iterator[LogEntry]:
        """Yield an entry for each step, or for the last `most` steps."""
        steps = self.fight.steps
        for number in range(max(len(steps) - (most or len(steps)), 0), len(steps)):
            before, (_, after, events, _) = steps[max(number - 1, 0)].scene, steps[number]
            yield LogEntry(before, after, self.event_lines(events, names_in(before, after)))

    def recent(self, most: int) -> Content:
        """Return what the last `most` steps did, the latest first and highlighted.

        It leaves out the initiative that the order of acting shows.
        """
        steps = self.fight.steps[-most - 1 :]
        told: list[Content] = []
        for before, step in pairwise(steps):
            shown = self.initiative_events if step.scene.up is not None else ()
            events = [event for event in step.events if not isinstance(event, shown)]
            names = names_in(before.scene, step.scene)
            parts = (self.event_lines(each, names) for each in self._by_attack(events))
            lines = [" ".join(part) for part in parts if part]
            if len(lines) > 1:
                told.append(Note(Items(lines)) if step is steps[-1] else Items(lines))
            elif lines:
                told.append(Note(lines[0]) if step is steps[-1] else Text(lines[0]))
        return Section("Recent events", told[::-1]) if told else None

    def _by_attack(self, events: list[Event]) -> list[list[Event]]:
        """Split a step's events into runs that have at most one attack each."""
        runs: list[list[Event]] = [[]]
        has_attack = False
        for event in self.briefly(events):
            if has_attack and isinstance(event, self.attack_events + self.opening_events):
                runs.append([])
                has_attack = False
            runs[-1].append(event)
            has_attack |= isinstance(event, self.attack_events)
        return runs

    def by_round(self, most: int) -> Content:
        """Return the last `most` steps by round, with the latest round first."""
        rounds: dict[int, list[Content]] = {}
        for before, _, lines in self.entries(most):
            if lines:
                rounds.setdefault(before.round, []).append([lines[:1], [*map(Text, lines[1:])]])
        return [Section(f"Round {number}", Items(rounds[number])) for number in reversed(rounds)]

    def text(self) -> str:
        """Return the fight's title and its whole log as plain text."""
        lines = (line for entry in self.entries() for line in entry.lines)
        return "\n".join([self.fight.title, "", *lines, ""])

    def to_frame(self) -> "pd.DataFrame":
        """Return a row for each fighter whose hits a step changed, or one if it changed none."""
        import pandas as pd

        return pd.DataFrame(self._rows(), columns=list(COLUMNS)).astype(COLUMNS)

    def _rows(self) -> Iterator[tuple[Any, ...]]:
        for number, (before, after, lines) in enumerate(self.entries()):
            turn = None if before.up is None else names_in(before)[before.up]
            had = {each.id: each.hits for each in before.fighters}
            changes: list[tuple[Any, ...]] = [
                (each.name, each.side, each.hits - had[each.id], each.hits)
                for each in after.fighters
                if had.get(each.id, each.hits) != each.hits
            ]
            if changes or lines:
                for change in changes or [(None,) * 4]:
                    yield number, before.round, turn, *change, "\n".join(lines)
