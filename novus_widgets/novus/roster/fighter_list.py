"""A roster as Python users hold it: a tuple of Fighters, with names and a DataFrame."""

from functools import cache
from typing import TYPE_CHECKING, Any

from novus_widgets.core.by_name import ByName
from novus_widgets.core.display import Shown
from novus_widgets.core.errors import public
from novus_widgets.core.loading import read_data
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.columns import Column, columns, heading_for_note, skills_text
from novus_widgets.novus.roster.fighters import party_and_foes
from novus_widgets.novus.roster.writing import note_headings
from novus_widgets.novus.ruleset.rulebook import GAME

if TYPE_CHECKING:
    import pandas as pd

# Under a plain "constitution" heading, the reader would refuse a low number as a possible bonus.
HEADINGS = {"constitution": "constitution_value"}


class FighterList(ByName[Fighter, Fighter], Shown):
    """Fighters in order. `roster["Maren"]` gives one by name."""

    __slots__ = ()

    def _named(self) -> dict[str, Fighter]:
        return {each.name: each for each in self}

    @property
    def party(self) -> "FighterList":
        """The side called "party", or else the first side."""
        return FighterList(party_and_foes(self)[0])

    @property
    def foes(self) -> "FighterList":
        """Everyone who is not in the party."""
        return FighterList(party_and_foes(self)[1])

    def to_frame(self) -> "pd.DataFrame":
        """Return a DataFrame with a row for each fighter, which `read_roster` can read back.

        It has a column for each field and for each note.
        """
        import pandas as pd

        series = [
            pd.Series(self._cells(name), dtype=_dtype(column), name=HEADINGS.get(name, name))
            for name, column in columns().items()
        ]
        series += [
            pd.Series(
                [dict(each.notes).get(heading) for each in self],
                dtype="string",
                name=heading_for_note(heading),
            )
            for heading in note_headings(self)
        ]
        return pd.concat(series, axis="columns")

    def _cells(self, name: str) -> list[Any]:
        return [skills_text(f.skills) if name == "skills" else getattr(f, name) for f in self]


@public
def sample_roster() -> "FighterList":
    """Return the fighters of the chapters' examples: four travelers, and three foes at a bridge."""
    return FighterList(_samples())


@cache
def _samples() -> tuple[Fighter, ...]:
    return tuple(Fighter(**fields) for fields in read_data(GAME, "sample-roster.toml")["fighters"])


def _dtype(column: Column) -> Any:
    default = Fighter.model_fields[column.field].default
    if default is None and not column.choices:
        return "Int64"  # whole numbers, some of them unknown
    return type(default) if isinstance(default, int) else "string"
