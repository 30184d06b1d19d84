"""No figure quoted in a chapter's prose can go stale.

Every percentage or decimal there is followed by a comment with the Python that gives it, as in
`40%<!-- = check.chance -->`, which is evaluated after the code cells above it. A whole number can
be pinned the same way. One that is simply given, not computed, is followed by `<!-- given -->`.
"""

import re
from decimal import Decimal

import pytest

from tests.chapters import STEMS, walk

FIGURE = re.compile(r"(?<![\w.])([−-]?\d[\d,]*(?:\.\d+)?)(%?)\**(?:<!--(.*?)-->)?", re.DOTALL)


def stale_figures(prose, names):
    for written, percent, note in FIGURE.findall(re.sub(r"`[^`]*`|\]\([^)]*\)", "", prose)):
        if note.strip().startswith("="):
            actual = eval(note.strip()[1:].strip(), names) * (100 if percent else 1)
            quoted = Decimal(written.replace("−", "-").replace(",", ""))
            if abs(actual - float(quoted)) > 0.5 * 10 ** quoted.as_tuple().exponent + 1e-9:
                yield f"{written}{percent} is now {actual}: {note}"
        elif (percent or "." in written) and note.strip() != "given":
            yield f"{written}{percent} is not pinned"


@pytest.mark.parametrize("stem", STEMS)
def test_prose_figures_are_current(stem):
    stale = []
    for cell, names, _ in walk(stem):
        if cell.cell_type == "markdown":
            stale += stale_figures(cell.source, names)
    assert stale == []


def test_a_wrong_or_unpinned_figure_is_found():
    prose = "40%<!-- = 0.398 -->, **41%**<!-- = 0.398 -->, 2.5, 7<!-- = 8 -->, 20%<!-- given -->."
    assert [line.split()[0] for line in stale_figures(prose, {})] == ["41%", "2.5", "7"]
