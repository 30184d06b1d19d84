"""Runs long work for a page a moment at a time, so that every tap is heard in between.

A page that shows a running job says so with its screen. The browser then sends an empty message,
and the panel answers it by running the job for a moment and drawing again.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from time import monotonic
from typing import Any

from markupsafe import Markup

from novus_widgets.core.result_cache import Entry, collecting
from novus_widgets.core.work import Work
from novus_widgets.views.page import Block, Content, Page
from novus_widgets.widgets.live_page import LivePage

MOMENT_SECONDS = 0.25  # A page works this long between two screens.
FIRST_SECONDS = 0.01  # New work gets its first screen this early, if it has a rough result.
BRIEF_SECONDS = 1.0  # Work that started by itself shows no progress bar for this long.

_is_watched = ContextVar("is_watched", default=False)


@contextmanager
def watched(is_on: bool) -> Iterator[None]:
    """Say whether what is drawn in this block goes to a browser that will ask for more work."""
    token = _is_watched.set(is_on)
    try:
        yield
    finally:
        _is_watched.reset(token)


def is_watched() -> bool:
    return _is_watched.get()


class Job:
    """Work on a subject, such as a question. `then` gets its result, as a tap's callback would.

    If it has a set of `entries`, the cached results that the work uses are collected there.
    """

    def __init__(
        self,
        subject: object,
        work: Work[Any],
        then: Callable[[Any], object],
        entries: set[Entry[Any]] | None = None,
        is_asked_for: bool = False,
    ) -> None:
        self.subject, self._work, self._then, self._entries = subject, work, then, entries
        self.is_asked_for = is_asked_for  # whether a tap started it
        self.share, self.seconds, self.error = 0.0, 0.0, ""
        self.so_far: Any = None
        self.has_begun = self.is_stopped = self.is_done = False

    def run(self, seconds: float, around: Callable[[], AbstractContextManager[object]]) -> None:
        """Take steps for about this long, inside `around()`. `then` is called outside it."""
        start, is_first, self.has_begun = monotonic(), not self.has_begun, True
        with around(), collecting(self._entries):
            try:
                while True:
                    self.share, so_far = next(self._work)
                    self.so_far = self.so_far if so_far is None else so_far
                    has_news = is_first and self.so_far is not None
                    if (spent := monotonic() - start) >= (FIRST_SECONDS if has_news else seconds):
                        self.seconds += spent
                        return
            except StopIteration as end:
                result = end.value
        self._then(result)
        self.is_done = True


@dataclass(frozen=True)
class Running(Block):
    """Wraps what a page shows of a running job. A job runs only while it is on the page.

    With `is_brief`, a thin line marks it, and it gets only the room that the last answer had.
    """

    job: Job
    content: Content
    is_brief: bool = False

    def html(self, page: Page) -> Markup:
        if isinstance(page, LivePage) and self.job not in page.jobs:
            page.jobs.append(self.job)
        style = "nw-running nw-brief" if self.is_brief else "nw-running"
        return Markup('<div class="{}">{}</div>').format(style, page.render(self.content))
