"""One question, asked again for every value of one or two of its fields."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import islice, product
from math import nan, prod
from numbers import Real
from typing import TYPE_CHECKING, Any

from novus_widgets.core.documented import all_fields
from novus_widgets.core.errors import InputError, Problem, quoted, without_types
from novus_widgets.core.question import Question
from novus_widgets.core.rules_inside import rules_inside
from novus_widgets.core.wording import label, listed, numbered_duplicates
from novus_widgets.whatif.compare import as_question, margin_column, margin_columns
from novus_widgets.whatif.short_names import short_name

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 10_000


@dataclass(frozen=True)
class SweepTable:
    """A sweep's DataFrame as plain columns. `varied` gives the label of each field that varies."""

    varied: dict[str, str]
    columns: dict[str, list[Any]]
    figure: str  # the one to draw

    @property
    def figures(self) -> list[str]:
        return _figures(self.varied, self.columns)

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
    if "boon_worth" in attrs:
        from novus_widgets.novus.forecast.worth import question_of

        return question_of(value)
    if not (varied := attrs.get("varied")):
        return value
    return _sweep_table(varied, {str(name): cells for name, cells in value.to_dict("list").items()})


def _sweep_table(varied: dict[str, str], columns: dict[str, list[Any]]) -> SweepTable:
    figures = _figures(varied, columns)
    if not all(columns.values()) or not figures or not set(varied) <= set(columns):
        raise InputError(
            f"a sweep is drawn from at least one row, with {listed([*varied, 'a figure'])}.",
            field="value",
        )
    # The main figure may not depend on a field at all, as the chance to hit does not on armor.
    figure = max(
        figures, key=lambda name: sum(_depends_on(columns, name, varied, by) for by in varied)
    )
    return SweepTable(varied, columns, figure)


def _depends_on(
    columns: Mapping[str, list[Any]], figure: str, varied: Iterable[str], by: str
) -> bool:
    """Return whether a figure changes with the field `by` while the other field is fixed."""
    others = [columns[name] for name in varied if name != by]
    first: dict[tuple[Any, ...], float] = {}
    return any(
        abs(first.setdefault(tuple(rest), number) - number) > 1e-12
        for number, *rest in zip(columns[figure], *others, strict=True)
    )


@without_types
def sweep(question: Question | str, **fields: Iterable[Any]) -> "pd.DataFrame":
    """Vary one or two fields: `sweep(attack, defender__armor=range(13))`.

    The frame has a row for each combination, a column for each field varied and one for each
    figure, then the margins of those that are simulated. `nw.plot` draws it.
    """
    asked = as_question(question, "question")
    if len(fields) not in (1, 2):
        raise InputError(
            f"vary one or two, as in bonus=range(10), not {len(fields)}.", field="fields"
        )
    if len({name.replace("__", ".") for name in fields}) < len(fields):
        raise InputError("both name the same field. Vary two different ones.", field="fields")
    values = {name: _values(name, given) for name, given in fields.items()}
    if (rows := prod(map(len, values.values()))) > MOST_ROWS:
        raise InputError(f"A sweep can have at most {MOST_ROWS:,} rows, not {rows:,}.")
    # Every combination is validated before any is worked out, so that a bad one fails at once.
    varied = [
        _varied(asked, dict(zip(values, combination, strict=True)))
        for combination in product(*values.values())
    ]
    inputs = zip(*product(*map(_cells, values.values())), strict=True)
    columns = {name: list(cells) for name, cells in zip(values, inputs, strict=True)}
    found = [each.figures() | margin_columns(each.error_margins()) for each in varied]
    for name in dict.fromkeys(name for each in found for name in each):
        column = f"resulting_{name}" if name in values else name
        columns[column] = [each.get(name, nan) for each in found]
    titles = {name: _title(asked, name) for name in values}
    if find_spec("pandas") is None:  # on the live site, where a sweep is only drawn
        return _sweep_table(titles, columns)  # type: ignore[return-value]
    import pandas as pd

    frame = pd.DataFrame(columns)
    frame.attrs["varied"] = titles
    return frame


def _values(name: str, given: object) -> list[Any]:
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | Mapping | Question):
        raise InputError(f"must be a list or a range of values, not {quoted(given)}.", field=name)
    values = list(islice(given, MOST_ROWS + 1))
    if not 1 <= len(values) <= MOST_ROWS:
        raise InputError(f"must have from 1 to {MOST_ROWS:,} values.", field=name)
    return values


def _varied(question: Question, changes: dict[str, Any]) -> Question:
    spread = dict(changes)
    if "rules" in changes:  # every part of a question is under the same rules
        paths = [path for path, _ in rules_inside(question)] or ["rules"]
        del spread["rules"]
        spread |= dict.fromkeys(paths, changes["rules"])
    try:
        return question.replace(**spread)
    except InputError as error:
        case = ", ".join(f"{name}={quoted(value)}" for name, value in changes.items())
        where = Problem("", f"The sweep stopped at {case}.")
        raise InputError(*error.problems, where, rule=error.rule) from None


def _cells(values: list[Any]) -> list[Any]:
    """Return the values for a column: numbers as they are, and anything else by its short name."""
    if all(isinstance(value, Real) for value in values):
        return values
    return numbered_duplicates([short_name(value) for value in values])


def _title(question: Question, path: str) -> str:
    """Return a field's label as its form shows it: "defender.armor" is "Defender: Armor (AR)"."""
    *parents, name = path.replace("__", ".").split(".")
    owner = question.at(".".join(parents)) if parents else question
    field = all_fields(type(owner)).get(name)
    title = (field and field.title) or label(name)
    return f"{label(' '.join(parents))}: {title}" if parents else title
