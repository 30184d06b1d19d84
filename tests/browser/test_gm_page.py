from playwright.sync_api import expect

from tests.browser.jupyter import settle

PAGE = "r = nw.Roster()\nnw.GMPage([*r.party, *[r.foes[1].replace(name='Orc')] * 6])"


def test_the_order_the_boons_and_strike_share_a_laptops_screen(server, page):
    page.set_viewport_size({"width": 1366, "height": 768})
    server.open_lab(page, server.notebook("desk", f"import novus_widgets as nw; {PAGE}"))

    def enter(name, text):
        page.get_by_role("textbox", name=name, exact=True).fill(text)
        page.keyboard.press("Enter")
        settle(page)

    page.get_by_text("Counts that players call out").click()
    page.get_by_role("spinbutton", name="Maren").fill("200")
    page.get_by_role("button", name="Roll initiative").click()
    expect(page.get_by_text("Maren is up")).to_be_visible()
    enter("Damage to Orc 2", "25")
    page.keyboard.press("Enter")  # the box is empty again, so this does nothing
    enter("Called-out total", "49")
    expect(page.get_by_role("row", name="Orc 2")).to_contain_text("17 / 42")

    rows, boons = page.locator(".nw-left-pane tbody tr"), page.locator('[aria-label="Boons"] input')
    strike = page.get_by_role("button", name="Strike", exact=True)
    for each in (rows.first, rows.last, boons.first, boons.last, strike):
        expect(each).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement?.offsetWidth === innerWidth")
