"""Players get the party's file, so only what is plainly the party may be read from it."""

import openpyxl
import pytest

from novus_widgets.app.campaign.players_copy import players_copy
from novus_widgets.campaign.reading import read_campaign
from novus_widgets.core.errors import InputError

HEAD = "Name,Hits,AB,DEF,Base Damage,AR"
IVY, ASH, FOE = "Ivy,44,9,18,8,4", "Ash,36,4,21,5,6", "Traitor,90,15,22,12,7"


def campaign(folder, party):
    (folder / "campaign.toml").write_text(f'[players]\nparty = "{party}"')
    return folder


def with_rows(folder, *rows):
    (folder / "party.csv").write_text("\n".join(rows), "utf-8")
    return campaign(folder, "party.csv")


def with_sheets(folder, hidden_row=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in (HEAD, *rows):
            sheet.append(row.split(","))
    if hidden_row:
        book.active.row_dimensions[hidden_row].hidden = True
    book.save(folder / "party.xlsx")
    return campaign(folder, "party.xlsx")


def served(folder):
    with players_copy(folder) as copy:
        return [each.name for each in read_campaign(copy).party]


@pytest.mark.parametrize(
    "rows",
    [
        (HEAD, IVY, f"# {FOE}", ASH),
        (HEAD, f"//{FOE}", IVY, ASH),
        (f"Player,{HEAD}", f"Jo,{IVY}", f"#Me,{FOE}", f"Al,# {FOE}", f"Bo,{ASH}"),
        ("Friday's game", HEAD, "# as of May", IVY, ASH, "# Foes are in foes.csv"),
        ("# Party only. Foes go in foes.csv", f"{HEAD},Feat", f"{IVY},Ambush", ASH),
        ("Secrets of the marsh", HEAD, IVY, ASH),
        (HEAD, "# The party", IVY, ASH, "Total,80,,,,"),
        ("Monster Hunters", f"{HEAD},Side", f"{IVY},Heroes", "# new", f"{ASH},PCs"),
    ],
)
def test_what_is_plainly_the_party_is_served_and_nothing_else(tmp_path, rows):
    assert served(with_rows(tmp_path, *rows)) == ["Ivy", "Ash"]


@pytest.mark.parametrize(
    ("rows", "place"),
    [
        ((HEAD, IVY, "# Foes", FOE), "row 4: is under '# Foes' in row 3"),
        ((HEAD, "# Foes", "# the boss first", FOE, "# Party", IVY), "row 4: is under '# Foes'"),
        (("# Foes", HEAD, FOE), "row 3: is under '# Foes' in row 1"),
        ((HEAD, IVY, "# Bandits, for later", FOE), "row 4: is under '# Bandits for later'"),
        ((HEAD, IVY, "# Foes,Hits,AB,DEF,Base Damage,AR", FOE), "row 4: is under '# Foes Hits"),
        ((HEAD, "# Bandits", FOE, "# Party", IVY), "row 3: is under '# Bandits'"),
        ((HEAD, IVY, "", HEAD, FOE), "row 5: is under 'Name Hits"),
        ((f"{HEAD},Side", f"{IVY},party", "# Foes (act 2)", f"{FOE},party"), "row 4: is under"),
        ((f"{HEAD},Enemy?", f"{IVY},no", f"{FOE},yes"), "row 3, column G .Enemy..: 'yes'"),
        ((HEAD, IVY, "Grell (foe),9,1,1,1,1"), "row 3, column A .Name.: 'Grell .foe.'"),
        (("Bandits", HEAD, FOE, "# Party", IVY), "row 3: is not under '# Party'"),
        ((HEAD, IVY, "# Hunting the party", FOE), "row 4: is under"),
        ((f"{HEAD},Side", f"{IVY},party", "# Foes", f"{FOE},party"), "row 4: is under '# Foes'"),
        ((f"{HEAD},Side", f"{IVY},", f"{FOE},enemies"), "row 3, column G .Side.: 'enemies'"),
        ((f"{HEAD},Side", f"{IVY},party", f"{FOE},"), "row 3, column G .Side.: is empty"),
        ((f"{HEAD},Side", f"{FOE},monsters"), "row 2, column G .Side.: 'monsters'"),
        ((f"{HEAD},Team", f"{FOE},cultists"), "row 2, column G .Team.: 'cultists'"),
        ((f"{HEAD},Type", f"{IVY},PC", f"{FOE},Monster"), "row 3, column G .Type.: 'Monster'"),
    ],
)
def test_a_row_that_may_be_a_foes_is_refused_by_its_number(tmp_path, rows, place):
    with pytest.raises(InputError, match=f"party.csv, {place}") as refusal:
        served(with_rows(tmp_path, *rows))
    assert "Traitor" not in str(refusal.value)  # on Binder, players see the refusal


def test_the_sheet_that_is_named_for_the_party_is_the_only_one_read(tmp_path):
    assert served(with_sheets(tmp_path, Foes=[FOE], Party=[IVY], Town=[ASH])) == ["Ivy"]
    assert "Sheet 'Foes' is left out" in "".join(read_campaign(tmp_path).assumed)


@pytest.mark.parametrize(
    ("sheets", "place"),
    [
        ({"Sheet1": [IVY], "Foes": [FOE]}, "the sheets 'Sheet1' and 'Foes'"),
        ({"Friday": [IVY], "Rival party": [FOE]}, "the sheets 'Friday' and 'Rival party'"),
        ({"Monsters": [FOE]}, "the sheet 'Monsters'"),
        ({"Party": [IVY, FOE], "hidden_row": 3}, "row 3: is hidden"),
    ],
)
def test_a_doubtful_sheet_or_a_hidden_row_is_refused(tmp_path, sheets, place):
    with pytest.raises(InputError, match=place):
        served(with_sheets(tmp_path, **sheets))


def test_a_foe_that_is_commented_out_stays_out_of_the_gms_fight(tmp_path):
    (tmp_path / "foes.csv").write_text(f"{HEAD}\n# {FOE}\n#2 Guard,9,1,1,1,1")
    (tmp_path / "campaign.toml").write_text('[gm]\nfoes = "foes.csv"')
    assert [each.name for each in read_campaign(tmp_path, with_foes=True).foes] == ["#2 Guard"]
