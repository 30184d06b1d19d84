"""What a notebook learns of a campaign: `read_campaign`, chapter 08 and a handout's rolls."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.app.campaign.handouts import setup_code
from novus_widgets.app.cli import main
from novus_widgets.app.live.cells import CellRunner
from novus_widgets.hosts.host import Host
from novus_widgets.page_context import PageContext
from tests.campaigns import edit
from tests.driver import Driver, Storage

CHAPTER = Path(__file__).parents[2] / "workbooks" / "08-at-the-table.ipynb"
HEAD = "Name,Side,Hits,AB,DEF,Base Damage,AR,Str Bonus,Ranks,Init"
PARTY = f"""{HEAD},Skill: Climbing,Con Save
Ysolde,party,12/44,9,19,8,3,0,0,0,7,4
Brannoc,party,51,11,17,10,6,0,0,0,,9
"""
FOES = f"""{HEAD},Qty,Scene
Rat,,9,3,14,2,0,0,0,0,3,The cellar
Smuggler,,30,8,17,7,4,0,0,0,2,The dock
Guard,party,30,8,17,7,4,0,0,0,1,The dock
"""


def names(fighters):
    return [each.name for each in fighters]


@pytest.fixture
def folder(tmp_path):
    main(["new", str(made := tmp_path / "my game")])
    (made / "party.csv").write_text(PARTY)
    (made / "foes.csv").write_text(FOES)
    return made


@pytest.fixture
def in_force(folder, monkeypatch):
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(folder))
    return folder


def test_a_campaign_gives_its_party_foes_rules_and_encounters(folder, monkeypatch):
    edit(folder / "house-rules.toml", "# boon_step", "boon_step")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder.parent))
    game = nw.read_campaign("~/my game")
    assert game == nw.read_campaign(folder) == nw.read_campaign(f"{folder}/campaign.toml")
    assert (game.party["Ysolde"].present_hits, len(game.foes)) == (12, 6)
    assert list(game.encounters) == ["The cellar", "The dock"]
    dock = game.encounters["the dock"]
    assert names(dock.party) == ["Ysolde", "Brannoc", "Guard"]
    assert names(dock.foes) == ["Smuggler", "Smuggler 2"]
    assert dock.rules == game.rules != "standard"
    with pytest.raises(KeyError, match="Did you mean 'The cellar'"):
        game.encounters["The celar"]


def test_an_ally_with_no_encounter_joins_them_all(folder):
    edit(folder / "foes.csv", "1,The dock", "1,")
    battles = nw.read_campaign(folder).encounters.values()
    assert [each.party[-1].name for each in battles] == ["Guard", "Guard"]


def test_the_gms_page_tells_what_was_assumed_about_an_edit(in_force):
    page = Driver(nw.GMPage()).set("Tracker", "Roster")
    assert "were read" not in page.text
    edit(in_force / "foes.csv", "Rat,,", "Rat,prty,")
    assert "foes.csv: Row 2 has the side 'prty'" in page.return_to_it().text


def test_an_encounter_that_is_too_large_spoils_no_other(folder):
    edit(folder / "foes.csv", "3,The cellar", "51,The cellar")
    encounters = nw.read_campaign(folder).encounters
    assert len(encounters["The dock"].foes) == 2
    with pytest.raises(nw.InputError, match=r"'The cellar' cannot be forecast.\nfoes: .* 50"):
        encounters["The cellar"]


@pytest.mark.parametrize(
    ("path", "told"),
    [(None, "No campaign is in force"), ("nowhere", "is not a campaign"), (3, "must be a camp")],
)
def test_what_is_no_campaign_is_refused(path, told):
    with pytest.raises(nw.InputError, match=told):
        nw.read_campaign(path)


def test_the_campaign_in_force_follows_edits_and_never_hides_a_mistake(in_force):
    assert len(nw.read_campaign().foes) == 6
    edit(in_force / "foes.csv", "3,The cellar", "13,The cellar")
    assert len(nw.read_campaign().foes) == 16
    edit(in_force / "foes.csv", "13,The cellar", "1d4,The cellar")
    with pytest.raises(nw.InputError, match=r"foes.csv, row 2, column K \(Qty\): '1d4' is dice"):
        nw.read_campaign()


@pytest.mark.parametrize(
    "setting",
    [
        {"NOVUS_VISITORS": "1"},
        {"NOVUS_SITE": "https://site.invalid/"},
        {"BINDER_LAUNCH_HOST": "https://hub.invalid", "BINDER_PERSISTENT_REQUEST": "v2/gh/a/b/c"},
    ],
)
def test_players_kernels_get_no_foes_even_if_the_file_is_there(in_force, monkeypatch, setting):
    for name, value in setting.items():
        monkeypatch.setenv(name, value)
    for game in (nw.read_campaign(), nw.read_campaign(in_force)):
        assert (names(game.party), game.foes, len(game.encounters)) == (
            ["Ysolde", "Brannoc"],
            (),
            0,
        )
    assert nw.Roster().value == novus.sample_roster()
    with pytest.raises(nw.InputError, match="no file"):
        nw.Roster("foes.csv")


def test_chapter_8_starts_from_the_campaign_and_its_hints_work(in_force, monkeypatch):
    cells, runner = nbformat.read(CHAPTER, 4).cells, CellRunner()
    (workbooks := in_force / "workbooks").mkdir()
    monkeypatch.chdir(workbooks)
    monkeypatch.setattr(novus, "boon_worth", lambda battle: battle.rough)  # it takes seconds
    for number, cell in enumerate(cells):
        if cell.cell_type == "code":
            runner.run(number, cell.source)
    [hints] = [cell.source for cell in cells if "Your roster in other chapters" in cell.source]
    runner.names["path"] = in_force / "party.csv"
    for hint in re.findall(r"`((?:nw|novus|roster)[^`]*[)\]])`", hints):
        runner.run(-1, hint)
    assert runner.errors == {}
    assert names(runner.names["roster"].value)[:3] == ["Ysolde", "Brannoc", "Rat"]
    battle = Driver(nw.explore(novus.Battle(fights=100), roster=runner.names["roster"]))
    for name, wanted in nw.read_campaign().encounters.items():
        taken = battle.set("Take an encounter", name).widget.value
        assert (taken.party, taken.foes) == (wanted.party, wanted.foes)


def test_practice_in_the_chapter_is_not_the_campaigns_fight(in_force):
    practice = Driver(nw.EncounterTracker(nw.Roster())).press("Roll initiative")
    assert practice.widget.fight.scene.has_started
    assert not Driver(nw.GMPage()).widget.fight.scene.has_started


def test_the_roster_shows_and_edits_hits_left_and_encounters(in_force):
    page = Driver(nw.Roster()).set("Roster", "Edit")
    assert "12/44" in page.text and "The cellar" in page.text
    assert "at most the full 44" in page.set("Hits left", 45).error
    page.set("Hits left", 20).set("Fighter", "Rat 3").set("Encounter", "The dock")
    assert (page.widget["Ysolde"].hits_left, page.widget["Rat 3"].encounter) == (20, "The dock")


CELLS = """
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
assert shell.run_cell("import novus_widgets as nw").success
for cell in ("nw.GMPage()", "nw.Roster()", "nw.read_campaign()"):
    assert not shell.run_cell(cell).success
