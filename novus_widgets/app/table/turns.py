"""Has pages' threads take turns at short work, without ever waiting for long work.

Python runs one thread at a time. Nine pages that redraw at once all finish late, and lose time in
switching, while the page that made the step still waits for its answer.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition
from time import monotonic

TURN_SECONDS = 0.05


class Turns:
    """A lock that lapses after `TURN_SECONDS`. Its holder then goes on beside the next one."""

    def __init__(self) -> None:
        self._ended = Condition()
        self._until = 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._ended:
            while (left := self._until - monotonic()) > 0:
                self._ended.wait(left)
            self._until = until = monotonic() + TURN_SECONDS
        try:
            yield
        finally:
            with self._ended:
                if self._until == until:
                    self._until = 0.0
                    self._ended.notify()
