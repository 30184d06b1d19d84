"""Stops a long simulation and has it go on, in a page of any host."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from novus_widgets import novus
from novus_widgets.whatif.links import question_query
from tests.browser.jupyter import PATIENCE_MS, settle

SIDE = [novus.Fighter(name="Guard", attack_bonus=8, base_damage=6, hits=200)] * 5
# It is even, so it does not stop by itself, and it would take far longer than a test.
LONG_BATTLE = novus.Battle(party=SIDE, foes=SIDE, fights=100_000)
QUERY = urlencode(question_query(LONG_BATTLE))


def stop_and_go_on(page):
    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    press("Simulate")
    expect(page.get_by_text("of 100,000 simulated fights")).to_be_visible(timeout=PATIENCE_MS)
    press("Stop")
    settle(page)  # nothing more is asked of Python
    expect(page.get_by_text("Stopped before the end")).to_be_visible()
    expect(page.get_by_text("chance that the party wins")).to_be_visible()
    press("Go on")
    expect(page.get_by_text("Simulating:")).to_be_visible()
    page.get_by_role("spinbutton", name="Guard ×").last.fill("6")  # a change drops the work
    expect(page.get_by_role("button", name="Simulate", exact=True)).to_be_visible()
    settle(page)
