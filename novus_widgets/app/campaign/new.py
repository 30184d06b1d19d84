"""`novus-workbook new`, which writes a working campaign to start from."""

import os
import re
import secrets
import shlex
import sys
from pathlib import Path

from novus_widgets.core.errors import InputError
from novus_widgets.nord.character_file import sample_character, write_character
from novus_widgets.novus.roster.fighter_list import sample_roster
from novus_widgets.novus.roster.writing import roster_bytes

STARTER = Path(__file__).parent / "starter"
GITIGNORE = STARTER / "gitignore"


def _for_nord() -> dict[str, bytes]:
    own = STARTER / "nord"
    written = ("campaign.toml", "foes.txt", "handout.ipynb")
    return {name: (own / name).read_bytes() for name in written} | {
        "Iria.nord.json": write_character(sample_character().replace(hit_dice=7)).encode(),
    }


def _for_novus() -> dict[str, bytes]:
    written = ("campaign.toml", "house-rules.toml", "foes.csv", "handout.ipynb")
    return {name: (STARTER / name).read_bytes() for name in written} | {
        "party.csv": roster_bytes(sample_roster().party),
    }


def as_argument(path: str) -> str:
    """Quote a path as this system's shell wants it. Windows takes only double quotes."""
    if sys.platform != "win32":
        return shlex.quote(path)
    return path if re.fullmatch(r"[\w.:/\\-]+", path) else f'"{path}"'


def new_campaign(folder: Path, game: str = "novus") -> None:
    contents = _for_nord() if game == "nord" else _for_novus()
    contents[".gitignore"] = GITIGNORE.read_bytes()
    id = secrets.token_hex(4).encode()
    contents["campaign.toml"] = contents["campaign.toml"].replace(b"NEW-ID", id)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give a folder.")
    if clashes := [name for name in contents if os.path.lexists(folder / name)]:
        raise InputError(f"{folder} already has {clashes[0]}. Give a new or empty folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in contents.items():
        (folder / name).write_bytes(data)
    flag = f"--campaign {as_argument(str(folder))}"
    print(
        f"Wrote a campaign to {folder}. Its campaign.toml says which files the players get.\n\n"
        f"Edit it in JupyterLab:\n  novus-workbook {flag}\n"
        f"Serve it to the phones at your table:\n  novus-workbook play --network {flag}"
    )
