"""A screen that someone else's step brings leaves alone what the user is doing."""

from functools import partial

import pytest
from playwright.sync_api import expect

from novus_widgets.views.blocks import Note, Row, Section, Table
from novus_widgets.widgets.controls import Button, Choice, Command, TextBox
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.panel import Panel
from tests.browser.jupyter import settle
from tests.browser.without_server import Shown


class Rows(Panel):
    names, notes, up, is_boxed = "ABCD", 0, "A", False

    def __init__(self):
        super().__init__()
        self.heard = []

    def _hear(self, *what):
        self.heard.append(what)

    def _row(self, name):
        hear = partial(self._hear, name)
        return [
            Command(f"Hurt {name}", hear),
            TextBox(f"Note {name}", "", hear),
            Choice(f"Menu {name}", {each: each for each in self.names}, "A", hear),
            Button(f"Tap {name}", hear),
        ]

    def compose(self):
        yield [Row(Note("News")) for _ in range(self.notes)]
        rows = [self._row(name) for name in self.names]
        table = Table([], rows, marked=[self.names.index(self.up)])
        yield Section("", table) if self.is_boxed else table
        yield Row(About(self.up, Command("Total", partial(self._hear, self.up))))


@pytest.fixture
def shown(page):
    yield Shown(page, Rows())
    assert page.errors == []


def change(shown, **state):
    vars(shown.panel).update(state)
    shown.panel.refresh()
    shown.push()


@pytest.mark.parametrize("box", ["Hurt C", "Note C"])
def test_text_caret_and_focus_outlast_a_new_order_and_new_blocks(page, shown, box):
    page.get_by_label("Hurt B").fill("5")
    page.get_by_label(box).press_sequentially("14")
    page.keyboard.press("ArrowLeft")
    change(shown, names="CDBA", notes=2, up="C")
    page.keyboard.type("2")
    change(shown, names="ABDC", is_boxed=True)
    page.keyboard.type("3")
    assert shown.panel.heard == []
    page.keyboard.press("Enter")
    settle(page)
    assert shown.panel.heard == [("C", "1234")]
    expect(page.get_by_label("Hurt B")).to_have_value("5")


def test_an_open_menu_stays_open(page, shown):
    menu = page.get_by_label("Menu C")
    menu.click()
    page.wait_for_function("document.querySelector('select:open')")
    change(shown, names="CDBA", notes=2)
    expect(page.get_by_text("News")).to_have_count(2)
    assert menu.evaluate("(menu) => menu.matches(':open')")


def test_a_tap_lands_where_it_began(page, shown):
    page.get_by_role("button", name="Tap C").hover()
    page.mouse.down()
    change(shown, names="CDBA", notes=2)
    page.mouse.up()
    expect(page.get_by_text("News")).to_have_count(2)
    settle(page)
    assert shown.panel.heard == [("C",)]


def test_what_was_typed_for_one_fighter_never_goes_to_the_next(page, shown):
    page.get_by_label("Total").press_sequentially("2")
    change(shown, up="B")
    page.keyboard.type("5\n")
    settle(page)
    assert shown.panel.heard == []
    expect(page.get_by_label("Total")).to_have_value("")
