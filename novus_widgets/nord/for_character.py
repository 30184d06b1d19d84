"""The base class of the questions that can take their numbers from a character."""

from typing import Any, Self

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.question import Question
from novus_widgets.nord.character import Character


class ForCharacter(Question):
    """A question whose fields a character can fill in.

    It copies the numbers, so it does not need the character afterwards.
    """

    def _character_fields(self, character: Character) -> dict[str, Any]:
        """Return the values that the character gives to this question's fields, by path."""
        raise NotImplementedError

    def supplied_by(self, character: Character) -> dict[str, Any]:
        """Return the fields that a character determines, including the table's options."""
        if not isinstance(character, Character):
            raise InputError(f"must be a Character, not {quoted(character)}.", field="character")
        own = type(self).model_fields
        # A field that can be None then follows the character that the question holds.
        options = {
            k: None if own[k].default is None else v for k, v in character.options if k in own
        }
        return self._character_fields(character) | options

    def using(self, character: Character) -> Self:
        """Return the same question with this character's numbers filled in."""
        return self.replace(**self.supplied_by(character))
