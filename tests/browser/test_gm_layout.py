"""The GM's page with four players and six foes, on a laptop and on a phone."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

import novus_widgets as nw
from novus_widgets.novus.encounter.commands import Declare, HurtBoxEntry, StartRound
from tests.browser.without_server import Shown
from tests.novus.encounter.table import SHEET, action


def declared(party=("Maren", "Tobiah", "Sister Odile", "Quill"), foe="Orc"):
    """Everyone has declared an attack, and the first of the party is up."""
    fighters = [SHEET.replace(name=name, side="party") for name in party]
    tracker = nw.GMPage([*fighters, *[SHEET.replace(name=foe, side="foes")] * 6])
    tracker.do(StartRound(called={1: 200}))
    for who in range(1, 11):
        tracker.do(Declare(who=who, actions=[action("melee-attack", 5 if who < 5 else 1)]))
    tracker.do(HurtBoxEntry(fighters=[2, 6, 7], text="dazed 1"))
    return tracker


def test_the_order_the_buttons_the_events_and_the_plans_share_a_laptops_screen(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    Shown(page, declared())
    for each in (
        page.get_by_role("table"),
        page.get_by_role("button", name="Roll", exact=True),
        page.get_by_role("group", name="Recent events"),
        page.get_by_role("group", name="Declared"),
    ):
        expect(each).to_be_in_viewport(ratio=1)


def test_the_main_button_is_on_a_phones_first_screen(phone):
    phone.set_viewport_size({"width": 390, "height": 700})
    Shown(phone, declared())
    expect(phone.get_by_role("button", name="Roll", exact=True)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("device", ["page", "phone"])
def test_long_names_leave_the_hurt_boxes_in_their_column(request, device):
    page = request.getfixturevalue(device)
    Shown(page, declared(("W" * 80, "Long name " * 7 + "Long names", "Bo", "Ash"), "M" * 78))
    for width in (320, 390, 505, 520, 560, 620, 860, 900, 1100, 1240, 1366):
        page.set_viewport_size({"width": width, "height": 768})
        overflow = page.evaluate(
            """() => [document.documentElement, document.querySelector(".nw-order-pane .nw-table")]
              .map((each) => each.scrollWidth - each.clientWidth)"""
        )
        assert overflow == [0, 0], width


@pytest.mark.parametrize("width", [390, 900, 1280, 1366, 1600])
def test_the_tabs_stand_apart_and_none_is_alone_on_a_line(page, width):
    page.set_viewport_size({"width": width, "height": 768})
    Shown(page, declared())
    words = page.locator('[data-key="Tracker"] button').evaluate_all(
        """(tabs) => tabs.map((tab) => {
          const text = document.createRange();
          text.selectNodeContents(tab);
          return text.getBoundingClientRect().toJSON();
        })"""
    )
    gaps = [second["left"] - first["right"] for first, second in pairwise(words)]
    assert gaps[-1] > 0 and all(gap < 0 or gap >= 11 for gap in gaps)


def test_between_fights_the_controls_reach_the_right_edge(page):
    Shown(page, nw.GMPage([SHEET.replace(name="Maren", side="party")]))
    controls = page.locator(".nw-controls-pane").bounding_box()
    assert controls["x"] + controls["width"] > page.viewport_size["width"] - 30
