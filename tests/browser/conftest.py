import os
import shutil
from pathlib import Path

import pytest

from tests.browser.jupyter import PHONE, chromium, find_chromium, new_page, serve


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)
            if not item.get_closest_marker("smoke"):
                item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Chromium is not on PATH, so the browser tests cannot run.")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def shared_server(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def server(shared_server):
    yield shared_server
    shared_server.stop_kernels()
    shutil.rmtree(shared_server.root / "saves", ignore_errors=True)


@pytest.fixture
def page(browser):
    opened = new_page(browser)
    yield opened
    opened.context.close()


@pytest.fixture
def phone(browser):
    opened = new_page(browser, **PHONE)
    yield opened
    opened.context.close()
