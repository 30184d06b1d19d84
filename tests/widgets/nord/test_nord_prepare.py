"""A Nord campaign's GM's page: Prepare, pasted monsters and the party between fights."""

import subprocess
import sys
from random import Random

import pytest

import novus_widgets as nw
from novus_widgets import nord
from novus_widgets.nord.character_file import write_character
from novus_widgets.nord.encounter import commands as c
from novus_widgets.views.estimates import share_text
from novus_widgets.views.page import Page
from novus_widgets.views.registry import report
from tests.campaigns import edit
from tests.driver import Driver, text_of
from tests.length import repeats
from tests.monkey import MARKUP, something_for

ASH = nord.Character(name="Ash", bab=4, strength=16, armor=5, hit_points=30, hit_dice=4)
BO = ASH.replace(name="Bo", hit_points=24, hit_dice=3)
BLOCK = """{name} CR 2
XP 600
N Medium animal
Init +1; Senses Perception +2
DEFENSE
AC 14, touch 11, flat-footed 13 (+1 Dex, +3 natural)
hp {hp} (3d8+6)
Fort +5, Ref +4, Will +1
OFFENSE
Speed 30 ft.
Melee bite +6 (1d8+6)
STATISTICS
Str 18, Dex 12, Con 14, Int 2, Wis 10, Cha 6
Base Atk +2; CMB +6; CMD 17
Feats Endurance
Skills Perception +2
"""
MANIFEST = """game = "nord"
id = "marsh"
[players]
characters = ["ash.json", "bo.json"]
[gm]
foes = ["foes.txt"]
[options]
stances = true
"""


def write_sheet(folder, file, sheet):
    (folder / file).write_text(write_character(sheet))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "game"
    folder.mkdir()
    (folder / "campaign.toml").write_text(MANIFEST)
    write_sheet(folder, "ash.json", ASH)
    write_sheet(folder, "bo.json", BO)
    cur, boar = BLOCK.format(name="Cur", hp=12), BLOCK.format(name="Boar", hp=33)
    foes = f"Encounter: The yard\n3 x Cur\n\n{cur}\nEncounter: The wood\n\n{boar}"
    (folder / "foes.txt").write_text(foes)
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(folder))
    return folder


def opened():
    return Driver(nw.GMPage())


def names(page):
    return [each.name for each in page.widget.value.fighters]


def state(page):
    return {each.name: (each.hits, each.health) for each in page.widget.value.members}


def with_odds(page):
    return page.press("Work out the odds") if "Work out the odds" in page.text else page


def odds_of(battle):
    """The chance in Nord, and beside it that in standard Pathfinder."""
    found = (each.run() for each in (battle, battle.replace(standard=True)))
    return " ".join(" Standard: ".join(share_text(each.share(each.wins)) for each in found).split())


def test_it_opens_on_the_campaigns_odds_beside_standard_pathfinders(folder):
    page = with_odds(opened())
    assert isinstance(page.widget, nw.GMPage)
    assert page.widget.tab == "Prepare" and names(page) == ["Ash", "Bo"]
    assert odds_of(nw.read_campaign().encounters["The yard"]) in page.text
    for tab in page.widget.tabs:
        assert " hits" not in page.set("Tracker", tab).text.partition("Rules")[0]


def test_the_odds_and_the_fight_have_the_tuning_and_the_partys_state(folder):
    page = opened().set("Hurt 1", "10").set("Hurt 1", "4 nonlethal").set("Hurt 2", "fatigued")
    page.set("Count of Cur", 2).set("Ambush", "party")
    battle = nw.read_campaign().encounters["The yard"].replace(foes__count=2, surprised="party")
    battle = battle.replace(hit_points_left={"Ash": 16}, party__Bo__conditions=["fatigued"])
    page = with_odds(opened())
    assert odds_of(battle) in page.text
    scene = page.press("Start The yard").widget.value
    assert [(f.hits, f.surprised) for f in scene.fighters] == [
        (20, True), (24, True), (12, False), (12, False)
    ]  # fmt: skip
    assert scene[2].conditions == ("fatigued",) and scene[1].wounds.nonlethal == 4


def test_a_pasted_monster_is_judged_kept_fought_and_removed(folder):
    block = BLOCK.format(name="Elk", hp=20)
    page = opened().set("Stat block", block).set("How many", 2).press("Add it and see the odds")
    assert page.control("Count of Elk").value == 2
    edit(folder / "foes.txt", "3 x Cur", "1 x Cur")
    page = with_odds(opened())
    assert (
        odds_of(nord.Battle(party=[ASH, BO], foes=[nord.read_stat_block(block)] * 2)) in page.text
    )
    page.set("It joins", "The wood").set("Stat block", block).press("Add it and see the odds")
    assert names(page.press("Start The wood")) == ["Ash", "Bo", "Boar", "Elk"]
    page.set("Tracker", "Roster").press("2/Remove Elk")
    assert [each.name for each in page.widget.roster.encounters["The wood"]] == ["Boar"]


