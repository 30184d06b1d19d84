"""Keywords of a value that store nothing themselves, but read and change one of its fields."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field
from pydantic.fields import FieldInfo

from novus_widgets.core.fields import Flag, Whole, check_flag
from novus_widgets.core.value import Value


@dataclass(frozen=True)
class Alias:
    """One such keyword, as `foe_prone` is for `foe_conditions`. Its default is False or 0.

    Args:
        field: The field that holds what the keyword stands for.
        title: The label of its control.
        meaning: Its line in `help`.
        read: Returns the keyword's value, given the value that has the keyword.
        write: Returns the new content of `field`, given that value and the keyword's new value.
        limits: The range of a keyword that is a number. With None, it is True or False.
        add: Used by the constructor in place of `write`, if the keyword adds to what `field` holds.
        check: Raises an InputError if the finished value cannot have what the keyword asked for.
    """

    field: str
    title: str
    meaning: str
    read: Callable[[Any], int]
    write: Callable[[Any, Any], object]
    limits: Whole | None = None
    add: Callable[[Any, Any], object] | None = None
    check: Callable[[Any], None] | None = None

    @cached_property
    def info(self) -> FieldInfo:
        """The keyword described as a field is, for signatures, help and forms."""
        annotation: Any = Annotated[int, self.limits] if self.limits else Flag
        default = 0 if self.limits else False
        described = Field(default=default, title=self.title, description=self.meaning)
        return FieldInfo.from_annotated_attribute(annotation, described)

    def validated(self, given: object, name: str) -> int:
        return self.limits.check(given, name) if self.limits else check_flag(given, name)


class Aliased(Value):
    """A value with alias keywords, which a subclass lists by name in `_aliases`.

    An alias works like a field: in the constructor, as an attribute, in `replace` and in `at`.
    The constructor ignores one that is given its default, so that it cannot undo what its field
    was given. In `replace`, the default switches it off.
    """

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        super().__pydantic_init_subclass__(**options)
        for name, alias in vars(cls).get("_aliases", {}).items():
            setattr(cls, name, property(alias.read, doc=alias.meaning))

    def _fill(self, fields: dict[str, Any], context: Any = None) -> None:
        given = {name: new for name, new in self._take_aliases(fields).items() if new}
        super()._fill(fields, (given, True))

    def _rebuilt(self, fields: dict[str, Any]) -> Self:
        changed, given = type(self).__new__(type(self)), self._take_aliases(fields)
        Value._fill(changed, fields, (given, False))
        return changed

    def _take_aliases(self, fields: dict[str, Any]) -> dict[str, int]:
        """Remove the aliases from these arguments, and return their validated values."""
        if self._aliases.keys().isdisjoint(fields):
            return {}
        # They go in the order of `_aliases`, so that the order of the arguments does not matter.
        return {
            name: alias.validated(fields.pop(name), name)
            for name, alias in self._aliases.items()
            if name in fields
        }

    def model_post_init(self, context: tuple[Mapping[str, int], bool], /) -> None:
        """Write the aliases into their fields. Pydantic calls this before the model validators."""
        given, is_new = context
        for name, new in given.items():
            alias = self._aliases[name]
            if is_new and alias.add:
                self.__dict__[alias.field] = alias.add(self, new)
            elif alias.read(self) != new:
                self.__dict__[alias.field] = alias.write(self, new)
        for name, new in given.items():
            if new and (check := self._aliases[name].check):
                check(self)
