from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE_MS, settle

PAGE = "r = nw.Roster()\nnw.GMPage([*r.party, *[r.foes[1].replace(name='Orc')] * 6])"


def test_the_order_the_boons_and_strike_share_a_laptops_screen(server, page):
    page.set_viewport_size({"width": 1366, "height": 768})
    server.open_lab(page, server.notebook("laptop", f"import novus_widgets as nw; {PAGE}"))

    def enter(name, text):
        page.get_by_role("textbox", name=name, exact=True).fill(text)
        page.keyboard.press("Enter")
        settle(page)

    page.get_by_text("Initiative that players call out").click()
    page.get_by_role("spinbutton", name="Maren").fill("200")
    page.get_by_role("button", name="Roll initiative").click()
    expect(page.get_by_text("Maren is up")).to_be_visible()
    enter("Damage to Orc 2", "25")
    page.keyboard.press("Enter")  # the box is empty again, so this does nothing
    enter("Called-out total", "49")
    expect(page.get_by_role("row", name="Orc 2")).to_contain_text("17 / 42")

    rows, boons = (
        page.locator(".nw-order-pane tbody tr"),
        page.locator('[aria-label="Boons"] input'),
    )
    strike = page.get_by_role("button", name="Deal the damage", exact=True)
    for each in (rows.first, rows.last, boons.first, boons.last, strike):
        expect(each).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement?.offsetWidth === innerWidth")


def test_a_declaration_survives_a_second_tap_and_a_reload(server, phone):
    server.open_voila(phone, server.notebook("declare", f"import novus_widgets as nw; {PAGE}"))

    def tap_twice(name):
        phone.get_by_role("button", name=name).dblclick()
        settle(phone)

    def choose(name, option):
        phone.get_by_role("combobox", name=name).select_option(label=option)
        settle(phone)

    phone.get_by_text("Initiative that players call out").click()
    phone.get_by_role("spinbutton", name="Maren").fill("200")
    phone.get_by_role("button", name="Roll initiative").click()
    phone.get_by_role("button", name="Declare", exact=True).click()
    choose("Declaring", "Maren")
    for _ in range(2):
        choose("Add an action", "Move (1 AP)")
    tap_twice("Declare for Maren")
    phone.reload()
    plans = phone.get_by_role("group", name="Declared")
    expect(plans).to_contain_text("Maren: Move, Move.", timeout=PATIENCE_MS)
    tap_twice("As declared: Move")
    expect(plans).to_contain_text("Maren: Move.")
