"""Finding and changing the ruleset of a value, which it holds in fields named `rules`."""

from collections.abc import Iterator
from typing import Any, TypeVar

from novus_widgets.core.value import Value

AnyValue = TypeVar("AnyValue", bound=Value)


def rules_inside(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the path and the value of every `rules` field in a value, including nested ones."""
    if isinstance(value, Value):
        for name, part in value:
            if name == "rules":
                yield f"{path}rules", part
            else:
                yield from rules_inside(part, f"{path}{name}.")
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from rules_inside(item, f"{path}{index}.")


def rules_of(value: object) -> Any:
    """Return the ruleset that a value uses, or None if it has none."""
    return next((found for _, found in rules_inside(value)), None)


def with_rules(value: AnyValue, rules: Any) -> AnyValue:
    """Return a copy of the value with every `rules` field set to `rules`."""
    return value.replace(**{path: rules for path, _ in rules_inside(value)})


def ruled_part(value: Value) -> Value | None:
    """Return the first part of a value that has a `rules` field, which may be the value itself."""
    for path, _ in rules_inside(value):
        parent = path.rpartition(".")[0]
        return value.at(parent) if parent else value
    return None
