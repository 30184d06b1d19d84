"""A fight's log: its steps in words, as a list by round, as plain text and as a DataFrame."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from novus_widgets.novus.encounter.events import InitiativeRolled, RoundStarted
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.views.novus.events import event_lines, names_in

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

    before: Scene
    after: Scene
    lines: list[str]


def log_entries(fight: Fight, most: int | None = None) -> Iterator[LogEntry]:
    """Yield an entry for each step, or for the last `most` steps."""
    steps = fight.steps
    for number in range(max(len(steps) - (most or len(steps)), 0), len(steps)):
        before, (_, after, events, _) = steps[max(number - 1, 0)].scene, steps[number]
        yield LogEntry(before, after, event_lines(events, names_in(before, after)))


def last_step_text(fight: Fight) -> str:
    """Return what has just happened, without the initiative that the order already shows."""
    if len(steps := fight.steps) == 1:
        return ""
    shown = (RoundStarted, InitiativeRolled) if fight.scene.up is not None else ()
    events = [event for event in steps[-1].events if not isinstance(event, shown)]
    return " ".join(event_lines(events, names_in(steps[-2].scene, fight.scene)))


def log_text(fight: Fight) -> str:
    """Return the fight's title and its whole log as plain text."""
    lines = (line for entry in log_entries(fight) for line in entry.lines)
    return "\n".join([fight.title, "", *lines, ""])


def log_frame(fight: Fight) -> "pd.DataFrame":
    """Return a row for each fighter whose hits a step changed, or one if it changed none."""
    import pandas as pd

    return pd.DataFrame(_rows(fight), columns=list(COLUMNS)).astype(COLUMNS)


def _rows(fight: Fight) -> Iterator[tuple[Any, ...]]:
    for number, (before, after, lines) in enumerate(log_entries(fight)):
        turn = None if before.up is None else before[before.up].name
        had = {each.id: each.hits for each in before.fighters}
        changes: list[tuple[Any, ...]] = [
            (each.name, each.sheet.side, each.hits - had[each.id], each.hits)
            for each in after.fighters
            if had.get(each.id, each.hits) != each.hits
        ]
        if changes or lines:
            for change in changes or [(None,) * 4]:
                yield number, before.round, turn, *change, "\n".join(lines)
