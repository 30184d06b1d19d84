"""Progress reporting and caching for long computations."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, Generic, TypeVar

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


_own_caches: ContextVar[dict[object, Any] | None] = ContextVar("own_caches", default=None)


@contextmanager
def own_caches() -> Iterator[None]:
    """Give this thread caches of its own for every `CachedWork`, until the block ends.

    A page needs this where others share its process. Their work would push out an answer that it
    is showing, and an answer may finish working itself out only as it is read.
    """
    token = _own_caches.set({})
    try:
        yield
    finally:
        _own_caches.reset(token)


class CachedWork(Generic[Key, Result]):
    """Caches a function like `lru_cache`, but leaves its progress callback out of the key."""

    def __init__(self, work: Callable[[Key, Progress], Result], most: int) -> None:
        self._work, self._most = work, most
        self._slot = self._new_cache()

    def _new_cache(self) -> Callable[[Key], list[Result]]:
        return lru_cache(self._most)(lambda _: [])

    def __call__(self, key: Key, progress: Progress | None = None) -> Result:
        own, progress = _own_caches.get(), progress or ignore_progress
        if own is not None and self not in own:
            own[self] = self._new_cache()
        slot: list[Result] = (self._slot if own is None else own[self])(key)
        if not slot:
            slot.append(self._work(key, progress))
        progress(1.0)
        return slot[0]
