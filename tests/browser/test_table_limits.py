"""`novus-workbook play` keeps no kernel for a page that has gone, and only so many in all."""

import socket
import sys
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from novus_widgets.app.table_server import PLAY_PATH
from tests.browser import test_command
from tests.browser.jupyter import PATIENCE_MS, PHONE, new_page, settle
from tests.browser.phone import phone_errors

# One place, and no kernel ends merely because time has passed.
FOR_ONE = """from novus_widgets.app import cli, table_kernels as limits
limits.MOST_KERNELS, limits.ABANDONED_AFTER = 1, 3600
cli.main()"""


@pytest.fixture
def table(browser, monkeypatch, tmp_path):
    monkeypatch.setattr(test_command, "COMMAND", [sys.executable, "-c", FOR_ONE])
    with test_command.started(tmp_path, "play") as running:
        yield running
    assert "Traceback" not in (tmp_path / "output.txt").read_text("utf-8")


def kernels_come_to(count, process):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while len(process.children()) != count and time.monotonic() < deadline:
        time.sleep(0.05)
    return len(process.children()) == count


def test_a_full_table_says_so_until_a_place_is_free(table, browser, phone):
    process, address = table
    first = new_page(browser, **PHONE)
    first.goto(address)
    settle(first)
    assert phone.goto(address).status == 503
    expect(phone.get_by_role("heading", name="The table is full")).to_be_visible()
    assert phone_errors(phone) == []
    first.get_by_role("button", name="Raise Bonus").tap()
    expect(first.get_by_text("+6 against TN 15")).to_be_visible()

    # An iPhone sends only this, and keeps the page for its Back button.
    first.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    assert kernels_come_to(0, process)
    first.context.close()
    phone.get_by_role("link", name="Try again").tap()
    expect(phone.get_by_text("+5 against TN 15")).to_be_visible(timeout=PATIENCE_MS)


def test_a_page_left_before_it_arrived_leaves_no_kernel(table):
    process, address = table
    parts = urlsplit(address)
    with socket.create_connection((parts.hostname, parts.port)) as line:
        line.sendall(
            f"GET {PLAY_PATH}?{parts.query} HTTP/1.1\r\nHost: {parts.netloc}\r\n\r\n".encode()
        )
        assert kernels_come_to(1, process)
    assert kernels_come_to(0, process)


def test_a_page_left_before_voila_started_leaves_no_kernel(table, phone):
    process, address = table
    phone.route("**/voila.js", lambda route: route.fulfill(body=""))
    phone.goto(address)
    assert kernels_come_to(1, process)
    phone.goto(address.replace("/?", "/elsewhere?"))
    assert kernels_come_to(0, process)


def test_a_page_left_while_its_cells_run_ends_its_kernel_quietly(table, phone):
    process, address = table
    phone.goto(address, wait_until="commit")
    phone.locator("#jupyter-config-data").wait_for(state="attached")
    phone.goto(address.replace("/?", "/elsewhere?"))
    assert kernels_come_to(0, process)
