"""What a pasted stat block says that no figure of a sheet holds."""

from typing import Annotated

from pydantic import Field

from novus_widgets.core.fields import Loose, Name, Words
from novus_widgets.core.value import Value

MOST_CHARACTERS = 20_000  # of one stat block
MOST_LINES = 200

Lines = Annotated[
    Loose[tuple[Annotated[str, Words(MOST_CHARACTERS)], ...]], Field(max_length=MOST_LINES)
]


class StatBlockNotes(Value):
    """The parts of a stat block that are kept as text for the GM.

    Args:
        cr: The challenge rating, such as "1/2".
        feats: The feats, as printed.
        abilities: The short names of what no figure counts, such as "breath weapon" or "spells".
        special: The lines on special attacks, defenses and spells, each with its heading.
        not_understood: What could not be read, each with what was done about it.
    """

    cr: Name = ""
    feats: Lines = ()
    abilities: Lines = ()
    special: Lines = ()
    not_understood: Lines = ()
