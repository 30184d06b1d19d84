"""The Prepare tab and the party's state, on a campaign's GM's page and at its table."""

import pytest

import novus_widgets as nw
from novus_widgets.fight.forecast import batch, workload
from novus_widgets.novus.encounter import commands as c
from novus_widgets.novus.forecast.prospects import prospects
from novus_widgets.novus.ruleset import rules
from novus_widgets.views.forecast import share
from novus_widgets.views.page import Page
from novus_widgets.views.registry import report
from novus_widgets.widgets import jobs
from tests.campaigns import edit
from tests.driver import Driver, text_of
from tests.table.room import Room, write_campaign

pytestmark = pytest.mark.filterwarnings("ignore:.*is not given for")

FOES = """Name,Hits,AB,DEF,Base Damage,AR,Qty,Encounter
Rat,30,14,20,8,0,4,The cellar
Smuggler,60,18,22,7,4,2,The dock
Chief,48,19,25,9,6,1,The dock
"""


def prepared(folder):
    (folder / "foes.csv").write_text(FOES)
    return folder


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Ash and Bo have 60 hits each."""
    monkeypatch.setattr(rules, "_default", ["standard"])
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(prepared(write_campaign(tmp_path / "game"))))
    return tmp_path / "game"


@pytest.fixture
def room(tmp_path):
    room = Room(tmp_path)
    prepared(room.campaign)
    room.restart()
    return room


def opened():
    return Driver(nw.GMPage())


def start(page, name):
    return page.set("Tracker", "Prepare").press(f"Start {name}")


def state(page):
    return {each.name: (each.hits, each.health) for each in page.widget.value.members}


def names(page):
    return [each.name for each in page.widget.value.fighters]


def test_it_opens_on_prepare_with_no_foe_set_up(folder):
    page = opened()
    assert page.widget.tab == "Prepare" and names(page) == ["Ash", "Bo"]
    # The battle is so one-sided that the page stops after a quarter of its fights.
    found = nw.read_campaign().encounters["The dock"].replace(fights=2500).run()
    assert " ".join(share(found, found.wins).split()) in page.text
    assert names(page.set("Tracker", "Files").press("Start a new fight")) == ["Ash", "Bo"]


def test_the_fight_that_starts_is_the_one_that_was_forecast(folder):
    edit(folder / "campaign.toml", "[gm]", '[gm]\ntargets = "in-order"')
    page = opened().set("Hurt 1", "20").set("Hurt 2", "bleeding 3").set("Encounter", "The dock")
    shown = page.set("Count of Smuggler", 1).set("Ambush", "foes").text
    scene = page.press("Start The dock").widget.value
    assert [(f.hits, f.surprised) for f in scene.fighters] == [
        (40, False), (60, False), (60, True), (48, True)
    ]  # fmt: skip
    found = prospects(scene).run()
    assert scene.targets == "in-order" and 0 < found.wins < found.fights
    for count in (found.wins, found.fights - found.unharmed):
        assert " ".join(share(found, count).split()) in shown


def test_tuning_outlasts_a_restart_and_an_edit_of_the_foes(folder):
    opened().set("Count of Rat", 6).set("Ambush", "party")
    edit(folder / "foes.csv", "Rat,30", "Bat,5,1,10,1,0,1,The cellar\nRat,33")
    page = opened()
    assert "Bat, Rat × 6; the party is surprised" in page.text
    assert [f.hits for f in page.press("Start The cellar").widget.value.fighters[3:]] == [33] * 6


def test_a_count_of_0_leaves_a_kind_out_but_not_the_last(folder):
    page = opened().set("Encounter", "The dock").set("Count of Chief", 0)
    assert "at least one foe" in page.set("Count of Smuggler", 0).error
    assert "Chief" not in names(opened().press("Start The dock"))


def test_working_backward_sets_the_count_nearest_to_the_wanted_chance(folder):
    page = opened().set("Count of Rat", 9).set("Wanted chance, %", "50").press("Find it")
    battle = nw.read_campaign().encounters["The cellar"]
    count = page.control("Count of Rat").value
    misses = [abs(battle.replace(foes__count=count + n).chance - 0.5) for n in (0, -1, 1)]
    assert count != 9 and misses[0] == min(misses)


def test_a_tick_made_during_a_search_stays(folder, monkeypatch):
    page = opened().set("Count of Rat", 9).set("Wanted chance, %", "50")
    monkeypatch.setattr(jobs, "MOMENT_SECONDS", 0)
    page.waits_for_work = False
    page.press("Find it").set("The cellar/In the day", True).go_on()
    assert "the nearest to 50%" in page.text and page.control("The cellar/In the day").value


def test_costly_odds_have_one_stop_that_holds_when_the_page_is_drawn_again(folder, monkeypatch):
    page = opened()
    monkeypatch.setattr(workload, "COSTLY_TURNS", 1)
    monkeypatch.setattr(jobs, "MOMENT_SECONDS", 0)
    page.waits_for_work = False
    page.set("Hurt 1", "11").press("Work out the odds").press("Stop")
    page.widget.refresh()
    assert "Stopped before the end" in page.text
    assert "Work out the odds" not in page.press("Go on").go_on().text and "±" in page.text


def test_the_ticked_encounters_make_a_day_from_the_partys_state(folder):
    page = opened().set("Hurt 1", "10").set("Count of Rat", 2).set("The cellar/In the day", True)
    page.set("The dock/In the day", True).set("Hits healed after each battle", 4)
    page = opened()
    if "Work out the day" in page.text:
        page.press("Work out the day")
    cellar, dock = nw.read_campaign().encounters.values()
    first = cellar.replace(foes__count=2, party__Ash__hits_left=50)
    day = nw.novus.Day(battles=[first, dock], healing=4)
    assert text_of(Page().render(report(day).answer)) in page.text


def test_those_who_sit_out_and_the_dead_keep_their_state_through_fights(folder):
    page = start(opened(), "The cellar").set("Hurt 1", "25").set("Hurt 2", "9")
    page.press("Initiative/Roll").set("Tracker", "Prepare").set("Joins Ash", False)
    assert "Ash" not in names(page.press("Start The dock"))
    page.set("Hurt 1", "dead").set("Tracker", "Files").press("Start a new fight")
    page = opened().set("Tracker", "Roster")
    assert state(page) == {"Ash": (35, "fighting"), "Bo": (51, "dead")}
    assert "Ash Party 35 / 60" in page.text and "Bo Party dead" in page.text


def test_a_rest_heals_once_and_can_be_undone(folder):
    page = opened().set("Hurt 1", "30")
    assert "No Con is given for Ash" in page.text and "Roll First Aid" not in page.text
    page.set("Ranks", 3).set("Or a called-out total", "20")
    other = opened()
    tap = page.aim("Rest")
    page.post(tap, tap)
    other.press("Rest")
    assert state(other)["Ash"] == state(page.return_to_it())["Ash"] == (38, "fighting")
    assert state(page.press("Another rest…").press("Rest").press("Undo"))["Ash"][0] == 38


def test_the_gm_sets_a_state_by_hand_and_says_who_is_who(folder):
    start(opened().set("Joins Ash", False), "The dock")
    page = opened().set("Tracker", "Prepare").set("Member", "Ash").set("Hits left", 11)
    edit(folder / "party.csv", "Ash,60", "Ashe,64")
    assert "Ash (11 of 60 hits) is no longer in the roster" in start(opened(), "The cellar").text
    page = opened().set("Who is Ash/Ash is now called", "Ashe")
    assert state(page) == {"Ashe": (15, "fighting"), "Bo": (60, "fighting")}
    assert "no longer in the roster" not in page.text


def test_a_member_who_has_left_has_their_wounds_if_they_come_back(folder):
    page = opened().set("Hurt 1", "30")
    before = (folder / "party.csv").read_text()
    edit(folder / "party.csv", "Ash,60", "Cy,50")
    page.return_to_it().press("Ash has left the party")
    assert names(start(page, "The dock"))[:2] == ["Cy", "Bo"]
    (folder / "party.csv").write_text(before)
    assert start(opened(), "The cellar").widget.value[1].hits == 30


def test_the_files_hits_left_count_once_and_a_later_edit_is_offered(folder):
    (folder / "party.csv").write_text("Name,HP,Max HP,AB,DEF,Damage,AR\nAsh,12,44,5,15,5,0")
    page = start(start(opened(), "The dock").set("Hurt 1", "2"), "The cellar")
    edit(folder / "party.csv", "Ash,12", "Ash,030")
    assert state(page.return_to_it())["Ash"][0] == 10
    assert state(page.set("Tracker", "Prepare").press("Put Ash at 30"))["Ash"][0] == 30


@pytest.mark.parametrize("is_uploaded", [False, True])
@pytest.mark.parametrize(
    ("answer", "title", "hits"),
    [
        ("Open it with the party as it is now", "The cellar", 25),
        ("Open it as it was", "The cellar", 55),
        ("Stay here", "The dock", 25),
    ],
)
def test_an_older_fight_asks_before_it_changes_the_party(folder, is_uploaded, answer, title, hits):
    page = start(opened(), "The cellar").set("Hurt 1", "5")
    older, data = page.widget.fight.document.record.id, page.widget.fight.to_bytes()
    start(page, "The dock").set("Hurt 1", "30").set("Tracker", "Files")
    page.upload("Upload a fight", "a.json", data) if is_uploaded else page.set(
        "Earlier fights", older
    )
    assert "Ash: 25 of 60 hits now; 55 of 60 hits in that fight." in page.text
    page.press(answer)
    assert (opened().widget.fight.title, state(opened())["Ash"][0]) == (title, hits)


def test_it_works_from_the_pages_roster_without_a_campaign():
    page = opened().set("Tracker", "Prepare")
    kind = page.widget.roster[-1].name
    page.set(f"Count of {kind}", 2)
    assert f"{kind} 2" in names(start(opened(), "The foes"))


def test_phones_show_the_same_state_next_week_with_an_edited_row(room):
    room.seated("Ash"), room.seated("Bo")
    start(room.gm, "The cellar").set("Hurt 1", "25").set("Hurt 2", "9")
    start(room.gm.set("Tracker", "Prepare").set("Joins Ash", False), "The dock")
    edit(room.campaign / "party.csv", "Ash,60", "Ash,70")
    edit(room.campaign / "party.csv", "Bo,60,20,20,5,4,10", "Bo,61,20,20,5,4,17")
    room.restart()
    ash, bo = room.phone("Ash's phone"), room.phone("Bo's phone")
    assert "45 / 70" in ash.text and "not in this fight" not in ash.text and "52 / 61" in bo.text
    room.gm.set("Tracker", "Prepare").press("Rest")
    assert "50 / 70" in ash.text and "Ash rests for 1 night" in bo.text
    room.rule(c.RollChecks(fighters=[1], skill="Dex Save", asked=[1]))
    assert "Roll Dex Save +17" in bo.text
    sent = b"".join(ash.sent + bo.sent)
    assert not any(word in sent for word in (b"Smuggler", b"Rat", b"The dock", b"the heir"))


def test_no_forecast_holds_the_tables_lock(room, monkeypatch):
    context, held, fight = room.gm.widget.context, [], batch.fight

    def watched(*given, **named):
        held.append(context._holds_the_table)
        return (yield from fight(*given, **named))

    monkeypatch.setattr(batch, "fight", watched)
    room.gm.set("Hurt 1", "13").set("Count of Rat", 7)
    room.gm.set("The cellar/In the day", True).set("The dock/In the day", True)
    assert "Battle by battle" in room.gm.text
    assert held and not any(held)


def test_what_was_overruled_lasts_for_one_fight(folder):
    page = start(opened(), "The cellar")
    page.widget.do(c.Hurt(who=2, hits=7))
    page.widget.do(c.Overrule(who=2, changes={"sheet.side": "foes", "sheet.defense": 30}))
    bo = start(page, "The dock").widget.value[2]
    assert (bo.name, bo.side, bo.sheet.defense, bo.hits) == ("Bo", "party", 20, 53)


def test_a_slip_in_a_rows_hits_heals_nobody_once_it_is_corrected(folder):
    page = start(opened(), "The cellar").set("Hurt 1", "40")
    edit(folder / "party.csv", "Ash,60", "Ash,6")
    assert state(start(page, "The dock"))["Ash"] == (1, "fighting")
    edit(folder / "party.csv", "Ash,6", "Ash,60")
    assert state(start(page, "The cellar"))["Ash"] == (20, "fighting")


def test_undo_in_an_earlier_fight_does_not_revive_the_dead(folder):
    page = start(opened(), "The cellar").set("Hurt 1", "1")
    earlier = page.widget.fight.document.record.id
    start(page, "The dock").set("Hurt 2", "dead").set("Tracker", "Files")
    page.set("Earlier fights", earlier).press("Open it with the party as it is now").press("Undo")
    assert "later fights" in page.error and state(page)["Bo"][1] == "dead"


def test_players_learn_neither_of_the_ambush_nor_of_other_encounters_foes(room):
    (room.campaign / "foes.csv").write_text(FOES + "Rat,30,14,20,8,0,2,The road\n")
    room.restart()
    ash, tv = room.seated("Ash"), room.tv()
    page = room.gm.widget
    road = page.next_fight.encounters["The road"]
    page.begin(page.next_fight.fight(page.next_fight.members(), road, surprised="party"))
    room.settle()
    assert "urprised" not in ash.text + tv.text
    room.gm.press("Ask for initiative")
    assert "Surprised" in ash.text and "Rat 2" in tv.text and "Rat 5" not in tv.text
    assert "The roster has changed" not in room.gm.text


def test_a_practice_page_warns_of_the_campaigns_fight_and_keeps_it_out_of_its_recap(folder):
    start(opened(), "The cellar").set("Hurt 1", "dead")
    practice = Driver(nw.GMPage(nw.read_campaign().party))
    assert "belongs to your campaign" in practice.text
    assert "Nothing to recap" in practice.set("Tracker", "Recap").text
    assert "1 time, and died" in opened().set("Tracker", "Recap").text


def test_the_progress_of_a_forecast_stands_below_the_count_boxes(folder, monkeypatch):
    page = opened().set("Tracker", "Prepare")
    for name in ("MOMENT_SECONDS", "FIRST_SECONDS", "BRIEF_SECONDS"):
        monkeypatch.setattr(jobs, name, 0)
    page.waits_for_work = False
    text = page.set("Count of Rat", 5).text
    assert text.index("Ambush") < text.index("Simulating:")
    assert len(page.widget._page.jobs) == 1
    assert "Simulating" not in page.go_on().text
