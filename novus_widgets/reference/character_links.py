"""A character as the one word that a personal link and the browser keep."""

from novus_widgets.core.errors import InputError
from novus_widgets.core.question import to_data
from novus_widgets.novus.character import Character
from novus_widgets.reference.payload import DAMAGED, pack, unpack

CHARACTER_KEY = "me"


def write_character(character: Character) -> str:
    return pack(to_data(character))


def read_character(word: str) -> Character:
    if not isinstance(data := unpack(word), dict):
        raise InputError(DAMAGED)
    try:
        return Character(**data)
    except InputError as error:
        raise InputError(
            f"It may have been altered, or come from a newer release. {str(error)[:400]}"
        ) from None
