"""The round planner, and the progress bar and Stop button of a battle."""

from playwright.sync_api import expect

import novus_widgets as nw
from tests.browser import stopping
from tests.serving import playing


def test_a_round_is_planned_and_a_large_battle_shows_its_progress(server, page):
    server.notebook(
        "forecast",
        "import novus_widgets as nw\nfrom novus_widgets import novus",
        "nw.explore(novus.RoundPlan(steps=['dodge']))",
        "nw.explore(novus.Battle().replace(party__count=40))",
    )
    server.open_lab(page, "forecast")
    page.get_by_role("combobox", name="Add an action").select_option(label="Melee attack (4 AP)")
    page.get_by_role("button", name="make it a Fast Attack").click()
    expect(page.get_by_text("It takes 5 of the round's 5 AP.")).to_be_visible()
    expect(page.get_by_role("combobox", name="Add an action")).to_have_value("")

    page.get_by_role("spinbutton", name="Raider ×").fill("40")
    expect(page.get_by_text("A party of 40 against 40 foes")).to_be_visible(timeout=30_000)
    page.get_by_role("button", name="Simulate", exact=True).click()
    expect(page.get_by_text("Simulating:")).to_be_visible()
    expect(page.get_by_text("rounds on average")).to_be_visible(timeout=60_000)


def test_long_work_stops_in_a_kernel(server, page):
    imports = "import novus_widgets as nw"
    link = nw.to_link(stopping.LONG_BATTLE, repo="owner/name")
    server.open_lab(page, server.notebook("stop", imports, f"nw.explore(nw.from_link({link!r}))"))
    stopping.stop_and_go_on(page)


def test_long_work_stops_at_the_table(phone, tmp_path):
    with playing(tmp_path) as running:
        phone.goto(f"{running.address}&{stopping.QUERY}")
        stopping.stop_and_go_on(phone)
