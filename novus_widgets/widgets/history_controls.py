"""What every widget that shows something lasting has: Undo, Redo, notices and the earlier ones."""

import operator
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Generic

from novus_widgets.core.errors import InputError
from novus_widgets.core.value import spelled_out
from novus_widgets.hosts.host import current_host, twin_number
from novus_widgets.storage.document import Document
from novus_widgets.storage.envelope import digest
from novus_widgets.storage.history import Held, History
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.link_payload import pack, unpack
from novus_widgets.storage.store import Store
from novus_widgets.views.blocks import Items, Note, Row, Section, Text
from novus_widgets.views.differences import differences
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, File, LiveOnly
from novus_widgets.widgets.panel import Panel, log

CARRIED_KEY = "kept"  # of a value in the address that wakes a page
MOST_DIFFERENCES = 6


def browser_limits() -> str:
    """Why what a browser keeps may be gone next time."""
    host, safari = current_host(), "Safari forgets it after a week of use without a visit."
    if host.is_private:
        return "So does this computer's folder of saves."
    if host.binder:
        return f"Binder has several web addresses, so next time it will probably be gone. {safari}"
    changes = ", and the GM's may change" if host.is_table else ""
    return f"That holds for this web address only{changes}. {safari}"


class HistoryControls(Generic[Held]):
    """Ties a panel to the owner of a value. `on_change` is called after every change of it."""

    def __init__(
        self,
        panel: Panel,
        kind: Kind[Held],
        first: Held,
        on_change: Callable[[], object],
        is_stored: bool = True,
        origin: str | None = None,
    ) -> None:
        self._panel, self._on_change = panel, on_change
        store = current_host().store(kind) if is_stored else Store(kind)
        self.document = Document(store, kind.first(first))
        self._twin = twin_number(f"{kind.name} {origin or self._likeness()}")
        self.document.origin = f"{origin or self._likeness()}-{self._twin}"
        self.document.listeners.append(self._changed)
        self._shown = self.document.history
        self._rival: Held | None = None  # what was kept, while a link's value stands against it
        self._last_read: tuple[File, History[Held]] | None = None
        self._is_brought = self._has_met_page = False
        self.differences: Callable[[Held, Held, str, str], list[str]] = differences
        panel.histories.append(self)

    def _likeness(self) -> str:
        return digest(self.document.history.present.line)

    def _changed(self) -> None:
        with self._panel.holding():
            if self._shown is not self.document.history:
                self._shown = self.document.history
                self._on_change()
        self._panel.refresh()

    def show_as_value(self, value: Any) -> None:
        """Make it the panel's `value`. A user's observer that raises cannot take the step back."""
        try:
            self._panel.set_trait("value", value)
        except Exception as error:
            if not self.document.is_held:
                raise
            log.exception("An observer of %r failed", self._panel)
            self.document.warning = (
                f"The change was made, but code that watches this {self.document.kind.noun} failed "
                f"({type(error).__name__})."
            )

    def propose(self, value: Held) -> None:
        """Take a new `value`. One set before any page has spoken is how the widget starts."""
        document = self.document
        if value == document.value:
            return
        if document.has_begun or self._has_met_page:
            document.step(value)
        else:
            document.start(value)
            document.origin = f"{self._likeness()}-{self._twin}"

    # A value that a file brings

    def has_just_read(self, file: File) -> bool:
        last = self._last_read
        return last is not None and last[0] is file and last[1] is self.document.history

    def read_in(self, file: File, value: Held, adds: bool = False) -> None:
        """Reading a file again in another encoding leaves no misreading to undo or to offer."""
        document, before = self.document, self.document.history
        (document.step if adds else document.swap)(value, self.has_just_read(file))
        if document.history is not before:
            self._last_read = file, document.history

    # A value that a link brings

    def bring(self, value: Held) -> None:
        self.document.start(value)
        self._is_brought = True

    def bring_from_address(self) -> None:
        kind = self.document.kind
        with suppress(InputError):  # what is stored then serves
            carried = unpack(current_host().setting(CARRIED_KEY) or "")
            if isinstance(carried, dict) and kind.name in carried:
                self.bring(kind.from_data(carried[kind.name]))

    def way_back(self) -> tuple[str, dict[str, str]]:
        """The widget's own page. A new Binder may have another address, and so other storage."""
        if not (self.document.has_begun and current_host().binder):
            return "", {}
        return "", {CARRIED_KEY: pack({self.document.kind.name: spelled_out(self.document.value)})}

    def meet_page(self, is_reload: bool) -> None:
        """What a link brought replaces what is kept only when the user says so."""
        document, brought = self.document, self.document.value
        if self._has_met_page:
            return
        self._has_met_page = document.resumes = True
        if not self._is_brought or document.has_begun:
            return
        found = document.resumable()
        stored = found and document.peek(*found)
        if not found:
            document.begin(document.history)
        elif stored and stored.present.value == brought:
            document.take_up(*found)
        elif stored and is_reload and any(step.value == brought for step in stored.steps):
            document.take_up(*found)  # the address still holds what the user has since gone on from
        else:
            self._rival, document.resumes = stored.present.value if stored else None, False

    def catch_up(self) -> None:
        """While the question is open, another tab may change what is kept, or answer it."""
        document = self.document
        found = self._rival is not None and not document.has_begun and document.resumable()
        if found and (stored := document.peek(*found)):
            self._rival = stored.present.value
            if self._rival == document.value:
                self._rival = None
                document.take_up(*found)
        document.catch_up()

    def _settle(self, value: Held) -> None:
        document = self.document
        document.begin(document.history)  # so that the link's is kept in either case
        document.save_now()
        document.swap(value)
        self._rival = None

    def _use_rival(self) -> None:
        """As it is now, which may be newer than the page that was tapped."""
        self._settle(self.document.value if self._rival is None else self._rival)

    def _question(self) -> Content:
        if (rival := self._rival) is None:
            return None
        document, kind = self.document, self.document.kind
        lines = self.differences(document.value, rival, "in the link", "kept here")
        more = len(lines) - MOST_DIFFERENCES
        text = (
            f"The {kind.noun} that is kept here ({kind.title(rival)}) differs from the one in the "
            "link. Whichever you choose, the other stays among the earlier ones."
        )
        choices = [
            Button("Use the one kept here", self._use_rival),
            Button("Keep the link's in its place", partial(self._settle, document.value)),
        ]
        listed = Items(lines[:MOST_DIFFERENCES] + ([f"And {more} more."] if more > 0 else []))
        return Section("", [Note(text, "warn"), listed, Row(choices)], boxed=True, key="Which one")

    # Blocks

    def notices(self) -> Content:
        document = self.document
        notes = [Note(text, "warn") for text in document.notices]
        told = [notes, document.news and Note(document.news), self._question()]
        return LiveOnly(Section("", told, key=f"About the {document.kind.noun}"))

    def offer(self, label: str = "Bring it back") -> Blocks:
        """The last one that was kept, until this one is changed."""
        if not self.document.has_begun:
            for name, title in self.document.earlier(1).items():
                yield Note(f"Your last {self.document.kind.noun}: {title}.")
                yield Row(Button(label, partial(self.document.open, name)))

    def undo_redo(
        self,
        by: Callable[[Callable[[], None]], object] = operator.call,
        about: Callable[[Held], str] = lambda _: "",
    ) -> Blocks:
        """`about` gives further words for a button, from the value that its step led to."""
        document, history = self.document, self.document.history

        def button(name: str, move: Callable[[], None], value: Held) -> Button:
            label = f"{name} {about(value)}".strip()
            return Button(label, partial(by, move), repeats=True, despite_errors=True, key=name)

        yield history.can_undo and button("Undo", document.undo, history.present.value)
        yield history.can_redo and button("Redo", document.redo, history.redo().present.value)

    def earlier(self, label: str, on: Callable[[str], object] | None = None) -> Blocks:
        if options := self.document.earlier():
            yield Choice(label, options, None, on or self.document.open)

    def whereabouts(self) -> Blocks:
        host, document = current_host(), self.document
        name = document.place.name if document.place else None
        places = [backend.whereabouts(name) for backend in document.store.backends]
        if host.binder:
            places[:-1] = ["Binder keeps nothing after this session."]
        elif host.folder is None:
            places.insert(0, "Nothing is kept on the host.")
        if not host.is_private:
            places.append(browser_limits())
        yield bool(document.store.backends) and LiveOnly(Text(" ".join(places), quiet=True))
