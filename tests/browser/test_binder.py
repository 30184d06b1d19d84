"""A phone follows a shared link to a server that is set up as Binder's is.

tools/check_binder.sh runs this against the replayed binder/ environment, by naming its Python.
"""

import os
import re
import shutil
import sys
from contextlib import closing
from urllib.parse import parse_qs, urlsplit
from urllib.request import urlopen

import nbformat
import pytest
from playwright.sync_api import expect

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.app.cli import main
from novus_widgets.app.files import JUPYTER_DATA
from novus_widgets.app.lab import JUPYTER_CONFIG
from novus_widgets.reference.chapters import CHAPTERS
from tests.browser.jupyter import PATIENCE_MS, PHONE, WORKBOOKS, new_page, serve, settle
from tests.browser.phone import Network, phone_errors
from tests.browser.test_campaign import play_the_campaign
from tests.campaigns import SECRET, edit, edited_campaign

BASE_URL = "/binder/jupyter/user/owner-name-x1y2z3/"
LAUNCH = "https://mybinder.org/v2/gh/owner/name/0123abc"
CLIMB = novus.Check(name="Climbing", bonus=3, tn=18, modifiers={"Rope": 2})


def serve_as_binder(root):
    env = {
        "BINDER_LAUNCH_HOST": "https://mybinder.org/",
        "BINDER_PERSISTENT_REQUEST": "v2/gh/owner/name/0123abc",
        "JUPYTER_PATH": str(JUPYTER_DATA),
        "JUPYTER_CONFIG_PATH": str(JUPYTER_CONFIG),
    }
    if python := os.environ.get("NOVUS_BINDER_PYTHON"):
        # Only what binder/ installed.
        env |= {"PYTHONPATH": "", "JUPYTER_PATH": "", "JUPYTER_CONFIG_PATH": ""}
    return serve(root, python or sys.executable, BASE_URL, env)


@pytest.fixture(scope="module")
def running(browser, tmp_path_factory):
    with serve_as_binder(tmp_path_factory.mktemp("binder")) as server:
        yield server


class Binder:
    def __init__(self, server):
        self.server = server
        self.network = Network(urlsplit(server.url).port)

    def go(self, page, link):
        """Go where Binder sends a browser once the server is up: to `urlpath`, with the token."""
        (path,) = parse_qs(urlsplit(link).query)["urlpath"]
        token = f"{'&' if '?' in path else '?'}token={self.server.token}"
        page.goto(f"http://127.0.0.1:{self.network.port}{BASE_URL}{path}{token}")

    def follow(self, page, link):
        self.go(page, link)
        settle(page)


@pytest.fixture
def binder(running):
    made = Binder(running)
    yield made
    made.network.close()
    running.stop_kernels()
    shutil.rmtree(running.root / "saves", ignore_errors=True)


def link_to(question):
    return nw.to_link(question, repo="owner/name")


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()
    settle(page)


def type_in(page, name, text):
    page.locator(f'input[aria-label="{name}"]').fill(text)
    page.keyboard.press("Enter")
    settle(page)


def headline(page):
    return page.locator(".nw-answer strong").first


def test_a_link_leads_to_its_numbers_a_roll_and_a_boon(binder, phone):
    binder.follow(phone, link_to(CLIMB))
    expect(phone).to_have_title("The play page · Novus workbook")
    expect(phone.get_by_text("Climbing: +5 against TN 18")).to_be_visible()
    expect(headline(phone)).to_have_text("40%")
    assert "nw.PlayPage" not in phone.content()

    tap(phone, "Roll")
    expect(phone.get_by_role("group", name="Result")).to_contain_text("against TN 18")
    phone.get_by_text("Use real dice").tap()
    type_in(phone, "Dice", "8 10 5")
    expect(phone.get_by_role("group", name="Result")).to_contain_text("margin +10, 1 Boon Point")
    phone.get_by_role("checkbox", name="Quiet Work").tap()
    expect(phone.get_by_role("checkbox", name="Head Start")).to_be_disabled()

    tap(phone, "Share")
    shared = phone.get_by_role("textbox", name="Link").input_value()
    assert shared.startswith(LAUNCH) and nw.from_link(shared) == CLIMB
    expect(phone.get_by_role("img", name="The link as a QR code")).to_be_visible()
    assert binder.server.token not in phone.content() + phone.url

    for tab in ("TN", "Attack", "Boons", "Rules", "Me", "Turn"):
        assert phone_errors(phone) == []
        tap(phone, tab)
    assert phone_errors(phone) + phone.errors == []


