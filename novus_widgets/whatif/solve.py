"""Finds the value of a field that brings one of a question's figures nearest to a target."""

import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from itertools import chain, count
from numbers import Real
from statistics import median_low
from typing import Any, NamedTuple, TypeVar, overload

from novus_widgets.core.errors import InputError, did_you_mean, quoted, without_types
from novus_widgets.core.question import Question
from novus_widgets.core.wording import figure as written
from novus_widgets.core.wording import plain, with_margin
from novus_widgets.core.work import Progress, Work, finish, part
from novus_widgets.whatif.compare import as_question
from novus_widgets.whatif.nearest import Search
from novus_widgets.whatif.unmoved import are_alike, notes_on
from novus_widgets.whatif.warnings import warnings_of

QuestionT = TypeVar("QuestionT", bound=Question)

FARTHEST = 2**33  # past the limits of every field
NEAR_ENOUGH = 0.0005  # a chance may only approach 100%, which should not count as out of reach
MOST_TRIES = 60
MOST_ROUGH_TRIES = 16
MOST_FULL_TRIES = 10


class Solution(NamedTuple):
    """The best value that was found, the question with that value, and the figure it reaches."""

    question: Question
    value: int
    figure: str  # its name
    reached: float
    target: float
    is_in_reach: bool
    path: str  # of the field
    notes: tuple[str, ...] = ()  # why the field moves nothing, or less than one would think

    def describe(self, field: str) -> str:
        """Return the outcome as a sentence, calling the field `field`."""
        target = written(self.figure, self.target)
        margin = self.question.error_margins().get(self.figure) or None
        reached = with_margin(self.figure, self.reached, margin)
        value, why = self.question._as_described(self.path) or (self.value, "")
        found = f"{field} at {plain(value)} gives {reached}"
        target = re.sub(r"\.0%", "%", target)
        if self.is_in_reach:
            return f"{found}, which is the nearest to {target}. {why}".strip()
        return f"{target} is out of reach: {found}, and no other value comes nearer. {why}".strip()


@overload
def solve(question: QuestionT, field: str, **target: float | str) -> QuestionT: ...
@overload
def solve(question: str, field: str, **target: float | str) -> Any: ...
@without_types
def solve(question: Question | str, field: str, **target: float | str) -> Question:
    """Return the question with `field` at the whole number that comes nearest to the target.

    `solve(check, "tn", chance=0.75)`. The field is a path, such as "defender.armor" or
    "foes.Orc.count". The keyword names one of the question's `figures()`, and a chance may be
    written "75%". Of values that tie, it takes the nearest to the present one. It warns if the
    target is out of reach, and passes on the warnings of the question that it returns.
    """
    if len(target) != 1:
        raise InputError(
            f"give exactly one target, as in chance=0.75, not {len(target)}.", field="target"
        )
    [(figure, wanted)] = target.items()
    found = finish(solution(as_question(question, "question"), field, figure, wanted))
    if not found.is_in_reach:
        warnings.warn(found.describe(field), stacklevel=2)
    for note in (*found.notes, *warnings_of(found.question)):
        warnings.warn(note, stacklevel=2)
    return found.question


def solution(question: Question, field: str, figure: str, wanted: object) -> Work[Solution]:
    """Search for the value of `field` that brings `figure` nearest to `wanted`.

    A question that has a cheaper `rough` version is searched with that first.
    """
    if not isinstance(field, str):
        raise InputError(f'must be a name, such as "tn", not {quoted(field)}.', field="field")
    target, tries = _target(figure, wanted), count()
    tried: dict[int, dict[str, float]] = {}  # the figures at each number

    @cache
    def at(number: int) -> Question | None:
        with suppress(InputError):
            return question.replace(**{field: number})
        return None

    def figures_of(asked: Question) -> Work[dict[str, float]]:
        done = next(tries)  # how many tries it will take is not known
        start, stop = 1 - 0.85**done, 1 - 0.85 ** (done + 1)
        yield from part(asked.figures_work(), start, stop)
        yield Progress(stop)
        return asked.figures()

    def try_each(search: Search, numbers: Iterable[int], is_rough: bool) -> Work[None]:
        for number in numbers:
            if (asked := at(number)) is None:
                search.record(number, None)
            else:
                figures = yield from figures_of(asked.rough if is_rough else asked)
                search.record(number, figures[name] - target)
                tried[number] = figures

    start, first = _start(question, field, at)
    limits = [_limit(at, start, direction) for direction in (-1, 1)]
    name = _figure_name(figure, list((yield from figures_of(first.rough))))
    search = Search(start, *limits)
    if question.is_always_quick():
        numbers = search.everywhere()
    else:
        most_tries = MOST_TRIES if first.rough is first else MOST_ROUGH_TRIES
        numbers = search.to_first_crossing(3, most_tries)
    yield from try_each(search, chain([start], numbers), is_rough=True)
    has_crossed, notes = search.has_crossed, _notes(field, name, tried, at)
    if first.rough is not first:
        rough, best = search.misses, search.best
        search = Search(best, *limits)
        yield from try_each(search, [best], is_rough=False)
        # A rough sample that levels off just short of the target may be wrong about that.
        if has_crossed or rough[best] * search.misses[best] < 0:
            rises = rough[max(rough)] > rough[min(rough)]
            up = rises == (search.misses[best] < 0)
            numbers = search.to_first_crossing(2, MOST_FULL_TRIES, up)
            yield from try_each(search, numbers, is_rough=False)
            has_crossed = search.has_crossed
    best, solved = search.best, at(search.best)
    assert solved
    is_in_reach = has_crossed or abs(search.misses[best]) < NEAR_ENOUGH
    reached = (yield from figures_of(solved))[name]
    return Solution(solved, best, name, reached, target, is_in_reach, field, notes)


