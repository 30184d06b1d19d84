"""Has pages' threads take turns at short work, without ever waiting for long work.

Python runs one thread at a time. Nine pages that redraw at once all finish late, and lose time in
switching, while the page that made the step still waits for its answer.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, Lock
from time import monotonic

TURN_SECONDS = 0.05


class Turns:
    """A fair lock that lapses after `TURN_SECONDS`. Its holder then goes on beside the next one."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._line: deque[Condition] = deque()  # one for each thread, so that only the next wakes
        self._until = 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        with (place := Condition(self._lock)):
            self._line.append(place)
            place.wait_for(lambda: self._line[0] is place)
            while (left := self._until - monotonic()) > 0:
                place.wait(left)
            self._line.popleft()
            self._until = until = monotonic() + TURN_SECONDS
            self._wake_next()
        try:
            yield
        finally:
            with self._lock:
                if self._until == until:
                    self._until = 0.0
                    self._wake_next()

    def _wake_next(self) -> None:
        if self._line:
            self._line[0].notify()
