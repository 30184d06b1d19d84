"""No figure quoted in a chapter's prose can go stale, and no term comes before its explanation.

Every percentage or decimal there is followed by a comment with the Python that gives it, as in
`40%<!-- = check.chance -->`, which is evaluated after the code cells above it. A whole number can
be pinned the same way. One that is simply given, not computed, is followed by `<!-- given -->`.
A number of the rules is followed by its key, which tests/app/test_other_rules.py checks.
"""

import re
from decimal import Decimal

import pytest

from tests.chapters import NOVUS_LESSONS, STEMS, prose_of, walk

FIGURE = re.compile(r"(?<![\w.])([−-]?\d[\d,]*(?:\.\d+)?)(%?)\**(?:<!--(.*?)-->)?", re.DOTALL)


def stale_figures(prose, names):
    for written, percent, note in FIGURE.findall(re.sub(r"`[^`]*`|\]\([^)]*\)", "", prose)):
        if note.strip().startswith("="):
            actual = eval(note.strip()[1:].strip(), names) * (100 if percent else 1)
            quoted = Decimal(written.replace("−", "-").replace(",", ""))
            if abs(actual - float(quoted)) > 0.5 * 10 ** quoted.as_tuple().exponent + 1e-9:
                yield f"{written}{percent} is now {actual}: {note}"
        elif (percent or "." in written) and not re.fullmatch("given|rule: .+", note.strip()):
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


# Each is a pattern. The chapters put a term in bold in the sentence that explains it.
TERMS = (
    *("TN", "margin", "ranks?", "explodes?", "Boon Points?", "Snag Points?", "Complication"),
    *("unskilled", "Saves?", "stats?", "secondary stat", "party", "AB", "DEF", "AR", "[Hh]its"),
    *("Base Damage", "initiative", "AP", r"\(dx\)", "stunned", "First Aid", "Complex action"),
    *("melee", "plain attack", "Fast Attack", "Called Shot", "pool", "Haste", "prone", "dazed"),
    *("surprised", "cancel", "Concentrate", "(?:(?<=your )|(?<=initiative ))count", "declares?"),
    *("duel", "advisor", "roster", "tracker", "battle", "sweep", "boon step"),
)


def terms_used_too_early(prose, terms):
    """Return the terms that are not in bold in the first paragraph that has them."""
    prose = re.sub(r"(?m)^#.*|<!--.*?-->|`[^`]*`|\[[^]]*\]\([^)]*\)", "", prose)
    paragraphs = prose.split("\n\n")
    early = []
    for term in terms:
        word = re.compile(rf"(?<!\w)(?:{term})(?!\w)")
        first = next(each for each in paragraphs if word.search(each.replace("**", "")))
        bold = [found.end(1) for found in re.finditer(r"\*\*(.+?)\*\*", first)]
        if not any(re.search(f"(?:{term})$", first[:end].replace("**", "")) for end in bold):
            early.append(term)
    return early


def test_a_term_is_explained_where_the_chapters_first_use_it():
    prose = "\n\n".join(text for stem in NOVUS_LESSONS for text in prose_of(stem))
    assert terms_used_too_early(prose, TERMS) == []


def test_a_term_that_comes_before_its_explanation_is_found():
    prose = "# Haste\n\nYou have **5** AP.\n\n**Haste** gives more Action Points (**AP**)."
    assert terms_used_too_early(prose, ["Haste", "AP"]) == ["AP"]