def _notes(
    field: str,
    figure: str,
    tried: Mapping[int, Mapping[str, float]],
    at: Callable[[int], Question | None],
) -> tuple[str, ...]:
    """Return a note if no value that was tried moves the figure, or linked fields stay behind."""
    ends = [asked for number in {min(tried), max(tried)} if (asked := at(number))]
    moved = [
        name
        for name in tried[min(tried)]
        if not are_alike([{name: each[name]} for each in tried.values() if name in each])
    ]
    unmoved = "" if figure in moved else f"{field} does not change {figure}."
    return tuple(notes_on(ends, field, unmoved, moved=moved)) if ends[1:] else ()


def _target(figure: str, wanted: Any) -> float:
    is_chance = figure.endswith("chance")
    if is_chance and isinstance(wanted, str) and wanted.strip().endswith("%"):
        return read_percent(wanted, figure)
    is_number = isinstance(wanted, Real) and not isinstance(wanted, bool)
    if is_number and abs(wanted) < FARTHEST and (not is_chance or 0 <= wanted <= 1):
        return float(wanted)
    right = 'from 0 to 1, such as 0.75, or text such as "75%"' if is_chance else "a number"
    raise InputError(f"must be {right}, not {quoted(wanted)}.", field=figure)


def read_percent(text: str, field: str) -> float:
    """Parse "60", "60%" or "62,5 %" into a chance from 0 to 1."""
    found = re.fullmatch(r"\s*(\d{1,3}(?:[.,]\d{1,9})?)\s*%?\s*", text, re.ASCII)
    if not found or (percent := float(found[1].replace(",", "."))) > 100:
        raise InputError(f"must be from 0% to 100%, not {quoted(text)}.", field=field)
    return percent / 100


def _figure_name(figure: str, figures: list[str]) -> str:
    """Return the name of the figure that is meant.

    If no figure is called "chance", that word means the main figure, provided that it is a chance.
    """
    if figure in figures:
        return figure
    if figure == "chance" and figures[0].endswith("chance"):
        return figures[0]
    hint = did_you_mean(figure, figures)
    raise InputError(f"this question has no such figure. {hint}", field=figure)


def _start(
    question: Question, field: str, at: Callable[[int], Question | None]
) -> tuple[int, Question]:
    """Return the value to start the search from, and the question with that value.

    It is the present value, the median of several, or a small number if the field is empty.
    """
    now = question.at(field)
    if isinstance(now, tuple) and now and all(type(each) is int for each in now):
        now = median_low(now)
    is_number = isinstance(now, int | float) and not isinstance(now, bool)
    for number in [round(now)] if is_number else (0, 1, 10) if now is None else ():
        if asked := at(number):
            return number, asked
    raise InputError(f"must hold a whole number to solve for, not {quoted(now)}.", field=field)


def _limit(at: Callable[[int], Question | None], start: int, direction: int) -> int:
    """Return the last number in one direction that the question allows.

    This is found by trial, because it may depend on other fields.
    """
    allowed, refused = 0, 1
    while refused < FARTHEST and at(start + direction * refused):
        allowed, refused = refused, 2 * refused
    while refused - allowed > 1:
        middle = (allowed + refused) // 2
        allowed, refused = (
            (middle, refused) if at(start + direction * middle) else (allowed, middle)
        )
    return start + direction * allowed
