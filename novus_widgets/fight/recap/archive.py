"""Reads fights into ledgers, remembers those, and counts each fight once."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from novus_widgets.core.errors import InputError
from novus_widgets.core.work import Work, finish, for_each
from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.recap.ledger import Ledger
from novus_widgets.fight.recap.sources import Source
from novus_widgets.storage.envelope import time_of

# A game's reading of a fight's steps: the GM's ledger, and the players'.
ReadLedgers = Callable[[Sequence[Snapshot[Any]]], tuple[Ledger, Ledger]]


class DatedLedger(NamedTuple):
    """A ledger with the time of its first roll or blow."""

    ledger: Ledger
    time: float


class PastFight(NamedTuple):
    """One fight of a recap. `key` is the name of its source."""

    key: str
    title: str
    for_gm: DatedLedger
    for_players: DatedLedger


class Found(NamedTuple):
    """The fights of some sources, the earliest first, and the error of each unreadable one."""

    fights: list[PastFight]
    errors: dict[str, str]
    copies: int


class _Summary(NamedTuple):
    """What is kept of a fight. Two versions of one fight have some of their `marks` in common."""

    title: str
    ledgers: tuple[Ledger, Ledger]
    times: tuple[float | None, ...]  # one for each ledger
    steps: tuple[int, ...]  # a hash of each, with the undone ones
    marks: frozenset[Hashable]


class Archive:
    """Holds the ledgers of the sources that it has read, until a source changes."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[Hashable, _Summary | str]] = {}

    def unread(self, sources: Iterable[Source]) -> list[Source]:
        known = self._known
        return [s for s in sources if s.name not in known or known[s.name][0] != s.version]

    def work(self, sources: Sequence[Source], read_ledgers: ReadLedgers) -> Work[object]:
        """Read the sources that are new or have changed, one in each step."""

        def keep(source: Source) -> None:
            try:
                self._known[source.name] = source.version, _summary(source, read_ledgers)
            except InputError as error:
                self._known[source.name] = source.version, error.problems[0].text

        return for_each(self.unread(sources), keep)

    def read(self, sources: Sequence[Source], read_ledgers: ReadLedgers) -> Found:
        finish(self.work(sources, read_ledgers))
        results = [(source, self._known[source.name][1]) for source in sources]
        errors = {source.name: result for source, result in results if isinstance(result, str)}
        good = [(s, each) for s, each in results if s.is_wanted and isinstance(each, _Summary)]
        fights = sorted(map(_one_of, _versions(good)), key=lambda fight: fight.for_gm.time)
        return Found(fights, errors, len(good) - len(fights))


def _summary(source: Source, read_ledgers: ReadLedgers) -> _Summary:
    record = source.load()
    history = record.history
    ledgers = read_ledgers([step.value for step in history.done])
    firsts = [ledger.first_step for ledger in ledgers]
    times = tuple(None if first is None else time_of(history.steps[first]) for first in firsts)
    steps = tuple(hash(step.line) for step in history.steps)
    # An upload has a new id and revision, but the same opening. A step's time makes that
    # unlike any other fight's. Without times, it takes all steps up to the first roll or blow.
    is_timed = len(steps) > 1 and time_of(history.steps[1])
    opening = steps[: 2 if is_timed else (firsts[0] or len(steps)) + 1]
    writers = ((steps[0], writer) for writer, _ in record.revision.writers)
    marks = frozenset([*writers, opening if len(opening) > 1 else source.name])
    return _Summary(record.value.title, ledgers, times, steps, marks)


_Version = tuple[Source, _Summary]


def _versions(found: Iterable[_Version]) -> list[list[_Version]]:
    """Group the versions of each fight."""
    groups: list[tuple[frozenset[Hashable], list[_Version]]] = []
    for version in found:
        marks = version[1].marks
        related = [group for group in groups if group[0] & marks]
        groups = [group for group in groups if not group[0] & marks]
        members = [each for _, group in related for each in group]
        groups.append((marks.union(*(group[0] for group in related)), [*members, version]))
    return [members for _, members in groups]


def _one_of(versions: list[_Version]) -> PastFight:
    """Return the version that was used last, or another that continues it with more steps."""

    def is_outgrown(steps: tuple[int, ...]) -> bool:
        used = (other.steps for source, other in versions if source.last_use >= 0)
        return any(len(other) > len(steps) and other[: len(steps)] == steps for other in used)

    source, summary = max(
        versions, key=lambda v: (not is_outgrown(v[1].steps), v[0].last_use, len(v[1].steps))
    )
    earliest = min(each.time for each, _ in versions)
    dated = zip(summary.ledgers, summary.times, strict=True)
    for_gm, for_players = (DatedLedger(ledger, time or earliest) for ledger, time in dated)
    return PastFight(source.name, summary.title, for_gm, for_players)
