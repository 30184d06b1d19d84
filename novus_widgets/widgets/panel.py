"""The base of every widget: a page of blocks, drawn anew from the widget's state on each change."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any
from weakref import WeakMethod

import traitlets
from markupsafe import Markup

from novus_widgets.core.errors import InputError, did_you_mean, without_types
from novus_widgets.page_context import current_context
from novus_widgets.views.blocks import Text
from novus_widgets.views.page import Block, Content, Page, macro
from novus_widgets.widgets import assets, jobs
from novus_widgets.widgets.controls import TEMPLATE, File
from novus_widgets.widgets.live_page import LivePage
from novus_widgets.widgets.page_storage import Histories
from novus_widgets.widgets.taps import Tap, TapFilter
from novus_widgets.widgets.transaction import attempt
from novus_widgets.widgets.view_state import ViewState

# Any panel can be served through `open_on`. It is a Jupyter widget as well, except on the live
# site, which does not ship Jupyter's libraries.
if TYPE_CHECKING or find_spec("anywidget"):
    from novus_widgets.hosts.jupyter import JupyterTransport as Transport
else:
    from novus_widgets.hosts.transport import Transport

UNRUN = "Choose Run ▸ Run All Cells to get the live controls."

Drawn = tuple[LivePage, str]  # a page and its HTML


class Panel(Transport):
    """Subclasses write `compose`. A control's callback changes the state, and the page follows."""

    _esm = traitlets.Unicode().tag(sync=True)

    @traitlets.default("_esm")
    def _script(self) -> str:
        return assets.jupyter_script()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        without_types(cls.__init__)

    def __init__(self, **options: Any) -> None:
        for name in options:
            if not self.has_trait(name):
                hint = did_you_mean(name, ["value", "layout"])
                raise InputError(f"{type(self).__name__} has no such option. {hint}", field=name)
        self.context = current_context()
        self._held = 0
        self._page = LivePage()
        self._outer: Panel | None = None
        self.histories = Histories()
        self._unfollows: list[Callable[[], None]] = []
        self._has_page = False
        self._table_changes = 0  # how many of the table's changes it has caught up with
        self._taps = TapFilter()
        super().__init__(**options)

    def compose(self) -> Content:
        """Return everything that the widget shows now."""
        raise NotImplementedError

    def view_state(self) -> ViewState:
        """Return what the user has set, for a wake-up link, a bookmark or a restart."""
        return ViewState()

    def restore(self, parts: Mapping[str, Any]) -> None:
        """Go on from the `parts` of a view state, after Python was restarted under the page."""

    def on_first_message(self, is_reload: bool) -> None:
        """Open what is stored. By now the later cells have run, and the browser has reported."""
        for each in self.histories:
            each.on_first_message()

    def catch_up(self) -> None:
        """Take in what has changed elsewhere. This runs before every message is acted on."""
        for document in self.histories.documents:
            document.catch_up()

    def follow(self, other: object, then: Callable[[Any], object] | None = None) -> None:
        """Redraw, or call a method with the change, whenever another widget's `value` changes.

        It does not keep this widget alive, and ends when this one is closed.
        """
        if isinstance(other, traitlets.HasTraits):
            method = WeakMethod(then or self._redraw)

            def observer(change: Any) -> None:
                if found := method():
                    found(change)

            other.observe(observer, "value")
            self._unfollows.append(partial(other.unobserve, observer, "value"))

    def _redraw(self, change: object) -> None:
        self.refresh()

    def close(self) -> None:
        while getattr(self, "_unfollows", None):  # a widget whose arguments were refused has none
            self._unfollows.pop()()
        super().close()

    def refresh(self) -> None:
        """Redraw. Needed only for state that is no trait and changed outside a callback."""
        if self._held:
            return
        if self._outer is not None:
            self._outer.refresh()
        if self.is_shown:
            self._publish(self._render())

    def notify_change(self, change: Any) -> None:
        if self.is_transport(change["name"]):
            super().notify_change(change)
            return
        try:
            with self.holding():
                super().notify_change(change)
        finally:
            self.refresh()

    @contextmanager
    def holding(self) -> Iterator[None]:
        """Work in the panel's context, and put off redrawing so that many changes draw once."""
        self._held += 1
        try:
            with self.context.active():
                yield
        finally:
            self._held -= 1

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options)
        return data | {"text/html": self._without_controls()}, metadata

    def _without_controls(self) -> str:
        with self.holding(), jobs.watched(False):
            return Page().whole([self.compose(), not Page.draws_charts and Text(UNRUN, True)])

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def on_shown(self) -> None:
        with jobs.watched(self.context.table is not None):
            self._publish(self._render())

    def _render(self, error_id: str = "", error: str = "", is_unasked: bool = False) -> Drawn:
        page = LivePage(self._page, error_id, error, is_unasked)
        page.panels.append(self)
        page.table_changes = self._table_changes
        with self.holding():
            body = page.render(self.compose())
        if error and error_id not in page.controls:
            body = Markup(macro(TEMPLATE, "problem")(error)) + body
        return page, page.whole(body)

    def _publish(self, drawn: Drawn, is_answer: bool = True) -> None:
        self._page, html = drawn
        with self.holding():
            screen = {
                "html": html,
                "serial": self._page.serial,
                "isWorking": bool(self._page.jobs),
                "binder": self.context.host.binder,
                "isStored": self.histories.is_stored,
                "storage": self.histories.orders(),
                **self.view_state().addresses(),
            }
            if self._post:  # outside Jupyter, Python may start anew under a page that stays
                panels = self._page.panels
                screen["viewStates"] = [(type(p).__name__, p.view_state().parts) for p in panels]
        self.show(screen, is_answer)

    @jobs.watched(True)
    def on_message(self, message: Mapping[str, Any], data: bytes) -> None:
        if message.get("want") == "plotly":
            self.send_file({"plotly": True}, assets.packed_plotly_js())
            return
        self.histories.update(message.get("storage") or {})
        self.context.refresh_campaign()
        sent = File(str(message["file"]), data) if "file" in message else message.get("value")
        seen = message.get("seen", self._page.serial)
        tap = Tap(str(message.get("control", "")), seen, bool(message.get("isDouble")))
        with self.context.table_locked(), self.holding():
            error = self._attempt(partial(self._update_from_outside, bool(message.get("isReload"))))
            if states := message.get("viewStates"):
                error = error or self._attempt(partial(self._restore_all, states))
                self._page, _ = self._render()  # it raises if a forged state has broken the page
            if not tap.id:
                self._run(self._page.jobs)
            drawn, outcome = self._act(tap, sent, error)
            # Most work is over in a moment, and then its progress bar is never sent.
            if new := [job for job in drawn[0].jobs if not job.has_begun]:
                self._run(new)
                drawn = self._render(drawn[0].error_id, drawn[0].error)
        self._publish(drawn)
        if isinstance(outcome, File):
            self.send_file({"download": outcome.name, "view": message["view"]}, outcome.data)

    @jobs.watched(True)
    def update(self) -> None:
        """Take in what has changed at the table, and send a screen only if the page then differs.

        A screen that is sent for no visible reason would tell a player of the GM's secret steps.
        """
        self.context.refresh_campaign()
        # The table has just caught up, since that is what calls for an update.
        with self.context.table_locked(catches_up=False), self.holding():
            error = self._attempt(self._catch_up_with_table)
        drawn = self._render("", error) if error else self._render_unasked()
        self._page, html = drawn
        if html != self._screen["html"]:
            self._publish(drawn, is_answer=False)

    def _run(self, running: list[jobs.Job]) -> None:
        """Go on with long work for a moment. The table goes on meanwhile."""
        for job in running:
            seconds = jobs.MOMENT_SECONDS / len(running)
            job.error = self._attempt(partial(job.run, seconds, self._away_from_table))

    @contextmanager
    def _away_from_table(self) -> Iterator[None]:
        with self.context.table_unlocked():
            yield
        if self.context.table:
            self._catch_up_with_table()

    def _catch_up_with_table(self) -> None:
        self._table_changes = self.context.table.changes if self.context.table else 0
        self.catch_up()

    def _render_unasked(self) -> Drawn:
        """Draw again, keeping the error beside its control, and the serial if nothing differs."""
        old = self._page
        page, html = self._render(old.error_id, old.error, is_unasked=True)
        if old.error and old.error_id not in page.controls and html != self._screen["html"]:
            page, html = self._render()
        if html == self._screen["html"]:
            page.serial = old.serial
        return page, html

    def _update_from_outside(self, is_reload: bool) -> None:
        is_first, self._has_page = not self._has_page, True
        documents = self.histories.documents
        before = [document.value for document in documents]
        if is_first:
            self.on_first_message(is_reload)
        self._catch_up_with_table()
        # The controls must act on what has come.
        if any(
            not d.is_shared and d.value != was for d, was in zip(documents, before, strict=True)
        ):
            self._page, _ = self._render()
            self._taps.caught_up = self._page.serial
        elif self._table_changes != self._page.table_changes:
            # Others' steps come all the time here, so only a control's id makes a tap outdated.
            self._page, _ = self._render_unasked()

    def _restore_all(self, states: list[tuple[str, Any]]) -> None:
        """Restore the outermost panel first, since each decides which panels are inside it."""
        for place, (name, parts) in enumerate(states):
            for panel in self._page.panels[place : place + 1]:
                if parts and type(panel).__name__ == name:
                    try:
                        panel.restore(parts)
                        self._page, _ = self._render()
                    except (LookupError, TypeError, AttributeError):  # a browser can send anything
                        raise InputError("What this page showed could not be restored.") from None

    def _act(self, tap: Tap, sent: Any, earlier_error: str) -> tuple[Drawn, object]:
        """Use a control. Return the page after that, and what the control's callback returned."""
        page, done = self._page, []
        is_stale = self._taps.is_stale(tap, page)
        if is_stale and page.error_id and not earlier_error:  # nothing happened, so it holds
            return self._render(page.error_id, page.error), None
        if not is_stale and (error := self._taps.admit(tap, page)):
            return self._render(page.error_id, error), None

        def use_and_draw() -> None:
            outcome = None if is_stale else page.controls[tap.id].handle(sent)
            done.append((self._render("", earlier_error), outcome, self.histories.save_state))

        if error := self._attempt(use_and_draw):
            return self._render(tap.id, error), None
        [(drawn, outcome, notices)] = done
        # Nothing is saved that cannot be drawn, so what the save has to say comes later.
        is_unchanged = notices == self.histories.save_state
        return drawn if is_unchanged else self._render("", earlier_error), outcome

    def _attempt(self, action: Callable[[], object]) -> str:
        return attempt(action, self._page.panels, self.histories.documents)


@dataclass(frozen=True)
class Embed(Block):
    """One panel inside another. Keep the inner one in an attribute: it has state of its own."""

    panel: Panel
    name: str = ""

    def html(self, page: Page) -> Markup:
        if isinstance(page, LivePage):
            self.panel._outer = page.panels[0]
            page.panels.append(self.panel)
        return page.within(self.name, self.panel.compose())
