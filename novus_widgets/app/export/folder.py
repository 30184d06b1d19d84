"""Writes a site over the previous export, and leaves everything else in the folder alone."""

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from novus_widgets.core.errors import InputError
from novus_widgets.core.json_text import parse_json
from novus_widgets.core.safe_files import write_atomically
from novus_widgets.core.wording import listed
from novus_widgets.reference.chapters import CHAPTERS, INDEX

MARKER = "novus-export.json"
FORMAT = 1
# The files that the first release wrote, whose marker does not list them.
_UNLISTED = (
    *("index.html", "odds.html", "gm-screen.html"),
    *("assets/site.css", "assets/site.js", "assets/plotly.min.js"),
    *(f"{chapter.stem}.html" for chapter in CHAPTERS[1 : CHAPTERS.index(INDEX) + 1]),
)


def check_folder(folder: Path, names: Iterable[str]) -> None:
    """Refuse a folder where one of these files would replace anything that no export listed."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give a folder.")
    ours = last_written(folder)
    clashes = set()
    for name in (MARKER, *names):
        if os.path.lexists(folder / name) and (name not in ours or (folder / name).is_dir()):
            clashes.add(name)
        clashes |= {each.as_posix() for each in Path(name).parents if (folder / each).is_file()}
    if clashes:
        raise InputError(
            f"{folder} already has {listed(sorted(clashes))}, which no export wrote and this one "
            "would overwrite. Nothing was changed. Move or rename your own files, or give another "
            "folder."
        )


def last_written(folder: Path) -> set[str]:
    """Return the names of the last export's files, with its marker."""
    with suppress(OSError, ValueError, KeyError, AttributeError, TypeError):
        marker = parse_json((folder / MARKER).read_text("utf-8"))
        if marker["format"] == FORMAT:
            return {MARKER, *map(str, marker.get("files", _UNLISTED))}
    return set()


def write_site(folder: Path, site: Mapping[str, bytes]) -> None:
    """Write the site, and delete the files of the previous export that it no longer has.

    Otherwise a handout that is no longer listed for players would stay, as would an old runtime.
    """
    check_folder(folder, site)
    folder.mkdir(parents=True, exist_ok=True)
    inside = folder.resolve()
    for name in last_written(folder) - {MARKER, *site}:
        if (path := folder / name).parent.resolve().is_relative_to(inside) and path.is_file():
            path.unlink()
            with suppress(OSError):  # the folder is not empty
                path.parent.rmdir()
    marker = json.dumps({"format": FORMAT, "files": sorted(site)}).encode()
    for name, data in {MARKER: marker, **site}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / name, data)  # this replaces a symlink, and not its target