"""


def test_a_mistake_gives_its_message_and_no_traceback(in_force, capsys):
    edit(in_force / "party.csv", "Brannoc,party", "Brannoc,prty")
    told = "party.csv, row 3, column B (Side): 'prty' is not the party's side."
    run = subprocess.run([sys.executable, "-c", CELLS], capture_output=True, text=True, check=True)
    assert told in run.stderr and run.stdout.count(told) == 3
    assert "Traceback" not in run.stdout + run.stderr and "reading.py" not in run.stdout
    for command in ([], ["play"], ["link"], ["export", str(in_force.parent / "site")]):
        assert main([*command, "--campaign", str(in_force)]) == 1
        assert told in capsys.readouterr().err


def page_of(folder, make, browser, setup=""):
    with PageContext(Host(None, campaign=folder)).active():
        exec(setup, {})
        return Driver(make(), browser)


def climb():
    return nw.RollBuilder(novus.Check(name="Climbing", bonus=5, tn=18))


def test_a_handouts_roll_takes_the_bonus_of_the_browsers_character(folder):
    browser = Storage()
    page = page_of(folder, climb, browser, setup_code())
    assert page.widget.value.bonus == 5 and "This bonus is an example" in page.text
    play = page_of(folder, nw.PlayPage, browser).set("Who are you?", "Ysolde")
    assert "12 / 44" in play.text
    stored = dict(browser)
    page = page_of(folder, climb, browser, setup_code())
    assert page.widget.value.bonus == 7 and "Ysolde's own bonus in Climbing, +7" in page.text
    assert "Ysolde has +7" in page.set("Bonus", 9).press("Roll").text
    assert page.widget.value.bonus == 9 and browser == stored
    assert page_of(folder, climb, browser).widget.value.bonus == 5  # a chapter's example
    assert page_of(folder, climb, browser, setup_code("Brannoc")).widget.value.unskilled


@pytest.mark.parametrize(
    ("roll", "bonus", "told"),
    [
        (novus.Check(name="climbing", bonus=5), 0, "Brannoc's roll, with no ranks"),
        (novus.Save(name="Constitution Save", bonus=5), 9, "Brannoc's own bonus"),
        (novus.Check(name="The guard's Perception", bonus=5), 5, "this bonus is only an example"),
    ],
)
def test_a_handouts_roll_follows_the_seat(folder, roll, bonus, told):
    page = page_of(folder, lambda: nw.explore(roll), Storage(), setup_code("Brannoc"))
    assert page.widget.value.bonus == bonus and told in page.text
