"""One question, asked again for every value of one or two fields, or of a function's arguments."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from inspect import signature
from itertools import islice, product
from math import nan, prod
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from novus_widgets.core.errors import InputError, quoted, without_types
from novus_widgets.core.question import Question
from novus_widgets.core.wording import label, listed, numbered_duplicates
from novus_widgets.whatif.compare import as_question, margin_column, margin_columns
from novus_widgets.whatif.links import ranking_in
from novus_widgets.whatif.path_titles import path_title
from novus_widgets.whatif.short_names import short_name
from novus_widgets.whatif.unmoved import TOLERANCE, are_alike, notes_on
from novus_widgets.whatif.warnings import COLUMN, attributed, warnings_of

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 10_000


@dataclass(frozen=True)
class SweepTable:
    """A sweep's DataFrame as plain columns. `varied` gives the label of each field that varies."""

    varied: dict[str, str]
    columns: dict[str, list[Any]]
    figure: str  # the one to draw
    notes: tuple[str, ...] = ()  # why a field moves nothing, or less than one would think

    @property
    def figures(self) -> list[str]:
        return _figures(self.varied, self.columns)

    @property
    def warnings(self) -> tuple[str, ...]:
        """The rows' warnings, each after the values of the rows that have it."""
        texts = self.columns.get(COLUMN, [])
        # A field is not named if the other one alone decides which warning a row has.
        deciding = (
            [field]
            for field, cells in self.columns.items()
            if field in self.varied and len(set(zip(cells, texts, strict=False))) == len(set(cells))
        )
        fields = next(deciding, list(self.varied))
        named = {
            ", ".join(f"{field}={self.columns[field][row]}" for field in fields): text
            for row, text in enumerate(texts)
        }
        return attributed([(name, [text] if text else []) for name, text in named.items()])

    def margins(self, figure: str) -> list[float]:
        """Return the figure's error margin in each row, or nothing if it is not simulated."""
        return self.columns.get(margin_column(figure), [])


def _figures(varied: Mapping[str, str], columns: Mapping[str, list[Any]]) -> list[str]:
    numeric = (name for name, cells in columns.items() if all(isinstance(c, Real) for c in cells))
    return [name for name in numeric if name not in varied and not name.endswith("error_margin")]


def drawable(value: Any) -> Any:
    """Convert a DataFrame that this package made, whole or filtered, to a value that has a view.

    Any other value is returned unchanged.
    """
    attrs = getattr(value, "attrs", {}) if hasattr(value, "columns") else {}
    if ranking := ranking_in(value):
        return ranking
    if not (varied := attrs.get("varied")):
        return value
    columns = {str(name): cells for name, cells in value.to_dict("list").items()}
    return _sweep_table(varied, columns, tuple(attrs.get("notes", ())))


def _sweep_table(
    varied: dict[str, str], columns: dict[str, list[Any]], notes: tuple[str, ...]
) -> SweepTable:
    figures = _figures(varied, columns)
    if not all(columns.values()) or not figures or not set(varied) <= set(columns):
        raise InputError(
            f"to be drawn, a sweep needs at least one row, with {listed([*varied, 'a figure'])}.",
            field="value",
        )
    # The main figure may not depend on a field at all, as the chance to hit does not on armor.
    figure = max(
        figures, key=lambda name: sum(_depends_on(columns, name, varied, by) for by in varied)
    )
    return SweepTable(varied, columns, figure, notes)


def _depends_on(
    columns: Mapping[str, list[Any]], figure: str, varied: Iterable[str], by: str
) -> bool:
    """Return whether a figure changes with the field `by` while the other field is fixed."""
    others = [columns[name] for name in varied if name != by]
    first: dict[tuple[Any, ...], float] = {}
    return any(
        abs(first.setdefault(tuple(rest), number) - number) > TOLERANCE
        for number, *rest in zip(columns[figure], *others, strict=True)
    )


