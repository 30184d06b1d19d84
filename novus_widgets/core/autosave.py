"""Keeping something in a file of its own as it changes, without ever stopping play."""

import os
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from novus_widgets.core.safe_files import ChangedElsewhere, replace_unchanged


def save_folder() -> Path:
    """Where fights and rosters are kept. It is made at the first save."""
    return Path(os.environ.get("NOVUS_SAVE_DIR") or "~/novus-saves").expanduser()


class Shelf:
    """The files of one kind in a folder, such as fight-*.json."""

    def __init__(self, folder: Path, stem: str, suffix: str) -> None:
        self.folder, self.stem, self.suffix = folder, stem, suffix

    def files(self) -> list[tuple[Path, datetime]]:
        """Each file with the time of its last save, the latest first."""
        found = []
        with suppress(OSError):
            for path in self.folder.glob(f"{self.stem}-*{self.suffix}"):
                with suppress(OSError):
                    found.append((path.stat().st_mtime_ns, path))
        found.sort(reverse=True)
        return [(path, datetime.fromtimestamp(time / 1e9)) for time, path in found]

    def new_path(self) -> Path:
        unique = f"{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(3)}"
        return self.folder / f"{self.stem}-{unique}{self.suffix}"


class Autosave:
    """One writer's file on a shelf. `opened` is an existing file's path and what it held."""

    def __init__(self, shelf: Shelf, opened: tuple[Path, bytes] | None = None) -> None:
        self.shelf = shelf
        self._last_seen: bytes | None
        self.path, self._last_seen = opened or (shelf.new_path(), None)
        self.trouble = ""  # why the last save failed, if it did
        self.parted_from = ""  # the file that was left to another writer, if one was

    def save(self, data: bytes) -> bool:
        """Whether `data` is now on the disk. If another writer has the file, it goes to a copy."""
        try:
            replace_unchanged(self.path, data, self._last_seen)
        except ChangedElsewhere:
            self.parted_from = self.path.name
            self.path, self._last_seen = self.shelf.new_path(), None
            return self.save(data)
        except OSError as error:
            self.trouble = error.strerror or str(error)
            return False
        self._last_seen, self.trouble = data, ""
        return True
