"""Long computations that can be paused, so that a page can show how far they are, and stop them.

Such a computation is a generator. It yields a `Progress` after each short step, and returns its
result. Whoever runs it may stop asking for steps at any time, so it needs no thread.
"""

from collections.abc import Callable, Generator, Hashable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from novus_widgets.core.result_cache import ResultCache

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")


class Progress(NamedTuple):
    """How far a computation is."""

    share: float  # of the work that is done, from 0 to 1; it never falls
    so_far: Any = None  # a rough result that a page can show, if this step gave a new one


Work = Generator[Progress, None, Result]


def finish(work: Work[Result], progress: Callable[[float], object] | None = None) -> Result:
    """Run work to its end and return its result. `progress` gets each share, and 1 at the end."""
    while True:
        try:
            step = next(work)
        except StopIteration as end:
            if progress:
                progress(1.0)
            result: Result = end.value
            return result
        if progress:
            progress(step.share)


def as_it_is(so_far: Any) -> Any:
    """Return a rough result unchanged, for a `part` whose rough results are those of the whole."""
    return so_far


def part(
    work: Work[Result], start: float, stop: float, show: Callable[[Any], object] | None = None
) -> Work[Result]:
    """Do work as the share from `start` to `stop` of a larger one.

    `show` turns its rough results into those of the whole. Without it they are left out.
    """
    while True:
        try:
            share, so_far = next(work)
        except StopIteration as end:
            result: Result = end.value
            return result
        shown = show(so_far) if show and so_far is not None else None
        yield Progress(min(start + share * (stop - start), stop), shown)


def in_turn(works: Sequence[Work[Result]]) -> Work[list[Result]]:
    """Do several pieces of work of about equal size, and return their results."""
    results = []
    for done, work in enumerate(works):
        results.append((yield from part(work, done / len(works), (done + 1) / len(works))))
        yield Progress((done + 1) / len(works))
    return results


def for_each(items: Sequence[Item], do: Callable[[Item], Result]) -> Work[list[Result]]:
    """Call a quick function on each item, one step each, and return the results."""
    results = []
    for done, item in enumerate(items, 1):
        results.append(do(item))
        yield Progress(done / len(items))
    return results


class CachedWork(Generic[Key, Result]):
    """Keeps the results of the last `most` keys. Work that was stopped leaves nothing behind."""

    def __init__(self, work: Callable[[Key], Work[Result]], most: int) -> None:
        self._work, self._cache = work, ResultCache[Result](most)

    def work(self, key: Key) -> Work[Result]:
        """Work out the result for a key. It takes no steps if the result is kept."""
        entry = self._cache.find(key) or self._cache.add(key, (yield from self._work(key)))
        return entry.result

    def __call__(self, key: Key) -> Result:
        """Return the result for a key, however long that takes."""
        return finish(self.work(key))
