"""Long work that tells how far it has got, and is done only once."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

# Hears the share of the work that is finished, from 0 to 1.
Progress = Callable[[float], None]
Element = TypeVar("Element")
Asked = TypeVar("Asked", bound=Hashable)
Found = TypeVar("Found")


def unheard(share: float) -> None:
    """The progress that nobody watches."""


def stretch(progress: Progress, start: float, stop: float) -> Progress:
    """For a part of the work, which takes the whole from `start` to `stop`."""
    return lambda share: progress(min(start + share * (stop - start), stop))


def counted_off(items: Sequence[Element], progress: Progress) -> Iterator[Element]:
    """Each item, with a report once it has been dealt with."""
    for number, item in enumerate(items, 1):
        yield item
        progress(number / len(items))


class Remembered(Generic[Asked, Found]):
    """Like `lru_cache`, but who watched the progress is no part of the key."""

    def __init__(self, work: Callable[[Asked, Progress], Found], most: int) -> None:
        self._work = work
        self._slot: Callable[[Asked], list[Found]] = lru_cache(most)(lambda _: [])

    def __call__(self, asked: Asked, progress: Progress | None = None) -> Found:
        slot, progress = self._slot(asked), progress or unheard
        if not slot:
            slot.append(self._work(asked, progress))
        progress(1.0)
        return slot[0]
