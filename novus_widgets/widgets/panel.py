"""The base of every widget: a page of blocks, drawn anew from the widget's state on each change."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode
from weakref import WeakMethod

import traitlets
from markupsafe import Markup

from novus_widgets.core.errors import InputError, did_you_mean, without_types
from novus_widgets.core.wording import capital, label
from novus_widgets.hosts.host import current_host
from novus_widgets.reference.chapters import PLAY
from novus_widgets.storage import browser
from novus_widgets.storage.document import Document
from novus_widgets.views.blocks import Text
from novus_widgets.views.page import Block, Content, Page, macro
from novus_widgets.widgets import assets
from novus_widgets.widgets.controls import TEMPLATE, File
from novus_widgets.widgets.live_page import LivePage
from novus_widgets.widgets.taps import Tap, TapFilter

if TYPE_CHECKING or not current_host().site:
    from novus_widgets.hosts.jupyter import JupyterTransport as Transport
else:
    from novus_widgets.hosts.site import SiteTransport as Transport

log = logging.getLogger("novus_widgets")
UNRUN = "Choose Run ▸ Run All Cells to get the live controls."

Drawn = tuple[LivePage, str]  # a page and its HTML


def plain_message(error: Exception) -> str:
    """An error as a player reads it, with labels in place of field paths."""
    if not isinstance(error, ValueError):
        return f"Something went wrong on our side ({type(error).__name__}). Nothing changed."
    if not isinstance(error, InputError):
        return str(error)
    return "\n".join(
        f"{_in_words(field)}: {text}" if field else capital(text) for field, text in error.problems
    )


def _in_words(field: str) -> str:
    """Turn "other_weapons.0.dice" into "Other weapons 1 dice". A place in a file stays as it is."""
    if not re.fullmatch(r"[A-Za-z_]\w*(\.\w+)*(?<!\.toml)(?<!\.json)", field, re.ASCII):
        return field
    return label(" ".join(str(int(x) + 1) if x.isdecimal() else x for x in field.split(".")))


class Panel(Transport):
    """Subclasses write `compose`. A control's callback changes the state, and the page follows."""

    _esm = traitlets.Unicode(assets.script(*assets.IN_JUPYTER)).tag(sync=True)
    _css = traitlets.Unicode(assets.static_file("style.css")).tag(sync=True)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        without_types(cls.__init__)

    def __init__(self, **options: Any) -> None:
        for name in options:
            if not self.has_trait(name):
                hint = did_you_mean(name, ["value", "layout"])
                raise InputError(f"{type(self).__name__} has no such option. {hint}", field=name)
        self._held = 0
        self._page = LivePage()
        self._outer: Panel | None = None
        self.histories: list[Any] = []  # whatever its controls can change that is kept
        self._unfollows: list[Callable[[], None]] = []
        self._has_page = False
        self._taps = TapFilter()
        super().__init__(**options)

    def compose(self) -> Content:
        """Everything that the widget shows now."""
        raise NotImplementedError

    def resume_query(self) -> dict[str, str]:
        """What the play page's address must carry to bring back this widget's settings."""
        return {}

    def _way_back(self) -> tuple[str, dict[str, str]]:
        """The page that wakes this widget, or "" for its own, and what the address carries."""
        query = self.resume_query()
        return PLAY.stem if query else "", query

    def _address(self) -> dict[str, str]:
        """What the address of its Voila page is to hold. A key with "" is taken out."""
        return {}

    def _meet_page(self, is_reload: bool) -> None:
        """A page has spoken for the first time, so the cells after this widget's have run."""
        for each in self.histories:
            each.meet_page(is_reload)

    def _keepsake(self) -> Any:
        """What the user has set that no store keeps, as JSON data for `_restore`."""
        return None

    def _restore(self, keepsake: Any) -> None:
        """Go on from there, in a Python that was started anew under the same page."""

    def _restore_all(self, keepsakes: list[tuple[str, Any]]) -> None:
        """Outermost first, since each decides which panels are inside it."""
        for place, (name, keepsake) in enumerate(keepsakes):
            for panel in self._page.panels[place : place + 1]:
                if keepsake is not None and type(panel).__name__ == name:
                    panel._restore(keepsake)
                    self._page, _ = self._render()

    @property
    def _keeps(self) -> "list[Document[Any]]":
        return [each.document for each in self.histories]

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

    def show_progress(self) -> None:
        """Redraw at once, from inside a long callback."""
        if self._outer is not None:
            self._outer.show_progress()
        if self.is_shown:
            self._publish(self._render(), is_answer=False)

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
        """Put off redrawing, so that a change of many parts is drawn once, when all agree."""
        self._held += 1
        try:
            yield
        finally:
            self._held -= 1

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options)
        return data | {"text/html": self._without_controls()}, metadata

    def _without_controls(self) -> str:
        with self.holding():
            return Page().whole([self.compose(), not Page.draws_charts and Text(UNRUN, True)])

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def on_shown(self) -> None:
        self._publish(self._render())

    def _render(self, error_id: str = "", error: str = "") -> Drawn:
        page = LivePage(self._page, error_id, error)
        page.panels.append(self)
        with self.holding():
            body = page.render(self.compose())
        if error and error_id not in page.controls:
            body = Markup(macro(TEMPLATE, "problem")(error)) + body
        return page, page.whole(body)

    def _publish(self, drawn: Drawn, is_answer: bool = True) -> None:
        self._page, html = drawn
        try:
            stem, query = self._way_back()
        except InputError:  # too much for a link
            stem, query = "", {}
        screen = {
            "html": html,
            "serial": self._page.serial,
            "keeps": any(document.store.backends for document in self._keeps),
            "storage": browser.orders(document.store for document in self._keeps),
            "address": self._address(),
            "wake": {"stem": stem, "query": urlencode(query)},
        }
        if self.restarts:
            screen["keepsakes"] = [(type(p).__name__, p._keepsake()) for p in self._page.panels]
        self.show(screen, is_answer)

    def on_message(self, message: Mapping[str, Any], data: bytes) -> None:
        if message.get("want") == "plotly":
            self.send({"plotly": True}, [assets.packed_plotly_js()])
            return
        browser.tell((document.store for document in self._keeps), message.get("storage") or {})
        sent = File(str(message["file"]), data) if "file" in message else message.get("value")
        seen = message.get("seen", self._page.serial)
        tap = Tap(str(message.get("control", "")), seen, bool(message.get("isDouble")))
        with self.holding():
            fault = self._attempt(partial(self._catch_up, bool(message.get("isReload"))))
            if keepsakes := message.get("keepsakes"):
                fault = fault or self._attempt(partial(self._restore_all, keepsakes))
            drawn, outcome = self._act(tap, sent, fault)
        self._publish(drawn)
        if isinstance(outcome, File):
            self.send({"download": outcome.name, "view": message["view"]}, [outcome.data])

    def _catch_up(self, is_reload: bool) -> None:
        is_first, self._has_page = not self._has_page, True
        before = [document.value for document in self._keeps]
        if is_first:
            self._meet_page(is_reload)
        for each in self.histories:
            each.catch_up()
        if before != [document.value for document in self._keeps]:
            self._page, _ = self._render()  # the controls must act on what has come
            self._taps.caught_up = self._page.serial

    def _act(self, tap: Tap, sent: Any, fault: str) -> tuple[Drawn, object]:
        """The page after a control was used, and what its callback returned."""
        page, done = self._page, []
        is_stale = self._taps.is_stale(tap, page)
        if is_stale and page.error_id and not fault:  # nothing happened, so the error holds
            return self._render(page.error_id, page.error), None
        if not is_stale and (error := self._taps.admit(tap, page)):
            return self._render(page.error_id, error), None

        def use_and_draw() -> None:
            outcome = None if is_stale else page.controls[tap.id].handle(sent)
            done.append((self._render("", fault), outcome, self._warnings))

        if error := self._attempt(use_and_draw):
            return self._render(tap.id, error), None
        [(drawn, outcome, notices)] = done
        # Nothing is saved that cannot be drawn, so what the save has to say comes later.
        return drawn if notices == self._warnings else self._render("", fault), outcome

    @property
    def _warnings(self) -> list[list[str]]:
        return [document.notices for document in self._keeps]

    def _attempt(self, action: Callable[[], object]) -> str:
        """Gives the message of an error. After one, every value is as it was and none is saved."""
        before = [(p, p.value) for p in self._page.panels if p.has_trait("value")]
        try:
            with ExitStack() as steps:
                for document in self._keeps:
                    steps.enter_context(document.all_or_nothing())
                action()
        except Exception as error:
            if not isinstance(error, ValueError):
                log.exception("%r failed", self)
            for panel, value in before:
                with suppress(Exception):  # an observer that raised may do so again
                    panel.set_trait("value", value)
            return plain_message(error)
        return ""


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
