"""The warnings that go with a question's figures wherever those are shown without its view."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from novus_widgets.core.question import Question
from novus_widgets.dice.notation import Formula
from novus_widgets.whatif.other_readings import line_of, other_readings

COLUMN = "warnings"  # of a comparison's or a sweep's DataFrame
MOST_NAMED = 3  # of the questions that share a warning


def warnings_of(question: Question) -> tuple[str, ...]:
    """Return a question's own warnings, and for dice, how other rollers would read them."""
    readings = other_readings(line_of(question)) if isinstance(question, Formula) else []
    return (*question.warnings, *map(str, readings))


def attributed(named: Sequence[tuple[str, Iterable[str]]]) -> tuple[str, ...]:
    """Return each warning of several questions once, after the names of those that have it."""
    having = defaultdict(list)
    for name, warnings in named:
        for text in dict.fromkeys(warnings):
            having[text].append(name)
    return tuple(f"{_which(names, len(named))}: {text}" for text, names in having.items())


def _which(names: Sequence[str], among: int) -> str:
    if len(names) == among > 1:
        return "In every case"
    more = f"; and {len(names) - MOST_NAMED:,} more" if names[MOST_NAMED:] else ""
    return "; ".join(names[:MOST_NAMED]) + more
