"""What a page says and asks about saving: where it goes, two versions, and a full browser."""

from collections.abc import Callable
from functools import partial
from typing import Any

from novus_widgets.hosts.host import Host
from novus_widgets.storage.browser import BrowserBackend
from novus_widgets.storage.document import Document
from novus_widgets.storage.linked import IN_THE_LINK
from novus_widgets.views.blocks import Items, Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, LiveOnly, setter

MOST_DIFFERENCES = 6
# Gives a line for each difference between two values, from the values and where each one is.
Differences = Callable[[Any, Any, str, str], list[str]]


def browser_limits(host: Host) -> str:
    """Return a sentence or two on why what a browser keeps may be gone next time."""
    safari = "Safari deletes saves if you use it for a week without visiting this page."
    if host.is_private:
        return "They are also kept in this computer's folder of saves."
    if host.binder:
        return (
            "Binder has several web addresses, so your saves will probably be gone next time. "
            f"{safari}"
        )
    changes = ", and the GM's address may change" if host.is_table else ""
    return f"The browser keeps saves for this web address only{changes}. {safari}"


def whereabouts(document: Document[Any], host: Host) -> Content:
    """Return a line on where a document is saved, and for how long."""
    id = document.record.id if document.has_begun else None
    places = [backend.whereabouts(id) for backend in document.store.backends]
    if host.binder:
        places[:-1] = ["Binder keeps nothing after this session."]
    elif host.folder is None:
        places.insert(0, "Nothing is saved on the server.")
    if not host.is_private:
        places.append(browser_limits(host))
    return bool(document.store.backends) and LiveOnly(Text(" ".join(places), quiet=True))


def conflict_question(document: Document[Any], differences: Differences) -> Content:
    """Ask which to go on with, if there are two versions or a link brought someone else."""
    noun = document.kind.noun
    if conflict := document.conflict:
        source, other, saved = conflict.source, conflict.copy.value, document.value
        text = f"The {noun} {source} differs from the one saved here, which is shown below."
        use_saved, use_other = (partial(document.resolve, use_copy) for use_copy in (False, True))
    elif own := document.behind_preview():
        source, other, saved = IN_THE_LINK, document.value, own.value
        title = document.kind.title(saved)
        text = f"The {noun} {source}, shown below, is not the one saved here ({title})."
        use_saved = partial(document.open, own.id)
        use_other = partial(document.enter, document.record)
    else:
        return None
    lines = differences(other, saved, source, "saved here")
    more = len(lines) - MOST_DIFFERENCES
    choices = {"Use the one saved here": use_saved, f"Use the one {source}": use_other}
    question = [
        Note(f"{text} Choose one. The other stays saved too.", "warn"),
        Items(lines[:MOST_DIFFERENCES] + ([f"And {more} more."] if more > 0 else [])),
        Row([Button(label, use) for label, use in choices.items()]),
    ]
    return Section("", question, boxed=True, key="Which one")


class MakeRoom:
    """Lets the user delete an earlier record when the browser's storage is full."""

    def __init__(self, document: Document[Any]) -> None:
        self._document = document
        self._chosen: str | None = None

    def controls(self) -> Blocks:
        document = self._document
        for backend in document.store.backends:
            if isinstance(backend, BrowserBackend) and backend.failed:
                stored = backend.labels().keys() - backend.failed.keys()
                options = {id: title for id, title in document.earlier().items() if id in stored}
                chosen = self._chosen if self._chosen in options else None
                title = f"To make room, choose an earlier {document.kind.noun} to delete"
                menu = Choice(title, options, chosen, setter(self, "_chosen"))
                delete = Button("Delete it for good", partial(self._delete, backend, chosen or ""))
                yield bool(options) and Row([menu, chosen and delete])

    def _delete(self, backend: BrowserBackend, id: str) -> None:
        backend.delete(id)
        self._document.retry()
