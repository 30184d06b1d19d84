"""Files that the first release wrote. meant.json has what each one held."""

import shutil

import pytest

import novus_widgets as nw
from novus_widgets import novus
from tests.driver import Driver, Storage
from tests.released.frozen import FOLDER, assert_holds, assert_shows, entries, frozen

MEANT = frozen("meant.json")
FIGHT = "fight-2026-01-01-1200-3d4e5f.json"
ROSTER = "roster-2026-01-01-1200-0a1b2c.csv"
NORD = "character.nord.json"
RULES = "house-rules.toml"


@pytest.fixture(autouse=True)
def _folder(saves):
    saves.mkdir()


@pytest.fixture
def browser_storage(monkeypatch):
    """Nothing in it may be written over."""
    monkeypatch.setenv("NOVUS_VISITORS", "1")
    stored = frozen("browser-storage.json").items()
    before = {key.removeprefix("novus-workbook:"): text for key, text in stored}
    yield (storage := Storage(before))
    assert before.items() <= storage.items()


def assert_is_the_fight(page):
    meant = MEANT[FIGHT]
    assert_holds(page.widget.value, meant["now"])
    text = page.set("Tracker", "Log").text
    assert [line for line in [meant["title"], *meant["log"]] if line not in text] == []
    assert_holds(page.press("Redo").widget.value, meant["redone"])
    assert_holds(page.press("Undo").press("Undo").widget.value, meant["undone"])


def upload(page, control, name):
    return page.upload(control, name, (FOLDER / name).read_bytes())


def test_a_downloaded_fight():
    page = Driver(nw.EncounterTracker()).set("Tracker", "Files")
    assert_is_the_fight(upload(page, "Upload a fight", FIGHT))


def test_a_fight_in_the_save_folder(saves):
    shutil.copy(FOLDER / FIGHT, saves)
    assert_is_the_fight(Driver(nw.EncounterTracker()).press("Resume it"))


def test_a_roster_file():
    assert_holds(novus.read_roster(FOLDER / ROSTER), MEANT[ROSTER])


def test_a_roster_in_the_save_folder(saves):
    shutil.copy(FOLDER / ROSTER, saves)
    assert_holds(Driver(nw.Roster()).press("Bring it back").widget.value, MEANT[ROSTER])


def test_a_nord_character():
    page = Driver(nw.NordSheet()).set("Part of the sheet", "Keep")
    assert_holds(upload(page, "Upload", NORD).widget.value, MEANT[NORD])


def test_house_rules():
    assert_holds(novus.load_rules(FOLDER / RULES), MEANT[RULES])
    page = upload(Driver(nw.HouseRulesEditor()), "Upload house rules", RULES)
    assert_holds(page.widget.value, MEANT[RULES])


def test_a_fight_in_the_browser(browser_storage):
    assert_is_the_fight(Driver(nw.EncounterTracker(), browser_storage).press("Resume it"))


def test_a_roster_in_the_browser(browser_storage):
    page = Driver(nw.Roster(), browser_storage).press("Bring it back")
    assert_holds(page.widget.value, MEANT[ROSTER])


def test_a_nord_character_in_the_browser(browser_storage):
    page = Driver(nw.NordSheet(remember=True), browser_storage)
    assert_holds(page.widget.value, MEANT[NORD])
    page.set("Name", "Eve")
    assert Driver(nw.NordSheet(remember=True), browser_storage).widget.value.name == "Eve"


def test_a_novus_character_in_the_browser(browser_storage):
    """The browser holds the same character as the "changed" personal link."""
    personal = frozen("personal-links.json")["changed"]
    page = Driver(nw.PlayPage(), browser_storage)
    assert_shows(page, "Àlex", *personal["buttons"])
    assert_holds(page.control("Rules").value, personal["meant"]["rules"])
    page.press("Edit my character")
    assert entries(page, "attacks.base_damage", "attacks.ranks") == [8, 6]
    page.set("Character's name", "Eve")
    assert "More Eve " in Driver(nw.PlayPage(), browser_storage).text
