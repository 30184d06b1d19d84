"""Collects what a stat block says besides its figures, while it is being read."""

from collections.abc import Iterable

from novus_widgets.core.errors import quoted
from novus_widgets.nord.stat_block_notes import MOST_LINES, StatBlockNotes


class Notes:
    """The lines that are kept as text, and what was not understood."""

    def __init__(self) -> None:
        self._special: list[str] = []
        self._abilities: list[str] = []
        self._doubts: list[str] = []

    def keep(self, line: str, *abilities: str) -> None:
        """Keep a line for the GM. `abilities` are the short names of what it gives the creature."""
        self._special.append(line)
        self._abilities += abilities

    def doubt(self, sentence: str) -> None:
        self._doubts.append(sentence)

    def left_out(self, text: str, why: str) -> None:
        self.doubt(f"{quoted(text, 120)} is left out: {why}")

    def finished(self, cr: str, feats: Iterable[str]) -> StatBlockNotes:
        def distinct(lines: Iterable[str]) -> list[str]:
            return list(dict.fromkeys(filter(None, lines)))[:MOST_LINES]

        return StatBlockNotes(
            cr=cr,
            feats=distinct(feats),
            abilities=distinct(self._abilities),
            special=distinct(self._special),
            not_understood=distinct(self._doubts),
        )
