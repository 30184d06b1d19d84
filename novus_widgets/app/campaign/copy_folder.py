"""Keeps the players' copy in a folder of the campaign, where git and Binder find it."""

import json
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from novus_widgets.campaign.manifest import MANIFEST
from novus_widgets.core.errors import InputError
from novus_widgets.core.json_text import parse_json
from novus_widgets.core.safe_files import write_atomically
from novus_widgets.core.text_files import composed
from novus_widgets.core.wording import listed
from novus_widgets.reference.chapters import COPY_FOLDER

RECORD = ".novus-copy.json"  # the digest of each file that we wrote
FORMAT = 1
OWN_FILES = (RECORD, ".gitignore", ".gitattributes")
NOT_PUBLISHED = (
    "This repository has no players' copy of its campaign. To make one, the GM runs "
    "novus-workbook link, and then commits and pushes it."
)
# A change of line ends in a clone would look like an edit.
_ATTRIBUTES = b"* -text -filter\n"
_ABOUT = "# `novus-workbook link` writes this folder. Edit the files in the one above instead."


def has_copy(campaign: Path) -> bool:
    return (campaign / COPY_FOLDER / MANIFEST).is_file()


def files_to_read(campaign: Path) -> Path:
    """Return the campaign's folder, or its copy if that is all that it has, as in a fresh clone."""
    is_clone = has_copy(campaign) and not (campaign / MANIFEST).exists()
    return campaign / COPY_FOLDER if is_clone else campaign


def written_files(campaign: Path) -> list[Path]:
    """Return the files of the campaign's copy, without any that somebody else put there."""
    folder = campaign / COPY_FOLDER
    names = {RECORD, *_digests(folder)}
    return sorted(path for path in folder.glob("*") if composed(path.name) in names)


def write_copy(copy: Path, campaign: Path) -> str:
    """Put a temporary copy's files in place of the last ones, and return what was done.

    If that would lose anything that we did not write, an InputError is raised and nothing changes.
    """
    folder = campaign / COPY_FOLDER
    files = {path.name: path.read_bytes() for path in sorted(copy.iterdir())}
    files |= {".gitattributes": _ATTRIBUTES, ".gitignore": _ignoring_all_but([*OWN_FILES, *files])}
    digests = {composed(name): sha256(data).hexdigest() for name, data in files.items()}
    # The record goes last, so that after a crash each file has its old digest or its new one.
    files[RECORD] = json.dumps({"format": FORMAT, "files": digests}, indent=1).encode() + b"\n"
    _check(folder, digests)
    stale = [path for path in written_files(campaign) if path.name not in files]
    for path in stale:  # first, since a disk may take a new name for an old one in another case
        path.unlink()
    folder.mkdir(exist_ok=True)
    changed = [name for name, data in files.items() if _content(folder / name) != data]
    for name in changed:
        write_atomically(folder / name, files[name])
    if stale or changed:
        return f"Wrote the players' copy to {folder}"
    return f"The players' copy in {folder} already matches your files."


def _check(folder: Path, new: dict[str, str]) -> None:
    if folder.is_symlink() or (folder.exists() and not folder.is_dir()):
        raise InputError(
            f"{folder} is a file or a symbolic link, but the players' copy needs a folder of that "
            "name. Move or rename it."
        )
    old = _digests(folder)
    needed = {name.casefold() for name in (RECORD, *old, *new)}
    # Files are written through drafts, which a symbolic link could lead out of the folder.
    needed |= {path.name.casefold() for path in folder.glob(".*.draft") if path.is_symlink()}

    def is_ours(path: Path) -> bool:
        name = composed(path.name)
        if path.is_symlink() or not path.is_file():
            return False
        if name == RECORD:
            return bool(old)
        return sha256(path.read_bytes()).hexdigest() in (old.get(name), new.get(name))

    taken = (path for path in folder.glob("*") if composed(path.name).casefold() in needed)
    if clashes := sorted(path.name for path in taken if not is_ours(path)):
        raise InputError(
            f"{folder} has {listed(clashes)}, which novus-workbook link did not write, or which "
            "someone has edited since. Nothing was changed. Make your edits in the campaign's own "
            "folder. Then move or delete what this message names, and run link again."
        )


def _digests(folder: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        record = parse_json((folder / RECORD).read_text("utf-8"))
        if record["format"] == FORMAT:
            return dict(record["files"])
    return {}


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _ignoring_all_but(names: list[str]) -> bytes:
    """Return a .gitignore that keeps out whatever else lands in the folder."""
    spellings = sorted({*names, *map(composed, names)})  # git on macOS composes accents
    patterns = ("!/" + re.sub(r"[\\*?\[]", r"\\\g<0>", name) for name in spellings)
    return "\n".join([_ABOUT, "*", *patterns, ""]).encode()
