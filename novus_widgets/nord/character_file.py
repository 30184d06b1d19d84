"""Reads and writes a character file, and defines how a character is stored."""

import json
from functools import cache
from typing import Any

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Whole
from novus_widgets.core.json_text import parse_json
from novus_widgets.core.loading import read_data
from novus_widgets.core.text_files import check_size, decode
from novus_widgets.nord.character import Character
from novus_widgets.nord.tables import GAME
from novus_widgets.storage.kinds import Kind, fields_in

FORMAT = "nord-character"
VERSION = 2  # it added several weapons, hit points, initiative and two options to 1
MOST_BYTES = 50_000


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


class CharacterKind(Kind[Character]):
    name = "nord-character"
    noun = "character"
    format = "nord-character-history"
    is_personal = True

    def title(self, value: Character) -> str:
        return value.name or "No name"

    def from_data(self, data: Any) -> Character:
        return Character(**fields_in(data))

    def read_released(self, data: bytes) -> Character:
        return read_character(decode(data, "utf-8").text)


CHARACTER = CharacterKind()
