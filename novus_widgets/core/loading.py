"""Loading the package's own modules and data files only when they are needed."""

import pkgutil
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib import import_module, resources
from importlib.util import find_spec
from typing import Any, Generic, TypeVar

Registered = TypeVar("Registered")


@cache
def import_all(package: str) -> None:
    """Import every module below a package, so that what they register is known."""
    for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        import_module(found.name)


class Registry(Generic[Registered]):
    """An entry for each type, added by the modules of one package as they are imported."""

    def __init__(self, package: str) -> None:
        self._package = package
        self._entries: dict[type, Registered] = {}

    def add(self, types: Iterable[type], entry: Registered) -> None:
        self._entries.update(dict.fromkeys(types, entry))

    def find(self, wanted: type) -> Registered | None:
        """Tries the module named like the type's own first, so a page loads only what it shows."""
        if wanted not in self._entries:
            _, *path = wanted.__module__.split(".")
            game = f"{path[0]}." if path and path[0] in ("novus", "nord") else ""
            if path and find_spec(namesake := f"{self._package}.{game}{path[-1]}"):
                import_module(namesake)
        if wanted not in self._entries:
            import_all(self._package)
        return next((self._entries[each] for each in wanted.__mro__ if each in self._entries), None)


def read_data(package: str, path: str) -> dict[str, Any]:
    """A TOML file from a game's `data` folder."""
    return tomllib.loads(resources.files(package).joinpath("data", path).read_text("utf-8"))
