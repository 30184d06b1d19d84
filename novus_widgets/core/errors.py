"""`InputError`, which all bad input raises, and helpers for writing its messages."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import wraps
from inspect import Signature, signature
from typing import NamedTuple, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


class Problem(NamedTuple):
    """One thing wrong with the input: where it is, and what would be right."""

    field: str
    text: str

    def __str__(self) -> str:
        return f"{self.field}: {self.text}" if self.field else self.text


class Remark(NamedTuple):
    """A note about the rules, such as why they forbid a step, with the id of the rule's card."""

    text: str
    rule: str


class InputError(ValueError):
    """Input that we refuse. `rule` is the id of the card that forbids it, if one does."""

    def __init__(self, *problems: str | Problem, field: str = "", rule: str = "") -> None:
        self.problems = tuple(Problem(field, p) if isinstance(p, str) else p for p in problems)
        self.rule = rule
        message = "\n".join(map(str, self.problems))
        super().__init__(f"{message} (rule: {rule})" if rule else message)


def quoted(value: object, most: int = 40) -> str:
    """Return the value's repr for an error message, cut short after `most` characters."""
    if isinstance(value, int) and abs(value) >= 10**most:
        return "a number that long"
    text = repr(value)
    return text if len(text) <= most else f"{text[:most]}…"


def did_you_mean(word: object, known: Iterable[str], most_listed: int = 12) -> str:
    """Return a sentence that suggests the closest known name, or lists them if none is close."""
    names = list(known)
    if close := get_close_matches(str(word)[:100].lower(), names, n=1):
        return f"Did you mean {close[0]!r}?"
    more = ", …" if len(names) > most_listed else "."
    return f"Choose from: {', '.join(names[:most_listed])}{more}"


def public(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Decorate a public function so that an unknown keyword argument raises an InputError.

    Questions report unknown fields in the same way.
    """
    known = signature(function).parameters

    @wraps(function)
    def checked(*unnamed: Arguments.args, **named: Arguments.kwargs) -> Returned:
        for name in named.keys() - known.keys():
            hint = did_you_mean(name, known)
            raise InputError(f"{function.__name__} has no such argument. {hint}", field=name)
        return function(*unnamed, **named)

    return without_types(checked)


def without_types(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Hide a function's annotations from `help` and Shift+Tab.

    There they would expand into pages of validators.
    """
    plain = [
        each.replace(annotation=each.empty) for each in signature(function).parameters.values()
    ]
    function.__signature__ = Signature(plain)  # type: ignore[attr-defined]
    return function
