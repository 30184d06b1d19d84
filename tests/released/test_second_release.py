"""Fights, rosters, house rules and Nord sheets that the second release stored.

second/meant.json has what each one held. These tests use only public names and what a page shows.
"""

import shutil

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.roster.writing import roster_bytes
from tests.campaigns import edit
from tests.driver import Driver, Storage
from tests.released.frozen import SECOND, assert_holds, assert_shows, browser, entries, frozen
from tests.table.room import write_campaign

MEANT = frozen("second/meant.json")
# By kind: the cell that stored it, another cell, and the button with which that one offers it.
CELLS = {
    "roster": (lambda: nw.Roster(), lambda: nw.Roster([novus.Fighter()]), "Bring it back"),
    "house-rules": (
        lambda: nw.HouseRulesEditor(changes={"rolls.boon_step": 7}),
        lambda: nw.HouseRulesEditor(),
        "Bring it back",
    ),
    "nord-character": (lambda: nw.NordSheet(remember=True), None, None),
    "fight": (lambda: mill(), lambda: nw.EncounterTracker(), "Resume it"),
}


def mill():
    roster = novus.read_roster(SECOND / "mill.csv")
    return nw.EncounterTracker(roster, novus.load_rules(SECOND / "mill.toml"))


@pytest.fixture(params=["folder", "browser"])
def storage(request, saves, monkeypatch):
    """The same work lies either in the save folder or in this browser's storage."""
    if request.param == "browser":
        monkeypatch.setenv("NOVUS_VISITORS", "1")
        return browser("gm")
    shutil.copytree(SECOND / "saves", saves)
    return Storage()


def upload(page, control, name):
    return page.upload(control, name, (SECOND / name).read_bytes())


def assert_is_the_fight(page):
    """Each state under "backward" has the fields that its own step or the next one changed."""
    meant = MEANT["fight"]
    assert_holds(page.widget.value, meant["now"])
    assert_shows(page, "Mill rules", "Wolf is up", "35 / 50", "52 / 60", "bleeding 2", "stunned")
    assert_shows(page, "dazed", "webbed", "cursed", "prone", "until 3", "left leg", "+2 AB")
    assert_shows(page.set("Tracker", "Log"), "Fight with Orc", *meant["log"])
    assert [line for line in meant["redone log"] if line in page.text] == []
    for _ in range(meant["undone"]):
        page.press("Redo")
    assert_shows(page, *meant["redone log"])
    last, *earlier = meant["backward"]
    assert_holds(page.widget.value, last)
    for state in earlier:
        assert_holds(page.press("Undo").widget.value, state)


def assert_is_whole(kind, page):
    if kind == "fight":
        assert_is_the_fight(page)
        return
    meant = MEANT[kind]
    assert_holds(page.widget.value, meant["now"])
    assert_holds(page.press("Redo").widget.value, meant["redone"])
    assert_holds(page.press("Undo").press("Undo").widget.value, meant["undone"])


@pytest.mark.parametrize("kind", CELLS)
def test_the_same_cell_takes_up_its_work_by_itself(kind, storage):
    assert_is_whole(kind, Driver(CELLS[kind][0](), storage))


@pytest.mark.parametrize("kind", [kind for kind in CELLS if CELLS[kind][1]])
def test_another_cell_offers_it(kind, storage):
    _, cell, button = CELLS[kind]
    page = Driver(cell(), storage).press(button)
    assert_holds(page.widget.value, MEANT[kind]["now"])


def test_opening_destroys_nothing(storage, saves):
    keys, files = dict(storage), {path: path.read_bytes() for path in saves.glob("*.json")}
    assert keys or files
    for *cells, _ in CELLS.values():
        for cell in filter(None, cells):
            Driver(cell(), storage).return_to_it()
    assert keys.items() <= storage.items()
    assert {path: path.read_bytes() for path in files} == files


def test_work_that_goes_on_from_it_is_kept(storage):
    Driver(mill(), storage).set("Damage to Ivy", "4")
    assert_shows(Driver(mill(), storage), "31 / 50", "52 / 60", "webbed")


def test_a_downloaded_fight():
    page = Driver(nw.EncounterTracker()).set("Tracker", "Files")
    assert_is_the_fight(upload(page, "Upload a fight", "fight.json"))


