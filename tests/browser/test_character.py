"""A whole character at the size of an iPhone's screen, less Safari's bars."""

from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.player.party_member import character_of
from novus_widgets.novus.player.saved import personal_query, read_character
from novus_widgets.novus.roster.fighter_list import sample_roster
from tests.browser.jupyter import PHONE, new_page, settle
from tests.browser.phone import phone_errors

SCREEN = {"width": 390, "height": 664}
SKILLS = {f"Skill number {number}": number for number in range(1, 21)}
MAREN = character_of(sample_roster()[0].replace(skills=SKILLS), "standard")
MAREN = MAREN.replace(attacks=[*MAREN.attacks, Fighter(name="Sling", weapon_kind="sling")])


@pytest.fixture
def maren(server, phone):
    phone.set_viewport_size(SCREEN)
    server.open_voila(phone, "play", urlencode(personal_query(MAREN)))
    return phone


def test_a_tapped_button_and_its_result_are_on_screen_together(maren):
    rolls = {
        "Skill number 1 +": "Skills",
        "Skill number 13 +": "Skills",
        "Con +": "Saves",
        "Initiative +": "Round",
        "Sling +": "Attacks",
        "Head +0": "Attacks",
        "Next round": "Round",
        "Melee +": "Attacks",
    }
    for name, group in rolls.items():
        button = maren.get_by_role("button", name=name)
        button.evaluate("(button) => button.scrollIntoView({ block: 'end' })")
        maren.wait_for_timeout(400)  # any sooner in the same place is a double tap
        button.tap()
        settle(maren)
        for still_there in button.all():  # some go or change their name once they are used
            expect(still_there).to_be_in_viewport(ratio=0.99)
        result = maren.get_by_role("group", name=group).get_by_role("status").first
        expect(result).to_be_in_viewport(ratio=0.99)
    assert phone_errors(maren) + maren.errors == []


def test_the_address_keeps_the_character_as_edited_but_not_the_token(server, maren):
    maren.get_by_role("button", name="Hurt").tap()
    maren.get_by_role("button", name="Edit my character").tap()
    maren.get_by_role("button", name="Raise Armor (AR)").tap()
    settle(maren)
    query = parse_qs(urlsplit(maren.url).query)
    assert read_character(query["me"][0]) == MAREN.replace(armor=10)
    assert server.token not in maren.url
    maren.evaluate("localStorage.clear()")
    maren.reload()
    expect(maren.get_by_role("group", name="Me", exact=True)).to_contain_text("45 / 50 hits")


@pytest.mark.parametrize("typed", ["-3", "7-4"])
def test_hurt_does_nothing_after_a_refused_amount(maren, typed):
    box = maren.get_by_role("spinbutton", name="Damage, after armor")
    box.fill("12")
    box.press("Enter")
    box.fill(typed)
    maren.get_by_role("button", name="Hurt").tap()
    settle(maren)
    expect(maren.locator(".nw-error")).to_contain_text("must be")
    expect(maren.get_by_role("group", name="Me", exact=True)).to_contain_text("50 / 50 hits")


def hurt(page):
    """Deal the 5 damage that the box starts with."""
    page.wait_for_timeout(400)  # any sooner in the same place is a double tap
    page.get_by_role("button", name="Hurt").tap()
    settle(page)


def test_an_old_address_opens_newer_wounds_and_one_changed_elsewhere_asks(browser, server, maren):
    hurt(maren)
    at_45 = urlsplit(maren.url).query
    second_tab = maren.context.new_page()
    server.open_voila(second_tab, "play")
    hurt(second_tab)
    server.open_voila(maren, "play", at_45)
    expect(maren.get_by_role("group", name="Me", exact=True)).to_contain_text("40 / 50 hits")

    with new_page(browser, **PHONE).context as elsewhere:
        [tablet] = elsewhere.pages
        server.open_voila(tablet, "play", at_45)
        hurt(tablet), hurt(tablet)
        server.open_voila(maren, "play", urlsplit(tablet.url).query)
    assert phone_errors(maren) == []
    maren.get_by_role("button", name="Use the one in the link").tap()
    second_tab.bring_to_front()
    expect(second_tab.get_by_role("group", name="Me", exact=True)).to_contain_text("35 / 50 hits")
