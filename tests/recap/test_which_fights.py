"""Which fights a recap takes, and how it groups them."""

import json
import shutil
import threading
from itertools import pairwise
from pathlib import Path

import pandas as pd
import pytest

import novus_widgets as nw
from novus_widgets.hosts.host import Host
from novus_widgets.novus.encounter import commands as c
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.page_context import PageContext
from novus_widgets.widgets.fight import recap as recap_module
from novus_widgets.widgets.novus.gm import recap as novus_recap
from tests.driver import Driver
from tests.novus.encounter.table import ASH, CUR, FIGHTERS
from tests.recap.fights import Script, clock, row_of
from tests.table.room import HOST, Room, write_campaign

RELEASED = Path(__file__).parents[1] / "released"


def play(tracker, damage, when="2026-03-06 20:00", title=""):
    """Begin a fight in which Ash loses some hits."""
    with clock(when):
        tracker.begin(Fight.start(FIGHTERS, title=title or f"Trap {damage}"))
        tracker.do(c.Hurt(who=ASH, hits=damage))
    return tracker.fight.document.record.id


def taken(recap):
    return row_of(recap)["damage_taken"]


def in_campaign(folder, saves, id):
    manifest = write_campaign(folder) / "campaign.toml"
    manifest.write_text(manifest.read_text().replace('id = "test"', f'id = "{id}"' if id else ""))
    return PageContext(Host(saves, campaign=folder)).active


def test_a_campaign_has_only_its_own_fights(tmp_path, saves):
    campaigns = {n: in_campaign(tmp_path / str(n), saves, id) for n, id in enumerate("ab", 1)}
    campaigns[4] = in_campaign(tmp_path / "no id", saves, "")
    for damage, active in campaigns.items():
        with active():
            play(nw.GMPage(), damage)
    play(nw.EncounterTracker(), 8)
    for damage, active in campaigns.items():
        with active():
            assert taken(nw.Recap()) == damage
    assert taken(nw.Recap()) == 15


@pytest.mark.parametrize(
    "setting",
    [
        {"SERVER_SOFTWARE": "voila/0.5"},
        {"NOVUS_VISITORS": "1"},
        {"NOVUS_SITE": "https://example.org/"},
        {"BINDER_LAUNCH_HOST": "https://example.org", "BINDER_PERSISTENT_REQUEST": "v2/gh/a/b/c"},
    ],
    ids=lambda setting: next(iter(setting)),
)
def test_a_players_kernel_reaches_no_saves(setting, monkeypatch):
    play(nw.EncounterTracker(), 8)
    for name, value in setting.items():
        monkeypatch.setenv(name, value)
    recap = nw.Recap()
    assert recap.to_frame().empty
    assert "This page has no saved fights" in Driver(recap).text
    assert "Ash" not in recap.players_page()


def test_an_evening_runs_past_midnight_and_reopening_moves_nothing():
    tracker = nw.EncounterTracker()
    first = play(tracker, 1, "2026-03-06 22:00")
    play(tracker, 2, "2026-03-07 02:30")
    play(tracker, 4, "2026-03-07 06:30")
    play(tracker, 8, "2026-03-14 00:15")
    with clock("2026-03-20 20:00"):
        tracker.resume(first)
        tracker.do(c.Heal(who=ASH, hits=1))
    page = Driver(nw.Recap())
    evenings = ["All fights", "Friday 13 March 2026", "Friday 6 March 2026"]
    assert list(page.control("Evening").options.values()) == evenings
    assert taken(page.widget) == 15
    assert taken(page.set("Evening", evenings[2]).widget) == 7
    assert taken(page.set("Trap 2", False).widget) == 5
    page.set("Evening", evenings[1]).set("Evening", evenings[2])
    assert "Fights: 2 of 3" in page.text
    assert "No fight is ticked" in page.set("Trap 1", False).set("Trap 4", False).text
    assert page.control("Download the players' page").disabled


def test_a_fight_that_was_set_up_earlier_belongs_to_the_evening_of_its_play():
    with clock("2026-03-02 12:00"):
        fight = Script().do(c.SetVisibility(fighters=[CUR], visibility="hidden"))
    with clock("2026-03-06 20:00"):
        fight.initiative()
    assert "Friday 6 March 2026" in fight.recap.players_page()


def test_an_upload_counts_once_and_an_older_one_takes_nothing_away():
    tracker = nw.EncounterTracker()
    play(tracker, 1)
    early = tracker.fight.to_bytes()
    tracker.do(c.Hurt(who=ASH, hits=2))
    tracker.begin(Fight.read(Fight.kind, early))
    assert taken(nw.Recap()) == 3
    tracker.do(c.Hurt(who=ASH, hits=4))  # the GM goes on from the upload
    assert taken(nw.Recap()) == 5
    assert "leaves out 1 copy" in Driver(nw.Recap()).text


def test_two_fights_with_the_same_steps_are_two():
    tracker = nw.EncounterTracker()
    play(tracker, 1, "2026-03-06 20:00")
    play(tracker, 1, "2026-03-06 20:05")
    assert taken(nw.Recap()) == 2


