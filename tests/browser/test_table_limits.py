"""`novus-workbook play` keeps no kernel for a chapter that has gone, and only so many in all."""

import socket
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE_MS, PHONE, new_page, settle
from tests.browser.phone import phone_errors
from tests.serving import playing

# One place, and no kernel ends merely because time has passed.
FOR_ONE = {"kernels.MOST_KERNELS": 1, "kernels.ABANDONED_AFTER": 3600}
CHAPTER = "/voila/render/workbooks/01-the-roll.ipynb"


@pytest.fixture
def table(browser, tmp_path):
    with playing(tmp_path, constants=FOR_ONE) as running:
        yield running.process, running.address.replace("/?", f"{CHAPTER}?")


def kernels_come_to(count, process):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while len(process.children()) != count and time.monotonic() < deadline:
        time.sleep(0.05)
    return len(process.children()) == count


def test_a_chapter_over_the_limit_says_so_until_a_place_is_free(table, browser, phone):
    process, address = table
    first = new_page(browser, **PHONE)
    first.goto(address)
    settle(first)
    assert phone.goto(address).status == 503
    expect(phone.get_by_role("heading", name="Too many chapters are open")).to_be_visible()
    assert phone_errors(phone) == []
    play_page = new_page(browser, **PHONE)
    play_page.goto(address.replace(CHAPTER, "/"))
    settle(play_page)
    play_page.context.close()

    # An iPhone sends only this, and keeps the page for its Back button.
    first.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    assert kernels_come_to(0, process)
    first.context.close()
    phone.get_by_role("link", name="Try again").tap()
    settle(phone)


def test_a_page_left_before_it_arrived_leaves_no_kernel(table):
    process, address = table
    parts = urlsplit(address)
    with socket.create_connection((parts.hostname, parts.port)) as line:
        line.sendall(
            f"GET {CHAPTER}?{parts.query} HTTP/1.1\r\nHost: {parts.netloc}\r\n\r\n".encode()
        )
        assert kernels_come_to(1, process)
    assert kernels_come_to(0, process)


def test_a_page_left_before_voila_started_leaves_no_kernel(table, phone):
    process, address = table
    phone.route("**/voila.js", lambda route: route.fulfill(body=""))
    phone.goto(address)
    assert kernels_come_to(1, process)
    phone.goto(address.replace(CHAPTER, "/elsewhere"))
    assert kernels_come_to(0, process)


def test_a_page_left_while_its_cells_run_ends_its_kernel_quietly(table, phone):
    process, address = table
    phone.goto(address, wait_until="commit")
    phone.locator("#jupyter-config-data").wait_for(state="attached")
    phone.goto(address.replace(CHAPTER, "/elsewhere"))
    assert kernels_come_to(0, process)
