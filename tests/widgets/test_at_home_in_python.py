"""What a user of pandas and ipywidgets expects to work."""

from urllib.parse import unquote

import ipywidgets
import pandas as pd
import pytest

import novus_widgets as nw
from novus_widgets import nord, novus
from novus_widgets.widgets.calculator import Calculator
from tests.chapters import STEMS, widgets
from tests.driver import Driver, text_of
from tests.novus.encounter.table import CUR, FIGHTERS

CHECK = novus.Check(bonus=5, tn=18)
FRAME = pd.DataFrame(
    {
        "Name": ["Ivy", "Rat"],
        "Side": ["party", "foes"],
        "HP": [44, 9.0],
        "AB": [9, 3],
        "DEF": [18, 14],
        "Base Damage": [8, 2],
        "AR": [4, 0],
        "Str Bonus": [1, -2],
        "Ranks": [5, 1],
        "Init": [2, 4],
        "Dex Save": [7, None],
        "Skills": [{"Stealth": 9, "First Aid": 3}, None],
        "Player": ["<b>first</b>", None],
    }
)


@pytest.mark.parametrize("frame", [FRAME, FRAME.set_index("Name"), FRAME.convert_dtypes()])
def test_a_roster_from_a_frame_is_a_sequence_with_names(frame):
    ivy, rat = roster = novus.read_roster(frame)
    assert (ivy.hits, ivy.dexterity_save, rat.hits, rat.dexterity_save) == (44, 7, 9, None)
    assert roster["ivy"] is roster[0] is ivy and roster == (ivy, rat) and "Rat" in roster
    assert ivy.skills["stealth"] == 9 and dict(ivy.skills) == {"Stealth": 9, "First Aid": 3}
    with pytest.raises(KeyError, match="Choose from: Ivy, Rat"):
        roster["Ivvy"]


def test_a_roster_goes_to_a_frame_and_back():
    for roster in (novus.read_roster(FRAME), nw.Roster().value):
        assert novus.read_roster(roster.to_frame()) == roster


def test_a_changed_frame_goes_back_into_the_widget():
    page = Driver(roster := nw.Roster(FRAME))
    frame = roster.to_frame()
    frame.loc[frame.side == "foes", "hits"] *= 2
    roster.value = frame
    assert (roster["Ivy"].hits, roster["Rat"].hits) == (44, 18)
    assert page.press("Undo").widget["Rat"].hits == 9


def test_a_fault_in_a_frame_has_its_row_and_column():
    with pytest.raises(nw.InputError, match=r"Row 1, column 'HP'.*whole number"):
        novus.read_roster(FRAME.assign(HP=[44, 9.5]))


def test_a_fighter_is_a_card_and_a_roster_a_table():
    roster = novus.read_roster(FRAME.assign(Name=["<i>Ivy</i>", "Rat"]))
    card, table = (each._repr_html_() for each in (roster[0], roster))
    assert "<i>" not in card + table and "<b>first" not in card + table
    assert "Stealth +9" in text_of(card) and "44" in text_of(card)
    assert "<table" in table and "Rat" in text_of(table)


def test_the_log_is_a_tidy_frame():
    page = Driver(nw.EncounterTracker(FIGHTERS)).set(f"Hurt {CUR}", "30")
    page.set("Tick 1", True).set("Tick 3", True).set("Hurt 1", "5").set(f"Hurt {CUR}", "+10")
    frame = page.press("Undo").widget.to_frame()
    assert frame.groupby("fighter")["change"].sum().to_dict() == {"Ash": -5, "Cur": -35}


def test_a_field_is_a_trait_both_ways():
    builder, slider = nw.RollBuilder(CHECK), ipywidgets.IntSlider(20)
    ipywidgets.link((slider, "value"), (builder, "tn"))
    assert builder.value == CHECK.replace(tn=20)
    builder.tn = 25
    assert slider.value == 25 and "TN 25" in (page := Driver(builder)).text
    assert page.set("tn", 12).widget.tn == slider.value == 12
    builder.value = novus.Save(tn=15)
    assert slider.value == 15
    with pytest.raises(nw.InputError, match="tn: must be a whole number"):
        builder.tn = "hard"
    assert builder.tn == 15


@pytest.mark.parametrize("stem", STEMS)
def test_no_field_is_hidden_by_its_calculator(stem):
    hidden = [
        (each, name)
        for each in widgets(stem)
        if isinstance(each, Calculator)
        for name, part in each.value
        if not each.has_trait(name) or name in vars(each) or getattr(each, name) != part
    ]
    assert hidden == []


def test_one_line_serves_wherever_a_question_does():
    assert nw.explore("+5 vs 18").value == CHECK
    assert nw.plot("+5 vs 18") == nw.plot(CHECK)
    assert nw.from_link(nw.to_link("+5 vs 18", repo="owner/name")) == CHECK


def test_a_comparison_travels_as_a_link(visit):
    comparison = nw.compare({"<Leap>": CHECK, "Swing": nord.Attack(bonus=7, ac=17)})
    link = nw.to_link(comparison, repo="owner/name")
    assert nw.from_link(link) == comparison
    text = visit(q=unquote(link).partition("?q=")[2]).text
    assert all(part in text for part in ("<Leap>", "39.8%", "Swing", "55"))


def test_a_sweep_over_fighters_has_short_labels():
    orc = novus.Fighter(name="Orc")
    sides = [[orc], [orc, orc.replace(name="Orc 2"), orc.replace(name="Chief")]]
    bars = nw.plot(nw.sweep(novus.Battle(fights=100), foes=sides)).data[0]
    assert [*bars.x] == ["Orc", "2 × Orc, Chief"]
