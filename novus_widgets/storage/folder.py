"""A folder as a backend. It is made at the first save, and nothing in it is ever deleted."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.safe_files import locked, write_atomically
from novus_widgets.core.text_files import read_bytes
from novus_widgets.storage.envelope import HEADER_ROOM, label_in
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.record import Label
from novus_widgets.storage.store import Backend, first_release_label


class FolderBackend(Backend):
    """Holds each record in a file whose name is the record's id."""

    where = "to disk"

    def __init__(self, kind: Kind[Any], folder: Path) -> None:
        super().__init__(kind)
        self.folder = folder

    def labels(self) -> dict[str, Label]:
        with suppress(OSError):
            ids = [path.name for path in self.folder.glob(f"{self.kind.name}-*")]
            return {id: label for id in ids if (label := self.label(id))}
        return {}

    def label(self, id: str) -> Label | None:
        path = self.folder / id
        with suppress(OSError, InputError):
            if path.is_file():  # opening a pipe would block
                with path.open("rb") as file:
                    header = file.readline(HEADER_ROOM)
                return _label_of(self.kind, path, header, path.stat().st_mtime)
        return None

    def read(self, id: str) -> bytes:
        return read_bytes(self.folder / id, self.kind.most_bytes)

    def write(self, id: str, data: bytes, label: Label) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with locked(self.folder):
                self.check_unchanged(id, label.revision)
                write_atomically(self.folder / id, data)
            self.failed.pop(id, None)
        except OSError as error:
            self.failed[id] = error.strerror or str(error)

    def whereabouts(self, id: str | None) -> str:
        if id and id not in self.failed:
            return f"Saved as {self.folder / id}."
        return f"Saves go to {self.folder}."


@lru_cache(maxsize=2000)  # every tap lists the folder
def _label_of(kind: Kind[Any], path: Path, header: bytes, changed: float) -> Label:
    return label_in(header, changed) or first_release_label(
        kind, read_bytes(path, kind.most_bytes), changed, path.name
    )
