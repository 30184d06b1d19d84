"""What `link` tells a GM who is about to push a campaign to a public repository."""

import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath

from novus_widgets.app.campaign import copy_folder
from novus_widgets.app.campaign.leaks import (
    COMMITTED,
    ON_DISK,
    Leaks,
    is_game_file,
    is_project,
    leaks_in,
)
from novus_widgets.app.campaign.new import GITIGNORE, as_argument
from novus_widgets.app.campaign.repository import Entry, Repository
from novus_widgets.campaign.manifest import MANIFEST
from novus_widgets.reference.chapters import CAMPAIGN_FOLDER, COPY_FOLDER

PUBLIC = "A Binder repository is public: anyone can read every file in it, and its history."
HISTORY = (
    "Even after these steps, anything that you have pushed stays in the history, where anyone can "
    "read it. To remove it, delete the repository on GitHub and start again from a new clone of "
    "this project."
)
NO_BACKUP = "Git will then not back up your working files, so keep a backup of your own."
NOT_COMMITTED = "The players' copy is not committed yet"
UP_TO_DATE = "The committed players' copy is up to date."
ONLY_THE_COPY = "This clone has only the players' copy, so link cannot tell if that is up to date."
MOST_NAMED = 10  # of the things that one file holds


def found_by_binder() -> Path | None:
    """Return the campaign folder of the current git repository, or None if it has none."""
    if (repository := Repository.around(Path.cwd())) is None:
        return None
    folder = repository.top / CAMPAIGN_FOLDER
    return folder if (copy_folder.files_to_read(folder) / MANIFEST).is_file() else None


class Publication:
    """Compares a campaign's folder with what git has of it. Without a folder, it checks the rest.

    Only `served_from` may be asked before the copy is written.
    """

    def __init__(self, folder: Path | None) -> None:
        if folder and folder.name == COPY_FOLDER and (folder / copy_folder.RECORD).is_file():
            folder = folder.parent
        self.folder = folder
        start = folder if folder and folder.is_dir() else Path.cwd()
        repository = Repository.around(start)
        self._clone = (
            _Clone(repository, folder if start == folder else None) if repository else None
        )
        self._clones = [self._clone] if self._clone else []
        # The links lead to the current repository, even if the campaign lies outside it.
        other = found_by_binder()
        if other and not (repository and repository.top == other.parent):
            self._clones.append(_Clone(Repository(other.parent), other))
        self._start = start.resolve()

    def served_from(self) -> str:
        """Return the folder in which Binder will have the handouts."""
        is_old = self._clone and self._clone.publishes_working_files
        return CAMPAIGN_FOLDER if is_old else f"{CAMPAIGN_FOLDER}/{COPY_FOLDER}"

    def refusal(self, has_copy: bool = True) -> list[str]:
        """Return why no link may be printed, and what to do. The list is empty if all is well."""
        return [text for each in self._clones if (text := each.refusal(has_copy))]

    def notes(self) -> Iterator[str]:
        yield PUBLIC
        above = (self._start, *self._start.parents)
        if not self._clone and any((each / ".git").is_dir() for each in above):
            yield (
                "git could not be run here, so what this repository publishes has not been checked."
            )
        elif self.folder and not (self._clone and self._clone.path == CAMPAIGN_FOLDER):
            yield (
                f"Binder will not find {self.folder}, so these links lead to no campaign yet. Move "
                f"it to the top of your clone of this project, as a folder called "
                f"{CAMPAIGN_FOLDER}, and run link again."
            )
        if self._clone:
            yield from self._clone.notes()


