"""Field types with stated limits. Forms read the same limits that validation does."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from types import UnionType
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, TypeVar, Union, get_args, get_origin

import numpy as np
from pydantic import PlainValidator
from pydantic.fields import FieldInfo
from pydantic_core import core_schema

from novus_widgets.core.errors import InputError, quoted

# What phones, word processors and spreadsheets put in place of a minus sign.
MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—‒‐‑﹣－", "-"))


class Limit:
    """Marks an `Annotated` type with a check that pydantic runs in place of its own."""

    @property
    def wanted(self) -> str:
        """A description of the values that pass the check, for error messages and help."""
        return ""

    def check(self, value: object, field: str = "") -> Any:
        """Return the validated value, or raise an InputError that names `field`."""
        raise NotImplementedError

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(lambda value: self.check(value))


@dataclass(frozen=True)
class Whole(Limit):
    """A whole number from `low` to `high`. Takes numpy's numbers and 5.0, but not True or "5"."""

    low: int
    high: int

    @property
    def wanted(self) -> str:
        return f"a whole number from {self.low:,} to {self.high:,}"

    def check(self, value: Any, field: str = "") -> int:
        is_number = type(value) is int or (isinstance(value, Real) and not isinstance(value, bool))
        if is_number and self.low <= value <= self.high and value == int(value):
            return int(value)
        raise InputError(f"must be {self.wanted}, not {quoted(value)}.", field=field)

    def parse(self, text: str, field: str = "") -> int:
        """Parse and check a number that a person typed, such as "+3" or "−1"."""
        plain = re.sub(r"^([+-])\s+", r"\1", text.translate(MINUS_SIGNS).strip())
        return self.check(int(plain) if re.fullmatch(r"[+-]?\d{1,30}", plain) else text, field)


class Percent(Whole):
    """A whole percentage, which may be typed with a trailing "%"."""

    def parse(self, text: str, field: str = "") -> int:
        return super().parse(text.strip().removesuffix("%"), field)


@dataclass(frozen=True)
class Words(Limit):
    """One line of a user's text, of at most `most` characters."""

    most: int

    @property
    def wanted(self) -> str:
        return f"text of up to {self.most} characters"

    def check(self, value: object, field: str = "") -> str:
        if not isinstance(value, str):
            raise InputError(f"must be text, not {quoted(value)}.", field=field)
        if len(value) > self.most:
            raise InputError(
                f"must be at most {self.most} characters long, not {len(value):,}.", field=field
            )
        if re.search("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]", value):
            raise InputError("must be one line of text, with no control characters.", field=field)
        return str(value)


@dataclass(frozen=True, eq=False)
class Labels:
    """Marks a field that holds one of a few values, and gives each value's label in a form."""

    choices: Mapping[Any, str]
    as_buttons: bool = False


@dataclass(frozen=True)
class ReadBack:
    """Marks a text field whose form shows how the text was understood.

    `describe` takes the text and the value that has the field, and returns the words to show.
    """

    describe: Callable[[str, Any], str]


def type_parts(field: FieldInfo) -> list[Any]:
    """Return a field's plain types and markers, looking inside unions and `Annotated`."""
    return [*field.metadata, *unwrapped(field.annotation)]


def unwrapped(annotation: Any) -> Iterator[Any]:
    """Yield the parts of an annotation, looking inside unions and `Annotated`."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        for part in get_args(annotation):
            yield from unwrapped(part)
    else:
        yield annotation


def check_flag(value: object, field: str = "") -> bool:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise InputError(f"must be True or False, not {quoted(value)}.", field=field)


Stored = TypeVar("Stored")
# Marks a field whose input is converted: a list to a tuple, or a dict to a value. A type checker
# then accepts any input, and still knows the type that is read back.
if TYPE_CHECKING:
    Loose: TypeAlias = Stored | Any
else:
    Loose = Annotated[Stored, "loose"]

BONUS = Whole(-1000, 1000)

Bonus = Annotated[int, BONUS]
Amount = Annotated[int, Whole(0, 1000)]
Name = Annotated[str, Words(80)]
Flag = Annotated[bool, PlainValidator(lambda value: check_flag(value))]
