"""A campaign's prepared encounters, by name."""

from collections.abc import Callable, Iterator, Mapping
from typing import Generic, TypeVar

from novus_widgets.core.by_name import UnknownName
from novus_widgets.core.errors import InputError, did_you_mean, quoted

Foes = TypeVar("Foes")
Battle = TypeVar("Battle")


class Encounters(Mapping[str, Battle], Generic[Foes, Battle]):
    """Maps each encounter's name, in any case, to its battle.

    A battle is made when it is asked for, so one that is too large does not spoil the others.
    """

    def __init__(self, foes: Mapping[str, Foes], battle_with: Callable[[Foes], Battle]) -> None:
        self._foes, self._battle_with = foes, battle_with

    def __getitem__(self, name: str) -> Battle:
        if (known := self._spelled(name)) is None:
            hint = did_you_mean(name, self._foes) if self else "The campaign has no foes here."
            raise UnknownName(f"There is no encounter called {quoted(name)}. {hint}")
        try:
            return self._battle_with(self._foes[known])
        except InputError as error:
            raise InputError(f"{quoted(known)} cannot be forecast.", *error.problems) from None

    def _spelled(self, name: object) -> str | None:
        wanted = name.strip().casefold() if isinstance(name, str) else None
        return next((each for each in self._foes if each.casefold() == wanted), None)

    def __contains__(self, name: object) -> bool:
        return self._spelled(name) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self._foes)

    def __len__(self) -> int:
        return len(self._foes)

    def __repr__(self) -> str:
        return f"Encounters({list(self)})"

    def _ipython_key_completions_(self) -> list[str]:
        return list(self)
