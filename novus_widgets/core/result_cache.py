"""Keeps the results of long work: the latest ones, and those that a page is still showing."""

from collections import OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

Result = TypeVar("Result")


@dataclass(eq=False)
class Entry(Generic[Result]):
    """A cached result. Its cache can find it for as long as anyone holds the entry."""

    result: Result


_Tables = tuple[OrderedDict[Hashable, Entry[Any]], WeakValueDictionary[Hashable, Entry[Any]]]
_own_tables: ContextVar[dict[object, _Tables] | None] = ContextVar("own_tables", default=None)
_used: ContextVar[set[Entry[Any]] | None] = ContextVar("used_entries", default=None)


@contextmanager
def own_caches() -> Iterator[None]:
    """Give this thread its own contents of every `ResultCache`, until the block ends.

    A page needs this where others share its process, since an answer may finish working itself out
    only as it is read.
    """
    token = _own_tables.set({})
    try:
        yield
    finally:
        _own_tables.reset(token)


@contextmanager
def collecting(entries: set[Entry[Any]] | None) -> Iterator[None]:
    """Add each entry that this block finds or makes to a set. Holding the set keeps them."""
    token = _used.set(entries)
    try:
        yield
    finally:
        _used.reset(token)


class ResultCache(Generic[Result]):
    """Keeps the `most` entries that were used last, and finds any other that is still held."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._shared: dict[object, _Tables] = {}

    def find(self, key: Hashable) -> Entry[Result] | None:
        entry = self._tables()[1].get(key)
        return entry and self._use(key, entry)

    def add(self, key: Hashable, result: Result) -> Entry[Result]:
        entry = self._tables()[1][key] = Entry(result)
        return self._use(key, entry)

    def _tables(self) -> _Tables:
        """Return the latest entries, and all that are alive."""
        own = _own_tables.get()
        by_cache = self._shared if own is None else own
        if self not in by_cache:
            by_cache[self] = OrderedDict(), WeakValueDictionary()
        return by_cache[self]

    def _use(self, key: Hashable, entry: Entry[Result]) -> Entry[Result]:
        latest = self._tables()[0]
        latest[key] = entry
        latest.move_to_end(key)
        if len(latest) > self._most:
            latest.popitem(last=False)
        if (used := _used.get()) is not None:
            used.add(entry)
        return entry
