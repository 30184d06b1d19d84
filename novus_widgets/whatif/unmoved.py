"""Says why varying a field moves no figure, or moves less than its name suggests."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from novus_widgets.core.loading import read_data
from novus_widgets.core.question import Question, class_name
from novus_widgets.core.value import Value
from novus_widgets.core.wording import listed
from novus_widgets.dice.notation import Formula

TOLERANCE = 1e-12
FROM_STATS = "novus.FromStats"  # named and not imported, since a Nord page never loads it


class Reason(NamedTuple):
    """A row of `data/unmoved.toml`."""

    of: str
    fields: Sequence[str]
    text: str
    inside: Sequence[str] = ()
    leaves: Sequence[str] = ()
    keys: Sequence[str] = ()
    needs: Sequence[str] = ()
    when: Mapping[str, object] = {}
    unless: Mapping[str, object] = {}


class Difference(NamedTuple):
    """A field in which some questions differ, with the value that has it in each of them."""

    steps: tuple[str, ...]
    owners: Sequence[Value]
    holder: Value | None  # of the first owner

    @property
    def name(self) -> str:
        return self.steps[-1]

    @property
    def place(self) -> str:
        """The field that holds the owners, as in "novus.Attack.defender"."""
        field = next((step for step in reversed(self.steps[:-1]) if not step.isdigit()), "")
        return f"{class_name(type(self.holder))}.{field}"

    def is_explained_by(self, reason: Reason) -> bool:
        fields = {name: part for each in (self.holder or (), self.owners[0]) for name, part in each}
        fields |= dict(fields.get("overrides", ()))
        return (
            self.name in reason.fields
            and (self.place in reason.inside or not reason.inside)
            and reason.of in map(class_name, type(self.owners[0]).__mro__)
            and (any(map(self._differs_in_rule, reason.keys)) or not reason.keys)
            and all(fields.get(name) is not None for name in reason.needs)
            and all(fields.get(name) == setting for name, setting in reason.when.items())
            and all(fields.get(name) != setting for name, setting in reason.unless.items())
        )

    def _differs_in_rule(self, key: str) -> bool:
        first, *others = (each.at(f"rules.{key}") for each in self.owners)
        return any(each != first for each in others)


@cache
def reasons() -> list[Reason]:
    return [Reason(**row) for row in read_data("novus_widgets.whatif", "unmoved.toml")["reason"]]


def differences(
    values: Sequence[Any], steps: tuple[str, ...] = (), holder: Value | None = None
) -> Iterator[Difference]:
    """Yield each field that differs among values of one shape, at any depth."""
    for step, parts in _parts_side_by_side(values).items():
        if any(each != parts[0] for each in parts):
            is_value = isinstance(values[0], Value)
            inside = differences(parts, (*steps, step), values[0] if is_value else holder)
            inner = [] if step == "rules" else list(inside)
            is_own = not inner and is_value
            yield from [Difference((*steps, step), values, holder)] if is_own else inner


def _parts_side_by_side(values: Sequence[Any]) -> dict[str, Sequence[Any]]:
    first = values[0]
    if any(type(each) is not type(first) for each in values):
        return {}
    if isinstance(first, Value):
        return {name: [getattr(each, name) for each in values] for name, _ in first}
    if isinstance(first, tuple) and all(len(each) == len(first) for each in values):
        return {str(place): parts for place, parts in enumerate(zip(*values, strict=True))}
    return {}


def are_alike(figures: Sequence[Mapping[str, float]]) -> bool:
    """Return whether several questions have the same figures."""
    first = figures[0]
    return all(
        each.keys() == first.keys()
        # NaN and infinity equal themselves here.
        and not any(abs(each[name] - first[name]) > TOLERANCE for name in first)
        for each in figures
    )


def notes_on(
    questions: Sequence[Question],
    path: str,
    unmoved: str = "",
    others: Iterable[Question] = (),
    moved: Sequence[str] = (),
) -> list[str]:
    """Return what a reader must know about questions that differ in one thing, if anything.

    Args:
        questions: The questions, at least two.
        path: What the user varied, as they wrote it. If they named nothing, as in a comparison,
            equal figures are an answer in themselves, and only a known reason makes a note.
        unmoved: If no figure of interest moved, the sentence that says so.
        others: Further questions of the same table, in which another field varies too.
        moved: The figures that moved, though they are not of interest.
    """
    found = list(differences(questions))
    named = [each for each in found if each.name != "name"] or found
    why = ""
    # Whoever varies several fields of one value at once is not counting on a link between them.
    if len({each.name for each in named}) == 1:
        varying = {each.steps for each in differences([*questions, *others])}
        why = _why(named[0], path, varying, is_flat=bool(unmoved and not moved))
    if unmoved and path and not why:
        why = f"It changes only {listed(moved)}." if moved else _unexplained(questions)
    return [f"{unmoved} {why}".strip()] if why else []


def _why(difference: Difference, path: str, varying: set[tuple[str, ...]], is_flat: bool) -> str:
    """Return the first reason that fits. `varying` has the steps of every field that varies."""
    steps, (*parents, name) = path.replace("__", ".").split("."), difference.steps
    at = "".join(f"{step}__" for step in (steps[:-1] if steps[1:][-1:] == [name] else parents))
    subject = "It" if is_flat and steps[-1] == name else at + name
    if given := _given_totals(difference, at):
        return given
    for reason in filter(difference.is_explained_by, reasons()):
        is_left = varying.isdisjoint((*parents, each) for each in reason.leaves)
        if is_left if reason.leaves else is_flat:
            return reason.text.format(path=subject, at=at)
    sheets = _sheets(difference)
    if is_flat and sheets and are_alike([each.figures() for each in sheets]):
        return "The values tried all give the fighter the same hits, AB, DEF, Base Damage and AR."
    return ""


def _unexplained(questions: Sequence[Question]) -> str:
    if all(each == questions[0] for each in questions):
        return "Every value gives exactly the same question."
    if isinstance(questions[0], Formula):
        return "The rolls may still differ in spread, which nw.compare draws."
    return (
        "The question does not use it, or all the values that were tried have the same effect. "
        "Try another field."
    )


def _sheets(difference: Difference) -> Sequence[Any]:
    """Return the owners if they are FromStats that differ in a stat or in gear."""
    is_sheet = class_name(type(difference.owners[0])) == FROM_STATS
    return difference.owners if is_sheet and difference.name != "overrides" else ()


def _given_totals(difference: Difference, at: str) -> str:
    """Return a sentence if a FromStats was given a total that the field would otherwise change."""
    if not (sheets := _sheets(difference)):
        return ""
    free = [each.replace(overrides=()).figures() for each in sheets]
    given = [name for name, _ in sheets[0].overrides if len({each.get(name) for each in free}) > 1]
    if not given:
        return ""
    return (
        f"{at}{difference.name} leaves {listed(given)} as given. To have it worked out from the "
        f"stats instead, set {listed([f'{at}{name}=None' for name in given])}."
    )
