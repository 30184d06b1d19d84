"""Short names for the values of a field, to label the bars of a chart."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from novus_widgets.core.modifiers import Modifier
from novus_widgets.core.question import Question
from novus_widgets.core.rules_inside import rules_inside
from novus_widgets.core.wording import signed
from novus_widgets.fight.names import stem_of

MOST_LISTED = 3


def question_title(question: Question) -> str:
    """Return a question's description, and then any keys of its rules that were set by path."""
    what_if = _what_if_text(question)
    return f"{question.describe()} ({what_if})" if what_if else question.describe()


@lru_cache(maxsize=16)  # A page draws the same question again and again while it works.
def _what_if_text(question: Question) -> str:
    every = (getattr(rules, "what_if_text", "") for _, rules in rules_inside(question))
    return "; ".join(filter(None, dict.fromkeys(every)))


def short_name(value: Any) -> str:
    if isinstance(value, Question):
        return question_title(value)
    if getattr(value, "what_if", None):
        return str(value.title)
    if isinstance(value, Modifier):
        return f"{value.name} {signed(value.value)}"
    if isinstance(value, Mapping):
        return _abridged([f"{name} {short_name(part)}" for name, part in value.items()])
    if isinstance(value, list | tuple):
        return _abridged(_grouped(value))
    return "none" if value is None else str(getattr(value, "name", value))


def _grouped(entries: list[Any] | tuple[Any, ...]) -> list[str]:
    """Return short names, grouping Orc, Orc 2 and Orc 3 as "3 × Orc".

    Plain words and numbers are not grouped, and keep their order.
    """
    if not all(hasattr(each, "name") for each in entries):
        return [short_name(each) for each in entries]
    groups: dict[str, list[str]] = defaultdict(list)
    for name in map(short_name, entries):
        groups[stem_of(name)].append(name)
    return [f"{len(all_)} × {stem}" if all_[1:] else all_[0] for stem, all_ in groups.items()]


def _abridged(names: list[str]) -> str:
    if len(names) > MOST_LISTED + 1:
        return f"{', '.join(names[:MOST_LISTED])} and {len(names) - MOST_LISTED} more"
    return ", ".join(names) or "none"
