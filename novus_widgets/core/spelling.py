"""Matches names that people type, ignoring small differences in spelling."""

import re
from collections.abc import Iterable
from typing import Any
from unicodedata import normalize


def normalized_name(name: str) -> str:
    """Normalize a name for comparison.

    This ignores case, character width, spaces, hyphens, underscores and a final full stop.
    """
    return re.sub(r"[\s_-]", "", normalize("NFKC", name).casefold()).removesuffix(".")


def match_known_name(given: Any, known: Iterable[str]) -> Any:
    """Return the known name that `given` is another spelling of, or else `given` itself."""
    names = list(known)
    if not isinstance(given, str) or given in names or not (wanted := normalized_name(given)):
        return given
    return next((name for name in names if normalized_name(name) == wanted), given)