def test_play_goes_on_after_the_phone_was_locked(binder, phone):
    binder.follow(phone, link_to(CLIMB))
    binder.network.cut()
    expect(phone.get_by_text("The connection dropped.")).to_be_visible()
    phone.get_by_role("button", name="Raise Bonus").tap()
    binder.network.is_up = True
    expect(phone.get_by_text("Climbing: +6 against TN 18")).to_be_visible()
    settle(phone)

    binder.network.silence()  # the other way to lose a connection: it only seems to be open
    tap(phone, "Raise Bonus")
    expect(phone.get_by_text("Climbing: +7 against TN 18")).to_be_visible()
    expect(headline(phone)).to_have_text("55%")
    expect(phone.locator(".nw-notice")).to_be_hidden()


def test_a_stopped_kernel_gives_a_notice_and_the_way_back(binder, phone):
    binder.follow(phone, link_to(CLIMB))
    type_in(phone, "Bonus", "5")
    tap(phone, "TN")
    type_in(phone, "Bonus", "11")

    binder.server.stop_kernels()
    expect(phone.get_by_text("Binder stops it after 10 idle minutes")).to_be_visible()
    assert phone_errors(phone) == []
    way_back = phone.get_by_role("link", name="Wake it up, with your settings")
    way_back.tap()  # the server lives, so no new Binder is needed
    expect(way_back).to_be_hidden()
    settle(phone)
    expect(phone.get_by_text("+11 against TN 15").first).to_be_visible()
    tap(phone, "Dice")
    expect(phone.get_by_text("Climbing: +7 against TN 18")).to_be_visible()


def test_a_server_that_stays_away_also_gives_the_way_back(binder, phone):
    binder.follow(phone, link_to(CLIMB))
    binder.network.cut()
    way_back = phone.get_by_role("link", name="Wake it up, with your settings")
    expect(way_back).to_have_attribute("href", re.compile(f"^{LAUNCH}"), timeout=PATIENCE_MS)
    assert nw.from_link(way_back.get_attribute("href")) == CLIMB


def test_a_fight_outlasts_both_its_kernel_and_its_binder(binder, phone):
    binder.follow(phone, f"{LAUNCH}?urlpath=voila%2Frender%2Fworkbooks%2F08-at-the-table.ipynb")
    tap(phone, "Roll initiative")
    end = phone.get_by_role("button", name=re.compile("^End .* turn$"))
    whose = end.inner_text()

    binder.server.stop_kernels()
    shutil.rmtree(binder.server.root / "saves")  # as a new Binder has it
    phone.locator(".nw-panel").nth(1).get_by_role("link", name="Wake it up").tap()
    expect(phone.get_by_text("Your fight is back as you left it")).to_be_visible(
        timeout=PATIENCE_MS
    )
    expect(end).to_have_text(whose)


