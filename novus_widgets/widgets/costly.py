"""Shows long work on a page: the button that starts it, its progress, and Stop."""

from collections.abc import Callable
from functools import partial
from math import floor
from typing import Any

from novus_widgets.core.question import Question
from novus_widgets.core.result_cache import Entry, collecting
from novus_widgets.core.work import Result, Work, finish
from novus_widgets.views.blocks import Answer, Bar, Note, Row, Text
from novus_widgets.views.page import Content
from novus_widgets.views.registry import report
from novus_widgets.widgets import jobs
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.jobs import Job, Running

REMEMBERED = 2  # questions, whose cached answers are held so that no other work pushes them out


def _ignore(result: object) -> None:
    """Do nothing with a result, since the work has cached it."""


class CostlyWork:
    """Does one piece of a panel's long work at a time.

    `verb` labels the button that starts it, and `doing` the progress bar. `has_a_place` says
    that the progress is shown where the answer will be, so that there is room for a rough result.
    """

    def __init__(self, verb: str, doing: str, has_a_place: bool = True) -> None:
        self._verb, self._doing, self._has_a_place = verb, doing, has_a_place
        self._done: dict[Question, set[Entry[Any]]] = {}
        self._job: Job | None = None

    # Questions

    def waiting(self, question: Question, what: str = "this answer takes") -> Content:
        """Return what to show in place of a question's answer, or None if the answer is ready.

        Costly work waits for its button. Other work begins at once.
        """
        if question.is_always_quick() or question in self._done:
            return None
        if jobs.is_watched() and (progress := self.progress(question)):
            return progress
        if question.is_costly:
            amount = question.describe_work()
            ready = Answer("Ready", f"{what} a while" + (amount and f": {amount}"))
            return self.progress(question) or [ready, self._button(question, primary=True)]
        entries: set[Entry[Any]] = set()
        remember = partial(self._remember, question, entries)
        return self.at_once(question, question.report_work, remember, entries)

    def on_request(self, question: Question) -> Content:
        """Like `waiting`, but wait for the button even if the answer is quick to work out."""
        if question in self._done:
            return None
        return self.progress(question) or self._button(question)

    def do(self, question: Question) -> None:
        """Begin to work out a question's answer."""
        entries: set[Entry[Any]] = set()
        remember = partial(self._remember, question, entries)
        self.start(question, question.report_work(), remember, entries)

    def _button(self, question: Question, primary: bool = False) -> Content:
        return Row(Button(self._verb, partial(self.do, question), primary=primary))

    def _remember(self, question: Question, entries: set[Entry[Any]], result: object) -> None:
        self._done = dict([*self._done.items(), (question, entries)][-REMEMBERED:])

    # Any work

    def start(
        self,
        subject: object,
        work: Work[Result],
        then: Callable[[Result], object] = _ignore,
        entries: set[Entry[Any]] | None = None,
    ) -> None:
        """Begin work for a tap. It goes on for as long as the page shows `progress(subject)`."""
        self._job = Job(subject, work, then, entries, is_asked_for=True)

    def at_once(
        self,
        subject: object,
        work: Callable[[], Work[Any]],
        then: Callable[[Any], object] = _ignore,
        entries: set[Entry[Any]] | None = None,
    ) -> Content:
        """Begin work that is not costly, unless it has begun, and return its progress.

        A page that no browser has asked for, such as a cell's first output, waits for all of it
        instead, and gets None.
        """
        if not jobs.is_watched():
            with collecting(entries):
                then(finish(work()))
            return None
        self._job = self._job_on(subject) or Job(subject, work(), then, entries)
        return self.progress(subject)

    def _job_on(self, subject: object) -> Job | None:
        """Return the unfinished job on a subject. Any other is dropped: the page has moved on."""
        if self._job and (self._job.is_done or self._job.subject != subject):
            self._job = None
        return self._job

    @property
    def is_running(self) -> bool:
        job = self._job
        return job is not None and not (job.is_done or job.is_stopped or job.error)

    def keeping_height(self) -> Content:
        """Return a block that marks its section as busy, and keeps it from shrinking meanwhile."""
        return self._job is not None and self.is_running and Running(self._job, None)

    def progress(self, subject: object) -> Content:
        """Return how far the work on a subject is, or None if there is none."""
        if (job := self._job_on(subject)) is None:
            return None
        if job.error:
            again = Button("Start over", partial(setattr, self, "_job", None), despite_errors=True)
            return [Note(job.error, "warn"), Row(again)]
        so_far = job.so_far is not None and report(job.so_far).answer
        if not (job.is_asked_for or job.is_stopped or job.seconds >= jobs.BRIEF_SECONDS):
            # Stop and the bar would push the controls away from under a finger that taps again.
            brief = self._has_a_place and (so_far or Text(f"{self._doing}…", quiet=True))
            return Running(job, brief, is_brief=self._has_a_place)
        done = f"{floor(job.share * 100)}% done"
        switch = partial(setattr, job, "is_stopped", not job.is_stopped)
        label = "Go on" if job.is_stopped else "Stop"
        button = Button(label, switch, despite_errors=True, key=f"{label} {self._verb}")
        if job.is_stopped:
            return [Row([button, Text(f"Stopped before the end ({done}).", quiet=True)]), so_far]
        # The button comes first, so that it stays in its place while the figures change.
        bar = Bar([("", job.share)], 1, f"{self._doing}: {done}")
        return Running(job, [Row(button), bar, so_far])
