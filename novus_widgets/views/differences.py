"""Describes in words how two values of the same type differ."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from novus_widgets.core.value import Value
from novus_widgets.core.wording import label


def differences(one: Any, other: Any, where_one: str, where_other: str) -> list[str]:
    """Return a line for each field that differs between `one` and `other`.

    `where_one` and `where_other` say where each value is, as in "Skills, Stealth, Bonus: 2 in the
    link, 5 saved here".
    """
    return [
        f"{', '.join(path)}: {_worded(a)} {where_one}, {_worded(b)} {where_other}"
        for path, a, b in _differing(one, other, ())
    ]


def _differing(
    one: Any, other: Any, path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    """Yield the path and both values of each field that differs. Lists are matched by name."""
    if one == other:
        return
    if isinstance(one, Value) and type(one) is type(other):
        for name, field in type(one).model_fields.items():
            step = field.title or label(name)
            yield from _differing(getattr(one, name), getattr(other, name), (*path, step))
    elif isinstance(one, tuple) and all(isinstance(each, Value) for each in (*one, *other)):
        for name in dict.fromkeys(each.at("name") for each in (*one, *other)):
            namesakes = ([each for each in side if each.name == name] for side in (one, other))
            for a, b in zip_longest(*namesakes):
                if a and b:
                    yield from _differing(a, b, (*path, name or "no name"))
                else:
                    yield (*path, name or "no name"), a and "listed", b and "listed"
    else:
        yield path, one, other


def _worded(part: Any) -> str:
    if isinstance(part, bool):
        return "yes" if part else "no"
    if isinstance(part, tuple):
        return " ".join(map(_worded, part)) or "none"
    return "none" if part in (None, "") else str(getattr(part, "name", part))
