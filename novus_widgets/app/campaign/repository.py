"""What a git repository holds: in its last commit, in its index and on the disk."""

import os
import posixpath
import subprocess
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from novus_widgets.core.errors import InputError
from novus_widgets.core.text_files import composed
from novus_widgets.hosts.binder import git

_LINK, _SUBMODULE = "120000", "160000"


class Entry(NamedTuple):
    """A tracked file. `name` is its path as git spells it, and `blob` is the id of its content."""

    name: str
    mode: str
    blob: str


class Repository:
    """A clone. Paths in it are POSIX paths from its top, with composed accents."""

    def __init__(self, top: Path) -> None:
        self.top = top
        self._blobs: dict[str, bytes] = {}

    @classmethod
    def around(cls, folder: Path) -> "Repository | None":
        top = git(folder, "rev-parse", "--show-toplevel").removesuffix("\n")
        return cls(Path(top).resolve()) if top else None

    def run(self, *arguments: str) -> bytes:
        """Return what git prints. A failure raises, or else it would pass for "nothing found"."""
        command = ["git", *arguments]
        done = subprocess.run(command, cwd=self.top, stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode > 1 or (done.returncode and done.stderr):  # a silent 1 means "no"
            why = os.fsdecode(done.stderr).strip()
            raise InputError(f"git cannot say what {self.top} holds: {why}")
        return done.stdout

    def words(self, *arguments: str) -> list[str]:
        return os.fsdecode(self.run(*arguments)).split()

    def path_of(self, file: Path) -> str:
        return composed(Path(os.path.relpath(file, self.top)).as_posix())

    @cached_property
    def committed(self) -> dict[str, Entry]:
        has_commits = self.run("rev-parse", "--quiet", "--verify", "HEAD")
        return self._entries(2, "ls-tree", "-r", "-z", "HEAD") if has_commits else {}

    @cached_property
    def staged(self) -> dict[str, Entry]:
        return self._entries(1, "ls-files", "--stage", "-z")

    @cached_property
    def on_disk(self) -> dict[str, Entry]:
        """The tracked files as `git commit -a` would take them. They have no blob yet."""
        present = {path: x for path, x in self.staged.items() if (self.top / x.name).is_file()}
        return {path: each._replace(blob="") for path, each in present.items()}

    def _entries(self, blob_at: int, *command: str) -> dict[str, Entry]:
        entries = {}
        for line in filter(None, os.fsdecode(self.run(*command)).split("\0")):
            about, name = line.split("\t", 1)
            entries[composed(name)] = Entry(name, about.split()[0], about.split()[blob_at])
        return entries

    def read(self, files: dict[str, Entry], path: str) -> bytes | None:
        """Return a file's content, or None if it is not among `files`.

        A symbolic link gives the content of the tracked file that it leads to.
        """
        for _ in range(10):
            if (entry := files.get(path)) is None or entry.mode == _SUBMODULE:
                break
            if entry.mode != _LINK:
                return self._blob(entry.blob) if entry.blob else self._file(entry)
            target = os.fsdecode(self._blob(entry.blob or self.staged[path].blob))
            path = composed(posixpath.normpath(posixpath.join(posixpath.dirname(path), target)))
        return None

    def _file(self, entry: Entry) -> bytes:
        return (self.top / entry.name).read_bytes()

    def _blob(self, id: str) -> bytes:
        if id not in self._blobs:
            self._blobs[id] = self.run("cat-file", "blob", id)
        return self._blobs[id]

    def blobs_of(self, files: list[Path]) -> dict[str, str]:
        """Return the id that git would give each file's content, by the file's path."""
        ids = self.words("hash-object", "--", *map(str, files)) if files else []
        return dict(zip(map(self.path_of, files), ids, strict=True))

    def ignores(self, path: str) -> bool:
        return bool(self.run("check-ignore", "--no-index", "--", f"./{path}"))

    def unpushed_commits(self, paths: Iterable[str]) -> list[str]:
        """Return the commits that touch these paths and are on no known remote, oldest first."""
        named = [f":(literal){path}" for path in paths]
        if not (self.committed and named):
            return []
        options = ("--reverse", "--abbrev-commit", "HEAD", "--not", "--remotes")
        return self.words("rev-list", *options, "--", *named)
