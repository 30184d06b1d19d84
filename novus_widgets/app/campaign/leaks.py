"""Finds the files that git tracks although they hold something that only the GM should see."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from novus_widgets.app import files
from novus_widgets.app.campaign.copy_folder import OWN_FILES
from novus_widgets.app.campaign.gm_only import extras_in
from novus_widgets.app.campaign.repository import Entry, Repository
from novus_widgets.campaign.manifest import MANIFEST, Manifest, parse_manifest
from novus_widgets.core.errors import InputError
from novus_widgets.core.text_files import Fallback

# The suffixes of notebooks, saved fights and rosters.
GAME_FILES = (".ipynb", ".json", ".csv", ".tsv", ".xlsx")
PROJECT_FOLDERS = ("novus_widgets", "tests")
FOES, SAVE, UNLISTED = "the foes", "saved work", "a file that is not listed for players"

_SAVED_JSON = re.compile(rb'\s*\{\s*"format":\s*"(novus|nord)-(?!character")')
_SAVED_NAME = re.compile(r"[a-z-]+-\d{4}-\d\d-\d\d-\d{4}-[0-9a-f]{6}\.\w+")
_ABOUT_A_REPOSITORY = re.compile(r"(?i)(readme|licen[cs]e)(\.md|\.txt)?")

# For each file, what it holds, and for each of those things, the versions that have it.
Leaks = dict[str, dict[str, list[str]]]
COMMITTED, STAGED, ON_DISK = "committed", "staged", "not yet staged"


def leaks_in(repository: Repository, campaign: str | None) -> Leaks:
    """Return the leaks of the campaign in this folder, of any other that git has, and of saves."""
    versions = {
        COMMITTED: repository.committed,
        STAGED: repository.staged,
        ON_DISK: repository.on_disk,
    }
    found: Leaks = {}
    for version, tracked in versions.items():
        for path, extras in _Version(repository, tracked, campaign).leaks():
            for extra in extras:
                found.setdefault(path, {}).setdefault(extra, []).append(version)
    return dict(sorted(found.items()))


def is_project(repository: Repository) -> bool:
    return "novus_widgets/__init__.py" in repository.staged


def is_game_file(path: str) -> bool:
    """Whether a file could be a notebook, a save or a roster, and is not one of this project's."""
    ours = {f"workbooks/{each.name}" for each in files.chapter_files(for_gm=True)}
    return path.lower().endswith(GAME_FILES) and not (path in ours or _is_source(path))


def _is_source(path: str) -> bool:
    return path.partition("/")[0] in PROJECT_FOLDERS


def _joined(folder: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder, name.replace("\\", "/")))


class _Version:
    """The tracked files as one of HEAD, the index and the disk has them."""

    def __init__(self, repository: Repository, tracked: dict[str, Entry], campaign: str | None):
        self.repository, self.tracked = repository, tracked
        paths = (PurePosixPath(path) for path in tracked if not _is_source(path))
        folders = {str(path.parent) for path in paths if path.name == MANIFEST}
        self.folders = folders | ({campaign} if campaign else set())
        self.foes: set[str] = set()
        self.listed: dict[str, tuple[str, Manifest]] = {}
        for folder in self.folders:
            manifests = list(self._manifests(folder))
            self.foes |= {self._foes_path(folder, x) for each in manifests for x in each.gm.foes}
            manifest = manifests[0] if manifests else Manifest()
            for key, name in (("", MANIFEST), *manifest.players_files()):
                self.listed[_joined(folder, name)] = key, manifest

    def _manifests(self, folder: str) -> Iterator[Manifest]:
        """Yield this version's campaign.toml and then the disk's, less any that cannot be read."""
        path = _joined(folder, MANIFEST)
        with suppress(InputError):
            yield parse_manifest(self.repository.read(self.tracked, path) or b"")
        with suppress(InputError, OSError):
            yield parse_manifest((self.repository.top / path).read_bytes())

    def _foes_path(self, folder: str, name: str) -> str:
        file = Path(self.repository.top, folder, name).resolve()
        return self.repository.path_of(file).casefold()

    def leaks(self) -> Iterator[tuple[str, list[str]]]:
        for path in self.tracked:
            if path.casefold() in self.foes:
                yield path, [FOES]
            elif path in self.listed:
                key, manifest = self.listed[path]
                encoding = Fallback(manifest.encoding) if manifest.encoding else None
                if (data := self.repository.read(self.tracked, path)) is not None:
                    yield path, extras_in(key, data, encoding)
            elif self._is_save(path):
                yield path, [SAVE]
            elif self._is_in_a_campaign(path):
                yield path, [UNLISTED]

    def _is_save(self, path: str) -> bool:
        if not is_game_file(path):
            return False
        is_named_so = _SAVED_NAME.fullmatch(posixpath.basename(path))
        return bool(
            is_named_so or _SAVED_JSON.match(self.repository.read(self.tracked, path) or b"")
        )

    def _is_in_a_campaign(self, path: str) -> bool:
        folders = self.folders & set(map(str, PurePosixPath(path).parents))
        if posixpath.basename(path) in OWN_FILES:
            return False
        if folders == {"."}:  # the top of a repository has files that belong to no campaign
            if is_project(self.repository):
                return is_game_file(path)
            return not _ABOUT_A_REPOSITORY.fullmatch(path)
        return bool(folders)