@pytest.mark.parametrize(("use_copy", "expected"), [(False, 2), (True, 4)])
def test_of_a_conflict_the_chosen_version_counts(use_copy, expected):
    one, other = nw.EncounterTracker(), nw.EncounterTracker()
    one.begin(Fight.start(FIGHTERS))
    other.resume(one.fight.document.record.id)
    one.do(c.Hurt(who=ASH, hits=2))
    other.do(c.Hurt(who=ASH, hits=4))
    assert other.fight.document.conflict
    other.fight.document.resolve(use_copy)
    assert taken(nw.Recap()) == expected


def test_trackers_and_files_and_a_tracker_that_goes_on(tmp_path, saves):
    tracker = nw.EncounterTracker()
    id = play(tracker, 1)
    (file := tmp_path / "download.json").write_bytes(
        Script().do(c.Hurt(who=ASH, hits=2)).fight.to_bytes()
    )
    page = Driver(nw.Recap([tracker, saves / id, str(file)]))
    assert taken(page.widget) == 3
    tracker.do(c.Hurt(who=ASH, hits=70))
    assert "Ash 0 73" in page.text
    with pytest.raises(nw.InputError, match="must be a tracker, a fight's file or a list"):
        nw.Recap(3)


def test_a_notebook_shows_no_date_or_id():
    shown = set()
    for when in ("2026-03-06 20:00", "2026-04-01 20:00"):
        play(tracker := nw.EncounterTracker(), 1, when)
        shown.add(nw.Recap(tracker)._without_controls())
    assert len(shown) == 1


def test_an_unreadable_file_is_named_and_the_rest_works(tmp_path, saves):
    with in_campaign(tmp_path / "game", saves, "a")():
        page = nw.GMPage()
        cut, _ = saves / play(page, 1), play(page, 2)
        cut.write_bytes(cut.read_bytes()[:-30])
        (saves / "fight-junk.json").write_bytes(b"\xff\x00")
        recap = nw.Recap()
    text = Driver(recap).text
    assert f"{cut.name} is left out. This file is damaged" in text
    assert "fight-junk.json is left out" in text
    assert taken(recap) == 2
    assert "There is no file" in Driver(nw.Recap(tmp_path / "missing.json")).text


def test_a_fight_of_a_release_gives_what_its_states_do(saves):
    [file] = (RELEASED / "second/saves").glob("fight-*")
    stored = json.loads(file.read_text("utf-8"))
    ivy = [
        each["hits"]
        for step in stored["steps"][: -stored["undone"]]
        for each in step.get("fighters", [])
        if each["id"] == 1 and "hits" in each
    ]
    lost = sum(max(before - after, 0) for before, after in pairwise(ivy))
    saves.mkdir()
    shutil.copy(file, saves)
    nw.EncounterTracker().begin(Fight.read(Fight.kind, file.read_bytes()))  # it is uploaded too
    recap = nw.Recap()
    row = recap.to_frame().set_index("character").loc["Ivy"]
    assert (row.fights, row.damage_taken, row.rolls) == (1, lost, 0)
    assert lost > 0
    assert row.damage_dealt is pd.NA
    for text in (Driver(recap).text, recap.players_page()):
        assert "Damage dealt, boons and dice are missing" in text
    assert "30 December 2026" in recap.players_page()


@pytest.mark.parametrize("file", sorted(RELEASED.rglob("fight*.json")), ids=lambda path: path.name)
def test_every_released_fight_is_read(file):
    assert "left out" not in Driver(nw.Recap(file)).text
    assert len(nw.Recap(file).to_frame())


def test_the_gms_tab_starts_at_the_latest_evening_and_follows_the_fight(tmp_path):
    room = Room(tmp_path)
    play(room.gm.widget, 1, "2026-03-06 20:00")
    play(room.gm.widget, 2, "2026-03-13 20:00")
    assert "Ash 0 2" in room.gm.set("Tracker", "Recap").text
    assert "Ash 0 6" in room.rule(c.Hurt(who=ASH, hits=4)).gm.text
    assert "Ash 0 7" in room.gm.set("Evening", "The whole campaign").text
    room.gm.press("Download the players' page")
    assert b"<h1>The Toll Bridge: a recap</h1>" in room.gm.downloaded.data


def test_many_fights_wait_for_a_tap_leave_the_table_free_and_are_read_once(tmp_path, monkeypatch):
    room, were_free = Room(tmp_path), []
    for damage in (1, 2):
        play(room.gm.widget, damage)

    def try_the_lock():
        were_free.append(room.table.lock.acquire(blocking=False))
        if were_free[-1]:
            room.table.lock.release()

    def watched(*arguments, read=novus_recap.ledgers_of):
        (player := threading.Thread(target=try_the_lock)).start()
        player.join()
        return read(*arguments)

    monkeypatch.setattr(recap_module, "QUICK_BYTES", 100)
    monkeypatch.setattr(novus_recap, "ledgers_of", watched)
    assert "reading 2 fights takes a while" in room.gm.set("Tracker", "Recap").text
    assert "Ash 0 3" in room.gm.press("Read the fights").text
    assert "Ash 0 2" in room.gm.set("Trap 1", False).text
    reloaded = Driver(room.game.gm_page(HOST))
    assert "Ash 0 3" in reloaded.set("Tracker", "Recap").text
    assert were_free == [True, True]
