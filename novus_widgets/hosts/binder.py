"""Binder addresses, and finding the repository that they need."""

import os
import re
import subprocess
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from urllib.parse import quote, urlencode

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.hosts.host import Host, host_from_environment

MYBINDER = "https://mybinder.org/"
NO_REPOSITORY = (
    "A link needs a public GitHub repository for Binder to start from, and none is known. "
    "Publish the workbook: make a public repository on GitHub, push this project to it, "
    "and give its OWNER/NAME."
)

_REPO = r"([A-Za-z0-9][A-Za-z0-9-]{0,38}/(?!\.+(?:/|$))[\w.-]{1,100}?)(?:\.git)?/?"
_GITHUB = r"(?:(?:https?|ssh|git)://)?(?:[^@/\s]+@)?(?:www\.|ssh\.)?github\.com(?::\d+/|[:/])"


def launch_address(repo: str | None = None, host: Host | None = None) -> str:
    """Return the address that starts a Binder: from `repo`, the host, or the git remote."""
    if repo is not None:
        pattern = f"(?:{_GITHUB})?{_REPO}"
        found = isinstance(repo, str) and re.fullmatch(pattern, repo.strip(), re.ASCII)
        if not found:
            raise InputError(
                f"must be written as OWNER/NAME, as on GitHub, not {quoted(repo)}.", field="repo"
            )
        repo = found[1]
    elif launch := (host or host_from_environment()).binder:
        return launch
    elif (repo := _git_remote(Path.cwd())) is None:
        raise InputError(NO_REPOSITORY, field="repo")
    return f"{MYBINDER}v2/gh/{repo}/HEAD"


def page_path(stem: str, query: Mapping[str, str] | None = None, folder: str = "workbooks") -> str:
    """Return the path at which a server has the players' view of a notebook."""
    return f"voila/render/{folder}/{quote(stem)}.ipynb" + (f"?{urlencode(query)}" if query else "")


def page_link(
    stem: str,
    query: Mapping[str, str] | None = None,
    repo: str | None = None,
    folder: str = "workbooks",
    host: Host | None = None,
) -> str:
    """Return the Binder link to the players' view of a chapter, or of a page in another folder.

    On the live site it leads to that site, unless a repository is named.
    """
    if repo is None and (site := (host or host_from_environment()).site):
        return f"{site}{quote(stem)}.html" + (f"?{urlencode(query)}" if query else "")
    path = quote(page_path(stem, query, folder), safe="")
    return f"{launch_address(repo, host)}?urlpath={path}"


def git(folder: Path, *arguments: str) -> str:
    """Return what git prints. It is "" without git, or outside a repository."""
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return os.fsdecode(done.stdout)


@cache
def _git_remote(folder: Path) -> str | None:
    """Return the OWNER/NAME of a GitHub remote, origin first, and never a password."""
    listed = git(folder, "config", "--get-regexp", r"^remote\..*\.url$")
    for line in sorted(listed.splitlines(), key=lambda x: not x.startswith("remote.origin.")):
        if found := re.fullmatch(rf"\S+ {_GITHUB}{_REPO}", line.strip(), re.ASCII):
            return found[1]
    return None
