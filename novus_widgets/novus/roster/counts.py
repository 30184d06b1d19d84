"""A roster's Count column, whose heading may also stand over the rows' own numbers."""

import re
from collections.abc import Sequence
from itertools import pairwise

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Whole
from novus_widgets.core.tables import whole_number
from novus_widgets.novus.roster.fighters import MOST_FIGHTERS
from novus_widgets.novus.roster.other_games import is_dice

COUNT = Whole(0, MOST_FIGHTERS)

_TIMES = re.compile(r"(?i)^[x×] ?(?=\d)|(?<=\d) ?[x×]$")
_IN_A_NAME = re.compile(r"(?i)[\s(][x×] ?\d{1,4}\)?$|^\d{1,4} ?[x×]\s|\s\(?\d{1,4}[x×]\)?$")


def read_count(cell: str) -> int:
    """Parse a count such as "4" or "x4"."""
    if is_dice(cell):
        raise InputError(f"{quoted(cell)} is dice. Roll them, and write how many there are.")
    return whole_number(_TIMES.sub("", cell[:100]), COUNT)


def has_a_count(name: str) -> bool:
    """Return whether a name is like "Goblin x3"."""
    return _IN_A_NAME.search(name) is not None


def holds_no_counts(cells: Sequence[str]) -> bool:
    """Return whether no cell even starts as a count does, as with ticks or codes such as "B2"."""
    return not any(re.match(r"(?i)[x×d]? ?\d", cell) for cell in cells)


def numbers_the_rows(cells: Sequence[str]) -> bool:
    """Return whether a column's filled cells look more like the rows' numbers than like counts.

    They do if they run 1, 2, 3, even starting anew, or if many of them all differ.
    """
    if not all(re.fullmatch(r"#?\d{1,9}\.?", cell) for cell in cells):
        return False
    numbers = [int(cell.strip("#.")) for cell in cells]
    steps = [later - earlier for earlier, later in pairwise(numbers) if later != 1 or not earlier]
    restarts = len(numbers) - 1 - len(steps)
    is_a_run = len(steps) > restarts and set(steps) == {1} and (numbers[0] <= 1 or len(steps) > 1)
    all_differ = len(set(numbers)) == len(numbers)
    return is_a_run or (all_differ and len(numbers) >= (4 if numbers == sorted(numbers) else 5))
