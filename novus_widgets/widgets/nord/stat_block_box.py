"""A box into which a stat block is pasted, on the sheet and on the GM's page."""

from collections.abc import Callable

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.nord.character import Character
from novus_widgets.nord.stat_block.reading import read_stat_block
from novus_widgets.nord.stat_block_notes import MOST_CHARACTERS
from novus_widgets.views.blocks import Note, Row, Section
from novus_widgets.views.nord.stat_block import conversion
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Button, LiveOnly, Number, TextArea, setter

HOW_MANY = Whole(1, 50)


class StatBlockBox:
    """Shows how the pasted text was read. Its button passes the creature on, and empties the box.

    `take` gets the creature and how many of it are wanted. The box asks that only with `counts`.
    """

    def __init__(
        self, label: str, take: Callable[[Character, int], object], counts: bool = False
    ) -> None:
        self._label, self._take, self._counts = label, take, counts
        self._count = 1
        self._read("")

    def _read(self, text: str) -> None:
        self._text, self._problem = text, ""
        self._creature: Character | None = None
        try:
            self._creature = read_stat_block(text) if text.strip() else None
        except InputError as error:
            self._problem = str(error)

    def _use(self) -> None:
        if self._creature is None:
            raise InputError("Nothing has been read yet. Paste a whole stat block.")
        self._take(self._creature, self._count)
        self._count = 1
        self._read("")

    def blocks(self) -> Blocks:
        creature = self._creature
        box = TextArea(
            "Stat block",
            self._text,
            self._read,
            "Paste a Pathfinder 1st edition stat block, in English or Spanish.",
            MOST_CHARACTERS + 1,  # so that a longer one is refused, and not cut short
        )
        count = Number("How many", self._count, setter(self, "_count"), HOW_MANY)
        use = Row([self._counts and count, Button(self._label, self._use, primary=True)])
        read = creature and [use, Section(creature.describe(), conversion(creature), key="Read")]
        yield LiveOnly(
            Section("", [box, self._problem and Note(self._problem, "bad"), read], key="Paste")
        )
