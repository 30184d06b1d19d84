"""A table's secrets, and the file that keeps them from one start to the next."""

import json
import re
import secrets
from pathlib import Path
from typing import NamedTuple

from novus_widgets.core.errors import InputError
from novus_widgets.core.json_text import parse_json
from novus_widgets.core.safe_files import write_atomically
from novus_widgets.core.text_files import read_bytes

FORMAT = 1
MOST_BYTES = 10_000


class Keys(NamedTuple):
    players: str
    gm: str
    cookies: str  # signs the cookies that stand for the other two


def new_keys() -> Keys:
    return Keys(secrets.token_hex(16), secrets.token_hex(16), secrets.token_hex(32))


def kept_keys(saves: Path, table: str, renew: bool = False) -> Keys:
    """Return a table's secrets from the saves folder. They are made if missing, or if `renew`."""
    path = saves / f".secrets-{table}.json"
    if path.exists() and not renew:
        return _read(path)
    keys = new_keys()
    saves.mkdir(parents=True, exist_ok=True)
    text = json.dumps({"format": FORMAT, **keys._asdict()}, indent=1)
    write_atomically(path, text.encode(), is_private=True)
    return keys


def _read(path: Path) -> Keys:
    problem = "is damaged"
    try:
        found = parse_json(read_bytes(path, MOST_BYTES).decode())
        keys = Keys(*(found.get(name, "") for name in Keys._fields))
        if found["format"] > FORMAT:
            problem = "is from a newer release"
        elif len(set(keys)) == 3 and all(re.fullmatch("[0-9a-f]{32,}", each) for each in keys):
            return keys
    except (ValueError, AttributeError, KeyError, TypeError):
        pass
    raise InputError(
        f"{path}, which holds the table's secrets, {problem}. Start with --new-secrets to replace "
        "it. Players then scan the new code."
    )
