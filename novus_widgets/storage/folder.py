"""A folder as a shelf. It is made at the first save, and nothing in it is ever deleted."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.safe_files import locked, write_atomically
from novus_widgets.core.text_files import read_bytes
from novus_widgets.storage.envelope import HEADER_ROOM, Label, label_in
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.store import Backend, released_label

MOST_LISTED = 200


class FolderBackend(Backend):
    where = "to disk"

    def __init__(self, kind: Kind[Any], folder: Path) -> None:
        super().__init__(kind)
        self.folder = folder

    def labels(self) -> dict[str, Label]:
        changed: dict[str, float] = {}
        with suppress(OSError):
            for path in self.folder.glob(f"{self.kind.name}-*"):
                with suppress(OSError):
                    changed[path.name] = path.stat().st_mtime
        latest = sorted(changed, key=changed.__getitem__)[-MOST_LISTED:]
        return {name: label for name in latest if (label := self.label(name))}

    def label(self, name: str) -> Label | None:
        path = self.folder / name
        with suppress(OSError, InputError):
            if path.is_file():  # opening a pipe would block
                changed = path.stat().st_mtime
                with path.open("rb") as file:
                    start = file.read(HEADER_ROOM)
                return label_in(start, changed) or _released(self.kind, path, changed)
        return None

    def read(self, name: str) -> bytes:
        return read_bytes(self.folder / name, self.kind.most_bytes)

    def write(self, name: str, data: bytes, label: Label, after: float) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with locked(self.folder):
                self.check_unchanged(name, after)
                write_atomically(self.folder / name, data)
            self.trouble = ""
        except OSError as error:
            self.trouble = error.strerror or str(error)

    def whereabouts(self, name: str | None) -> str:
        if name and not self.trouble:
            return f"Saved as {self.folder / name}."
        return f"Saves go to {self.folder}."


@lru_cache(maxsize=MOST_LISTED)
def _released(kind: Kind[Any], path: Path, changed: float) -> Label:
    return released_label(kind, read_bytes(path, kind.most_bytes), changed, path.name)