def test_my_character_outlasts_the_session(binder, phone, browser):
    plain = f"{LAUNCH}?urlpath=voila%2Frender%2Fworkbooks%2Fplay.ipynb"
    binder.follow(phone, plain)
    tap(phone, "Set up my character")
    tap(phone, "Add a skill")
    type_in(phone, "Name", "Stealth")
    type_in(phone, "Bonus", "2")
    tap(phone, "Done")
    tap(phone, "Personal link")
    personal = phone.get_by_role("textbox", name="Link").input_value()

    other = new_page(browser, **PHONE)
    # The second phone has only the link at first, and then keeps the character too.
    for page, link in ((phone, plain), (other, personal), (other, plain)):
        binder.follow(page, link)
        tap(page, "Stealth +2 · 40%")
        expect(page.get_by_role("group", name="Result")).to_contain_text("against TN 15")
        assert phone_errors(page) == []
    other.context.close()


def test_a_link_cut_short_gives_a_notice_over_a_working_page(binder, phone):
    binder.follow(phone, link_to(CLIMB)[:-9])
    expect(phone.get_by_text("This link was cut short or altered")).to_be_visible()
    tap(phone, "Roll")
    expect(phone.get_by_role("group", name="Result")).to_be_visible()


def test_every_chapter_reads_on_a_phone_by_its_next_links(binder, phone):
    binder.follow(phone, f"{LAUNCH}?urlpath=voila%2Frender%2Fworkbooks%2Fplay.ipynb")
    for number, chapter in enumerate(CHAPTERS):
        phone.locator(".navigation").get_by_text("→" if number else "Contents").tap()
        expect(phone).to_have_title(f"{chapter.title} · Novus workbook")
        phone.wait_for_load_state()
        settle(phone)
        cells = nbformat.read(WORKBOOKS / f"{chapter.stem}.ipynb", as_version=4).cells
        shown = [cell for cell in cells if "lab-only" not in cell.metadata.get("tags", ())]
        assert phone.locator(".prose").count() == sum(c.cell_type == "markdown" for c in shown)
        assert "import novus_widgets" not in phone.inner_text("body")
        assert phone.locator(".failed").count() == 0, chapter.stem
        assert phone_errors(phone) + phone.errors == [], chapter.stem
    assert len(binder.server.api("kernels")) <= 2  # the last page left may still be stopping


def test_a_campaign_in_the_repository_is_found_by_itself(phone, tmp_path, capsys):
    folder = edited_campaign(tmp_path / "my game")
    assert main(["link", "--campaign", str(folder), "--repo", "owner/name"]) == 0
    landing, _, the_map, *_ = re.findall(r"https://\S+", capsys.readouterr().out)
    copy = shutil.copytree(folder / "players-copy", tmp_path / "campaign" / "players-copy")
    with serve_as_binder(tmp_path) as server, closing((binder := Binder(server)).network):
        binder.follow(phone, landing)
        play_the_campaign(phone)

        binder.go(phone, the_map)
        expect(phone.get_by_role("heading", name="Our map")).to_be_visible()
        expect(phone.get_by_text("'party.csv'")).to_be_visible()  # its kernel runs in the copy
        pages = f"http://127.0.0.1:{binder.network.port}{BASE_URL}voila/render"
        with urlopen(f"{pages}/campaign/handout.ipynb") as without_token:
            assert "/login" in without_token.url
        edit(copy / "house-rules.toml", "base_tn", "base_nt")
        binder.go(phone, landing)
        expect(phone.get_by_role("alert")).to_contain_text("rolls.base_nt: there is no such key")
        shutil.rmtree(copy)
        binder.go(phone, landing)
        expect(phone.get_by_role("alert")).to_contain_text("has no players' copy")


def test_a_repository_of_working_files_is_served_as_it_is(phone, tmp_path):
    (edited_campaign(tmp_path / "campaign") / "foes.csv").unlink()  # as git leaves it out
    with serve_as_binder(tmp_path) as server, closing((binder := Binder(server)).network):
        binder.go(phone, f"{LAUNCH}?urlpath=voila%2Frender%2Fcampaign%2FOur%2520map.ipynb")
        expect(phone.get_by_text("Foes: () Notes: [(), ()]")).to_be_visible()
        assert SECRET not in phone.content()
