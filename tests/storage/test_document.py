import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from novus_widgets.core import safe_files
from novus_widgets.core.errors import InputError
from novus_widgets.core.json_text import parse_json
from novus_widgets.storage import browser, envelope, kinds
from novus_widgets.storage.document import Document
from novus_widgets.storage.folder import FolderBackend
from novus_widgets.storage.store import Store


class Notes(kinds.Kind):
    name = noun = format = "note"

    def title(self, value):
        return value[:20]

    def from_data(self, data):
        return data


NOTE = Notes()


@pytest.fixture
def tab(saves):
    def opened():
        document = Document(
            Store(NOTE, [FolderBackend(NOTE, saves)]), NOTE.first("start"), ["cell"]
        )
        document.follows_slot = True
        document.catch_up()
        return document

    return opened


def full(descriptor):
    raise OSError(errno.ENOSPC, "No space left on device")


def stored(folder):
    histories = (envelope.from_bytes(NOTE, path.read_bytes()) for path in folder.glob("note-*"))
    return sorted(history.present.value for history in histories)


def test_the_folder_waits_for_a_step_and_then_has_one_file(tab, saves):
    document = tab()
    assert not saves.exists()
    document.step("a"), document.step("b"), document.undo()
    assert stored(saves) == ["a"]


def test_a_swap_and_its_undo_leave_both_values_stored(tab, saves):
    document = tab()
    document.step("mine"), document.swap("theirs")
    document = tab()
    document.undo(), document.step("mine, edited")
    assert stored(saves) == ["mine, edited", "theirs"]


def test_of_writers_who_race_for_a_file_one_gets_it_and_none_is_lost(tab, saves):
    tab().step("first")
    tabs = [tab() for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: tabs[n].step(f"tab {n}"), range(8)))
    assert stored(saves) == [f"tab {n}" for n in range(8)]
    assert sum(document.conflict is not None for document in tabs) == 7


def test_a_clock_that_is_set_back_hides_no_step(tab, monkeypatch):
    tab().step("a")
    first, second = tab(), tab()
    monkeypatch.setattr("time.time", lambda: 1000.0)
    first.step("b")
    second.catch_up()
    assert second.value == "b"


def test_a_full_disk_leaves_the_last_save_and_the_next_one_catches_up(tab, saves, monkeypatch):
    (document := tab()).step("one")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        document.step("two")
    assert "No space left on device" in document.warnings[0]
    assert stored(saves) == ["one"] and not list(saves.glob("*.draft"))
    document.step("three")
    assert (document.warnings, stored(saves)) == ([], ["three"])


def test_a_folder_that_stays_locked_is_trouble_and_not_a_hang(tab, saves, monkeypatch):
    monkeypatch.setattr(safe_files, "LOCK_WAIT", 0.01)
    (document := tab()).step("one")
    with safe_files.locked(saves):
        document.step("two")
    assert "holding the folder" in document.warnings[0]


def test_after_an_error_nothing_is_changed_or_saved(tab, saves):
    (document := tab()).step("one")
    with pytest.raises(ZeroDivisionError), document.transaction():
        document.step("two"), document.swap("three"), 1 / 0
    assert (document.value, document.history.can_redo, stored(saves)) == ("one", False, ["one"])


def test_undo_reaches_back_99_steps_and_less_far_in_the_file_of_a_large_value(tab):
    document = tab()
    for n in range(120):
        document.step(str(n))
    assert [step.value for step in tab().history.steps] == [str(n) for n in range(20, 120)]
    document.step("a" * 300_000), document.step("b" * 300_000), document.step("c" * 300_000)
    assert [step.value[0] for step in tab().history.steps] == ["b", "c"]
    assert len(document.history.steps) == 100


def test_a_browser_never_discards_a_record():
    backend = browser.BrowserBackend(NOTE)
    document = Document(Store(NOTE, [backend]), NOTE.first("start"), ["cell"])
    for n in range(60):
        document.swap(str(n))
    assert [label.title for label in document.store.recent().values()] == [
        str(n) for n in reversed(range(60))
    ]


def test_undo_and_redo_over_a_swap_reopen_the_same_two_records(tab, saves):
    document = tab()
    document.step("mine"), document.swap("uploaded")
    for _ in range(25):
        document.undo()
        assert document.value == "mine"
        document.redo()
        assert document.value == "uploaded"
    assert stored(saves) == ["mine", "uploaded"]


def test_undo_after_a_restart_leads_back_to_a_first_value_that_was_never_saved(tab):
    tab().swap("uploaded")
    (document := tab()).undo()
    assert (document.value, tab().value) == ("start", "start")


def test_an_earlier_record_reopens_with_its_own_steps(tab, saves):
    document = tab()
    document.step("a"), document.step("b")
    first = document.record.id
    document.swap("other"), document.open(first), document.step("c")
    document.undo(), document.undo()
    assert (document.value, document.record.id, len(stored(saves))) == ("a", first, 2)


def test_a_clock_that_is_set_back_does_not_bring_back_an_older_record(tab, monkeypatch):
    (document := tab()).step("older")
    monkeypatch.setattr("time.time", lambda: 1000.0)
    document.swap("newer")
    assert tab().value == "newer"


def test_a_step_that_a_full_disk_refused_is_saved_after_the_next_record_begins(
    tab, saves, monkeypatch
):
    (document := tab()).step("one")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        document.step("two"), document.begin(NOTE.first("next"))
    document.step("next, edited")
    assert (stored(saves), tab().value) == (["next, edited", "two"], "next, edited")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('{\n"a": 1,\n"b": }', "Line 3, column 6"),
        ("[" * 21 + "]" * 21, "nested more than 20"),
        ('{"a":' * 100_000, "nested more than 20"),
        ("9" * 5000, "far too long"),
    ],
    ids=["syntax", "deep", "very deep", "number"],
)
def test_bad_json_is_refused_with_its_cause(text, told):
    with pytest.raises(InputError, match=told):
        parse_json(text)


def test_brackets_inside_text_are_not_nesting():
    assert parse_json('["' + '[\\"' * 30 + '"]') == ['["' * 30]
