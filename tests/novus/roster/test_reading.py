import csv
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighter_list import sample_roster
from novus_widgets.novus.roster.fighters import as_roster, with_copies
from novus_widgets.novus.roster.reading import parse_roster
from novus_widgets.novus.roster.writing import FORMATS, roster_bytes

HEAD = "name,side,hits,attack_bonus,defense,base_damage,armor,strength_bonus,ranks,initiative\n"
PLAIN = HEAD + "Ángela,party,52,13,21,11,7,3,8,-2\nGrub,foes,30,6,16,5,0,-1,2,0\n"
ANGELA = Fighter(
    name="Ángela", side="party", hits=52, attack_bonus=13, defense=21, base_damage=11, armor=7,
    strength_bonus=3, ranks=8, initiative=-2,
)  # fmt: skip
GRUB = Fighter(
    name="Grub", side="foes", hits=30, attack_bonus=6, defense=16, base_damage=5, armor=0,
    strength_bonus=-1, ranks=2, initiative=0,
)  # fmt: skip
SPREADSHEET = (
    "The mill, part 2;;;\r\n;;;\r\nINIT;Name ;Team;Hit Points (HP);AB;DEF;Base Dmg;AR;Str;Ranks\r\n"
    "–2;Ángela ;Party;52,0;+13;21;11;7;+3;8\r\n;;;\r\n0;Grub;FOES;30;+ 6;16.00;5;0;–1;2\r\n"
)


def read(text):
    return parse_roster(text.encode() if isinstance(text, str) else text).fighters


def faults(text):
    with pytest.raises(InputError) as caught:
        read(text)
    return [str(problem) for problem in caught.value.problems]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        PLAIN,
        SPREADSHEET.encode("cp1252"),
        SPREADSHEET.replace(";", "\t").replace("–", "−").encode("utf-16"),
        "sep=|\n" + PLAIN.replace(",", " | "),
        PLAIN.replace(",52,", ',"52,0",').replace("\n", ",,\r"),
        PLAIN.replace("Grub", "# The foes\n" + HEAD + "Grub"),
        PLAIN + "Total,,82,19,37,16,7,2,10,-2\n",
        workbook(
            Loot=[["Name", "Side"], ["Rope", "party"]], All=[[], *csv.reader(PLAIN.splitlines())]
        ),
    ],
    ids=["plain", "windows", "tabs", "bars", "quoted", "blocks", "total", "xlsx"],
)
def test_files_as_people_save_them(data):
    assert read(data) == (ANGELA, GRUB)


def test_by_path(tmp_path):
    (tmp_path / "party.csv").write_text(PLAIN, "utf-8")
    assert novus.read_roster(str(tmp_path / "party.csv")) == (ANGELA, GRUB)


def test_a_guessed_encoding_is_told(tmp_path):
    data = PLAIN.replace("Ángela", "Àlex").encode("cp1252")
    (tmp_path / "party.csv").write_bytes(data)
    with pytest.warns(UserWarning, match="read as Windows-1252.*encoding=") as told:
        assert novus.read_roster(tmp_path / "party.csv")[0].name == "Àlex"
    assert [each.filename for each in told] == [__file__]
    assert parse_roster(data).guessed == "cp1252"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "encoding"), [("Łukasz", "cp1250"), ("Àlex", "mac_roman"), ("Jürgen", "cp850")]
)
def test_a_named_encoding_needs_no_warning(tmp_path, name, encoding):
    (tmp_path / "party.csv").write_text(PLAIN.replace("Ángela", name), encoding)
    assert novus.read_roster(tmp_path / "party.csv", encoding=encoding)[0].name == name


def test_a_fault_that_a_wrong_guess_may_have_caused_says_how_the_file_was_read():
    data = PLAIN.replace("-1", "–1").encode("mac_roman")
    fault, note = faults(data)
    assert "not 'Ð1'" in fault and "read as Windows-1252" in note
    assert parse_roster(data, "mac_roman").fighters == (ANGELA, GRUB)


def test_a_workbook_keeps_its_own_encoding():
    data = roster_bytes((ANGELA,), "xlsx")
    assert parse_roster(data, "cp1250") == ((ANGELA,), (), None)
    with pytest.raises(InputError, match="not a text encoding"):
        parse_roster(data, "klingon")


