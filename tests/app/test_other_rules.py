"""Under house rules, a chapter's text gives their numbers and its examples keep the standard."""

import re

import nbformat
import pytest

from novus_widgets.app.cli import main
from novus_widgets.app.other_rules import STANDARD_EXAMPLES, filled_in
from novus_widgets.app.previews import fill_in_rules
from novus_widgets.novus.house_rules.settings import settings
from novus_widgets.novus.ruleset.rules import HouseRules, defaulting_to, rulebook
from novus_widgets.widgets.panel import Panel
from tests.campaigns import edit
from tests.chapters import FOLDER, NOVUS_LESSONS, prose_of, walk

STANDARD = settings(rulebook("standard"))
# Every number of the rolls, of combat and of the round is one higher.
CHANGES = {
    key: number + 1
    for key, number in STANDARD.items()
    if type(number) is int and key.startswith(("rolls.", "help.", "combat.", "round."))
} | {"dice.explode": False, "boons.death-strike.enabled": False, "boons.severe-blow.cost": 3}
HOUSE = HouseRules(name="Everything differs", changes=list(CHANGES.items()))
# These show the table's own rules, or are tools for its game. No lesson depends on them.
FOLLOWS_THE_TABLE = re.compile(
    r"nw\.(rule|Drill|Roster|EncounterTracker|GMPage|HouseRulesEditor|solve)\(|%odds"
    r'|nw\.diagram\("(round|called-shots)"\)|BoonChoice\((points|table)='
)


def read(stem, rules):
    prose = "\n\n".join(filled_in(text, rules) for text in prose_of(stem))
    return re.sub(r"<!--.*?-->|</?mark>|\*", "", prose)


def test_the_text_states_the_rules_in_force():
    roll = read("01-the-roll", HOUSE)
    assert "one Boon Point for every full 11 (standard: 10) points" in roll
    assert re.search("At your table, this rule differs: .* not explode", roll)
    assert "gets 21% (standard: 20%) of the work" in read("03-contests-and-help", HOUSE)
    assert "−7 (standard: −8) if you aim at the head" in read("05-special-situations", HOUSE)
    assert "At your table, this rule differs" in read("01-the-roll", "first-edition-dice")


@pytest.mark.parametrize("stem", NOVUS_LESSONS)
def test_every_marked_number_is_the_standard_one_and_can_be_filled_in_again(stem):
    for text in prose_of(stem):
        house = filled_in(text, HOUSE)
        assert house.count("(standard: ") == text.count("<!-- rule:")
        assert filled_in(house, HOUSE) == house
        assert filled_in(house, "standard") == filled_in(text, "standard") == text


@pytest.mark.parametrize("stem", NOVUS_LESSONS)
def test_a_section_with_worked_figures_says_which_rules_they_use(stem):
    sections = re.split(r"(?m)^(?=#{1,3} )", filled_in("\n\n".join(prose_of(stem)), HOUSE))
    worked = [each for each in sections if re.search("<!-- =|#### Example", each)]
    silent = [each.partition("\n")[0] for each in worked if STANDARD_EXAMPLES not in each]
    assert worked and set(silent) <= {"## Any dice at all"}  # which uses no rule of the game


def examples(stem, rules):
    with defaulting_to(rules):
        shown = [(cell.source, value) for cell, _, value in walk(stem) if value is not None]
    return {code: comparable(value) for code, value in shown if not FOLLOWS_THE_TABLE.search(code)}


def comparable(value):
    value = value.value if isinstance(value, Panel) else value
    return value.to_csv() if hasattr(value, "to_csv") else value


@pytest.mark.parametrize("stem", NOVUS_LESSONS)
def test_house_rules_change_no_example(stem):
    standard, house = examples(stem, "standard"), examples(stem, HOUSE)
    assert standard and [code for code in standard if house[code] != standard[code]] == []


def test_jupyterlab_opens_a_chapter_with_the_campaigns_rules_as_they_are_now(tmp_path, monkeypatch):
    main(["new", str(folder := tmp_path / "my game")])
    committed, chapter = (nbformat.read(FOLDER / "01-the-roll.ipynb", 4) for _ in range(2))
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(folder))
    for old, step in (("# boon_step = 8", 8), ("boon_step = 8", 7)):
        edit(folder / "house-rules.toml", old, f"boon_step = {step}")
        fill_in_rules(chapter)
        assert f"every full <mark>{step} (standard: 10)</mark>" in str(chapter)
    edit(folder / "house-rules.toml", "boon_step = 7", "boon_step = seven")
    fill_in_rules(chapter)
    assert chapter == committed

    edit(folder / "house-rules.toml", "seven", "7")
    fill_in_rules(chapter)
    monkeypatch.delenv("NOVUS_CAMPAIGN")
    fill_in_rules(chapter)
    assert chapter == committed