@without_types
def sweep(
    question: Question | str | Callable[..., Question | str], **fields: Iterable[Any]
) -> "pd.DataFrame":
    """Vary one or two fields: `sweep(attack, defender__armor=range(13))`.

    In place of the question, give a function that takes the values by name and returns one:
    `sweep(lambda gap: novus.Check(bonus=gap, tn=15 - gap), gap=range(5))`.

    The frame has a row for each combination, a column for each field varied and one for each
    figure, then the ± of those that are simulated, and `warnings` if any row has some.
    `nw.plot` draws it.

    If a field changes no figure, it warns and says why. The table and the chart say so too.
    """
    source = question if callable(question) else as_question(question, "question")
    if len(fields) not in (1, 2):
        raise InputError(
            f"vary one or two fields, as in bonus=range(10), not {len(fields)}.", field="fields"
        )
    if len({name.replace("__", ".") for name in fields}) < len(fields):
        raise InputError("both name the same field. Vary two different ones.", field="fields")
    values = {name: _values(name, given) for name, given in fields.items()}
    if (rows := prod(map(len, values.values()))) > MOST_ROWS:
        raise InputError(f"A sweep can have at most {MOST_ROWS:,} rows, not {rows:,}.")
    # Every combination is validated before any is worked out, so that a bad one fails at once.
    varied = _questions(source, values)
    inputs = zip(*product(*map(_cells, values.values())), strict=True)
    columns = {name: list(cells) for name, cells in zip(values, inputs, strict=True)}
    found = [each.figures() | margin_columns(each.error_margins()) for each in varied]
    for name in dict.fromkeys(name for each in found for name in each):
        column = f"resulting_{name}" if name in values else name
        columns[column] = [each.get(name, nan) for each in found]
    if any(cautions := [" ".join(warnings_of(each)) for each in varied]):
        columns[COLUMN] = cautions
    titles = {
        name: label(name) if callable(source) else path_title(source, name) for name in values
    }
    for note in (notes := tuple(_notes(values, varied, found))):
        warnings.warn(note, stacklevel=2)
    if find_spec("pandas") is None:  # on the live site, where a sweep is only drawn
        return _sweep_table(titles, columns, notes)  # type: ignore[return-value]
    import pandas as pd

    from novus_widgets.core.noted_frame import with_notes

    frame = pd.DataFrame(columns)
    frame.attrs["varied"] = titles
    return with_notes(frame, notes)


def _notes(
    values: Mapping[str, list[Any]], questions: list[Question], figures: list[dict[str, float]]
) -> Iterator[str]:
    """Yield a note for each field that moves no figure, or leaves linked fields behind."""
    rows = np.arange(len(questions)).reshape([len(each) for each in values.values()])
    for axis, (name, given) in enumerate(values.items()):
        if len(given) > 1:
            # In each line, only this field varies.
            lines = np.moveaxis(rows, axis, -1).reshape(-1, len(given)).tolist()
            is_flat = all(are_alike([figures[row] for row in line]) for line in lines)
            asked = [[questions[row] for row in line] for line in lines]
            line = next((each for each in asked if each.count(each[0]) < len(each)), asked[0])
            unmoved = f"{name} changes no figure." if is_flat else ""
            yield from notes_on(line, name, unmoved, (each[0] for each in asked))


def _values(name: str, given: object) -> list[Any]:
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | Mapping | Question):
        raise InputError(f"must be a list or a range of values, not {quoted(given)}.", field=name)
    values = list(islice(given, MOST_ROWS + 1))
    if not 1 <= len(values) <= MOST_ROWS:
        raise InputError(f"must have from 1 to {MOST_ROWS:,} values.", field=name)
    return values


def _questions(
    source: Question | Callable[..., object], values: Mapping[str, list[Any]]
) -> list[Question]:
    """Return the question for each combination of the values. They are all of one kind."""
    if callable(source):
        _check_arguments(source, list(values))
    make = partial(_returned, source) if callable(source) else partial(_varied, source)
    found: list[Question] = []
    for combination in product(*values.values()):
        case = dict(zip(values, combination, strict=True))
        try:
            found.append(make(case))
            _check_same_kind(found[0], found[-1])
        except InputError as error:
            raise InputError(*error.problems, _stopped_at(case), rule=error.rule) from None
        except Exception as error:  # a fault in the user's function keeps its own traceback
            error.add_note(_stopped_at(case))
            raise
    return found


def _stopped_at(case: Mapping[str, Any]) -> str:
    return f"The sweep stopped at {', '.join(f'{n}={quoted(v)}' for n, v in case.items())}."


def _check_arguments(function: Callable[..., object], names: list[str]) -> None:
    try:
        wanted = signature(function)
    except ValueError:  # some built-in functions have none
        return
    try:
        wanted.bind(**dict.fromkeys(names))
    except TypeError:
        taken = listed(list(wanted.parameters)) or "no arguments"
        raise InputError(
            f"the function takes {taken}, but the sweep gives it {listed(names)} by name. "
            f"Write it as lambda {', '.join(names)}: …, or sweep the names that it takes.",
            field="question",
        ) from None


def _returned(function: Callable[..., object], arguments: dict[str, Any]) -> Question:
    result = function(**arguments)
    if not isinstance(result, Question | str):
        raise InputError(
            f"the function must return a question, such as novus.Check(bonus=5), "
            f"not {quoted(result)}.",
            field="question",
        )
    return as_question(result, "question")


def _check_same_kind(first: Question, other: Question) -> None:
    if type(other) is not type(first):
        raise InputError(
            f"the function must return one kind of question, but gave {first.kind} and then "
            f"{other.kind}. To compare different kinds, use nw.compare.",
            field="question",
        )


def _varied(question: Question, changes: dict[str, Any]) -> Question:
    return question.replace(**changes)


def _cells(values: list[Any]) -> list[Any]:
    """Return the values for a column: numbers as they are, and anything else by its short name."""
    if all(isinstance(value, Real) for value in values):
        return values
    return numbered_duplicates([short_name(value) for value in values])