class _Clone:
    """A repository, with the campaign's folder in it if there is one."""

    def __init__(self, repository: Repository, folder: Path | None) -> None:
        self.git, self.folder = repository, folder.resolve() if folder else None
        self.path = repository.path_of(self.folder) if self.folder else None

    def _inside(self, *names: str) -> str:
        return PurePosixPath(self.path or "", *names).as_posix()

    def _holds(self, path: str, *folders: str) -> bool:
        return bool(self.path) and PurePosixPath(path).is_relative_to(self._inside(*folders))

    @property
    def publishes_working_files(self) -> bool:
        """Whether git has the campaign as releases without a copy told the GM to commit it."""
        has = {*self.git.staged, *self.git.committed}
        return self._inside(MANIFEST) in has and self._inside(COPY_FOLDER, MANIFEST) not in has

    @cached_property
    def _copy(self) -> dict[str, str]:
        return self.git.blobs_of(copy_folder.written_files(self.folder) if self.folder else [])

    @cached_property
    def _leaks(self) -> Leaks:
        return leaks_in(self.git, self.path)

    def _copy_in(self, version: dict[str, Entry]) -> dict[str, str]:
        return {path: x.blob for path, x in version.items() if self._holds(path, COPY_FOLDER)}

    def _working_files(self, version: dict[str, Entry]) -> list[str]:
        if self.path == ".":  # the other files at the top may be the repository's own
            return [MANIFEST] if MANIFEST in version else []
        inside = (x for x in version if self._holds(x) and not self._holds(x, COPY_FOLDER))
        return [x for x in inside if PurePosixPath(x).name not in copy_folder.OWN_FILES]

    def refusal(self, has_copy: bool) -> str:
        if not self._leaks:
            return ""
        parts = ["No link was printed, because git tracks files that only the GM should see:"]
        for path, extras in self._leaks.items():
            named = [f"    {extra} ({versions[0]})" for extra, versions in extras.items()]
            more = [f"    and {len(named) - MOST_NAMED} more"] if named[MOST_NAMED:] else []
            parts[0] += "\n".join([f"\n  {path}", *named[:MOST_NAMED], *more])
        if not has_copy:
            again = "Fix the first error and run link again. It will then list the steps to take."
            return "\n\n".join(["\n" + parts[0], again, HISTORY])
        if any(path in self._copy and self._is_on_disk(path) for path in self._leaks):
            parts.append(
                f"First remove that content from the files in {self._inside(COPY_FOLDER)}."
            )
        parts += self._unpushed_leaks()
        parts.append(
            "To fix this, run these commands, and then push. They do not delete any "
            f"file:{self._steps()}"
        )
        if self._working_files(self.git.staged):
            parts.append(NO_BACKUP)
        if outside := [path for path in self._leaks if not self._holds(path)]:
            parts.append(
                f"Move these out of the repository, or git may add them again:{_lines(outside)}"
            )
        return "\n\n".join([*parts, HISTORY])

    def _is_on_disk(self, path: str) -> bool:
        """Whether the leak is in the file as it is now, which `git add` would bring back."""
        return path in self.git.on_disk and any(
            ON_DISK in versions for versions in self._leaks[path].values()
        )

    def _unpushed_leaks(self) -> Iterator[str]:
        if commits := self.git.unpushed_commits(self._committed_leaks()):
            has_parent = self.git.run("rev-parse", "--quiet", "--verify", f"{commits[0]}~1")
            undo = f"git reset --soft {commits[0]}~1" if has_parent else "git update-ref -d HEAD"
            yield (
                f"Commit {commits[0]} does not seem to be pushed yet, and a push would publish "
                f'it. To prevent that, run "{undo}" before the steps below. It folds that commit '
                "and the later ones into the new commit that those steps make."
            )

    def _steps(self) -> str:
        """Return the commands after which git has the players' copy and no leak."""
        git, steps = self.git, []
        if Path.cwd().resolve() != git.top:
            steps.append(_command("cd", str(git.top)))
        ignore = self._inside(".gitignore")
        owns_its_folder = self.folder and not (self.path == "." and is_project(git))
        # If the whole folder is ignored, its own .gitignore has no say.
        is_all_ignored = git.ignores(ignore)
        is_open = not git.ignores(self._inside(MANIFEST))
        is_copy_ignored = git.ignores(self._inside(COPY_FOLDER, MANIFEST))
        if owns_its_folder and not is_all_ignored and (is_open or is_copy_ignored):
            copy = "copy" if sys.platform == "win32" else "cp"
            steps.append(_command(copy, str(GITIGNORE), str(Path(ignore))))
        if untracked := self._to_untrack():
            steps.append(_command("git rm -r --cached --force --quiet --", *untracked))
        if self._copy and is_all_ignored:
            steps.append(_command("git add --force --", *self._copy))
        elif self._copy:
            own = [ignore] if owns_its_folder else []
            steps.append(_command("git add --", *own, self._inside(COPY_FOLDER)))
        if self._needs_a_commit():
            steps.append('git commit -m "Publish the campaign for players"')
        return _lines(steps)

    def _to_untrack(self) -> list[str]:
        staged = self.git.staged
        # A stale name can differ from a new one only in case, which `git add` may not notice.
        stale = self._copy_in(staged).keys() - self._copy.keys()
        paths = {*self._leaks, *self._working_files(staged), *stale} & staged.keys()
        if self.path != "." and any(map(self._holds, paths)):
            return [self._inside(), *sorted(staged[x].name for x in paths if not self._holds(x))]
        return sorted(staged[path].name for path in paths)

    def _committed_leaks(self) -> list[str]:
        leaks = self._leaks.items()
        return [path for path, has in leaks if any(COMMITTED in each for each in has.values())]

    def _needs_a_commit(self) -> bool:
        committed = self.git.committed
        is_current = self._copy_in(committed) == self._copy
        return bool(not is_current or self._committed_leaks() or self._working_files(committed))

    def notes(self) -> Iterator[str]:
        if others := [x for x in self.git.staged if is_game_file(x) and not self._holds(x)]:
            yield f"Git also publishes these, so check that they hold no secret:{_lines(others)}"
        if self.path == CAMPAIGN_FOLDER:
            yield from self._state()

    def _state(self) -> Iterator[str]:
        """Yield what Binder will serve, and what is left to commit or push."""
        git = self.git
        committed = self._copy_in(git.committed)
        if self.publishes_working_files:
            if missing := self._untracked_listed_files():
                yield f"Players need these files, but git does not track them:{_lines(missing)}"
            yield (
                "Git publishes your working files as they are, including any notes that you add "
                "later. To publish only the players' copy, run these commands, and then "
                f"push:{self._steps()}\n{NO_BACKUP}"
            )
        elif committed != self._copy:
            state = "The committed players' copy is out of date" if committed else NOT_COMMITTED
            yield f"{state}. Run these commands, and then push:{self._steps()}"
        elif self._working_files(git.staged) or self._working_files(git.committed):
            yield (
                "Binder serves the players' copy, but git still has your working files too. "
                f"Run these commands, and then push:{self._steps()}\n{NO_BACKUP}"
            )
        else:
            push = " Push it." if git.unpushed_commits([self._inside(COPY_FOLDER)]) else ""
            has_sources = self.folder and (self.folder / MANIFEST).is_file()
            yield (UP_TO_DATE if has_sources else ONLY_THE_COPY) + push
            if git.run("rev-list", "-1", "HEAD", "--", self._inside(MANIFEST)):
                yield (
                    "Earlier commits still hold your working files, and anyone can read them once "
                    "they are pushed."
                )

    def _untracked_listed_files(self) -> list[str]:
        names = (PurePosixPath(path).name for path in self._copy)
        paths = (self._inside(name) for name in names if name not in copy_folder.OWN_FILES)
        return [path for path in paths if path not in self.git.staged]


def _command(start: str, *paths: str) -> str:
    return " ".join([start, *map(as_argument, paths)])


def _lines(texts: Iterable[str]) -> str:
    return "".join(f"\n  {text}" for text in texts)
