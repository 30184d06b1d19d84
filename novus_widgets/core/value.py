"""Frozen, validated values."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from novus_widgets.core.display import Shown
from novus_widgets.core.documented import Documented, all_fields
from novus_widgets.core.errors import InputError, Problem, did_you_mean, quoted


@dataclass(frozen=True)
class OwnPaths:
    """Marks a field that reads the rest of a path itself, as the rules do with their keys.

    `module` has `at(stored, path)` and `replaced(stored, changes)`. It loads on first use.
    """

    module: str


class Value(BaseModel, Shown, metaclass=Documented):
    """An immutable, hashable, validated value. Keep caches outside it, or `==` would break."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    _aliases: ClassVar[Mapping[str, Any]] = {}  # see core/aliases.py
    # Saved work is found by a hash of its stored form, so these fields, which came after a release,
    # are stored only when they are set. Their defaults can therefore never change.
    _stored_if_set: ClassVar[tuple[str, ...]] = ()

    if not TYPE_CHECKING:  # type checkers keep the signature that the fields give

        def __init__(self, /, *unnamed, **fields):
            """Every argument goes by name. A bad one raises an InputError."""
            if unnamed:
                names = ", ".join(f"{name}=" for name in all_fields(type(self)))
                raise InputError(f"{type(self).__name__} takes its arguments by name: {names}")
            self._fill(fields)

    def _fill(self, fields: dict[str, Any], context: Any = None) -> None:
        """Validate the arguments of a new value, and store them in it."""
        try:
            self.__pydantic_validator__.validate_python(fields, self_instance=self, context=context)
        except ValidationError as error:
            raise _as_input_error(type(self), error) from None

    def _rebuilt(self, fields: dict[str, Any]) -> Self:
        """Return the result of `replace`, given every field with the changes made."""
        return type(self)(**fields)

    def replace(self, /, **changes: Any) -> Self:
        """Return a validated copy with changes.

        A nested field is `attacker__hits` or "attacker.hits".
        """
        return _replaced(self, {key.replace("__", "."): new for key, new in changes.items()})  # type: ignore[no-any-return]

    def _routed(self, changes: Mapping[str, Any]) -> Mapping[str, Any]:
        """Return the changes of `replace`, with any shorthand for other paths written out."""
        return changes

    @classmethod
    def _implied_by(cls, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Return the other fields that change when `replace` gets these changes."""
        return {}

    def at(self, path: str) -> Any:
        """Return the value at a path such as "helpers.0.bonus"."""
        found: Any = self
        steps = path.replace("__", ".").split(".")
        for taken, step in enumerate(steps, 1):
            if steps[taken:] and (paths := _own_paths(found, step)):
                try:
                    return paths.at(getattr(found, step), ".".join(steps[taken:]))
                except InputError as error:
                    raise InputError(*_with_prefix(".".join(steps[:taken]), error)) from None
            aliases = found._aliases if isinstance(found, Value) else {}
            part = _part({**_parts(found, step), **aliases}, step)
            found = getattr(found, step) if step in aliases else part
        return found

    def __repr_args__(self) -> Iterator[tuple[str, Any]]:
        for name, field in type(self).model_fields.items():
            if getattr(self, name) != field.default:
                yield name, getattr(self, name)

    def __str__(self) -> str:
        return repr(self)


def spelled_out(value: Any) -> Any:
    """Convert a value to JSON data with every field written out, since a default might change."""
    if isinstance(value, Value):
        fields = type(value).model_fields
        return {
            name: spelled_out(part)
            for name, part in value
            if name not in value._stored_if_set or part != fields[name].default
        }
    return [spelled_out(item) for item in value] if isinstance(value, tuple) else value


def parts_of(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the path and value of everything inside a value, at every depth."""
    if isinstance(value, Value | tuple):
        for step, part in _parts(value, "").items():
            yield f"{path}{step}", part
            yield from parts_of(part, f"{path}{step}.")


def _parts(whole: Any, step: str) -> dict[str, Any]:
    if isinstance(whole, Value):
        return dict(whole.__dict__)
    if isinstance(whole, tuple | list):
        return {str(index): item for index, item in enumerate(whole)}
    raise InputError(f"{quoted(whole)} has no fields inside it.", field=step)


def _part(parts: Mapping[str, Any], step: str) -> Any:
    if step not in parts:
        raise InputError(f"there is no such field. {did_you_mean(step, parts)}", field=step)
    return parts[step]


def _own_paths(whole: Any, step: str) -> Any:
    """Return the module that reads and writes the paths inside a field, if the field has one."""
    field = type(whole).model_fields.get(step) if isinstance(whole, Value) else None
    marks = field.metadata if field else ()
    return next((import_module(each.module) for each in marks if isinstance(each, OwnPaths)), None)


def _replaced(whole: Any, changes: Mapping[str, Any]) -> Any:
    parts = _parts(whole, next(iter(changes), ""))
    if isinstance(whole, Value):
        changes = whole._routed(changes)
        parts |= whole._implied_by(changes)
    nested: dict[str, dict[str, Any]] = defaultdict(dict)
    for path, new in changes.items():
        step, _, rest = path.partition(".")
        if rest:
            nested[step][rest] = new
        else:
            if not isinstance(whole, Value):
                _part(parts, step)
            parts[step] = new
    for step, inner in nested.items():
        part, paths = _part(parts, step), _own_paths(whole, step)
        try:
            parts[step] = (paths.replaced if paths else _replaced)(part, inner)
        except InputError as error:
            raise InputError(*_with_prefix(step, error), rule=error.rule) from None
    return whole._rebuilt(parts) if isinstance(whole, Value) else tuple(parts.values())


def _with_prefix(path: str, error: InputError) -> list[Problem]:
    return [Problem(".".join(filter(None, (path, p.field))), p.text) for p in error.problems]


def _as_input_error(model: type[Value], error: ValidationError) -> InputError:
    """Convert pydantic's error to ours, with every problem and no link to its manual."""
    problems: list[Problem] = []
    rule = ""
    for details in error.errors():
        path = ".".join(map(str, details["loc"]))
        cause = details.get("ctx", {}).get("error")
        if isinstance(cause, InputError):
            problems += _with_prefix(path, cause)
            rule = rule or cause.rule
        elif details["type"] != "default_factory_not_called":
            problems.append(Problem(path, _error_text(model, details)))
    return InputError(*problems, rule=rule)


def _error_text(model: type[Value], details: ErrorDetails) -> str:
    given, context = quoted(details["input"]), details.get("ctx", {})
    match details["type"]:
        case "extra_forbidden" if "__" in str(details["loc"][-1]).strip("_"):
            return (
                f"a path works only in `replace`. Make the {model.__name__} first, and then call "
                "its `replace`."
            )
        case "extra_forbidden":
            hint = did_you_mean(details["loc"][-1], all_fields(model))
            return f"{model.__name__} has no such field. {hint}"
        case "missing":
            return "is needed, but was not given."
        case "literal_error":
            return f"must be {context['expected']}, not {given}."
        case "model_type":
            return f"must be a {context['class_name']}, not {given}."
        case "tuple_type":
            return f"must be a list, not {given}."
        case "too_long":
            return f"can hold at most {context['max_length']:,} entries."
        case "too_short":
            return f"must hold at least {context['min_length']}."
    return f"{details['msg'].removeprefix('Value error, ')} (got {given})."
