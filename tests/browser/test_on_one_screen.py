"""In play, a button and what it brings about are on a phone's screen together."""

from playwright.sync_api import expect

from tests.browser.phone import phone_errors
from tests.browser.test_binder import tap, type_in

SCREEN = {"width": 390, "height": 700}


def test_each_tab_shows_its_numbers_roll_and_result_without_scrolling(server, phone):
    phone.set_viewport_size(SCREEN)
    server.open_voila(phone, "play")
    tap(phone, "More")
    for tab, result in (("Dice", "Result"), ("TN", "Result"), ("Attack", "Attack on")):
        tap(phone, tab)
        tap(phone, "Roll")
        expect(phone.get_by_role("group", name=result).locator("kbd").first).to_be_in_viewport()
        assert phone.evaluate("scrollY") == 0, tab
        phone.wait_for_timeout(400)  # any sooner in the same place is a double tap
    tap(phone, "Boons")
    expect(phone.get_by_text("1 of 1 Boon Point left")).to_be_in_viewport()
    assert phone.evaluate("window.novusPlotly") is None and phone_errors(phone) == []
    phone.get_by_text("Chart", exact=True).tap()
    expect(phone.locator(".nw-chart .point").first).to_be_visible()


def test_after_strike_the_damage_is_in_view(server, phone):
    phone.set_viewport_size(SCREEN)
    server.open_voila(phone, "play")
    tap(phone, "More")
    tap(phone, "Attack")
    phone.get_by_text("Use real dice").tap()
    type_in(phone, "Dice", "10 9 9")
    tap(phone, "Deal the damage")
    expect(phone.get_by_text("Hit for")).to_be_in_viewport(ratio=0.99)


def test_a_typed_answer_is_marked_before_the_drill_moves_on(server, page):
    server.open_voila(page, server.notebook("drill", "import novus_widgets as nw\nnw.Drill()"))
    page.get_by_role("textbox", name="Your answer").fill("999")
    page.get_by_role("button", name="Skip").click()
    expect(page.get_by_text("Not quite")).to_be_visible()
    page.wait_for_timeout(500)
    expect(page.get_by_text("Not quite")).to_be_visible()
