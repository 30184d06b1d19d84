"""Every rule card is shown in the chapter that a search hit links to."""

import re
from pathlib import Path

import nbformat
import pytest

from novus_widgets.reference.cards import all_cards
from novus_widgets.reference.chapters import CHAPTERS, INDEX

WORKBOOKS = Path(__file__).parents[1] / "workbooks"
CARDS = all_cards()


def cards_shown(stem):
    """From the saved outputs, which nbval holds to what the cells give today."""
    cells = nbformat.read(WORKBOOKS / f"{stem}.ipynb", as_version=4).cells
    outputs = [
        output.get("data", {}).get("text/html", "")
        for cell in cells
        if "lab-only" not in cell.metadata.get("tags", [])
        for output in cell.get("outputs", [])
    ]
    return set(re.findall(r'data-card="([^"]+)"', "".join(outputs)))


@pytest.mark.parametrize("stem", sorted({card.chapter for card in CARDS}))
def test_a_chapter_shows_all_its_cards(stem):
    assert stem in [chapter.stem for chapter in CHAPTERS if chapter != INDEX]
    assert {card.id for card in CARDS if card.chapter == stem} - cards_shown(stem) == set()


def test_ids_are_unique_and_related_rules_exist():
    ids = [card.id for card in CARDS]
    assert len(ids) == len(set(ids))
    assert [(c.id, other) for c in CARDS for other in c.related if other not in ids] == []
