"""Progress reporting and caching for long computations."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

# A callback that receives the fraction of the work that is finished, from 0 to 1.
Progress = Callable[[float], None]
Element = TypeVar("Element")
Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")


def ignore_progress(share: float) -> None:
    """Ignore a progress report. This is the callback to use when nobody is watching."""


def progress_part(progress: Progress, start: float, stop: float) -> Progress:
    """Return a callback for one part of the work, which maps 0 to 1 onto `start` to `stop`."""
    return lambda share: progress(min(start + share * (stop - start), stop))


def with_progress(items: Sequence[Element], progress: Progress) -> Iterator[Element]:
    """Yield each item, and report progress after the caller has handled it."""
    for number, item in enumerate(items, 1):
        yield item
        progress(number / len(items))


class CachedWork(Generic[Key, Result]):
    """Caches a function like `lru_cache`, but leaves its progress callback out of the key."""

    def __init__(self, work: Callable[[Key, Progress], Result], most: int) -> None:
        self._work = work
        self._slot: Callable[[Key], list[Result]] = lru_cache(most)(lambda _: [])

    def __call__(self, key: Key, progress: Progress | None = None) -> Result:
        slot, progress = self._slot(key), progress or ignore_progress
        if not slot:
            slot.append(self._work(key, progress))
        progress(1.0)
        return slot[0]
