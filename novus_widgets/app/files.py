"""Locates the chapters and the players' template, and copies the chapters for a user."""

import hashlib
import json
import os
from pathlib import Path
from typing import NamedTuple

from novus_widgets.core.errors import InputError
from novus_widgets.core.json_text import parse_json
from novus_widgets.core.safe_files import write_atomically
from novus_widgets.reference.chapters import CHAPTERS, GM, PLAY

_PACKAGE = Path(__file__).resolve().parents[1]
# The wheel also installs this folder as share/jupyter, which is how Binder's server finds it.
JUPYTER_DATA = _PACKAGE / "app" / "jupyter"
TEMPLATE = JUPYTER_DATA / "nbconvert" / "templates" / "novus"

RECORD = ".novus-workbook.json"
RECORD_FORMAT = 1


def chapters_folder() -> Path:
    """Return the chapters' folder: inside the package in a wheel, and beside it in a clone."""
    packaged = _PACKAGE / "workbooks"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "workbooks"


def chapter_files(for_gm: bool = False) -> list[Path]:
    """Return the paths of our notebooks, without any other files in their folder."""
    pages = (*CHAPTERS, GM, PLAY) if for_gm else (*CHAPTERS, PLAY)
    paths = (chapters_folder() / f"{chapter.stem}.ipynb" for chapter in pages)
    return [path for path in paths if path.is_file()]


def put_first(variable: str, folder: Path) -> None:
    """Have Jupyter look in this folder before those that an environment variable lists."""
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))


def visitors_environment(saves: str | Path, campaign: Path | None) -> dict[str, str]:
    """Return the environment variables for a kernel whose pages other people will see.

    `campaign` is the folder of a players' copy.
    """
    return os.environ | {
        "NOVUS_VISITORS": "1",
        "NOVUS_SAVE_DIR": str(saves),
        "NOVUS_CAMPAIGN": str(campaign or ""),
        "QUERY_STRING": "",
    }


class Copied(NamedTuple):
    written: list[str]
    kept: list[str]  # changed by the user, while this release has another version


def copy_chapters(sources: list[Path], folder: Path) -> Copied:
    """Add missing chapters, and update those that the user has not changed since we wrote them."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give a folder.", field="--dir")
    folder.mkdir(parents=True, exist_ok=True)
    record = _read_record(folder / RECORD)
    done = Copied([], [])
    for source in sources:
        name, data, target = source.name, source.read_bytes(), folder / source.name
        found = _digest(target.read_bytes()) if target.is_file() else ""
        is_as_written = found == record.get(name) and not target.is_symlink()
        if found == _digest(data):
            continue
        if is_as_written or not os.path.lexists(target):
            write_atomically(target, data)  # a partly written one would look user-edited
            record[name] = _digest(data)
            done.written.append(name)
        elif record.get(name) != _digest(data):
            done.kept.append(name)
    if done.written:
        text = json.dumps({"format": RECORD_FORMAT, "chapters": record}, indent=1)
        write_atomically(folder / RECORD, text.encode())
    return done


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _read_record(path: Path) -> dict[str, str]:
    """Return the digests of what we last wrote. Without a record, every file is the user's."""
    try:
        record = parse_json(path.read_text("utf-8"))
        return dict(record["chapters"]) if record["format"] == RECORD_FORMAT else {}
    except (OSError, ValueError, KeyError, TypeError):
        return {}
