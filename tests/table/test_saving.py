"""The table's fight is the campaign's saved fight."""

import errno
import threading

import novus_widgets as nw
from novus_widgets.hosts.host import Host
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
    room.phone("Ash's phone").press("Strike")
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


def test_the_game_goes_on_while_the_disk_is_full_and_is_saved_afterward(room, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    ash = room.seated("Ash")
    room.start()
    with monkeypatch.context() as patch:
        patch.setattr(folder, "write_atomically", full)
        ash.throw("Attack", "2 2")
        room.gm.set(f"Hurt {ASH}", "7")
        assert "53 / 60 hits" in ash.text and "No space left" in room.gm.text
    ash.press("End my turn")
    room.restart()
    assert (room.scene[ASH].hits, room.scene[FOE].hits, room.scene.up) == (53, 95, 2)


def test_a_player_acts_while_the_gms_forecast_runs(room, monkeypatch):
    ash = room.seated("Ash")
    room.start()
    work_out, ended = Prospects.work_out, []

    def while_ash_taps(*arguments):
        tap = ash.aim("End my turn") | {"view": "other", "number": 1}
        thread = threading.Thread(target=ash.widget.receive, args=[tap, []])
        thread.start()
        thread.join(30)
        ended.append(not thread.is_alive())
        work_out(*arguments)

    monkeypatch.setattr(Prospects, "work_out", while_ash_taps)
    room.gm.set("Tracker", "Odds").press("The party's chance")
    assert ended == [True] and room.scene.up == 2