def test_a_sheet_for_each_side_and_faults_name_their_sheet():
    head, angela, grub = csv.reader(PLAIN.splitlines())
    angela[2] = 52.0
    assert read(workbook(Party=[head, angela], Foes=[head, grub])) == (ANGELA, GRUB)
    grub[2] = 12.5
    (fault,) = faults(workbook(Party=[head, angela], Foes=[head, grub]))
    assert fault.startswith("Sheet 'Foes', row 2, column C (hits): must be a whole number")


def test_optional_columns_skills_and_extra_columns():
    (ash,) = read(
        "Name;HP;AB;DEF;Damage;AR;Con Save;Con;Weapon kind;Training;Ambidextrous;Acrobatics;"
        "Skills;Skill: Swim;Player\nAsh;40;1;2;3;4;+6;14;Bow;Combat Training II;yes;n/a;"
        "First Aid +3, Stealth −1;5;Kim\n"
    )
    assert (ash.constitution_save, ash.constitution, ash.acrobatics) == (6, 14, None)
    assert (ash.weapon_kind, ash.training, ash.ambidextrous) == ("bow", "combat-training-2", True)
    assert ash.skills == (("First Aid", 3), ("Stealth", -1), ("Swim", 5))
    assert ash.notes == (("Player", "Kim"),)


def test_a_zero_is_never_assumed_in_silence(tmp_path):
    (tmp_path / "a.csv").write_text("Name,HP,AB,DEF,Damage,AR,Str,Ranks\nAsh,40,1,2,3,4,0,0")
    with pytest.warns(UserWarning, match="Initiative is not given for Ash, so it counts as 0"):
        assert novus.read_roster(tmp_path / "a.csv")[0].initiative == 0


def test_every_fault_is_reported_at_once_with_its_place():
    found = faults(
        "Title\n\nName;Hits;AB;Base Damage;AR;Str\n"
        "A;12.5;1;2;3;0\nB;1.200;x;2;;14\nC\nD;1;2;3;4;5;6\n"
    )
    expected = [
        ("Row 3", "no Defense (DEF) column"),
        ("Row 4, column B (Hits)", "not '12.5'"),
        ("Row 5, column B (Hits)", "decimal mark or a thousands separator"),
        ("Row 5, column C (AB)", "not 'x'"),
        ("Row 5, column E (AR)", "is empty"),
        ("Row 5, column F (Str)", "could be the stat's value"),
        ("Row 6", "holds only 'C'"),
        ("Row 7, column G", "more cells"),
    ]
    assert [fault.partition(":")[0] for fault in found] == [place for place, _ in expected]
    assert all(words in fault for fault, (_, words) in zip(found, expected, strict=True))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "No row of headings"),
        (HEAD, "no fighters"),
        (PLAIN.replace("side", "HP"), "both give Hits"),
        (PLAIN.replace("Ángela", '"Ángela'), 'Row 2: has a " that is never closed'),
        (PLAIN.replace(",52,", ",52,0,"), "more cells"),
        (HEAD + "A,,1,1,1,1,1,1,1,1\n" * 1001, "limit is 1,000"),
        (HEAD + " " * 5_000_000, "limit is 5 MB"),
        (HEAD + "x," * 300, "more than 250 columns"),
        (b"\xd0\xcf\x11\xe0", "old or password-protected"),
        (workbook(A=[["x"]])[:500], "damaged"),
    ],
    ids=lambda each: each[:20] if isinstance(each, str) else "file",  # a zip holds the time
)
def test_refusals_name_the_cause(data, cause):
    assert cause in faults(data)[0]


def test_a_workbook_that_unpacks_too_far_is_refused():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 20_000_001)
    assert faults(file.getvalue()) == ["Unpacked, the workbook is too large: the limit is 20 MB."]


def test_a_workbook_of_too_many_rows_is_refused_unparsed():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b"<row><c><v>1</v></c></row>" * 10_001)
    assert faults(file.getvalue()) == ["The workbook has more than 10,000 filled rows."]


def test_stray_formatting_far_from_the_table_does_no_harm():
    book = load_workbook(io.BytesIO(roster_bytes((ANGELA,), "xlsx")))
    for place in ("ZZ2", "A200000"):
        book.active[place].number_format = "@"
    book.save(file := io.BytesIO())
    assert read(file.getvalue()) == (ANGELA,)


