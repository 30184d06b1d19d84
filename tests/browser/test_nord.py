from playwright.sync_api import expect

from tests.browser.jupyter import settle
from tests.browser.phone import phone_errors


def test_a_player_enters_a_character_and_plays_a_turn(server, phone):
    server.open_voila(phone, "10-nord-turns-and-distance")
    sheet, planner = (phone.locator(".nw-panel").nth(index) for index in (0, 1))

    def press(name):
        planner.get_by_role("button", name=name, exact=True).click()
        settle(phone)

    sheet.get_by_text("Edit the character").click()
    sheet.get_by_role("spinbutton", name="Dexterity · Des").fill("20")
    expect(planner).to_contain_text("+11 against 17: 75%")

    press("Charge · Cargar")
    expect(planner).to_contain_text("Not legal")
    expect(planner).to_contain_text(
        "Charge costs 2 actions. The turn has 3 actions, and none is left."
    )
    press("Remove step 1")
    press("Remove step 1")
    expect(planner).to_contain_text("3 of 3 actions")

    planner.get_by_text("Use real dice").click()
    for face in ("5", "4", "6"):  # a miss at +11; a hit with the charge, at +13; its damage
        press(face)
    expect(planner).to_contain_text("1 of 2 rolls succeeded for 9 damage")
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")

    server.open_voila(phone, "12-nord-reactions")
    expect(phone.locator(".nw-panel").nth(0)).to_contain_text("19 AC · CA")
    expect(phone.locator(".nw-panel").nth(1)).to_contain_text("against AC 19")


def test_the_cards_turn_spanish_and_stay_so(server, phone):
    spanish = phone.get_by_text("Tienes 3 acciones para gastar en tu turno")
    for is_first in (True, False):
        server.open_voila(phone, "play", "game=nord")
        phone.get_by_role("button", name="Rules", exact=True).tap()
        phone.get_by_label("Find a rule").fill("cuántas acciones tengo")
        if is_first:
            expect(phone.get_by_text("You have 3 actions to spend on your turn")).to_be_visible()
            expect(spanish).to_be_hidden()
            phone.get_by_role("button", name="En español").tap()
        expect(spanish).to_be_visible()
        expect(phone.get_by_text("You have 3 actions to spend on your turn")).to_be_hidden()
    assert phone_errors(phone) + phone.errors == []
