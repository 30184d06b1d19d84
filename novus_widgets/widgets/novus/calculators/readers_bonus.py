"""Gives a handout's roll the bonus of whoever is reading it."""

from typing import NamedTuple

from novus_widgets.core.wording import signed
from novus_widgets.novus.check import Check, Roll
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.party_member import character_of
from novus_widgets.novus.player.saved import CHARACTER, SavedCharacter
from novus_widgets.novus.roster.party_roll import bonus_for, save_title
from novus_widgets.views.blocks import Note
from novus_widgets.views.page import Content
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import LiveOnly
from novus_widgets.widgets.history_controls import HistoryControls

NOBODY = (
    "This bonus is an example. To use your own, pick your character on the play page, and then "
    "reload this page."
)


class OwnBonus(NamedTuple):
    bonus: int
    unskilled: bool = False


class ReadersBonus:
    """The reader is whoever has the seat at a shared table, or else this browser's character.

    The roll's name says which skill or Save it is. Their sheet is only read, and never saved.
    """

    def __init__(self, builder: Calculator[Roll]) -> None:
        self._builder, self._context, self._written = builder, builder.context, builder.value
        self._party = self._context.party_of("novus")
        self._stored = HistoryControls(builder, CHARACTER, SavedCharacter(), self._take)
        self._taken: OwnBonus | None = None
        self._take()

    @property
    def _reader(self) -> Character:
        seated = (each for each in self._party if each.name == self._context.seat)
        row = next(seated, None)
        return character_of(row, self._context.rules) if row else self._stored.document.value.sheet

    def _own_bonus(self) -> OwnBonus | None:
        reader, name = self._reader, self._written.name.strip()
        if not reader.can_roll:
            return None
        if not isinstance(self._written, Check):
            title = _save_named(name)
            saves = (each for each in reader.saves if title and _save_named(each.name) == title)
            return next((OwnBonus(each.bonus) for each in saves), None)
        for each in reader.skills:
            if each.name.casefold() == name.casefold():
                return OwnBonus(each.bonus)
        # A name that nobody in the party has may be no skill at all, or another's roll.
        is_a_skill = any(bonus_for(each, name) is not None for each in self._party)
        return OwnBonus(0, unskilled=True) if is_a_skill and not save_title(name) else None

    def _take(self) -> None:
        """Change the roll if the reader's bonus has changed. Any other entry of theirs stays."""
        if (own := self._own_bonus()) == self._taken:
            return
        self._taken, roll = own, self._builder.value
        own = own or OwnBonus(self._written.bonus, getattr(self._written, "unskilled", False))
        changes = own._asdict() if isinstance(roll, Check) else {"bonus": own.bonus}
        self._builder.ask(roll.replace(**changes))

    def note(self) -> Content:
        """Return the line that says whose bonus the roll has."""
        reader, own, roll = self._reader, self._taken, self._builder.value
        who, skill = reader.name or "Your character", self._written.name
        if not reader.can_roll:
            return roll.bonus == self._written.bonus and LiveOnly(Note(NOBODY))
        if own is None:
            return Note(f"{who}'s sheet has no {skill}, so this bonus is only an example.")
        if roll.bonus != own.bonus:
            theirs = "no ranks" if own.unskilled else signed(own.bonus)
            return Note(f"This is the bonus that you typed. {who} has {theirs} in {skill}.")
        if own.unskilled:
            return Note(f"This is {who}'s roll, with no ranks in {skill}.")
        return Note(f"This is {who}'s own bonus in {skill}, {signed(own.bonus)}.")


def _save_named(name: str) -> str | None:
    """Return a Save's title from a name such as "Con", "Con (assumed)" or "Constitution Save"."""
    return save_title(f"{name.strip().partition(' ')[0]} save")
