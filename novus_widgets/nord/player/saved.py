"""A character with their state in a fight, as it is stored."""

from contextlib import suppress
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.text_files import decode
from novus_widgets.core.value import Value
from novus_widgets.nord.character import Character
from novus_widgets.nord.character_file import read_character
from novus_widgets.nord.player import released
from novus_widgets.nord.player.state import PlayState
from novus_widgets.storage.history import History
from novus_widgets.storage.kinds import Kind, fields_in


class SavedCharacter(Value):
    """A character's sheet, with their damage, their turn so far and their reaction."""

    sheet: Character
    play: PlayState = PlayState()


class CharacterKind(Kind[SavedCharacter]):
    """Edits of the sheet and steps of play share one history."""

    name = "nord-character"
    noun = "character"
    format = "nord-character-history"
    version = 3  # in version 1 a step held only the sheet, and in 2 the sheet had fewer fields
    is_personal = True

    def title(self, value: SavedCharacter) -> str:
        return value.sheet.name or "No name"

    def from_data(self, data: Any) -> SavedCharacter:
        fields = fields_in(data)
        if "state" in fields:  # version 2 had it in the shape that version 1's settings have
            sheet = SavedCharacter(sheet=fields.get("sheet", {})).sheet
            return SavedCharacter(sheet=sheet, play=released.play_state(fields["state"], sheet))
        return SavedCharacter(**fields if "sheet" in fields else {"sheet": fields})

    def read_headerless(self, data: bytes) -> SavedCharacter:
        return SavedCharacter(sheet=read_character(decode(data, "utf-8").text))


CHARACTER = CharacterKind()


def with_v1_state(
    history: History[SavedCharacter], settings: History[Any]
) -> History[SavedCharacter]:
    """Give a version 1 character the state that the play page's settings held under their name.

    The steps of play come after the edits of the sheet, so that Undo takes them back first.
    """
    if any(step.value.play != PlayState() for step in history.steps):  # it is of a later version
        return history

    def played(value: SavedCharacter, step: Any) -> SavedCharacter:
        play = value.play
        with suppress(InputError):  # the sheet still opens, and the settings keep the data
            if state := step.value.parts.get(f"standing of {value.sheet.name}"):
                play = released.play_state(state, value.sheet)
        return value.replace(play=released.with_spells(play, settings.present.value.parts))

    def rebuilt(step: Any, when: Any) -> Any:
        return CHARACTER.step(None, played(step.value, when), step.is_swap)

    present = history.present.value
    merged: History[SavedCharacter] = History(())
    for step in history.done:
        is_own = step.value.sheet.name == present.sheet.name
        merged = merged.then(rebuilt(step, settings.steps[0] if is_own else settings.present))
    for step in settings.done:
        if (value := played(present, step)) != merged.present.value:
            merged = CHARACTER.extended(merged, value)
    undone = [rebuilt(step, settings.present) for step in history.steps[len(history.done) :]]
    merged = History((*merged.steps, *undone), len(undone))
    while len(merged.steps) > CHARACTER.most_steps:
        merged = merged.shortened()
    return merged
