import re

import nbformat
import pytest

from novus_widgets.app.export.chapter import DOES_NOT_APPLY, ExecutedNotebook
from novus_widgets.app.export.printable import gm_screen_page
from novus_widgets.app.other_rules import STANDARD_EXAMPLES, filled_in
from novus_widgets.core.errors import InputError
from novus_widgets.novus.house_rules.reading import parse_rules
from tests.driver import text_of

HOUSE, _ = parse_rules(
    b"""
    name = "<b>Flat</b> dice"
    [dice]
    explode = false
    [rolls]
    base_tn = 16
    minor_complication = 2
    [combat]
    called_head = -6
    [round.actions.dodge]
    ap = 7
    [boons.death-strike]
    enabled = false
    [boons.taunt]
    cost = 2
    effect = "note"
    text = "The foe turns on you."
    """,
    "house.toml",
)


@pytest.fixture
def chapter(tmp_path):
    def write(*cells):
        nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), tmp_path / "chapter.ipynb")
        return tmp_path / "chapter.ipynb"

    return write


code, prose = nbformat.v4.new_code_cell, nbformat.v4.new_markdown_cell


def test_house_rules_reach_the_figures_and_the_rules_in_the_prose(chapter):
    path = chapter(
        code("from novus_widgets import novus\nclimb = novus.Check(bonus=5, tn=18)\nclimb"),
        prose("A task is TN 15<!-- rule: rolls.base_tn --> or 3<!-- rule: rolls.tie_step --> up."),
        prose("<!-- standard rules -->\n\nShe makes it 40%<!-- = lesson.chance --> of the time."),
        code("lesson = climb.replace(rules='standard')\nlesson"),
        prose("Run the cell.", metadata={"tags": ["lab-only"]}),
        code("lucky = climb.resolve([8, 10, 5])"),
    )
    html = ExecutedNotebook(path, HOUSE).html({})
    text = text_of(html)
    # Plain 2d10 reach 13 in 36 of 100 ways.
    assert "36% to succeed" in text and "data-figure" in html
    assert "A task is TN 16 (standard: 15) or 3 up." in text
    assert f"{STANDARD_EXAMPLES} She makes it 40% of the time." in text and "40% to succeed" in text
    assert DOES_NOT_APPLY in text
    assert "Run the cell" not in text and "novus.Check" not in text


def test_a_chapter_that_was_saved_under_house_rules_is_exported_without_them(chapter):
    saved = filled_in("A task is TN 15<!-- rule: rolls.base_tn --> or more.", HOUSE)
    html = ExecutedNotebook(chapter(prose(saved)), "standard").html({})
    assert "16" in saved and text_of(html) == "A task is TN 15 or more."


def test_a_chapter_that_fails_under_the_standard_rules_stops_the_export(chapter):
    with pytest.raises(InputError, match="failed to run: ZeroDivisionError"):
        ExecutedNotebook(chapter(code("1 / 0")), "standard")


def test_the_gm_screen_follows_the_rules():
    standard, house = (text_of(gm_screen_page(rules)) for rules in ("standard", HOUSE))
    for before, after in {
        "A skill roll starts at 15": "A skill roll starts at 16",
        "Minor Complication +3": "Minor Complication +2",
        "arm or leg / head −4 / −8": "arm or leg / head −4 / −6",
        "Stand up; Dodge": "7 AP Dodge",
        "Death Strike 5": "Taunt 2 The foe turns on you.",
    }.items():
        assert before in standard and before not in house
        assert after in house and after not in standard
    assert "&lt;b&gt;Flat" in gm_screen_page(HOUSE)


def test_the_gm_screens_odds_are_those_of_counting_the_dice():
    text = text_of(gm_screen_page(HOUSE))
    tns = map(int, re.search(r"Bonus((?: TN \d+)+)", text)[1].split()[1::2])
    ways = [sum(a + b + 4 >= tn for a in range(1, 11) for b in range(1, 11)) for tn in tns]
    assert "+4 " + " ".join(f"{count}%" for count in ways) in text
