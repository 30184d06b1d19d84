"""Looks words up in data/stat-block-words.toml."""

import re

from novus_widgets.core.loading import read_data
from novus_widgets.nord.stat_block.text import folded
from novus_widgets.nord.tables import GAME

WORDS: dict[str, dict[str, str]] = read_data(GAME, "stat-block-words.toml")


def kinds_in(text: str, table: str, ending: str = r"(?:e?s)?\b") -> list[str]:
    """Return the keys of a table whose words the text has, in the table's order."""
    plain = folded(text)
    return [
        key for key, words in WORDS[table].items() if re.search(rf"\b(?:{words}){ending}", plain)
    ]


def feat_kind(feat: str) -> str:
    """Return the key of a printed feat in the table of feats, or "" if it has none."""
    return next(iter(kinds_in(re.sub(r"[\s-]", "", feat.partition("(")[0]), "feats", "")), "")
