"""Compares the headline figures of any questions."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from novus_widgets.core.errors import InputError, quoted, without_types
from novus_widgets.core.question import Question
from novus_widgets.core.value import Value
from novus_widgets.core.wording import label, numbered_duplicates
from novus_widgets.dice.distribution import brief
from novus_widgets.novus.fighter import Pairs
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.whatif.one_line import read_line
from novus_widgets.whatif.short_names import question_title
from novus_widgets.whatif.unmoved import are_alike, differences, notes_on
from novus_widgets.whatif.warnings import COLUMN, attributed, warnings_of

if TYPE_CHECKING:
    import pandas as pd

MOST_COMPARED = 50


def margin_column(figure: str) -> str:
    """Return the name of the DataFrame column that holds a figure's error margin."""
    return "error_margin" if figure == "chance" else f"{figure}_error_margin"


def margin_columns(margins: Mapping[str, float]) -> dict[str, float]:
    return {margin_column(name): margin for name, margin in margins.items()}


def overlap(first: tuple[float, float], second: tuple[float, float]) -> bool:
    """Return whether two (figure, error margin) pairs are too close to tell apart."""
    return abs(first[0] - second[0]) <= first[1] + second[1] + 1e-12


class Entry(NamedTuple):
    """The name, the figures and the warnings of one question in a comparison."""

    name: str
    figures: dict[str, float]
    error_margins: dict[str, float] = {}  # noqa: RUF012  (of the figures that are simulated)
    warnings: tuple[str, ...] = ()

    def with_margin(self, figure: str) -> tuple[float, float]:
        return self.figures[figure], self.error_margins.get(figure, 0.0)

    def __repr__(self) -> str:
        numbers = self.figures | margin_columns(self.error_margins)
        figures = (f"{name}={brief(number)}" for name, number in numbers.items())
        warnings = f", warnings={self.warnings!r}" if self.warnings else ""
        return f"Entry({self.name!r}, {', '.join(figures)}{warnings})"


class Comparison(Value):
    """Named questions and their headline figures. It shows as a table and a chart."""

    entries: tuple[Entry, ...]
    questions: tuple[Question, ...] = ()  # kept so that a link can carry them

    @property
    def columns(self) -> list[str]:
        """Every figure that some question has: those that most of them have come first."""
        have = Counter(name for entry in self.entries for name in entry.figures)
        return [name for name, _ in have.most_common()]

    @property
    def warnings(self) -> tuple[str, ...]:
        """The questions' warnings, each after the names of those that have it."""
        return attributed([(entry.name, entry.warnings) for entry in self.entries])

    @property
    def notes(self) -> tuple[str, ...]:
        """Notes on why the field in which the questions differ has little or no effect."""
        names = {each.name for each in differences(self.questions)} if self.questions else set()
        if len(names := names - {"name"}) != 1:
            return ()
        is_flat = are_alike([entry.figures for entry in self.entries])
        [name] = names
        unmoved = f"These differ in {name}, which changes no figure." if is_flat else ""
        return tuple(notes_on(self.questions, "", unmoved))

    @property
    def main_figure(self) -> str:
        """The first figure in which the questions differ, as rules may leave the chance alone."""
        for name in self.columns:
            found = [entry.figures[name] for entry in self.entries if name in entry.figures]
            if len(found) < len(self.entries):
                break
            if max(found) - min(found) > 1e-12:
                return name
        return self.columns[0]

    def leaders(self, figure: str) -> list[Entry]:
        """Return the entry that is highest in a figure, then those within the margins of it."""
        having = [entry for entry in self.entries if figure in entry.figures]
        having.sort(key=lambda entry: -round(entry.figures[figure], 12))
        best = having[0].with_margin(figure)
        return [entry for entry in having if overlap(best, entry.with_margin(figure))]

    def to_frame(self) -> "pd.DataFrame":
        """Return a DataFrame with a row for each question. A missing figure is left empty.

        The ± of each simulated figure comes next: `error_margin` is that of `chance`. If any
        question has warnings, they are in a last column.
        """
        import pandas as pd

        from novus_widgets.core.noted_frame import with_notes

        index = pd.Index([entry.name for entry in self.entries], name="question")
        figures = pd.DataFrame([entry.figures for entry in self.entries], index, self.columns)
        margins = pd.DataFrame([margin_columns(e.error_margins) for e in self.entries], index)
        frame = figures.join(margins) if len(margins.columns) else figures
        if any(entry.warnings for entry in self.entries):
            frame[COLUMN] = [" ".join(entry.warnings) for entry in self.entries]
        return with_notes(frame, self.notes)

    def __repr__(self) -> str:
        notes = f", notes={self.notes!r}" if self.notes else ""
        return f"Comparison({', '.join(map(repr, self.entries))}{notes})"


@without_types
def compare(*questions: Any, **named: Question | str) -> Comparison:
    """Put questions side by side, or one-line what-ifs such as "+5 vs 18".

    Give them one by one or in a list; name them by keyword or in a dict.
    """
    given: list[tuple[str | None, Any]] = []
    for each in (*questions, named):
        if isinstance(each, Mapping):
            given += [(str(name), question) for name, question in each.items()]
        elif isinstance(each, list | tuple):
            given += [(None, question) for question in each]
        else:
            given.append((None, each))
    if not 1 <= len(given) <= MOST_COMPARED:
        raise InputError(
            f"give from 1 to {MOST_COMPARED} questions to compare, not {len(given):,}.",
            field="questions",
        )
    asked = [as_question(question, name or "questions") for name, question in given]
    names = [name or question_title(each) for (name, _), each in zip(given, asked, strict=True)]
    pairs = zip(_unique_names(names, asked), asked, strict=True)
    entries = (
        Entry(name, each.figures(), each.error_margins(), warnings_of(each)) for name, each in pairs
    )
    return Comparison(entries=tuple(entries), questions=tuple(asked))


def as_question(given: object, field: str) -> Question:
    """Return a question unchanged, or parse a one-line what-if. Refuse anything else."""
    if isinstance(given, Question):
        return given
    if isinstance(given, str):
        return read_line(given)
    wanted = 'a question, such as novus.Check(bonus=5) or "+5 vs 18"'
    raise InputError(f"must be {wanted}, not {quoted(given)}.", field=field)


def _unique_names(names: Sequence[str], questions: Sequence[Question]) -> list[str]:
    """Make repeated names unique by adding the fields that differ, or else a number."""
    fields = [dict(_leaves(question)) for question in questions]
    longer = []
    for name, own in zip(names, fields, strict=True):
        alike = [theirs for other, theirs in zip(names, fields, strict=True) if other == name]
        differing = [
            f"{label(path).lower()}: {setting}"
            for path, setting in own.items()
            if any(theirs.get(path) != setting for theirs in alike)
        ]
        longer.append(f"{name} ({', '.join(differing[:2])})" if differing else name)
    return numbered_duplicates(longer)


def _leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the dotted path and the value of every plain field inside a value."""
    if isinstance(value, HouseRules):
        yield path, value.title
    elif isinstance(value, Pairs):
        yield from ((f"{path}.{name}", part) for name, part in value)
    elif isinstance(value, Value | tuple):
        for step, part in value if isinstance(value, Value) else enumerate(value, 1):
            yield from _leaves(part, f"{path}.{step}".lstrip("."))
    else:
        yield path, value
