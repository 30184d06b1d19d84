"""What every widget with a saved value has: Undo, Redo, notices and the menu of earlier ones."""

import operator
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Generic

from novus_widgets.core.errors import InputError
from novus_widgets.core.value import spelled_out
from novus_widgets.hosts.host import running_cell
from novus_widgets.storage.document import Document
from novus_widgets.storage.envelope import digest
from novus_widgets.storage.history import Held, History
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.link_payload import unpack
from novus_widgets.storage.linked import Linked, identity_of, open_link
from novus_widgets.storage.slots import campaign_slot
from novus_widgets.storage.store import Store
from novus_widgets.views.blocks import Note, Row, Section
from novus_widgets.views.differences import differences
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, File, LiveOnly
from novus_widgets.widgets.panel import Panel
from novus_widgets.widgets.storage_notices import (
    Differences,
    MakeRoom,
    conflict_question,
    whereabouts,
)
from novus_widgets.widgets.transaction import log
from novus_widgets.widgets.view_state import ViewState

if TYPE_CHECKING:
    from novus_widgets.campaign.contents import Campaign

SAVED_VALUE_KEY = "kept"  # in the address that wakes a page, the key of a whole record's value
MOST_OFFERED = 200
THE_CAMPAIGNS = (
    "That one belongs to your campaign. Any change that you make to it here also applies in your "
    "game."
)


