"""Loading the package's own modules and data files only when they are needed."""

import pkgutil
import tomllib
from collections.abc import Iterable, Mapping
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
    """Maps types to entries, which the modules of `package` add when they are imported.

    To keep loading quick, `find` imports only the module that should have the entry. That module
    has the same name as the type's module. For a game's type it is in the game's folder, or in
    `subfolder` below that. `elsewhere` lists the exceptions, as in {"novus.check":
    "novus.calculators.roll_builder"}.
    """

    def __init__(self, package: str, elsewhere: Mapping[str, str], subfolder: str = "") -> None:
        self._package, self._elsewhere, self._subfolder = package, elsewhere, subfolder
        self.entries: dict[type, Registered] = {}

    def add(self, types: Iterable[type], entry: Registered) -> None:
        self.entries.update(dict.fromkeys(types, entry))

    def home_of(self, kind: type) -> str | None:
        """Return the name of the module that would register a type, or None for a foreign type."""
        ours, *path = kind.__module__.split(".")
        if ours != "novus_widgets":
            return None
        game, module = path[0], path[-1]
        if game in ("novus", "nord"):
            name, usual = (
                f"{game}.{module}",
                ".".join(filter(None, (game, self._subfolder, module))),
            )
        else:
            name = usual = module
        return f"{self._package}.{self._elsewhere.get(name, usual)}"

    def find(self, wanted: type) -> Registered | None:
        """Return the entry of a type or of its nearest base class, or None if there is none."""
        for kind in wanted.__mro__:
            if kind not in self.entries and (home := self.home_of(kind)) and find_spec(home):
                import_module(home)
            if kind in self.entries:
                return self.entries[kind]
        return None


def read_data(package: str, path: str) -> dict[str, Any]:
    """Read a TOML file from a package's `data` folder."""
    return tomllib.loads(resources.files(package).joinpath("data", path).read_text("utf-8"))
