"""Named modifiers, and the itemized sums that they are part of."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from novus_widgets.core.fields import Bonus, Flag, Loose, Name
from novus_widgets.core.value import Value
from novus_widgets.core.wording import plain, signed


class Modifier(Value):
    """A named amount on top of a bonus. One that is off stays listed and counts for nothing.

    Args:
        name: What it is for, such as "Darkness".
        value: What it adds. A penalty is negative.
        on: Whether it counts.
    """

    name: Name = Field(default="Modifier", title="Name")
    value: Bonus = Field(default=0, title="Amount")
    on: Flag = Field(default=True, title="On")


class Term(NamedTuple):
    """One line of an itemized sum."""

    name: str
    value: int


def _expand_shorthand(given: Any) -> Any:
    """Accept {"Cover": -2} and [("Cover", -2)] as shorthand for a list of modifiers."""
    items = list(given.items()) if isinstance(given, Mapping) else given
    if not isinstance(items, list | tuple):
        return given
    return [
        dict(zip(Modifier.model_fields, item, strict=False))
        if isinstance(item, list | tuple) and len(item) in (2, 3)
        else item
        for item in items
    ]


Modifiers = Annotated[
    Loose[tuple[Modifier, ...]], Field(max_length=30), BeforeValidator(_expand_shorthand)
]


def active(modifiers: Iterable[Modifier]) -> tuple[Term, ...]:
    """Return the modifiers that are switched on, as terms."""
    return tuple(Term(each.name, each.value) for each in modifiers if each.on)


def as_modifiers(terms: Iterable[Term]) -> tuple[Modifier, ...]:
    return tuple(Modifier(name=name, value=value) for name, value in terms)


def terms_that_apply(*situations: tuple[object, str, int]) -> list[Term]:
    """Return a term for each (applies, name, amount) whose first item is true."""
    return [Term(name, value) for applies, name, value in situations if applies]


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def terms_text(terms: Iterable[Term]) -> str:
    """Return the terms as one line, such as "Bonus +5, Darkness −2"."""
    return ", ".join(f"{name} {signed(value)}" for name, value in terms)


def with_modifiers(own: int, in_all: int, cause: str = "modifiers") -> tuple[int, str]:
    """Return a total, and a sentence on how it follows from a field's `own` number."""
    parts = f"That is {plain(own)}, and {signed(in_all - own)} for {cause}."
    return in_all, "" if in_all == own else parts
