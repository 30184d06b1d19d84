"""Finding and changing the ruleset of a value, which it holds in fields named `rules`."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from novus_widgets.core.value import Value

AnyValue = TypeVar("AnyValue", bound=Value)
_PLAIN = (int, str, bool)  # Most fields have these types, and `isinstance` is slow for a Value.


def rules_inside(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the path and the value of every `rules` field in a value, including nested ones."""
    if isinstance(value, Value):
        for name, part in vars(value).items():
            if name == "rules":
                yield f"{path}rules", part
            elif part is not None and type(part) not in _PLAIN:
                yield from rules_inside(part, f"{path}{name}.")
    elif isinstance(value, tuple | list):
        for index, item in enumerate(value):
            yield from rules_inside(item, f"{path}{index}.")


def rules_of(value: object) -> Any:
    """Return the ruleset that a value uses, or None if it has none."""
    return next((found for _, found in rules_inside(value)), None)


def with_rules(value: AnyValue, rules: Any) -> AnyValue:
    """Return a copy of the value with every `rules` field set to `rules`."""
    return value.replace(**{path: rules for path, _ in rules_inside(value)})


def is_rules_path(path: str) -> bool:
    return path == "rules" or path.startswith(("rules.", "rules__"))


def to_all_rules(value: Value, changes: Mapping[str, Any]) -> Mapping[str, Any]:
    """Return the changes, with each path that starts at `rules` repeated for every `rules` field.

    A change that names one such field in full still goes for that field.
    """
    general = {path: new for path, new in changes.items() if is_rules_path(path)}
    if not general:
        return changes
    places = ["rules"] if "rules" in vars(value) else []
    for name, part in value:
        places += [path for path, _ in rules_inside(changes.get(name, part), f"{name}.")]
    spread = {
        place + path.removeprefix("rules"): new for place in places for path, new in general.items()
    }
    others = {path: new for path, new in changes.items() if path not in general}
    return (spread or general) | others


def ruled_part(value: Value) -> Value | None:
    """Return the first part of a value that has a `rules` field, which may be the value itself."""
    for path, _ in rules_inside(value):
        parent = path.rpartition(".")[0]
        return value.at(parent) if parent else value
    return None
