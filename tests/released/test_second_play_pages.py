"""What the second release's play pages left in a browser or in an address, and its campaigns."""

from urllib.parse import parse_qs, urlsplit

import pytest

import novus_widgets as nw
from novus_widgets.app.cli import main
from tests.driver import Driver
from tests.released.frozen import assert_holds, assert_shows, browser, entries, frozen, run_python

ADDRESSES = frozen("second/addresses.json")
TABS = frozen("second/meant.json")["tabs"]


@pytest.fixture(autouse=True)
def _visitors(monkeypatch):
    monkeypatch.setenv("NOVUS_VISITORS", "1")


@pytest.fixture
def visit(monkeypatch):
    """Opens the play page on a link or on an address's query, in a browser that has nothing."""

    def opened(name):
        query = ADDRESSES[name]
        if "?" in query:
            query = urlsplit(query).query
            query = urlsplit(parse_qs(query).get("urlpath", [""])[0]).query or query
        monkeypatch.setenv("QUERY_STRING", query)
        return Driver(nw.PlayPage())

    return opened


@pytest.fixture(params=["browser", "wake-up address"])
def page(request, visit):
    """Ysolde's page, in the middle of an attack."""
    return Driver(nw.PlayPage(), browser("novus")) if request.param == "browser" else visit("novus")


def assert_is_ysolde(page):
    assert_shows(page, "Ysolde", "35 / 50", "bleeding 2", "dazed for 1 turn", "25 DEF", "4 AR")
    assert entries(page, *(f"Conditions/{name}" for name in ("bleeding", "Dazed", "prone"))) == [
        2,
        True,
        False,
    ]


def assert_is_bram(page):
    assert_shows(page, "Bram", "29 / 38", "Stealth")
    assert entries(page, "Conditions/bleeding", "Conditions/prone", "Left leg/Blows taken") == [
        0,
        True,
        1,
    ]


def assert_has_the_questions(page):
    for tab, was in TABS.items():
        question = page.open_tab(tab).widget.question
        assert_holds(question, was["meant"])
        assert question.describe() == was["describe"]


def test_the_character_stands_as_she_stood(page):
    assert_is_ysolde(page)
    assert_shows(page, "13 for initiative", "Dodge +6", "Axe +9 · 97%")
    assert_shows(page, "Climbing +1 · 23%", "Acrobatics −1 · 16%", "Dex +6 · 90%", "Con +4 · 79%")
    assert entries(page, "Foe's DEF", "Foe's AR", "Foe's hits") == [13, 3, 41]
    assert entries(page, "Skills/TN", "Saves/TN", "Modifier on every roll") == [17, 12, -1]


def test_the_half_made_attack_can_be_finished(page):
    assert_shows(page, "26 against DEF 13", "1 Boon Point")
    page.set("Skilled Attack", True).press("Deal the damage")
    assert_shows(page, "Hit for 26")
    assert entries(page, "Foe's hits") == [15]
    assert_shows(page.press("Initiative"), "33 / 50", "19 DEF")


def test_the_other_tabs_have_their_questions(page):
    assert_has_the_questions(page)


def test_undo_goes_back_through_what_she_did():
    page = Driver(nw.PlayPage(), browser("novus"))
    assert "26 against DEF 13" not in page.press("Undo").text
    assert entries(page.press("Undo"), "Modifier on every roll", "Saves/TN") == [0, 12]
    assert_shows(page.press("Redo").press("Redo"), "26 against DEF 13")


def test_the_earlier_character_has_wounds_of_his_own():
    page = Driver(nw.PlayPage(), browser("novus")).press("Edit my character")
    offered = page.control("Earlier characters").options.values()
    page.set("Earlier characters", next(each for each in offered if "Bram" in each))
    assert_is_bram(page.press("Done"))


def test_personal_links_bring_the_wounds(visit):
    assert_is_ysolde(visit("Ysolde"))
    assert_is_bram(visit("Bram"))


def test_a_page_that_slept_on_another_tab_wakes_there(visit):
    page = visit("novus, on Attack")
    assert page.widget.question.describe() == TABS["Attack"]["describe"]
    assert_has_the_questions(page)
    assert_is_ysolde(page.open_tab("Me"))
    assert entries(page, "Foe's hits") == [15]


