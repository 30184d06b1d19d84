"""Finds the view of a value. A view is a function that takes the value and returns a `Report`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.loading import Registry
from novus_widgets.core.question import Question
from novus_widgets.core.rules_inside import rules_of
from novus_widgets.reference.cards import rule
from novus_widgets.views.blocks import Chips, Fold, RuleCard, Text
from novus_widgets.views.charts.base import Plot
from novus_widgets.views.page import Content, Page
from novus_widgets.whatif.short_names import question_title


@dataclass(frozen=True)
class Report:
    """The parts of a value's display, in reading order. `working` shows how it was calculated."""

    answer: Content
    chart: Plot | None = None
    working: Content = None
    rules: Sequence[str] = ()  # card ids


View = TypeVar("View", bound=Callable[[Any], Report])
_VIEWS: Registry[Callable[[Any], Report]] = Registry(
    "novus_widgets.views",
    elsewhere={
        "drawing": "both_games.diagrams",
        "nord.incoming_attacks": "nord.defenses",
        "novus.result": "novus.play",
        "novus.roll_result": "novus.check",
        "novus.rules": "novus.house",
    },
)


def view(*shown: type) -> Callable[[View], View]:
    """Register a function as the view of these types."""

    def register(function: View) -> View:
        _VIEWS.add(shown, function)
        return function

    return register


def report(value: object) -> Report:
    """Return the report on a value, or raise an InputError if its type has no view."""
    if (found := _VIEWS.find(type(value))) is None:
        raise InputError(f"There is no view of {quoted(value)}.")
    return found(value)


def rule_cards(ids: Sequence[str], value: object = None) -> Content:
    """Return a fold of rule cards, with the numbers of the ruleset that `value` uses."""
    rules = rules_of(value)
    cards = [RuleCard(rule(each, rules), folded=True) for each in dict.fromkeys(ids)]
    changed = ["house rules"] if any(each.card.house for each in cards) else []
    return Fold("The rules", cards, key="Rule cards", on=changed)


def shown(value: object) -> Content:
    """Return the blocks of a whole report. For a question, they start with its description."""
    parts = report(value)
    title = isinstance(value, Question) and Text(question_title(value), quiet=True)
    return [
        title,
        parts.answer,
        Chips([parts.chart, parts.working, rule_cards(parts.rules, value)]),
    ]


def has_view(value: object) -> bool:
    return _VIEWS.find(type(value)) is not None


def static_html(value: object) -> str | None:
    """Return a value's report as HTML without controls, or None if it has no view."""
    return Page().whole(shown(value)) if has_view(value) else None
