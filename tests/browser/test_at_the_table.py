import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import run_all, settle

ROSTER = (
    "Name;Side;HP;AB;DEF;Damage;AR;Str;Ranks;Init\r\n"
    "Ñuño;Party;50;+20;20;5;4;0;5;0\r\n<b>Rat;Foes;40,0;+2;20;5;4;–1;1;0\r\n"
).encode("cp1252")


def press(page, panel, name):
    panel.get_by_role("button", name=name, exact=True).click()
    settle(page)


def throw(page, panel, faces):
    box = panel.get_by_role("textbox", name="Dice", exact=True)
    if not box.is_visible():
        panel.get_by_text("Use real dice").first.click()
    box.fill(faces)
    box.press("Enter")
    settle(page)


def panels(page):
    return [page.locator(".nw-panel").nth(index) for index in (0, 1)]


def upload_and_fight_a_round(page):
    roster, tracker = panels(page)
    file = {"name": "ours.csv", "mimeType": "text/csv", "buffer": ROSTER}
    roster.get_by_label("Upload a roster").set_input_files(file)
    expect(tracker).to_contain_text("Fight with <b>Rat")
    throw(page, tracker, "9 9 3 3")
    throw(page, tracker, "5 5")  # a margin of 10: 11 damage and a Boon Point
    tracker.get_by_role("checkbox", name="Bleeder").check()
    settle(page)
    press(page, tracker, "Deal the damage")
    press(page, tracker, "End Ñuño's turn")
    throw(page, tracker, "6 6")
    expect(tracker).to_contain_text("A miss")
    press(page, tracker, "End <b>Rat's turn")
    expect_round_two(tracker)


def expect_round_two(tracker):
    expect(tracker.get_by_role("status").first).to_contain_text("Round 2")
    expect(tracker.get_by_role("row", name="<b>Rat")).to_contain_text("28 / 40")
    expect(tracker.get_by_role("row", name="<b>Rat")).to_contain_text("bleeding 1")


def expect_it_back(page):
    roster, tracker = panels(page)
    expect(tracker).to_contain_text("Your fight is back as you left it")
    expect_round_two(tracker)
    expect(roster).to_contain_text("Ñuño")


def scratch(server, folder):
    setup = f"import os, novus_widgets as nw; os.environ['NOVUS_SAVE_DIR'] = {str(folder)!r}"
    return server.notebook("table", setup, "(roster := nw.Roster())", "nw.EncounterTracker(roster)")


def test_upload_fight_restart_and_resume(server, page, tmp_path):
    server.open_lab(page, scratch(server, tmp_path))
    upload_and_fight_a_round(page)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    run_all(page)
    expect_it_back(page)

    tracker = panels(page)[1]
    press(page, tracker, "Files")
    with page.expect_download() as download:
        press(page, tracker, "Download the fight")
    (saved,) = tmp_path.glob("fight-*.json")
    downloaded = json.loads(Path(download.value.path()).read_bytes())
    assert downloaded["steps"] == json.loads(saved.read_bytes())["steps"]


def test_a_visitors_browser_keeps_the_fight_and_a_second_tab_follows(server, page, tmp_path):
    name = scratch(server, tmp_path)
    server.open_voila(page, name)
    expect(page.get_by_text("Nothing is saved on the server")).to_be_visible()
    expect(page.get_by_label("path of a file")).to_have_count(0)
    upload_and_fight_a_round(page)

    second = page.context.new_page()
    server.open_voila(second, name)
    expect_it_back(second)
    press(second, panels(second)[1], "Undo")
    page.bring_to_front()
    expect(panels(page)[1]).to_contain_text("was changed in another tab")
    press(page, panels(page)[1], "Redo")
    expect_round_two(panels(page)[1])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("gap_ms", [0, 200])
def test_a_double_tap_ends_one_turn(server, phone, tmp_path, gap_ms):
    server.open_voila(phone, scratch(server, tmp_path))
    tracker = panels(phone)[1]
    press(phone, tracker, "Roll initiative")
    end = tracker.get_by_role("button", name=re.compile("^End .* turn$"))
    end.scroll_into_view_if_needed()
    first, box = end.inner_text(), end.bounding_box()
    for wait in (gap_ms, 0):
        phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        phone.wait_for_timeout(wait)
    expect(end).not_to_have_text(first)
    settle(phone)
    press(phone, tracker, re.compile("^Undo"))
    expect(end).to_have_text(first)
