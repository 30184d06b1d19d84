"""The documents that one panel can change, and their traffic with the browser's storage."""

from collections.abc import Mapping
from typing import Any, Protocol

from novus_widgets.storage.browser import BrowserBackend
from novus_widgets.storage.document import Document
from novus_widgets.storage.store import Store
from novus_widgets.views.page import Content


class HasDocument(Protocol):
    """What a panel needs of a `HistoryControls`."""

    document: Document[Any]
    stores: list[Store[Any]]

    def on_first_message(self) -> None: ...

    def notices(self) -> Content: ...


class Histories(list[HasDocument]):
    """The `HistoryControls` of a panel and of the panels that it changes."""

    @property
    def documents(self) -> list[Document[Any]]:
        return [each.document for each in self]

    @property
    def is_stored(self) -> bool:
        return any(document.store.backends for document in self.documents)

    @property
    def save_state(self) -> list[object]:
        """All that a save can change about the documents, for noticing when it has."""
        return [(each.warnings, each.record.id, each.record.revision) for each in self.documents]

    @property
    def _browser(self) -> list[BrowserBackend]:
        backends = (backend for each in self for store in each.stores for backend in store.backends)
        return [backend for backend in backends if isinstance(backend, BrowserBackend)]

    def update(self, report: Mapping[str, Any]) -> None:
        """Pass on what a page reports of the browser's storage."""
        for backend in self._browser:
            backend.update(report)

    def orders(self) -> dict[str, Any]:
        """Return the kinds that the page is to report on, and the writes that it is to make."""
        return {
            "kinds": [backend.kind.name for backend in self._browser],
            "writes": {id: write for each in self._browser for id, write in each.writes.items()},
        }
