"""Warnings for a GM who is about to push a campaign to the public repository that Binder needs."""

from collections.abc import Iterator
from pathlib import Path

from novus_widgets.app import files
from novus_widgets.campaign.reading import MANIFEST, read_manifest
from novus_widgets.core.text_files import find_file
from novus_widgets.hosts.binder import git
from novus_widgets.reference.chapters import CAMPAIGN_FOLDER

PUBLIC = "A Binder repository is public: anyone can read every file in it, and its history."
# The suffixes of notebooks, saved fights and rosters. This project's own files of those kinds are
# only in the folders below.
GAME_FILES = (".ipynb", ".json", ".csv", ".tsv", ".xlsx")
PROJECT_FOLDERS = ("novus_widgets", "tests")


def repository_of(folder: Path) -> Path | None:
    top = git(folder, "rev-parse", "--show-toplevel").strip()
    return Path(top).resolve() if top else None


def found_by_binder() -> Path | None:
    """Return the campaign folder of the current git repository, or None if it has none."""
    top = repository_of(Path.cwd())
    return top / CAMPAIGN_FOLDER if top and (top / CAMPAIGN_FOLDER / MANIFEST).is_file() else None


def warnings(campaign: Path | None) -> Iterator[str]:
    yield PUBLIC
    folder = campaign.resolve() if campaign else None
    top = repository_of(folder or Path.cwd())
    if folder and (top is None or folder != top / CAMPAIGN_FOLDER):
        yield (
            f"Binder will not find {campaign}, so these links lead to no campaign yet. Move it to "
            f"the top of your clone of this project, as a folder called {CAMPAIGN_FOLDER}."
        )
    if top is None:
        return
    tracked = {top / name for name in git(top, "ls-files", "-z").split("\0") if name}
    shared, foes = _listed(folder) if folder else (set(), None)
    ours = {top / "workbooks" / each.name for each in files.chapter_files(for_gm=True)}

    def is_secret(path: Path) -> bool:
        if path == foes or (folder and path.is_relative_to(folder)):
            return path not in shared and path.name != ".gitignore"
        is_ours = path in ours or path.relative_to(top).parts[0] in PROJECT_FOLDERS
        return path.suffix in GAME_FILES and not is_ours

    if secret := set(filter(is_secret, tracked)):
        yield (
            f"These files are not listed for players, but git tracks them:{_lines(secret, top)}\n"
            "Take each out with git rm --cached. One that was committed stays in the history."
        )
    if missing := shared - tracked:
        yield (
            f"Players need these files, but git does not track them:{_lines(missing, top)}\n"
            "Add each with git add --force, then commit and push."
        )


def _listed(folder: Path) -> tuple[set[Path], Path]:
    manifest = read_manifest(folder)
    names = [MANIFEST, *(name for _, name in manifest.players_files())]
    return {find_file(folder, name) for name in names}, find_file(
        folder, manifest.gm.foes
    ).resolve()


def _lines(paths: set[Path], top: Path) -> str:
    return "".join(f"\n  {path.relative_to(top).as_posix()}" for path in sorted(paths))
