"""A character's sheet as a file."""

import json
from functools import cache

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Whole
from novus_widgets.core.json_text import parse_json
from novus_widgets.core.loading import read_data
from novus_widgets.core.text_files import check_size
from novus_widgets.nord.character import Character
from novus_widgets.nord.tables import GAME

FORMAT = "nord-character"
# Version 2 added several weapons, hit points, initiative and two options. Version 3 added what a
# stat block holds, conditions and the optional rules.
VERSION = 3
MOST_BYTES = 100_000  # it leaves room for the text that is kept from the longest stat block


@cache
def sample_character() -> Character:
    return Character(**read_data(GAME, "sample-character.toml"))


def write_character(character: Character) -> str:
    saved = {"format": FORMAT, "version": VERSION, "character": character.model_dump(mode="json")}
    return json.dumps(saved, ensure_ascii=False, indent=1)


def read_character(text: str) -> Character:
    check_size(len(text), MOST_BYTES)
    try:
        saved = parse_json(text)
    except InputError as error:
        raise InputError(f"This file is damaged, or is not a Nord character. {error}") from None
    ours = isinstance(saved, dict) and saved.get("format") == FORMAT
    if not (ours and isinstance(saved.get("character"), dict)):
        raise InputError("This is not a Nord character. Choose a file that the sheet downloaded.")
    if Whole(1, 10**6).check(saved.get("version"), "version") > VERSION:
        raise InputError(
            f"This character is in format {quoted(saved.get('version'))}, and this release reads "
            f"formats up to {VERSION}. Update the workbook to open it."
        )
    return Character(**saved["character"])
