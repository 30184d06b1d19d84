"""How a value is shown when it is the last line of a notebook cell."""

from collections.abc import Callable
from typing import ClassVar


class Shown:
    """A value that a notebook shows as HTML, if there is a view of it.

    The package sets `formatter` when it is imported, so that no value has to import the views.
    """

    __slots__ = ()
    formatter: ClassVar[Callable[[object], str | None]]

    def _repr_html_(self) -> str | None:
        return Shown.formatter(self)
