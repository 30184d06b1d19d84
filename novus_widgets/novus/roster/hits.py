"""Works out a fighter's full and present hits from whichever columns a roster has for them."""

import re
from typing import Any

from novus_widgets.core.errors import InputError, Problem
from novus_widgets.core.fields import Whole
from novus_widgets.core.tables import whole_number

HITS_COLUMNS = ("hits", "full_hits", "hits_left", "hits_lost")
ANY_HITS = Whole(-10_000, 10_000)


def read_hits(cell: str) -> int | tuple[int, int]:
    """Parse a number of hits, or the present and the full hits in a cell such as "12/44"."""
    if found := re.fullmatch(r"(?i)([^/]{1,20}?) ?(?:/| of | de ) ?(\d{1,20})", cell):
        return whole_number(found[1], ANY_HITS), whole_number(found[2], ANY_HITS)
    return whole_number(cell, ANY_HITS)


def settled_hits(read: dict[str, Any]) -> dict[str, tuple[int, str]]:
    """Return `hits` and any `hits_left`, each with the column that gave it.

    `read` has a row's filled cells by column. Plain "hits" are the present ones if the full ones
    are given too. Columns that disagree raise an InputError.
    """
    found: dict[str, tuple[int, str]] = {}

    def settle(field: str, number: int, column: str) -> None:
        if (first := found.setdefault(field, (number, column))[0]) != number:
            what = "the full hits" if field == "hits" else "the hits left"
            text = f"makes {what} {number}, but another column makes them {first}. Correct one."
            raise InputError(Problem(column, text))

    for column in ("full_hits", "hits_left", "hits"):
        if isinstance(value := read.get(column), tuple):
            settle("hits_left", value[0], column)
            settle("hits", value[1], column)
        elif value is not None:
            is_all_given = found.keys() == {"hits", "hits_left"}
            is_full = "hits" not in found or (is_all_given and found["hits"][0] == value)
            full = column == "full_hits" or (column == "hits" and is_full)
            settle("hits" if full else "hits_left", value, column)
    if "hits" in found and "hits_lost" in read:
        settle("hits_left", found["hits"][0] - read["hits_lost"], "hits_lost")
    return found
