import json
from pathlib import Path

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
    tracker.get_by_text("Hinder the foe").click()
    tracker.get_by_role("checkbox", name="Bleeder").check()
    settle(page)
    press(page, tracker, "Strike")
    press(page, tracker, "End Ñuño's turn")
    throw(page, tracker, "6 6")
    expect(tracker).to_contain_text("A miss")
    press(page, tracker, "End <b>Rat's turn")
    expect_round_two(tracker)


def expect_round_two(tracker):
    expect(tracker.get_by_role("status").first).to_contain_text("Round 2")
    expect(tracker.get_by_role("row", name="<b>Rat")).to_contain_text("28 / 40")
    expect(tracker.get_by_role("row", name="<b>Rat")).to_contain_text("bleeding 1")


def resume(page):
    roster, tracker = panels(page)
    expect(tracker).to_contain_text("Your last fight: Fight with <b>Rat")
    press(page, tracker, "Resume it")
    expect_round_two(tracker)
    press(page, roster, "Bring it back")
    expect(roster).to_contain_text("Ñuño")


def scratch(server, folder):
    setup = f"import os, novus_widgets as nw; os.environ['NOVUS_SAVE_DIR'] = {str(folder)!r}"
    return server.notebook("table", setup, "(roster := nw.Roster())", "nw.EncounterTracker(roster)")


def test_upload_fight_restart_and_resume(server, page, tmp_path):
    server.open_lab(page, scratch(server, tmp_path))
    upload_and_fight_a_round(page)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    run_all(page)
    resume(page)

    tracker = panels(page)[1]
    press(page, tracker, "Files")
    with page.expect_download() as download:
        press(page, tracker, "Download the fight")
    (saved,) = tmp_path.glob("fight-*.json")
    assert json.loads(Path(download.value.path()).read_bytes()) == json.loads(saved.read_bytes())


def test_a_visitors_browser_keeps_the_fight_and_two_tabs_part_openly(server, page, tmp_path):
    name = scratch(server, tmp_path)
    server.open_voila(page, name)
    expect(page.get_by_text("Nothing is kept on the host")).to_be_visible()
    expect(page.get_by_label("path of a file")).to_have_count(0)
    upload_and_fight_a_round(page)

    second = page.context.new_page()
    server.open_voila(second, name)
    resume(second)
    press(page, panels(page)[1], "Roll initiative")
    press(second, panels(second)[1], "Undo")
    expect(panels(second)[1]).to_contain_text("goes on as a copy")
    assert {"novus-workbook:fight-1", "novus-workbook:fight-2"} <= set(
        second.evaluate("Object.keys(localStorage)")
    )
    assert list(tmp_path.iterdir()) == []
