"""A roster's Count, Encounter and present hits, under the headings that people give them."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.core.value import spelled_out
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.campaign_rosters import parse_party
from novus_widgets.novus.roster.fighter_list import FighterList
from novus_widgets.novus.roster.fighters import as_roster, by_encounter
from novus_widgets.novus.roster.reading import parse_roster
from novus_widgets.novus.roster.saved import ROSTER
from novus_widgets.novus.roster.writing import FORMATS, roster_bytes

NAMES = ("Rat", "Bat", "Cat", "Dog", "Elk", "Fox")


def table(headings, *rows, hits=True, names=NAMES):
    head = f"{headings},Name,{'Hits,' * hits}AB,DEF,Base Damage,AR,Str Bonus,Ranks,Init\n"
    lines = (f"{row},{name},{'9,' * hits}3,14,2,0,0,0,0\n" for row, name in zip(rows, names))  # noqa: B905
    return (head + "".join(lines)).encode()


def counts(read):
    return [sum(each.name.startswith(name) for each in read.fighters) for name in NAMES[:3]]


def refusal(data, parse=parse_roster):
    with pytest.raises(InputError) as caught:
        parse(data, None)
    return str(caught.value)


@pytest.mark.parametrize(
    "heading",
    ["Count", "Qty", "QTY.", "Quantity", "Number", "No.", "Nº", "#", "x", "×", "Cantidad"],
)
def test_a_count_gives_that_many_numbered_fighters(heading):
    read = parse_roster(table(heading, 2, "", 2))
    assert [each.name for each in read.fighters] == ["Rat", "Rat 2", "Bat", "Cat", "Cat 2"]
    assert not read.assumed and not any(each.notes for each in read.fighters)


def test_a_count_may_have_a_times_sign_and_a_frame_may_have_counts():
    assert counts(parse_roster(table("Qty", "x3", "2×", "4.0"))) == [3, 2, 4]
    frame = novus.sample_roster()[:3].to_frame().assign(Qty=[None, 3, 1])
    assert len(novus.read_roster(frame)) == 5


@pytest.mark.parametrize(
    "cells", [(1, 2), (1, 2, 3), (7, 8, 9), (1, 2, 3, 1, 2), (1, 2, 4, 7), (3, 1, 5, 2, 4)]
)
def test_a_column_that_numbers_the_rows_is_a_note_and_says_so(cells):
    read = parse_roster(table("#", *cells))
    assert [each.notes["#"] for each in read.fighters] == list(map(str, cells))
    assert "column A: '#' seems to number the rows" in read.assumed[0]
    assert len(parse_roster(table("Count", *cells)).fighters) == sum(cells)


def test_a_total_may_have_its_word_in_the_column_of_row_numbers():
    read = parse_roster(table("No.,HP", "1,5", "2,6", hits=False) + b"Total,11,,6,28,4\n")
    assert counts(read) == [1, 1, 0] and "Row 4 is a total" in read.assumed[1]


def test_counts_that_could_be_row_numbers_are_read_with_a_note():
    read = parse_roster(table("No.", 4, 2, 1))
    assert counts(read) == [4, 2, 1] and "is read as how many" in read.assumed[0]


def test_row_numbers_beside_a_count_and_coordinates_are_notes():
    assert counts(parse_roster(table("#,Qty", "1,3", "2,1", "3,2"))) == [3, 1, 2]
    assert counts(parse_roster(table("#,No.", "1,3", "2,1", "3,3"))) == [3, 1, 3]
    assert counts(parse_roster(table("X,Y", "4,1", "4,2", "6,2"))) == [1, 1, 1]


@pytest.mark.parametrize("heading", ["Qty", "#"])
@pytest.mark.parametrize(
    ("cell", "why"), [("1d4", "is dice"), ("2-4", "whole number"), (-1, "-1"), (2.5, "2.5")]
)
def test_a_count_that_is_no_number_of_fighters_is_refused(heading, cell, why):
    message = refusal(table(heading, 2, cell))
    assert f"Row 3, column A ({heading})" in message and why in message


def test_a_count_of_zero_leaves_the_row_out_with_a_note():
    read = parse_roster(table("Qty", 0, 1))
    assert counts(read) == [0, 1, 0]
    assert read.assumed == ("Row 2 has a Count of 0, so it is left out.",)
    assert "Count of 0" in refusal(table("Qty", 0))


def test_too_many_are_refused_by_their_sum():
    assert len(parse_roster(table("Qty", 999, 1)).fighters) == 1000
    assert "adds up to 1,001. Row 3 has the most" in refusal(table("Qty", 1, 1000))
    assert "Row 2" in refusal(table("Qty", 10**12))


def test_the_partys_file_takes_only_a_plain_count_and_no_encounter():
    assert counts(parse_party(table("Count", 2, 1), None)) == [2, 1, 0]
    read = parse_party(table("No.", 7, 7), None)
    assert counts(read) == [1, 1, 0] and "name the column Count" in read.assumed[0]
    assert "Row 3, column A (Encounter): 'Dock' may mark a foe" in refusal(
        table("Encounter", "", "Dock"), parse_party
    )


@pytest.mark.parametrize("heading", ["Encounter", "Scene", "ROOM", "Fight", "Encuentro"])
def test_encounters_keep_the_files_order_whatever_their_case(heading):
    found = by_encounter(parse_roster(table(heading, "Dock", "Cellar", "dock")).fighters)
    names = [(name, [each.name for each in foes]) for name, foes in found.items()]
    assert names == [("Dock", ["Rat", "Cat"]), ("Cellar", ["Bat"])]


def test_a_bonus_under_fight_names_no_encounter():
    assert parse_roster(table("Fight", "+3")).fighters[0].encounter == ""


def test_one_name_in_two_encounters_keeps_both_groups_whole():
    read = parse_roster(table("Qty,Scene", "2,Dock", "3,Cellar", names=["Rat", "Rat"]))
    names = [[each.name for each in foes] for foes in by_encounter(read.fighters).values()]
    assert names == [["Rat", "Rat 2"], ["Rat", "Rat 2", "Rat 3"]] and not read.assumed


def test_one_name_with_other_numbers_in_one_encounter_gets_a_note():
    read = parse_roster(table("Dex Save,Scene", "2,Dock", "3,Dock", names=["Rat", "Rat"]))
    assert "count as one kind" in read.assumed[0]


def test_an_ally_who_is_not_on_the_partys_side_gets_a_note():
    read = parse_roster(table("Side", "enemy", "Ally", names=["Rat", "Pal"]))
    assert any("fights the party. Did you mean 'party'?" in note for note in read.assumed)


@pytest.mark.parametrize(
    ("data", "note"),
    [
        (table("Encounter", "Dock", ""), "Row 3 names no encounter"),
        (table("Room,Scene", "4,Dock"), "'Room' names the encounters"),
        (table("Encouter", "Dock"), "If you meant Encounter"),
        (table("Quantiy", 3), "If you meant Count"),
        (table("Wounds", 3), "changes nothing in a fight"),
        (table("Side", "party", "prty"), "Row 3 has the side 'prty'"),
        (table("Side", "party", "foes", "fose"), "Row 4 has the side 'fose'"),
        (table("Side", "foes", names=["Goblin x3"]), "is read as one fighter"),
        (table("Current HP", 5, hits=False), "read as the full hits too"),
    ],
)
def test_what_may_not_mean_what_it_seems_gets_a_note(data, note):
    [assumed] = parse_roster(data).assumed
    assert note in assumed


@pytest.mark.parametrize(
    ("headings", "cells", "hits"),
    [
        ("HP,Max HP", "12,44", (12, 44)),
        ("HP (max),HP", "44,12", (12, 44)),
        ("Hits,Max", "-3,44", (-3, 44)),
        ("Current HP,HP", "12,44", (12, 44)),
        ("HP (current),Total Hits", "0,44", (0, 44)),
        ("Hits,Hits left,Max Hits", "44,12,44", (12, 44)),
        ("HP", "12/44", (12, 44)),
        ("HP (cur/max)", "−2 of 44", (-2, 44)),
        ("Hits,Damage Taken", "44,32", (12, 44)),
        ("HP,Max HP", "44,44", (None, 44)),
        ("HP,Max HP", ",44", (None, 44)),
        ("HP,Max HP", "44,", (None, 44)),
        ("Max HP", "44", (None, 44)),
    ],
)
def test_present_hits_stand_beside_the_full_ones(headings, cells, hits):
    read = parse_roster(table(headings, cells, hits=False))
    [fighter] = read.fighters
    assert (fighter.hits_left, fighter.hits) == hits and not fighter.notes and not read.assumed


@pytest.mark.parametrize(
    ("headings", "cells", "message"),
    [
        ("HP,Max HP", "50,44", "column A (HP): must be at most the full 44 hits"),
        ("HP", "44/12", "column A (HP): must be at most the full 12 hits"),
        ("HP,Max HP", "12/40,44", "column A (HP): makes the full hits 40"),
        ("HP,HP left,HP lost", "44,12,30", "column C (HP lost): makes the hits left 14"),
        ("HP,Max HP", "0,0", "column B (Max HP): must be"),
        ("HP,Current HP", ",12", "column A (HP): is empty"),
    ],
)
def test_hits_that_disagree_are_refused(headings, cells, message):
    assert message in refusal(table(headings, cells, hits=False))


HEADINGS = ["#", "Qty", "Count", "Max HP", "HP", "Encounter", "Room", "Qty (note)", "Plan (note)"]
FIGHTERS = st.builds(
    Fighter,
    hits_left=st.none() | st.integers(-30, 40),
    encounter=st.sampled_from(["", "The dock", "12"]),
    notes=st.sets(st.sampled_from(HEADINGS)).map(lambda some: [(x, "3") for x in sorted(some)]),
)


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(FIGHTERS, min_size=1, max_size=3))
def test_a_written_roster_reads_back_the_same_whatever_its_notes_are_called(fighters):
    roster = as_roster(fighters)
    for file_format in FORMATS:
        assert parse_roster(roster_bytes(roster, file_format)).fighters == roster
    frame = FighterList(roster).to_frame()
    assert isinstance(frame, pd.DataFrame) and novus.read_roster(frame) == roster


def test_the_first_releases_notes_stay_notes():
    [rat] = ROSTER.read_headerless(table("Qty,Max HP", "1d4,44"))
    assert (rat.hits, dict(rat.notes)) == (9, {"Qty": "1d4", "Max HP": "44"})


def test_a_fighter_without_the_new_fields_is_stored_as_before():
    assert list(spelled_out(Fighter(hits_left=40)))[-1] == "notes"
    hurt = Fighter(hits_left=0, encounter="Dock")
    assert Fighter(**spelled_out(hurt)) == hurt
