"""The play page on a phone of 390 × 700, under a campaign's heading."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import settle
from tests.browser.phone import phone_errors
from tests.browser.test_binder import serve_as_binder
from tests.campaigns import edited_campaign

SCREEN = {"width": 390, "height": 700}
# A broken name takes two lines, and one that overflows is wider than its button or the page.
BROKEN_TABS = """() => [...document.querySelectorAll(".nw-tabs button")].filter((tab) => {
  const words = document.createRange();
  words.selectNodeContents(tab);
  const [text, box] = [words.getBoundingClientRect(), tab.getBoundingClientRect()];
  return words.getClientRects().length > 1 || text.width > box.width
    || box.right > document.documentElement.clientWidth;
}).map((tab) => tab.textContent)"""


@pytest.fixture(scope="module")
def running(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("first-screen")
    edited_campaign(root / "campaign")
    with serve_as_binder(root) as server:
        yield server


@pytest.fixture
def campaign(running):
    yield running
    running.stop_kernels()
    shutil.rmtree(running.root / "saves", ignore_errors=True)


def tap(page, name):
    page.wait_for_timeout(400)  # any sooner in the same place is a double tap
    page.get_by_role("button", name=re.compile(f"^{name}")).first.tap()
    settle(page)


def expect_on_the_first_screen(page, *others):
    page.evaluate("scrollTo(0, 0)")
    for each in others:
        expect(each).to_be_in_viewport(ratio=0.99)


def test_hits_ap_and_the_attack_are_on_the_first_screen_all_through_a_round(campaign, phone):
    phone.set_viewport_size(SCREEN)
    campaign.open_voila(phone, "play")
    expect(phone.get_by_text("The party: Ysolde")).to_be_in_viewport()
    who, roll = (
        phone.get_by_label("Who are you?"),
        phone.get_by_role("button", name="Roll", exact=True),
    )
    expect_on_the_first_screen(phone, who, roll, phone.get_by_text("Set up my character"))
    roll.tap()
    expect(phone.get_by_role("status").first).to_be_in_viewport(ratio=0.99)

    who.select_option(label="Ysolde")
    figures = phone.get_by_role("group", name="Own status").locator(".nw-facts")
    attack = phone.get_by_role("group", name="Attacks").get_by_role("button").first
    expect(figures).to_contain_text(re.compile(r"44 / 44 hits\s+5 AP"))
    expect_on_the_first_screen(phone, figures, attack)
    tap(phone, "Initiative")
    tap(phone, re.escape(attack.inner_text()))
    expect(phone.get_by_text("to call out", exact=True)).to_be_in_viewport(ratio=0.99)
    expect(figures).to_contain_text("1 AP")
    expect_on_the_first_screen(phone, figures, attack, phone.get_by_text("Next round"))

    phone.get_by_text("Conditions", exact=True).tap()
    conditions = phone.locator('[data-key="fold:Conditions"]')
    conditions.get_by_role("spinbutton", name="Bleeding").fill("2")
    for name in ("Dazed", "Prone", "Disarmed", "Haste"):
        conditions.get_by_role("checkbox", name=name).check()
        settle(phone)
    for name in ("Next round", "Turn", "Run", "Dodge", "Me"):
        tap(phone, name)
    expect(figures).to_contain_text(re.compile(r"42 / 44 hits\s+7 AP"))
    expect_on_the_first_screen(phone, figures, attack)
    assert phone_errors(phone) + phone.errors == []


def test_a_number_pad_with_digits_alone_can_type_a_minus_and_a_list_of_dice(campaign, phone):
    campaign.open_voila(phone, "play")
    bonus = phone.get_by_role("spinbutton", name="Bonus")
    bonus.tap()
    bonus.fill("12")
    phone.get_by_role("button", name="Change the sign").tap()
    expect(bonus).to_be_focused()
    expect(phone.get_by_text("−12 against TN")).to_be_visible()

    phone.get_by_text("Use real dice").tap()
    dice = phone.get_by_role("textbox", name="Dice")
    dice.tap()
    phone.keyboard.type("9")
    phone.get_by_role("button", name="Space").tap()
    phone.keyboard.type("8")
    dice.blur()
    expect(phone.get_by_role("status").first).to_contain_text("5 against TN")
    assert {each.get_attribute("inputmode") for each in (bonus, dice)} == {"numeric"}


@pytest.mark.parametrize(("query", "last"), [("", "More"), ("game=nord", "Spells")])
def test_no_tabs_name_breaks_under_large_text(campaign, phone, query, last):
    campaign.open_voila(phone, "play", query)
    tap(phone, last)
    phone.add_style_tag(content=".nw.nw { font-size: 30px }")
    assert phone.evaluate(BROKEN_TABS) == []
