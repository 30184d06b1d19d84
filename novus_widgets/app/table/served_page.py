"""One open page on the server: its panel, and the thread that alone uses that panel."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Mapping
from time import monotonic, sleep
from typing import Any

from novus_widgets.app.table import limits
from novus_widgets.app.table.messages import Closing, Frame, Refused, read_frame, write_frame
from novus_widgets.app.table.turns import Turns
from novus_widgets.core.result_cache import own_caches
from novus_widgets.widgets.panel import Panel

log = logging.getLogger("novus_widgets")
_TURNS = Turns()  # for the whole process, as the interpreter is


class ServedPage:
    """Builds a panel and hands it messages and updates, all in a thread of its own.

    That thread calls `send(frame, is_screen)`, and `on_failure(why)` if the page cannot go on.
    """

    def __init__(
        self,
        build: Callable[[], Panel],
        send: Callable[[Frame, bool], object],
        on_failure: Callable[[Closing], object],
        most_file_bytes: int,
    ) -> None:
        self._send, self._on_failure = send, on_failure
        self._most_file_bytes = most_file_bytes
        self._changed = threading.Condition()
        self._waiting: deque[tuple[Frame, float]] = deque()  # each with the time when it is due
        self._is_outdated = self._has_ended = False
        self._view: str | None = None
        self._stored: dict[str, int] = {}  # the size of each record that the browser reported
        threading.Thread(target=self._run, args=[build], name="page", daemon=True).start()

    def put(self, frame: Frame, delay: float) -> None:
        """Queue a message, or raise `Refused` if too many are waiting."""
        with self._changed:
            size = sum(len(each) for each, _ in self._waiting)
            if len(self._waiting) >= limits.MOST_WAITING or size > limits.MOST_BYTES:
                raise Refused(Closing.FLOOD)
            self._waiting.append((frame, monotonic() + delay))
            self._changed.notify()

    def drop_waiting(self) -> None:
        """Forget the messages that have not begun. A page sends its unanswered one again."""
        with self._changed:
            self._waiting.clear()

    def update(self) -> None:
        """Have the panel take in what changed at the table. Calls that pile up count as one."""
        with self._changed:
            self._is_outdated = True
            self._changed.notify()

    def end(self) -> None:
        with self._changed:
            self._has_ended = True
            self._changed.notify()

    @own_caches()
    def _run(self, build: Callable[[], Panel]) -> None:
        try:
            panel = build()
            try:
                panel.open_on(self._post)
                while self._serve_next(panel):
                    pass
            finally:
                panel.close()
        except Refused as refusal:
            self._on_failure(refusal.why)
        except Exception:
            log.exception("A page failed")
            self._on_failure(Closing.FAILED)

    def _serve_next(self, panel: Panel) -> bool:
        """Wait for something to do, and do it. Return False once the page has ended."""
        with self._changed:
            self._changed.wait_for(lambda: self._has_ended or self._waiting or self._is_outdated)
            if self._has_ended:
                return False
            # A message goes first, and an update that its answer made needless sends nothing.
            frame, due = self._waiting.popleft() if self._waiting else (None, 0.0)
        if (delay := due - monotonic()) > 0:
            sleep(delay)
        with _TURNS.take():
            if frame is None:
                self._is_outdated = False  # only now, so that changes during the wait count too
                panel.update()
            else:
                self._receive(panel, *read_frame(frame))
        return True

    def _receive(self, panel: Panel, message: dict[str, Any], data: bytes) -> None:
        if self._view is not None:  # view states are only for a page that is new
            message.pop("viewStates", None)
        self._admit(message, data)
        try:
            panel.receive(message, [data])
        except Exception as error:
            if message.get("viewStates"):
                raise Refused(Closing.MALFORMED) from error
            raise

    def _admit(self, message: Mapping[str, Any], data: bytes) -> None:
        """Refuse a message that would have the panel remember more than one browser can hold."""
        if self._view not in (None, message["view"]):
            raise Refused(Closing.MALFORMED)
        self._view = message["view"]
        report = message.get("storage", {})
        for name in (*report.get("refused", ()), *report.get("failed", ())):
            self._stored.setdefault(name, len(name))
        for name, text in report.get("found", {}).items():
            self._stored[name] = len(name) + len(text or "")
        if len(data) > self._most_file_bytes or sum(self._stored.values()) > limits.MOST_BYTES:
            raise Refused(Closing.TOO_LARGE)

    def _post(self, news: Mapping[str, Any], data: bytes | None) -> None:
        if not self._has_ended:
            self._send(write_frame(news, data), "screen" in news)
