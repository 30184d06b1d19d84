"""Writing a file so that a crash, a full disk or a second writer loses nothing."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

LOCK_WAIT = 2.0  # seconds; a writer holds the lock for milliseconds


def write_atomically(path: Path, data: bytes, is_private: bool = False) -> None:
    """Write `data` to `path` atomically, and flush it to the disk before returning.

    Only its owner can read a private file.
    """
    # The name is fixed, so that writers that were killed do not leave many temporary files.
    temporary = path.with_name(f".{path.name}.draft")
    try:
        if is_private:  # from its creation, since a reader who has opened a file keeps it open
            temporary.unlink(missing_ok=True)
            temporary.touch(0o600, exist_ok=False)
        with temporary.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Sync the folder, where the system allows it, so that the rename survives a power cut."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold the folder's write lock. The system frees the lock if its holder dies."""
    from filelock import FileLock, Timeout  # slow to import, and most pages never write

    try:
        with FileLock(folder / ".lock", timeout=LOCK_WAIT):
            yield
    except Timeout:
        raise OSError(errno.EBUSY, "Another program is holding the folder") from None
