"""Settings that the tests and the chapters under nbval share."""

import os
import shutil
import sys
import tempfile

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    folder = os.environ["NOVUS_SAVE_DIR"] = tempfile.mkdtemp(prefix="novus-saves-")
    config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    """A widget resumes what was saved, so each test has a save folder of its own."""
    monkeypatch.setenv("NOVUS_SAVE_DIR", str(tmp_path / "saves"))
    return tmp_path / "saves"


@pytest.fixture(autouse=True)
def new_page_context():
    """House rules from one test's editor would be listed in the next one's menus."""
    if contexts := sys.modules.get("novus_widgets.page_context"):
        contexts._context_for.cache_clear()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_collection_modifyitems(items):
    """Start with the monkeys. If they came last, one worker would finish long before the other."""
    items.sort(key=lambda item: not item.path.name.startswith("test_monkey"))


def pytest_runtest_setup(item):
    if item.get_closest_marker("live") and not (shutil.which("node") and shutil.which("npm")):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Node.js and npm are not on PATH, so the live site cannot be tested.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped under --no-skips: {report.longrepr}"
    return report
