"""Loading the package's own modules and data files only when they are needed."""

import pkgutil
import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module, resources
from typing import Any


def lazy_names(package: str, homes: Mapping[str, str]) -> Callable[[str], Any]:
    """A module `__getattr__` that imports each public name from its home on first use."""

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{homes[name]}")
        found = (
            module if homes[name] == name and hasattr(module, "__path__") else vars(module)[name]
        )
        setattr(import_module(package), name, found)
        return found

    return find


@cache
def import_all(package: str) -> None:
    """Import every module below a package, so that what they register is known."""
    for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        import_module(found.name)


def read_data(package: str, path: str) -> dict[str, Any]:
    """A TOML file from a game's `data` folder."""
    return tomllib.loads(resources.files(package).joinpath("data", path).read_text("utf-8"))
