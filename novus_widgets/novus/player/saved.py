"""A character as the one word that a personal link carries, and as something that is kept."""

from typing import TYPE_CHECKING, Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.question import to_data
from novus_widgets.novus.player.character import Character
from novus_widgets.storage.kinds import Kind, fields_in
from novus_widgets.storage.link_payload import DAMAGED, pack, unpack

if TYPE_CHECKING:
    from novus_widgets.novus.player.standing import Standing

CHARACTER_KEY = "me"
STANDING_KEY = "hurt"


def write_character(character: Character) -> str:
    return pack(to_data(character))


def personal_query(character: Character, standing: "Standing | None" = None) -> dict[str, str]:
    """The character, and their wounds and conditions if they have any."""
    hurt = to_data(standing.without_rolls.replace(name="")) if standing else {}
    return {CHARACTER_KEY: write_character(character)} | (
        {STANDING_KEY: pack(hurt)} if hurt else {}
    )


def read_standing(word: str, character: Character) -> "Standing":
    from novus_widgets.novus.player.standing import (  # they load the rules of combat
        Playing,
        Standing,
    )

    standing = Standing(**fields_in(unpack(word))).without_rolls.replace(name=character.name)
    Playing(character, standing).check()
    return standing


def read_character(word: str) -> Character:
    if not isinstance(data := unpack(word), dict):
        raise InputError(DAMAGED)
    try:
        return Character(**data)
    except InputError as error:
        raise InputError(
            f"It may have been altered, or come from a newer release. {str(error)[:400]}"
        ) from None


class CharacterKind(Kind[Character]):
    name = noun = "character"
    format = "novus-character-history"
    if_unsaved = "Make a personal link to be safe."
    is_personal = True

    def title(self, value: Character) -> str:
        return value.name or "No name"

    def from_data(self, data: Any) -> Character:
        return Character(**fields_in(data))

    def read_released(self, data: bytes) -> Character:
        return read_character(data.decode(errors="replace"))


CHARACTER = CharacterKind()
