"""The table's fight is the campaign's saved fight."""

import errno
import threading
from unittest import mock

import pytest

import novus_widgets as nw
from novus_widgets.hosts.host import Host
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.forecast.prospects import Prospects
from novus_widgets.page_context import PageContext
from novus_widgets.storage import folder
from tests.driver import Driver
from tests.table.room import ASH, FOE


def in_jupyterlab(room):
    with PageContext(Host(room.saves, campaign=room.campaign)).active():
        return Driver(nw.GMPage())


def test_an_unfinished_attack_goes_on_after_a_restart(room):
    ash = room.seated("Ash")
    room.start()
    ash.throw("Attack", "6 6")
    room.restart()
    room.phone("Ash's phone").press("Deal the damage")
    assert room.scene[FOE].hits == 100 - 13


def test_jupyterlab_and_the_table_share_one_fight(room):
    ash = room.seated("Ash")
    room.start()
    ash.throw("Attack", "2 2")
    lab = in_jupyterlab(room)
    assert lab.widget.value[FOE].hits == 95
    lab.set(f"Hurt {ASH}", "7")
    ash.press("End my turn")  # before the table has looked at the folder by itself
    assert "53 / 60 hits" in ash.text and room.scene.up == 2
    lab.set(f"Hurt {ASH}", "1")
    room.game.poll()
    room.settle()
    assert "52 / 60 hits" in ash.text and len(list(room.saves.glob("fight-*"))) == 1


def test_the_gms_undo_and_a_new_fight_reach_the_phones(room):
    ash = room.seated("Ash")
    room.start().gm.set(f"Hurt {ASH}", "7").set(f"Hurt {ASH}", "9").press("Undo")
    assert "53 / 60 hits" in ash.text
    room.gm.set("Tracker", "Files").press("Start a new fight")
    assert "No fight yet" in ash.text and "Ogre" not in ash.text


def full_disk():
    error = OSError(errno.ENOSPC, "No space left on device")
    return mock.patch.object(folder, "write_atomically", side_effect=error)


def saved_hits(room):
    """Ash's and the Ogre's hits in each saved fight."""
    scenes = (
        Fight.read(Fight.kind, path.read_bytes()).scene for path in room.saves.glob("fight-*")
    )
    return {(scene[ASH].hits, scene[FOE].hits) for scene in scenes}


def wound_both_with_a_full_disk(room):
    room.screens[1].throw("Attack", "2 2")
    room.gm.set(f"Hurt {ASH}", "7")
    assert "53 / 60 hits" in room.screens[1].text and "No space left" in room.gm.text


def test_the_game_goes_on_while_the_disk_is_full_and_is_saved_afterward(room):
    ash = room.seated("Ash")
    room.start()
    with full_disk():
        wound_both_with_a_full_disk(room)
        room.gm.set("Tracker", "Files").press("Start a new fight")
        room.start().gm.set(f"Hurt {FOE}", "1")
    ash.press("End my turn")
    assert (53, 95) in saved_hits(room) and "No space left" not in room.gm.text
    room.restart()
    assert (room.scene[FOE].hits, room.scene.up) == (99, 2)


@pytest.mark.parametrize("steps_in_the_lab", [1, 5])
def test_unsaved_steps_and_jupyterlabs_are_both_kept(room, steps_in_the_lab):
    ash = room.seated("Ash")
    lab = in_jupyterlab(room.start())
    with full_disk():
        wound_both_with_a_full_disk(room)
    for _ in range(steps_in_the_lab):
        lab.set(f"Hurt {FOE}", "2")
    room.game.poll()
    ash.press("End my turn")
    assert saved_hits(room) == {(53, 95), (60, 100 - 2 * steps_in_the_lab)}
    assert (room.scene[ASH].hits, room.scene.up) == (53, 2)
    assert "The other version is under Files" in room.gm.text
    assert "The other version" not in room.gm.press("Understood").text


def test_a_player_acts_while_the_gms_forecast_runs(room, monkeypatch):
    ash = room.seated("Ash")
    room.start()
    work, ended = Prospects.report_work, []

    def while_ash_taps(*arguments):
        tap = ash.aim("End my turn") | {"view": "other", "number": 1}
        thread = threading.Thread(target=ash.widget.receive, args=[tap, []])
        thread.start()
        thread.join(30)
        ended.append(not thread.is_alive())
        yield from work(*arguments)

    monkeypatch.setattr(Prospects, "report_work", while_ash_taps)
    room.gm.set("Tracker", "Odds").press("The party's chance")
    assert ended == [True] and room.scene.up == 2
