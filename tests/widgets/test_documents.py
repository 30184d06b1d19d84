"""Everything that lasts behaves alike, on every host."""

from urllib.parse import parse_qs

import pytest

import novus_widgets as nw
from novus_widgets import novus
from tests.driver import Driver, Storage
from tests.widgets.documents import BINDER, CASES, HOSTS

HEADINGS = "Name,Hits,AB,DEF,Base Damage,AR\n"
every_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)
WITH_UNDO = {name: case for name, case in CASES.items() if case.has_undo}
every_case_with_undo = pytest.mark.parametrize("case", WITH_UNDO.values(), ids=WITH_UNDO)


@pytest.fixture(params=HOSTS)
def storage(request, monkeypatch):
    for name, setting in HOSTS[request.param].items():
        monkeypatch.setenv(name, setting)
    return Storage()


@every_case_with_undo
def test_it_comes_back_with_its_undo_and_its_redo(case, storage):
    page = case.open(storage)
    for number in (21, 22, 23):
        case.write(page, number)
    page.press("Undo")
    page = case.open(storage)
    assert case.read(page) == 22
    assert case.read(page.press("Redo")) == 23
    assert case.read(page.press("Undo").press("Undo")) == 21


@every_case_with_undo
def test_an_older_tab_takes_in_what_a_newer_one_did_before_it_writes(case, storage):
    older = case.write(case.open(storage), 21)
    undo = older.aim("Undo")
    case.write(case.open(storage), 22)
    assert "changed in another tab" in older.post(undo).text
    assert case.read(older) == 22
    case.write(older, 23)
    assert case.read(case.reach(case.open(storage)).press("Undo")) == 22


def test_an_older_tab_takes_in_a_setting_that_has_no_undo(storage):
    case = CASES["Nord GM's settings"]
    older = case.write(case.open(storage), 21)
    case.write(case.open(storage), 22)
    assert case.read(older.return_to_it()) == 22
    case.write(older, 21)
    assert case.read(case.open(storage)) == 21


@every_case
def test_showing_it_writes_nothing_and_its_preview_ignores_what_is_kept(case, storage, saves):
    preview = case.make()._repr_mimebundle_()[0]["text/html"]
    page = case.open(storage)
    assert not storage and not saves.exists()
    case.write(page, 21)
    assert case.make()._repr_mimebundle_()[0]["text/html"] == preview


def test_two_tabs_that_write_to_a_browser_at_the_same_moment_ask_and_keep_both(monkeypatch):
    monkeypatch.setenv("NOVUS_VISITORS", "1")
    case, storage = CASES["roster"], Storage()
    first = case.write(case.open(storage), 21)
    second = case.reach(case.open(storage))
    second.widget.observe(
        lambda _: case.write(first, 22), "value"
    )  # while the answer is on its way
    assert "22 saved here" in case.write(second, 23).text
    assert case.read(second.press("Use the one in this tab")) == 23
    assert (case.read(first.return_to_it()), len(storage)) == (23, 2)
    [other] = first.set("Roster", "Files").control("Earlier rosters").options
    assert case.read(first.set("Earlier rosters", other)) == 22


@pytest.mark.parametrize("name", ["roster", "house rules", "Nord character"])
def test_a_binder_wakes_on_the_same_page_with_its_value_and_goes_on_saving(
    name, monkeypatch, tmp_path
):
    case = CASES[name]
    for variable, setting in BINDER.items():
        monkeypatch.setenv(variable, setting)
    wake = case.write(case.open(Storage()), 21).widget._screen["wake"]
    assert wake["stem"] == "" and list(parse_qs(wake["query"])) == ["kept"]
    monkeypatch.setenv("NOVUS_SAVE_DIR", str(tmp_path / "another server"))
    monkeypatch.setenv("QUERY_STRING", wake["query"])
    woken = case.open(Storage())
    assert case.read(woken) == 21
    case.write(woken, 22)
    monkeypatch.delenv("QUERY_STRING")
    assert case.read(case.open(woken.storage)) == 22


def test_widgets_that_start_alike_in_two_cells_each_keep_their_own(in_a_cell):
    def run(cell):
        in_a_cell(cell)
        return Driver(nw.Roster())

    case = CASES["roster"]
    case.write(run("a"), 21), case.write(run("b"), 22)
    assert [case.read(run(cell)) for cell in "ba"] == [22, 21]


@every_case
def test_the_latest_comes_back_whatever_the_clock_says(case, storage, set_clock):
    case.write(case.open(storage), 21)
    set_clock(-3600)
    case.write(case.open(storage), 22)
    assert case.read(case.open(storage)) == 22


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("house rules", lambda editor: novus.Check(rules=editor.value).tn),
        ("roster", lambda roster: roster["Maren"].hits),
        ("fight", lambda tracker: tracker.value.fighters[0].hits),
        ("Nord character", lambda sheet: sheet.value.strength),
    ],
)
def test_after_run_all_the_next_cell_reads_what_the_widget_will_show(name, read, in_a_cell):
    case = CASES[name]
    in_a_cell("a")
    case.write(case.open(Storage()), 18)
    in_a_cell("a")
    widget = case.make()
    assert read(widget) == 18  # no page has seen it yet
    assert case.read(Driver(widget)) == 18


def test_twenty_rounds_of_undo_and_redo_over_an_upload_delete_nothing(monkeypatch):
    monkeypatch.setenv("NOVUS_VISITORS", "1")
    case = CASES["roster"]
    page = case.write(case.open(Storage()), 21).set("Roster", "Files")
    for name in ("Ann", "Bea"):
        page.upload("Upload a roster", f"{name}.csv", f"{HEADINGS}{name},9,9,9,9,9".encode())
    stored = set(page.storage)
    for _ in range(25):
        page.press("Undo").press("Redo")
    assert set(page.storage) == stored and len(stored) == 3
    assert case.read(page.press("Undo").press("Undo")) == 21


def test_a_full_browser_deletes_only_what_the_user_chooses_and_then_saves(monkeypatch):
    monkeypatch.setenv("NOVUS_VISITORS", "1")
    case = CASES["roster"]
    page = case.write(case.open(Storage()), 21).set("Roster", "Files")
    page.upload("Upload a roster", "a.csv", f"{HEADINGS}Ann,9,9,9,9,9".encode())
    page.storage.is_full, before = True, dict(page.storage)
    assert "Not saved in this browser" in case.write(page, 22).text and page.storage == before
    menu = "To make room, choose an earlier roster to delete"
    [earlier] = page.control(menu).options
    page.set(menu, earlier).storage.is_full = False
    assert "Not saved" not in page.press("Delete it for good").text
    assert len(page.storage) == 1 and case.read(case.open(page.storage)) == 22
