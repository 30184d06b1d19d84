"""What `help`, `?`, Shift+Tab and completion say of a value's class.

A field's meaning is its line under "Args:" in the docstring of its class or of a base, or else
its title. Its limits and its default come from the field itself.
"""

import re
from inspect import Parameter, Signature, cleandoc
from textwrap import fill, indent
from types import NoneType
from typing import Any, Literal, dataclass_transform, get_args, get_origin

from annotated_types import MaxLen, MinLen
from pydantic import BaseModel, Field
from pydantic._internal._model_construction import ModelMetaclass
from pydantic.fields import FieldInfo

from novus_widgets.core.fields import Limit, type_parts, unwrapped
from novus_widgets.core.wording import capital, listed

LONGEST_DEFAULT = 24  # in a signature
_PLAIN = {bool: "True or False", str: "text", int: "a whole number", NoneType: "None"}


class _Elided:
    def __repr__(self) -> str:
        return "..."


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(Field,))
class Documented(ModelMetaclass):
    """The metaclass that builds a value's docstring and signature from its fields."""

    @property
    def __doc__(cls) -> str:  # type: ignore[override]
        summary, _ = _docstring(cls)
        fields = all_fields(cls).items()
        lines = [_line(name, meaning(cls, name), field) for name, field in fields]
        return "\n".join([summary, "", "Args:", *lines]) if lines else summary

    @property
    def __signature__(cls) -> Signature:
        return Signature([_parameter(name, field) for name, field in all_fields(cls).items()])

    @__signature__.setter
    def __signature__(cls, pydantics: object) -> None:
        """Pydantic's own spells out every validator."""

    def __dir__(cls) -> list[str]:
        """List the class's names without pydantic's, which would be nine tenths of `help`."""
        theirs = set(dir(BaseModel))
        return [name for name in super().__dir__() if name not in theirs and name[0] != "_"]


def all_fields(model: Any) -> dict[str, FieldInfo]:
    """Return every argument of a value's class by name: its fields, and then its alias keywords."""
    fields: dict[str, FieldInfo] = getattr(model, "__pydantic_fields__", {})
    aliases = getattr(model, "_aliases", None)
    return fields | {name: alias.info for name, alias in aliases.items()} if aliases else fields


def _docstring(model: type) -> tuple[str, dict[str, str]]:
    """Return the summary of a class's own docstring, and its Args: entries by name."""
    summary, _, args = cleandoc(vars(model).get("__doc__") or "").partition("\n\nArgs:\n")
    entries = re.findall(r"^    (\w+): (.*(?:\n {8}.*)*)", args, re.MULTILINE)
    return summary, {name: " ".join(text.split()) for name, text in entries}


def meaning(model: type, name: str) -> str:
    """Return the description of one argument of a class."""
    for each in model.__mro__:
        if written := _docstring(each)[1].get(name):
            return written
    field = all_fields(model)[name]
    return field.description or (f"{field.title}." if field.title else "")


def _is_elided(field: FieldInfo) -> bool:
    return field.default_factory is not None or len(repr(field.default)) > LONGEST_DEFAULT


def _parameter(name: str, field: FieldInfo) -> Parameter:
    default = _Elided() if _is_elided(field) else field.default
    return Parameter(
        name, Parameter.KEYWORD_ONLY, default=Parameter.empty if field.is_required() else default
    )


def _line(name: str, means: str, field: FieldInfo) -> str:
    if field.is_required():
        default = "Required."
    elif field.default_factory is not None:
        default = ""  # it depends on other fields, as the meaning says
    else:
        default = f"Default: {_brief(field.default)}."
    wanted = _wanted(type_parts(field))
    text = " ".join(filter(None, [f"{name}:", means, wanted and f"{capital(wanted)}.", default]))
    return indent(fill(text, 92, subsequent_indent=" " * 4, break_on_hyphens=False), " " * 4)


def _brief(default: Any) -> str:
    if isinstance(default, tuple):
        return f"[{', '.join(map(_brief, default))}]"
    if name := getattr(default, "name", "") if len(repr(default)) > LONGEST_DEFAULT else "":
        return f"{type(default).__name__}(name={name!r}, ...)"
    return repr(default)


def _wanted(parts: list[Any]) -> str:
    """Describe the values that a field takes. A limit replaces the plain type that it marks."""
    limits = [part.wanted for part in parts if isinstance(part, Limit) and part.wanted]
    options = list(limits)
    for part in parts:
        if get_origin(part) is Literal:
            options += map(repr, get_args(part))
        elif get_origin(part) is tuple:
            options.append(_list_of(get_args(part)[0], parts))
        elif isinstance(part, Documented):
            options.append(f"{'an' if part.__name__[0] in 'AEIOU' else 'a'} {part.__name__}")
        elif isinstance(part, type) and part in _PLAIN and (part is NoneType or not limits):
            options.append(_PLAIN[part])
    return listed(options, "or")


def _list_of(entry: Any, parts: list[Any]) -> str:
    least = next((part.min_length for part in parts if isinstance(part, MinLen)), 0)
    most = next((part.max_length for part in parts if isinstance(part, MaxLen)), 0)
    size = f" of {least or 'up'} to {most}" if most else ""
    each = "" if get_origin(entry) is tuple else _wanted(list(unwrapped(entry)))
    return f"a list{size}, each {each}" if each else f"a list{size}"