class HistoryControls(Generic[Held]):
    """Ties a panel to a document, and calls `on_change` after every change of its value.

    The document's slot stands for the cell that made the panel, so that the same cell finds its
    own work again. It is a hash of the first value, unless `key` is given in place of that.
    """

    def __init__(
        self,
        panel: Panel,
        kind: Kind[Held],
        first: Held,
        on_change: Callable[[], object],
        is_stored: bool = True,
        key: str | None = None,
    ) -> None:
        self._panel, self._on_change, self._host = panel, on_change, panel.context.host
        store = panel.context.store(kind) if is_stored else Store(kind)
        self.stores: list[Store[Any]] = [store]  # and any that a migration reads
        self.document = Document(store, kind.first(first))
        key = key or digest(self.document.history.present.line)
        self._index = panel.context.duplicate_index(f"{kind.name} {key}")
        self.document.slots.own = [f"{key}-{self._index}"]
        if campaign := panel.context.campaign:
            self._join(campaign)
        self.document.listeners.append(self._changed)
        self.differences: Differences = differences
        self._make_room = MakeRoom(self.document)
        self._shown = self.document.history
        self._link: Linked[Held] | None = None
        self._last_read: tuple[File, History[Held]] | None = None
        self._resumed: History[Held] | None = None  # what `resume_now` loaded
        self._has_page = False
        panel.histories.append(self)

    def _join(self, campaign: "Campaign") -> None:
        slots, store = self.document.slots, self.document.store
        slots.campaign = [campaign_slot(campaign.id)] if campaign.id else []
        names = [each.name for each in campaign.party]
        # A member's slot is also the id that their record gets, so it is the same on every device.
        slots.party = {store.id_for("party", f"{campaign.id}/{name}"): name for name in names}

    def _changed(self) -> None:
        with self._panel.holding():
            if self._shown is not self.document.history:
                self._shown = self.document.history
                self._on_change()
        self._panel.refresh()

    def show_as_value(self, value: Any) -> None:
        """Set the panel's `value`. A user's observer that raises cannot take the step back."""
        try:
            self._panel.set_trait("value", value)
        except Exception as error:
            if not self.document.is_in_transaction:
                raise
            log.exception("An observer of %r failed", self._panel)
            self.document.warn(
                f"The change was made, but code that watches this {self.document.kind.noun} failed "
                f"({type(error).__name__})."
            )

    def set_from_code(self, value: Held) -> None:
        """Take a `value` that code has set. Until a page is open, the widget starts from it."""
        document = self.document
        if value == document.value:
            return
        is_only_resumed = document.history is self._resumed and not document.kind.is_personal
        if self._has_page or (document.has_begun and not is_only_resumed):
            document.step(value)
        else:
            document.start(value)
            document.slots.own = [f"{digest(document.history.present.line)}-{self._index}"]
            self.resume_now()

    # Opening what is stored

    def resume_now(self) -> None:
        """Load the saved work at once if a person is running cells, so that later cells read it.

        A script or a test run gets what its code made, and so does a Voila page until it is open.
        """
        document = self.document
        if running_cell()[1] and self._link is None:
            document.follows_slot = True
            document.catch_up()
            self._resumed = document.history

    def show_link(self, link: Linked[Held]) -> None:
        """Show a link's value, until the page's first message says what the browser has."""
        self._link = link
        self.document.start(link.value)

    def show_value_in_address(self) -> None:
        """Show the value that `for_a_link` put into the address which woke this page."""
        kind = self.document.kind
        with suppress(InputError):  # what is stored then serves
            data = unpack(self._host.setting(SAVED_VALUE_KEY) or "")
            if isinstance(data, dict) and kind.name in data:
                link = Linked(kind.from_data(data[kind.name]))
                self.show_link(link.identified(data.get("record"), self.document))

    def for_a_link(self) -> Any:
        """Return the open record's value, id and revision as JSON data, or None before any step."""
        document = self.document
        value = {document.kind.name: spelled_out(document.value)}
        return value | {"record": identity_of(document.record)} if document.has_begun else None

    def view_state(self) -> ViewState:
        """Return a view state that carries the record to a new Binder, which has other storage."""
        data = self.for_a_link() if self._host.binder else None
        return ViewState({SAVED_VALUE_KEY: data} if data else {}, in_link=[SAVED_VALUE_KEY])

    def on_first_message(self) -> None:
        """Open the link's record, or else the current one, now that the browser has reported."""
        document = self.document
        if self._has_page:
            return
        self._has_page = True
        if self._link and not document.has_begun and open_link(document, self._link):
            document.tell(self._link_is_old)
        # A page that a personal link opened stays with that character.
        document.follows_slot = not (self._link and document.kind.is_personal)
        before = document.value
        document.catch_up()
        if self._resumed and document.value != before:
            # Only the browser had it. Saved to the folder too, it is there for the next run.
            document.enter(document.record)
            document.tell(
                f"Your {document.kind.noun} is back from this browser. Run any cells that use it "
                "again."
            )

    @property
    def _link_is_old(self) -> str:
        noun = self.document.kind.noun
        return (
            f"Your {noun} has changed since this link was made. This page shows the newer version."
        )

    def _go_back_to_the_link(self) -> Content:
        """Offer an older link's value, since the GM may have changed a number back."""
        document, link = self.document, self._link
        if link is None or document.news != self._link_is_old:
            return None
        step = partial(document.step, link.applied_to(document.value))
        return Row(Button("Use the link's numbers anyway", step))

    # A value that a file brings

    def has_just_read(self, file: File) -> bool:
        last = self._last_read
        return last is not None and last[0] is file and last[1] is self.document.history

    def take_upload(self, file: File, value: Held, adds: bool = False) -> None:
        """Take a file's value. Reading it again in another encoding replaces the misreading."""
        document, before = self.document, self.document.history
        (document.step if adds else document.swap)(value, merge=self.has_just_read(file))
        if document.history is not before:
            self._last_read = file, document.history

    # Blocks

    def notices(self) -> Content:
        """Return the warnings, the news, and any question about two versions."""
        document = self.document
        told = [
            [Note(text, "warn") for text in document.warnings],
            self._make_room.controls(),
            document.news and Note(document.news),
            self._go_back_to_the_link(),
            conflict_question(document, self.differences),
        ]
        return LiveOnly(Section("", told, key=f"About the {document.kind.noun}"))

    def offer(self, label: str = "Bring it back") -> Blocks:
        """Offer the record that was used last, until this widget has one of its own."""
        document = self.document
        if document.has_begun:
            return
        for id, title in document.earlier().items():
            if not document.slots.is_foreign(label_there := document.store.label(id)):
                yield Note(f"Your last {document.kind.noun}: {title}.")
                is_real = label_there and label_there.slots.keys() & set(document.slots.campaign)
                yield bool(is_real) and Note(THE_CAMPAIGNS, "warn")
                yield Row(Button(label, partial(document.open, id)))
                return

    def undo_redo(
        self,
        by: Callable[[Callable[[], None]], object] = operator.call,
        about: Callable[[Held], str] = lambda _: "",
    ) -> Blocks:
        """Yield Undo and Redo. `about` gives more words, from the value that a step led to."""
        document, history = self.document, self.document.history
        switch = f"the change of {document.kind.noun}"

        def button(name: str, move: Callable[[], None], words: str) -> Button:
            label = f"{name} {words}".strip()
            return Button(label, partial(by, move), repeats=True, despite_errors=True, key=name)

        if document.can_undo:
            words = switch if document.undo_switches else about(history.present.value)
            yield button("Undo", document.undo, words)
        if document.can_redo:
            words = switch if document.redo_switches else about(history.redo().present.value)
            yield button("Redo", document.redo, words)

    def earlier(self, label: str, on: Callable[[str], object] | None = None) -> Blocks:
        """Yield the menu of the other records of this kind, if there are any."""
        if options := dict(list(self.document.earlier().items())[:MOST_OFFERED]):
            yield Choice(label, options, None, on or self.document.open)

    def whereabouts(self) -> Content:
        return whereabouts(self.document, self._host)
