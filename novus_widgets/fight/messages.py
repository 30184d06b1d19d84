"""The base class of commands and events, which are stored and sent as JSON."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

from pydantic import BeforeValidator

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.value import Value, spelled_out


def _as_pairs(given: Any) -> Any:
    """Accept a mapping in place of pairs, and store its values as JSON data."""
    if not isinstance(given, Mapping):
        return given
    return [(k, spelled_out(tuple(v) if isinstance(v, list) else v)) for k, v in given.items()]


FROM_MAPPING = BeforeValidator(_as_pairs)


class Message(Value):
    """A value whose JSON form names its class under "type". A released class keeps its name."""

    def to_data(self) -> dict[str, Any]:
        """Return the value as JSON data. A field is left out if it and its default are None."""
        fields = type(self).model_fields
        data = {
            name: spelled_out(part)
            for name, part in self
            if part is not None or fields[name].default is not None
        }
        return {"type": type(self).__name__} | data

    @classmethod
    def from_data(cls, data: object) -> Self:
        """Return the value that `to_data` wrote. Its class must derive from this one."""
        fields = dict(data) if isinstance(data, dict) else {}
        name = fields.pop("type", None)
        for subclass in cls._descendants():
            if subclass.__name__ == name:
                return subclass(**fields)
        raise InputError(f"{quoted(name)} is not a known {cls.__name__.lower()}.", field="type")

    @classmethod
    def _descendants(cls) -> Iterator[type[Self]]:
        for subclass in cls.__subclasses__():
            yield subclass
            yield from subclass._descendants()