def test_the_ticked_encounters_make_a_day_from_the_partys_state(folder):
    page = opened().set("Hurt 1", "5").set("Count of Cur", 1).set("The yard/In the day", True)
    page.set("The wood/In the day", True).set("Hit points healed after each battle", 4)
    if "Work out the day" in page.text:
        page.press("Work out the day")
    yard, wood = nw.read_campaign().encounters.values()
    first = yard.replace(foes__count=1, hit_points_left={"Ash": 25})
    assert (
        text_of(Page().render(report(nord.Day(battles=[first, wood], healing=4)).answer))
        in page.text
    )


def test_those_who_sit_out_and_the_dead_keep_their_state_through_fights_and_edits(folder):
    page = opened().press("Start The yard").set("Hurt 1", "12")
    page.widget.do(c.StartFight())
    page.set("Tracker", "Prepare").set("Joins Ash", False).press("Start The wood")
    assert names(page) == ["Bo", "Boar"]
    page.set("Hurt 1", "40")
    write_sheet(folder, "ash.json", ASH.replace(hit_points=38))
    write_sheet(folder, "bo.json", BO.replace(hit_points=60))
    assert state(opened()) == {"Ash": (26, "able"), "Bo": (-16, "dead")}
    assert state(page.set("Tracker", "Roster")) == state(opened())


def test_a_renamed_character_gets_their_wounds_back(folder):
    opened().set("Hurt 1", "12")
    write_sheet(folder, "ash.json", ASH.replace(name="Asha"))
    page = opened()
    assert "Ash (18 of 30 hit points) is no longer in the roster" in page.text
    assert state(page.set("Who is Ash/Ash is now called", "Asha")) == {
        "Asha": (18, "able"), "Bo": (24, "able")
    }  # fmt: skip


def test_the_dying_are_made_stable_by_hand_and_then_rest_once(folder):
    page = opened().set("Hurt 1", "33").set("Hurt 2", "10")
    assert page.control("Rests Ash").disabled
    page.set("Stable", True).set("Nights", 2).press("Resting/Rest")
    assert state(page) == {"Ash": (5, "able"), "Bo": (20, "able")}
    assert "The party has rested" in page.text


def test_one_who_sits_out_is_set_by_hand_during_a_fight(folder):
    page = opened().set("Joins Bo", False).press("Start The yard")
    page.widget.do(c.StartFight())
    page.set("Tracker", "Prepare").set("Member", page.widget.value.absent[0].id)
    page.set("Hit points left", -20).set("Dead", False).set("Add a lasting condition", "sickened")
    [bo] = page.widget.value.absent
    assert (bo.hits, bo.conditions) == (1, ("sickened",))
    assert not page.press("End sickened").widget.value.absent[0].effects


def test_a_fight_under_way_is_offered_the_campaigns_new_options(folder):
    page = opened().press("Start The yard")
    edit(folder / "campaign.toml", "stances = true", "stances = false")
    assert not opened().press("Use the campaign's options").widget.value.options.stances
    assert "Use the campaign's options" not in page.set("Tracker", "Log").text


def test_other_rosters_have_fights_of_their_own(folder):
    Driver(nw.GMPage({"party": [ASH], "A twin": [BO]})).press("Start A twin").set("Hurt 1", "7")
    assert state(opened())["Ash"] == (30, "able")
    with pytest.raises(nw.InputError, match="only Nord Characters"):
        nw.GMPage([ASH, "Bo"])


def test_a_sheet_with_no_hit_points_is_named_and_can_still_fight():
    page = Driver(nw.GMPage({"party": [ASH.replace(hit_points=None)], "A twin": [BO]}))
    assert "needs the hit points of Ash" in page.text
    assert (
        "6 damage" in page.press("Start A twin").set("Hurt 1", "6").set("Tracker", "Prepare").text
    )


@pytest.mark.parametrize(("game", "other"), [("nord", "novus"), ("novus", "nord")])
def test_with_no_campaign_it_has_a_sample_and_loads_no_widget_of_the_other_game(game, other):
    code = f"import sys, novus_widgets as nw; assert nw.GMPage(game={game!r}).value.fighters\n"
    code += f"assert not [m for m in sys.modules if '.widgets.{other}.' in m]"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_random_taps_between_fights_cause_no_fault(seeded_dice):
    random = Random(1)
    seeded_dice(random)
    page = Driver(nw.GMPage({"party": [ASH, BO], "A twin": [BO]}))
    for step in range(repeats(15, 150)):
        if step % 5 == 0:
            page.set("Tracker", random.choice(["Prepare", "Prepare", "Roster", "Files", "Recap"]))
        key = random.choice([key for key, each in page.controls.items() if not each.disabled])
        assert MARKUP not in page.send(key, something_for(page.controls[key], random)).html


def test_odds_that_leave_out_all_of_a_foes_damage_say_so_in_the_list():
    iria = nord.Character(name="Iria", hit_points=9)
    gnats = nord.Character(name="Gnats", hit_points=9, weapon={"count": 0})
    page = Driver(nw.GMPage({"party": [iria], "First": [iria.replace(name="Bo")], "Bog": [gnats]}))
    assert "These odds include no damage from Gnats" in page.text