def test_nords_page_is_in_the_middle_of_a_turn():
    page = Driver(nw.PlayPage(game="Nord"), browser("nord"))
    assert_shows(page, "40 / 52", "1 action", "Longsword +2 · 20%", "walk, offensive stance")
    assert entries(page, "Stance", "Target's AC") == ["offensive", 19]
    assert entries(page.open_tab("Spells"), "Spell level", "Target's save score") == [4, 18]
    assert_shows(page.open_tab("Me"), "Sigrún")
    assert_shows(page.open_tab("Turn").press("Undo"), "2 actions", "Longsword +7 · 45%")


def test_nords_page_is_after_a_dodge():
    page = Driver(nw.PlayPage(game="Nord"), browser("nord, after a dodge"))
    assert_shows(page, "36 / 45", "15 AC", "1 action", "0 reactions", "Longsword −3 · 5%")
    assert entries(page, "Stance", "Target's AC") == ["defensive", 17]
    assert_shows(page.open_tab("Me"), "initiative count is 15")
    assert_shows(page.open_tab("Turn").press("New turn"), "36 / 45", "17 AC", "3 actions")


def test_nords_page_has_a_character_who_is_dying_before_her_first_turn():
    page = Driver(nw.PlayPage(game="Nord"), browser("nord, dying before her first turn"))
    assert_shows(page, "−4 / 45", "Dying", "flat-footed", "initiative count is 10")
    assert entries(page.open_tab("Turn"), "Surprise round") == [True]
    assert_shows(page.press("Start my turn"), "Roll to become stable −3")


def test_nords_page_wakes_with_its_character_or_its_question(visit):
    assert_shows(visit("nord"), "Sigrún", "52 / 52")
    assert visit("nord, on Shared").widget.question == nw.nord.Dodge(attack_bonus=9, ac=18)


@pytest.mark.parametrize(
    ("game", "tabs"),
    [("Novus", [*TABS, "Me", "Turn"]), ("Nord", ["Me", "Turn", "React", "Spells"])],
)
def test_opening_destroys_nothing(game, tabs):
    page = Driver(nw.PlayPage(game=game), browser(game.lower()))
    for tab in tabs:
        page.open_tab(tab)
    assert browser(game.lower()).items() <= page.storage.items()


# A campaign is put in force on import, so each runs in a process of its own.
IN_A_CAMPAIGN = """
import json, os, pathlib
import novus_widgets as nw
from tests.driver import Driver
from tests.released.frozen import assert_shows, browser

handout = pathlib.Path(os.environ["NOVUS_CAMPAIGN"], "handout.ipynb")
for cell in json.loads(handout.read_bytes())["cells"]:
    if cell["cell_type"] == "code":
        exec("".join(cell["source"]))
"""
PLAYED = {
    "novus": """
assert nw.novus.Check(bonus=10, tn=15).resolve([6, 7]).boon_points == 1
assert nw.rule("house.cocked-dice").title == "Cocked dice"
page = Driver(nw.PlayPage(), browser("campaign"))
assert_shows(page, "Maren", "39 / 50", "Climbing +6", "Flanking +2")
assert_shows(page.set("Who are you?", "Tobiah"), "36 / 43", "Stealth +8")
del os.environ["NOVUS_VISITORS"]
assert_shows(Driver(nw.GMPage()), "Toll Bridge rules", "Sister Odile", "Marsh Ogre", "75 / 75")
""",
    "nord": """
assert_shows(Driver(nw.PlayPage()).set("Who are you?", "Iria"), "45 / 45", "React")
""",
}


@pytest.mark.parametrize(("game", "name"), [("novus", "The Toll Bridge"), ("nord", "El puente")])
def test_a_new_campaign(game, name, tmp_path, capsys):
    """Its files lie in campaigns.json, where git and nbval take no notice of them."""
    (folder := tmp_path / "campaign").mkdir()
    for file, text in frozen("second/campaigns.json")[game].items():
        (folder / file).write_bytes(text.encode())
    assert main(["link", "--campaign", str(folder), "--repo", "owner/name"]) == 0
    printed = capsys.readouterr().out
    assert name in printed and "handout.ipynb" in printed
    run_python(IN_A_CAMPAIGN + PLAYED[game], NOVUS_CAMPAIGN=str(folder))
