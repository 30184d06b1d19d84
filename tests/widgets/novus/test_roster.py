import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.novus.fighter import Fighter
from tests.driver import Driver

FILE = b"Name;Side;HP;AB;DEF;Damage;AR;Str;Ranks;Init;Stealth\nIvy;Party;44;9;18;8;4;1;5;2;9\nRat;Foes;9;3;14;2;0;-2;1;4;\n"  # noqa: E501


def names(page):
    return [each.name for each in page.widget.value]


def loaded():
    return Driver(nw.Roster()).upload("Upload a roster", "ours.csv", FILE)


def test_showing_it_writes_nothing(saves):
    assert "Maren" in Driver(nw.Roster()).text
    assert not saves.exists()


def test_upload_add_and_undo():
    page = loaded()
    assert names(page) == ["Ivy", "Rat"]
    assert "Kept as notes: Stealth." in page.text
    page.set("Add to this roster", True).upload("Upload a roster", "ours.csv", FILE)
    assert names(page) == ["Ivy", "Rat", "Ivy 2", "Rat 2"]
    assert names(page.press("Undo")) == ["Ivy", "Rat"]


def test_a_bad_file_lists_its_faults_and_changes_nothing():
    page = loaded().upload(
        "Upload a roster", "a", FILE.replace(b"44", b"4.5").replace(b";14", b";")
    )
    assert "Row 2, column C (HP)" in page.error
    assert "Row 3, column E (DEF)" in page.error
    assert names(page) == ["Ivy", "Rat"]


def test_download_then_load_by_path(tmp_path):
    page = loaded().press("Download XLSX")
    (tmp_path / "a.xlsx").write_bytes(page.downloaded.data)
    other = Driver(nw.Roster([])).set("Or the path of a file", f'"{tmp_path}/a.xlsx"').press("Load")
    assert other.widget.value == page.widget.value == nw.Roster(tmp_path / "a.xlsx").value


def test_editing_and_five_more():
    page = loaded().set("Roster", "Edit").set("Fighter", "Rat").set("Hits", 12).press("Add copies")
    assert [each.hits for each in page.widget.value] == [44] + [12] * 6
    page.press("Add a fighter").set("Name", "<b>").set("Skills", "Swim +3")
    assert page.widget.value[-1] == Fighter(name="<b>", side="foes", skills={"Swim": 3})
    assert "&lt;b&gt;" in page.html
    assert names(page.press("Remove"))[-1] == "Rat 6"


def earlier(page):
    return [title.partition(",")[0] for title in page.control("Earlier rosters").options.values()]


def test_a_roster_that_starts_otherwise_is_offered_the_last_one():
    loaded()
    page = Driver(nw.Roster([Fighter(name="Owl")]))
    assert "Your last roster: Ivy and Rat" in page.text
    assert names(page.press("Bring it back")) == ["Ivy", "Rat"]


@pytest.mark.parametrize("way", ["Bring it back", "Earlier rosters", "Upload a roster"])
def test_undo_after_another_roster_has_come_in_leaves_that_one_stored(way):
    loaded()
    page = Driver(nw.Roster([Fighter(name="Owl")]))
    if way == "Earlier rosters":
        page.set(way, next(iter(page.control(way).options)))
    else:
        page.upload(way, "ours.csv", FILE)
    page.press("Undo").set("Roster", "Edit").set("Hits", 3)
    assert names(page) == ["Owl"]
    assert earlier(Driver(nw.Roster([]))) == ["Owl", "Ivy and Rat"]


def test_a_file_that_is_not_unicode_says_how_it_was_read_and_can_be_read_again():
    data = FILE.replace(b"Ivy", "Łucja".encode("cp1250"))
    page = loaded().set("Add to this roster", True).upload("Upload a roster", "ours.csv", data)
    assert "read as Windows-1252" in page.text and names(page)[2] == "£ucja"
    assert names(page.set("Encoding", "cp1250")) == ["Ivy", "Rat", "Łucja", "Rat 2"]
    assert "Encoding" not in page.press("Undo").text


POLISH = FILE.replace(b"Ivy", "Łucja".encode("cp1250"))


@pytest.mark.parametrize("adds", [False, True])
def test_naming_the_encoding_corrects_the_upload_and_leaves_no_misreading(adds):
    page = loaded().set("Add to this roster", adds).upload("Upload a roster", "a.csv", POLISH)
    page.set("Add to this roster", not adds).set("Encoding", "cp1251").set("Encoding", "cp1250")
    assert names(page) == (["Ivy", "Rat", "Łucja", "Rat 2"] if adds else ["Łucja", "Rat"])
    assert len(earlier(Driver(nw.Roster([])))) == (1 if adds else 2)
    assert names(page.press("Undo")) == ["Ivy", "Rat"]


def test_naming_the_encoding_of_a_refused_file_leaves_the_upload_before_it():
    data = FILE.decode().replace("Ivy", "Zoé").replace("-2", "–2").encode("mac_roman")
    page = loaded().upload("Upload a roster", "a.csv", data)
    assert page.error and names(page.set("Encoding", "mac_roman")) == ["Zoé", "Rat"]
    assert names(page.press("Undo")) == ["Ivy", "Rat"]


def test_a_value_set_by_code_is_how_it_starts_until_a_page_shows_it(saves):
    def run():
        roster = nw.Roster()
        roster.value = [Fighter(name="Owl")]
        return Driver(roster)

    page = run()
    assert not saves.exists()
    page.set("Roster", "Edit").set("Hits", 3)
    assert run().widget.value[0].hits == 3
    assert "Maren" in names(Driver(nw.Roster()))


def test_the_party_roll_follows_the_roster():
    page = loaded().set("Roster", "Party roll").set("Skill or Save", "Stealth")
    assert "90% that someone succeeds" in page.text
    assert "1 of 1 succeeds" in page.set("Dice", "3 3").text
    assert (
        "no Stealth bonus, so these bonuses are assumed, with no ranks: Rat +0"
        in page.set("Who rolls", "Foes").text
    )
    page.widget.value = [Fighter(name="Owl", skills={"Stealth": 0})]
    assert "28% that someone succeeds" in page.text


def test_value_is_validated():
    with pytest.raises(ValueError, match="only Fighters"):
        nw.Roster().value = ["Ivy"]


@pytest.mark.parametrize("setting", [("NOVUS_VISITORS", "1"), ("SERVER_SOFTWARE", "voila/0.5")])
def test_visitors_see_nothing_of_the_host(setting, monkeypatch, saves):
    loaded()
    before = sorted(saves.iterdir())
    monkeypatch.setenv(*setting)
    page = Driver(nw.Roster())
    assert "Ivy" not in page.html
    assert str(saves) not in page.html
    assert not any("path" in key or key.endswith("Load") for key in page.controls)
    page.upload("Upload a roster", "ours.csv", FILE)
    assert sorted(saves.iterdir()) == before


def test_a_missing_save_is_derived_from_the_stat_as_in_an_attack():
    page = Driver(nw.Roster([novus.Fighter(name="Ash", strength_bonus=2)]))
    page.set("Roster", "Party roll").set("Skill or Save", "Str Save")
    assert "79% that someone succeeds" in page.text  # +7 against TN 15
    assert "so these bonuses are assumed: Ash +7" in page.text