def test_the_round_goes_on_with_its_hold_and_its_declared_attack():
    page = Driver(nw.EncounterTracker()).set("Tracker", "Files")
    upload(page, "Upload a fight", "fight.json").press("End Wolf's turn")
    assert_shows(page, "Łucja is up at initiative 3")
    page.press("End Łucja's turn").set("Use real dice/Dice", "7 6")
    # Her second share, +3, makes 16 against DEF 15, for 8 + 1 − 3 damage.
    assert_shows(page, "Ivy attacks Orc", "16 (dice 7, 6", "46 / 60")


def test_a_fight_in_the_middle_of_an_attack(saves):
    """One of its two Boon Points is already on Bleeder."""
    shutil.copytree(SECOND / "saves-mid-attack", saves)
    page = Driver(mill())
    assert_shows(page, "60 / 60", "31 against DEF 15", "Flanking +2")
    page.set("Skilled Attack", True).press("Deal the damage")
    assert_shows(page, "30 / 60", "bleeding 1")


def test_the_gms_page_opens_on_its_fight_and_its_roster(saves):
    shutil.copytree(SECOND / "saves-gm-page", saves)
    page = Driver(nw.GMPage())
    assert_shows(page, "47 / 55")
    assert entries(page.set("Tracker", "Roster").set("Roster", "Edit"), "Sheet/Hits") == [55]


def test_the_cells_of_the_chapters_take_up_their_work(saves):
    shutil.copytree(SECOND / "saves-chapter", saves)
    assert_shows(Driver(nw.EncounterTracker(nw.Roster())), "33 / 39")
    assert_shows(Driver(nw.FirstFight()), "Pick the lock", "23 against TN 20")


def test_a_first_fight_goes_on_from_its_middle(saves):
    """In that release Grell's snag did nothing, and he stood up though he had declared an attack.

    So his Fast Attack in round 2 hit for 6, where a pulled muscle would have made it 5.
    """
    shutil.copytree(SECOND / "saves-first-fight", saves)
    page = Driver(nw.FirstFight())
    assert_shows(page, "Round 3", "34 / 40", "17 / 38", "What do you declare?")
    assert "pulled muscle" not in page.text
    assert "Roll your attack" in page.press("Redo").text

    page.press("Undo").press("dodge").set("Dice", "9 9").set("Dice", "2 2").set("Dice", "2 2")
    assert_shows(Driver(nw.FirstFight()), "Round 4", "34 / 40", "17 / 38", "pulled muscle −1")


def test_a_downloaded_nord_character():
    page = Driver(nw.NordSheet()).set("Part of the sheet", "Keep")
    upload(page, "Upload", "character.nord.json")
    assert_holds(page.widget.value, MEANT["nord-character"]["now"])


@pytest.mark.parametrize("kind", ["roster", "house-rules", "nord-character"])
def test_an_address_that_wakes_a_binder_brings_the_work_along(kind, monkeypatch):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://mybinder.org/")
    monkeypatch.setenv("BINDER_PERSISTENT_REQUEST", "v2/gh/owner/name/HEAD")
    monkeypatch.setenv("QUERY_STRING", frozen("second/addresses.json")[kind])
    assert_holds(Driver(CELLS[kind][0]()).widget.value, MEANT[kind]["now"])


def test_a_campaign_finds_its_fight_though_its_files_now_read_otherwise(saves, monkeypatch):
    shutil.copytree(SECOND / "saves-gm-page", saves, dirs_exist_ok=True)
    [path] = saves.glob("fight-*")
    scene = Fight.read(Fight.kind, path.read_bytes()).scene
    folder = write_campaign(saves.parent / "game")
    edit(folder / "campaign.toml", 'id = "test"', "")
    foe = next(each.name for each in scene.fighters if each not in scene.party)
    (folder / "party.csv").write_bytes(roster_bytes(tuple(each.sheet for each in scene.party)))
    (folder / "foes.csv").write_text(f"Name,Hits,AB,DEF,Base Damage,AR,Qty\n{foe},9,1,9,1,0,4")
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(folder))
    page = Driver(nw.GMPage()).widget
    assert [each.hits for each in page.value.fighters] == [each.hits for each in scene.fighters]
    assert page.fight.document.record.id == path.name
