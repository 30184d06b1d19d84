"""The pages of `novus-workbook play` in Chromium, through lost connections and a killed server."""

import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from novus_widgets import novus
from novus_widgets.app.table.messages import Closing
from novus_widgets.whatif.links import question_query
from tests.browser.jupyter import settle
from tests.browser.phone import Network, phone_errors
from tests.campaigns import campaign_without_handouts
from tests.released.frozen import frozen
from tests.serving import playing
from tests.socket_driver import Socket

ROLL = urlencode(question_query(novus.Check(bonus=5, tn=15)))
DROPPED, BACK = "The connection dropped", "If your last tap shows no result, tap again."


@pytest.fixture(scope="module")
def table(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("table")
    with playing(home, "--campaign", campaign_without_handouts(home / "campaign")) as running:
        yield running


def hurt(gm, name, hits):
    box = gm.get_by_label(f"Damage to {name}")
    box.fill(str(hits))
    box.press("Enter")


def test_a_reload_keeps_the_question_and_draws_its_chart_from_a_file(table, phone):
    phone.goto(f"{table.address}&{ROLL}")
    phone.get_by_role("button", name="Raise Bonus").tap()
    expect(phone.get_by_text("+6 against TN 15")).to_be_visible()
    phone.reload()
    expect(phone.get_by_text("+6 against TN 15")).to_be_visible()
    phone.get_by_text("Chart", exact=True).tap()
    expect(phone.locator(".nw-chart .point").first).to_be_attached()
    assert "token" not in phone.url and phone.evaluate("document.cookie") == ""
    assert phone_errors(phone) + phone.errors == []
    phone.get_by_role("button", name="Rules", exact=True).tap()
    phone.get_by_role("button", name="Glossary").tap()
    phone.get_by_role("link", name="Boon Point").first.tap()
    expect(phone).to_have_url(re.compile(r"/voila/render/workbooks/\d\d-[\w-]+\.ipynb"))


def test_a_page_that_is_left_ends_on_the_server(table, phone):
    with phone.expect_websocket() as opened:
        phone.goto(table.address)
    settle(phone)
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in phone.context.cookies())
    phone.reload()
    settle(phone)
    again = Socket(opened.value.url.replace("/open/", "/resume/"), {"Cookie": cookies})
    assert again.closing() == Closing.GONE


def test_a_tap_counts_once_through_a_cut_socket_and_through_a_silent_one(table, page):
    network = Network(table.port)
    page.goto(table.gm_address.replace(str(table.port), str(network.port), 1))
    settle(page)
    network.cut()
    expect(page.get_by_text(DROPPED)).to_be_visible()
    hurt(page, "Maren", 3)
    network.is_up = True
    expect(page.get_by_text("47 / 50")).to_be_visible()
    expect(page.locator("#connection")).to_be_hidden()

    network.silence()
    hurt(page, "Maren", 4)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_text("43 / 50")).to_be_visible()
    expect(page.locator("#connection")).to_be_hidden()
    network.close()


def test_the_gm_downloads_and_uploads_a_fight(table, page):
    page.goto(table.gm_address)
    page.get_by_role("button", name="Files", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the fight").click()
    hurt(page, "Quill", 9)
    expect(page.get_by_text("30 / 39")).to_be_visible()
    data = Path(download.value.path()).read_bytes()
    file = {"name": "fight.json", "mimeType": "application/json", "buffer": data}
    page.get_by_label("Upload a fight").set_input_files(file)
    page.get_by_role("button", name="Open it as it was").click()
    expect(page.get_by_text("39 / 39")).to_be_visible()
    assert page.errors == []


def test_a_character_that_the_last_release_left_in_the_browser_opens(phone, tmp_path):
    stored = frozen("second/browser-storage.json")["novus"]
    with playing(tmp_path) as table:
        phone.goto(table.address)
        phone.evaluate("stored => Object.assign(localStorage, stored)", stored)
        phone.reload()
        expect(phone.get_by_text("Ysolde").filter(visible=True).first).to_be_visible()


def test_pages_come_back_by_themselves_after_the_server_is_killed(table, page, phone):
    page.goto(table.gm_address)
    hurt(page, "Tobiah", 5)
    expect(page.get_by_text("38 / 43")).to_be_visible()
    page.get_by_role("button", name="Files", exact=True).click()
    phone.goto(f"{table.address}&{ROLL}")
    phone.get_by_role("button", name="Roll", exact=True).tap()
    result = phone.get_by_role("group", name="Result").inner_text()

    table.kill()
    expect(phone.get_by_text(DROPPED)).to_be_visible()
    hurt(page, "Tobiah", 6)  # never confirmed, so it must not be played on the new page
    table.start()
    for each in (page, phone):
        expect(each.get_by_text(BACK)).to_be_visible()
    expect(phone.get_by_role("group", name="Result")).to_have_text(result, use_inner_text=True)
    expect(page.get_by_role("button", name="Download the fight")).to_be_visible()
    hurt(page, "Tobiah", 1)
    expect(page.get_by_text("37 / 43")).to_be_visible()
    expect(page.get_by_text(BACK)).to_be_hidden()

    table.stop()
    table.start("--new-secrets")
    expect(phone.get_by_text("Scan the GM's QR code again")).to_be_visible()