def test_equal_names_are_numbered():
    rows = "".join(f"{name},,1,1,1,1,1,1,1,1\n" for name in ("Rat", "rat", "Rat 2", "Rat"))
    assert [each.name for each in read(HEAD + rows)] == ["Rat", "rat 3", "Rat 2", "Rat 4"]


def test_five_more_and_then_two():
    roster = with_copies(with_copies((GRUB, ANGELA), 0, 5), 2, 2)
    assert [each.name for each in roster] == ["Grub", *(f"Grub {n}" for n in range(2, 9)), "Ángela"]
    assert roster[7] == GRUB.replace(name="Grub 8")
    with pytest.raises(InputError, match="at most 1,000"):
        with_copies(roster, 0, 992)


AWKWARD = ["=1+1", "+1", "-", "@x", "'=1+1", "'Tis", "<b>", 'a;=b,"c"', "007", "NaN", "#1", "Total"]


@pytest.mark.parametrize("file_format", FORMATS)
def test_a_download_comes_back_unchanged(file_format):
    odd = [GRUB.replace(name=name, notes={"=Note": name, "Story": "a\nb"}) for name in AWKWARD]
    roster = (*sample_roster(), ANGELA.replace(notes={"Story": "c"}, bracers=True), *odd)
    assert read(roster_bytes(roster, file_format)) == roster


def test_a_spreadsheet_finds_no_formula_in_a_download():
    roster = (GRUB.replace(name="=1+1"),)
    assert roster_bytes(roster).decode().splitlines()[1].startswith('"\'=1+1",')
    cell = load_workbook(io.BytesIO(roster_bytes(roster, "xlsx"))).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def formulas(data):
    """The cells that some spreadsheet would run, whatever its separator and its way with quotes."""
    text = data.decode("utf-8-sig")
    cells = [
        cell.strip(' \t\n"')
        for separator in ",;\t|"
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE)
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator, quoting=quoting)
        for cell in row
    ]
    return [cell for cell in cells if cell.startswith(tuple("=+-@")) and cell != "-1"]


@pytest.mark.parametrize("file_format", ["csv", "tsv"])
@pytest.mark.parametrize(
    "note",
    [
        *(f"x{cut}=1+1{cut}y" for cut in ";,|\t\n"),
        *("x; +A1", 'x;"=1+1";y', "Loot:\n\n- rope\n- torch", "=1;@A1", "x;'=1", "x;\u2060=1"),
    ],
)
def test_no_separator_cuts_a_formula_out_of_a_note(note, file_format):
    roster = (GRUB.replace(name="a;=1", notes={"b;=2": note}),)
    data = roster_bytes(roster, file_format)
    assert formulas(data) == []
    assert read(data) == roster


@pytest.mark.parametrize("line_end", ["\r", "\r\n"])
def test_other_line_ends_in_a_note_start_no_formula(line_end):
    data = roster_bytes((GRUB.replace(notes={"Note": f"x{line_end}=1"}),))
    assert formulas(data) == []
    assert read(data)[0].notes == (("Note", "x\n=1"),)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("a =-'\",;\t\n\u2060", max_size=8), st.sampled_from(["csv", "tsv"]))
def test_any_note_stays_text_and_comes_back(middle, file_format):
    roster = (GRUB.replace(notes={"Note": f"x{middle}y"}),)
    data = roster_bytes(roster, file_format)
    assert formulas(data) == []
    assert read(data) == roster


@pytest.mark.parametrize(
    ("written", "meant"), [("x;=1", "x;=1"), ("x;'=1", "x;'=1"), ("''=1\n'-2", "'=1\n'-2")]
)
def test_a_download_that_guards_only_the_start_of_a_cell_reads_the_same(written, meant):
    (ash,) = read(f'Name,HP,AB,DEF,Damage,AR,Note\r\n"Ash",40,1,2,3,4,"{written}"\r\n')
    assert ash.notes == (("Note", meant),)


def test_a_formula_that_was_never_computed_is_read_as_its_text():
    head, angela, _ = csv.reader(PLAIN.splitlines())
    assert read(workbook(A=[head, ["=1+1", *angela[1:]]]))[0].name == "=1+1"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text("ab1 =+-@'\",;|#é", min_size=1, max_size=6), min_size=1, max_size=4))
def test_any_names_survive_csv(names):
    roster = as_roster(GRUB.replace(name=name) for name in names)
    assert read(roster_bytes(roster)) == roster
