import errno
import os
from concurrent.futures import ThreadPoolExecutor

from novus_widgets.core import safe_files
from novus_widgets.core.autosave import Autosave, Shelf, save_folder


def shelf_in(folder):
    return Shelf(folder / "saves", "fight", ".json")


def contents(shelf):
    return sorted(path.read_bytes() for path, _ in shelf.files())


def test_the_folder_comes_from_the_environment_and_waits_for_a_save(tmp_path, monkeypatch):
    monkeypatch.setenv("NOVUS_SAVE_DIR", str(tmp_path / "saves"))
    assert save_folder() == tmp_path / "saves"
    Autosave(shelf_in(tmp_path))
    assert shelf_in(tmp_path).files() == []
    assert not save_folder().exists()


def test_each_writer_keeps_one_file(tmp_path):
    shelf = shelf_in(tmp_path)
    first, second = Autosave(shelf), Autosave(shelf)
    assert all([first.save(b"a"), second.save(b"b"), first.save(b"c")])
    assert contents(shelf) == [b"b", b"c"]


def test_of_writers_who_race_for_a_file_one_gets_it_and_none_is_lost(tmp_path):
    shelf = shelf_in(tmp_path)
    (first := Autosave(shelf)).save(b"start")
    tabs = [Autosave(shelf, (first.path, b"start")) for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda n: tabs[n].save(b"tab %d" % n), range(8)))
    assert contents(shelf) == [b"tab %d" % n for n in range(8)]
    assert sorted(tab.parted_from for tab in tabs) == ["", *[first.path.name] * 7]


def test_a_full_disk_leaves_the_last_save_and_the_next_one_catches_up(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (saver := Autosave(shelf_in(tmp_path))).save(b"one")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert not saver.save(b"two")
    assert (saver.trouble, saver.path.read_bytes()) == ("No space left on device", b"one")
    assert not (saver.path.parent / ".draft").exists()
    assert saver.save(b"three")
    assert (saver.trouble, contents(saver.shelf)) == ("", [b"three"])


def test_a_folder_that_stays_locked_is_trouble_and_not_a_hang(tmp_path, monkeypatch):
    monkeypatch.setattr(safe_files, "LOCK_WAIT", 0.01)
    (saver := Autosave(shelf_in(tmp_path))).save(b"one")
    with safe_files._locked(saver.path.parent):
        assert not saver.save(b"two")
    assert "holding the folder" in saver.trouble
