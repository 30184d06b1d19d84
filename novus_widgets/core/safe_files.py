"""Writing a file so that a crash, a full disk or a second writer loses nothing."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

LOCK_WAIT = 2.0  # seconds; a writer holds the lock for milliseconds


class ChangedElsewhere(Exception):
    """The file is not as this writer last saw it."""


def replace_unchanged(path: Path, data: bytes, last_seen: bytes | None) -> None:
    """Put `data` at `path`, whole or not at all, and on the disk by the time this returns.

    `last_seen` is what the file must still hold, or None for a new one. If it holds anything
    else, it is left as it is and `ChangedElsewhere` is raised. Disk trouble raises `OSError`.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with _locked(path.parent):
        if path.exists() and not _holds(path, last_seen):
            raise ChangedElsewhere(path.name)
        # One name serves under the lock, so killed writers leave no pile of drafts.
        draft = path.with_name(".draft")
        try:
            with draft.open("wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(path)
        except OSError:
            with suppress(OSError):
                draft.unlink()
            raise
        _sync_folder(path.parent)


def _holds(path: Path, data: bytes | None) -> bool:
    return data is not None and path.stat().st_size == len(data) and path.read_bytes() == data


def _sync_folder(folder: Path) -> None:
    """Make the rename outlast a power cut, where the system lets a folder be synced."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """One writer to a folder at a time. The system frees the lock when its holder dies."""
    with (folder / ".lock").open("ab") as lock:
        give_up = time.monotonic() + LOCK_WAIT
        while not _take(lock.fileno()):
            if time.monotonic() > give_up:
                raise OSError(errno.EBUSY, "Another program is holding the folder")
            time.sleep(0.005)
        yield


def _take(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
