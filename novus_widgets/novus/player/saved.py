"""A character's sheet and state of play, as they are stored and as a link carries them."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeAlias

from pydantic import AfterValidator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.question import to_data
from novus_widgets.core.value import Value
from novus_widgets.novus.player import released
from novus_widgets.novus.player.character import Character
from novus_widgets.storage.history import History
from novus_widgets.storage.kinds import Kind, fields_in
from novus_widgets.storage.link_payload import DAMAGED, pack, unpack
from novus_widgets.storage.linked import identity_of
from novus_widgets.storage.record import Record

VERSION = 2
CHARACTER_KEY = "me"  # the sheet
WOUNDS_KEY = "hurt"  # the character's own wounds and conditions
PLAY_KEY = "now"  # the whole state of play
IDENTITY_KEY = "id"  # the id and the revision of the character's record


def _as_play(given: Any) -> "PlayState | None":
    if given is None:
        return None
    # Importing it loads the rules of combat, which a page with no character never needs.
    from novus_widgets.novus.player.state import PlayState

    play = given if isinstance(given, PlayState) else PlayState(**fields_in(given))
    return None if play == PlayState() else play


if TYPE_CHECKING:
    from novus_widgets.novus.player.state import PlayState

    Play: TypeAlias = PlayState | None
else:
    Play = Annotated[Any, AfterValidator(_as_play)]


class SavedCharacter(Value):
    """A character's sheet, with their wounds, foe and open attack. `play` is None before any."""

    sheet: Character = Character()
    play: Play = None

    @property
    def wounds(self) -> dict[str, Any]:
        """The character's own wounds and conditions as JSON data, which is empty when unhurt."""
        return to_data(self.play.wounds) if self.play else {}


# Links


class LinkedCharacter(NamedTuple):
    """The character in a link, if it has one, and a sentence about any part that was unreadable."""

    character: SavedCharacter | None = None
    error: str = ""


def write_character(sheet: Character) -> str:
    """Return a sheet as one word of a link. A sheet too large for a link raises an InputError."""
    return pack({"version": VERSION} | to_data(sheet))


def read_character(word: str) -> Character:
    """Return the sheet in a word that `write_character` made, in this release or an earlier one."""
    if not isinstance(data := unpack(word), dict):
        raise InputError(DAMAGED)
    try:
        return Character(**released.sheet_of(data) if _pop_version_is_1(data) else data)
    except InputError as error:
        raise InputError(
            f"It may have been altered, or come from a newer release. {str(error)[:400]}"
        ) from None


def personal_query(
    character: Record[SavedCharacter] | SavedCharacter | Character,
) -> dict[str, str]:
    """Return the query of a personal link: the sheet, any wounds, and a record's revision."""
    if isinstance(character, Record):
        identity = identity_of(character)
        return personal_query(character.value) | (
            {IDENTITY_KEY: pack(identity)} if identity else {}
        )
    if isinstance(character, Character):
        return {CHARACTER_KEY: write_character(character)}
    wounds = character.wounds
    return personal_query(character.sheet) | ({WOUNDS_KEY: pack(wounds)} if wounds else {})


def full_query(record: Record[SavedCharacter]) -> dict[str, str]:
    """Return the query of a wake-up address, which adds the foe, the TNs and the open attack."""
    query, character = personal_query(record), record.value
    if character.play:
        with suppress(InputError):  # too much for a link, so only the wounds go along
            query[PLAY_KEY] = pack({"version": VERSION} | to_data(character.play))
    return query


def read_query(setting: Callable[[str], str | None]) -> LinkedCharacter:
    """Return the character in a query from any release. `setting` gives the word under a key."""
    if (word := setting(CHARACTER_KEY)) is None:
        return LinkedCharacter()
    character, error = None, ""
    try:
        character = SavedCharacter(sheet=read_character(word))
        if (word := setting(WOUNDS_KEY)) is not None:
            character = _checked(character.replace(play=_wounded(unpack(word))))
        if (word := setting(PLAY_KEY)) is not None:
            data = fields_in(unpack(word))
            if _pop_version_is_1(data):
                data = released.play_of(data, character.sheet.name)
            character = _checked(character.replace(play=data))
    except InputError as problem:
        what = "character's wounds" if character else "character"
        error = f"The {what} in this link could not be opened. {problem}"
    return LinkedCharacter(character, error)


def _pop_version_is_1(data: dict[str, Any]) -> bool:
    """Take the version out of a link's data, and return whether it is 1, which is not written."""
    return Whole(1, VERSION).check(data.pop("version", 1), "version") == 1


def _wounded(data: Any) -> "PlayState":
    from novus_widgets.novus.player.state import Wounds  # as in `_as_play`

    return Wounds(**fields_in(data)).as_state()


def _checked(character: SavedCharacter) -> SavedCharacter:
    from novus_widgets.novus.player.private_fight import PrivateFight  # as in `_as_play`

    if character.play:
        PrivateFight(character.sheet, character.play).check()
    return character


# Storage


class CharacterKind(Kind[SavedCharacter]):
    """Edits of the sheet and steps of play share one history, of which the last 100 are kept."""

    name = noun = "character"
    format = "novus-character-history"
    version = VERSION
    if_unsaved = "Make a personal link to be safe."
    is_personal = True

    def title(self, value: SavedCharacter) -> str:
        return value.sheet.name or "No name"

    def from_data(self, data: Any) -> SavedCharacter:
        fields = fields_in(data)
        return SavedCharacter(
            **fields if "sheet" in fields else {"sheet": released.sheet_of(fields)}
        )

    def read_headerless(self, data: bytes) -> SavedCharacter:
        return SavedCharacter(sheet=read_character(data.decode(errors="replace")))


CHARACTER = CharacterKind()


def with_v1_play(
    history: History[SavedCharacter], situations: History[Any]
) -> History[SavedCharacter]:
    """Add the wounds, foe and TNs that version 1 kept in the play page's settings to a character.

    Each step of `situations` holds the settings' part "character", as JSON data. The steps of play
    come after the edits of the sheet, so that Undo takes them back first.
    """

    def played(value: SavedCharacter, situation: Any) -> SavedCharacter:
        with suppress(InputError):  # the sheet still opens, and the settings keep the data
            return value.replace(play=released.play_of(situation or {}, value.sheet.name))
        return value

    edits, present = history.done, history.present.value
    first, last = situations.steps[0].value, situations.present.value
    swapped_in = max((at for at, step in enumerate(edits) if step.is_swap), default=0)
    done = [
        (played(step.value, last if at < swapped_in else first), step.is_swap)
        for at, step in enumerate(edits)
    ]
    done += [(played(present, step.value), False) for step in situations.done]
    undone = [(played(step.value, last), step.is_swap) for step in history.steps[len(edits) :]]
    if not undone:
        later = situations.steps[len(situations.done) :]
        undone = [(played(present, step.value), False) for step in later]

    merged = CHARACTER.first(done[0][0])
    redos = 0
    for at, (value, is_swap) in enumerate(done + undone):
        if value != merged.present.value:
            merged = merged.then(CHARACTER.step(None, value, is_swap))
            redos += at >= len(done)
    merged = History(merged.steps, redos)
    while len(merged.steps) > CHARACTER.most_steps:
        merged = merged.shortened()
    return merged
