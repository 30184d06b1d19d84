"""A tuple whose entries can also be looked up by name."""

from typing import Any, Generic, Self, SupportsIndex, TypeVar, overload

from novus_widgets.core.errors import InputError, did_you_mean, quoted

Element = TypeVar("Element")
Found = TypeVar("Found")


class UnknownName(InputError, KeyError):
    """Raised when a `ByName` has no entry with the given name."""

    __str__ = InputError.__str__  # a KeyError's would put the sentence in quotes


class ByName(tuple[Element, ...], Generic[Element, Found]):
    """A tuple in which `entries["Ivy"]` and `"Ivy" in entries` look up a name, ignoring case."""

    __slots__ = ()

    def _named(self) -> dict[str, Found]:
        raise NotImplementedError

    def get(self, name: str, default: Any = None) -> Found | Any:
        folded = {each.casefold(): found for each, found in self._named().items()}
        return self._named().get(name, folded.get(name.casefold(), default))

    @overload
    def __getitem__(self, key: str) -> Found: ...
    @overload
    def __getitem__(self, key: SupportsIndex) -> Element: ...
    @overload
    def __getitem__(self, key: slice) -> Self: ...
    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            found = super().__getitem__(key)
            return type(self)(found) if isinstance(key, slice) else found
        if key not in self:
            hint = did_you_mean(key, self._named()) if self else "The list is empty."
            raise UnknownName(f"There is no entry called {quoted(key)}. {hint}")
        return self.get(key)

    def __contains__(self, key: object) -> bool:
        return self.get(key) is not None if isinstance(key, str) else super().__contains__(key)

    def _ipython_key_completions_(self) -> list[str]:
        return list(self._named())
