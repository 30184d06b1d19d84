"""Every chapter runs in JupyterLab with no error of ours, fits a phone, and passes axe-core."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.jupyter import command, new_page, run_all, settle, wait_for_kernel
from tests.chapters import STEMS

OPEN_FOLDS = (
    "document.querySelectorAll('.nw details:not(.nw-figures)').forEach((d) => d.open = true)"
)
OVERFLOWING = """() => [...document.querySelectorAll(".nw, .nw-chart")]
  .filter((box) => box.checkVisibility() && box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.innerText.slice(0, 80))"""
CLOSE = "jupyterapp.shell.currentWidget.dispose()"  # without asking to save
OURS = ("blob:", "anywidget", "plotly", "nw-")


def serious_errors(page, **options):
    found = Axe().run(page, context=".nw-panel", options={"resultTypes": ["violations"], **options})
    return [
        (fault["id"], node["html"][:200], node["failureSummary"])
        for fault in found.response["violations"]
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:3]
    ]


def set_theme(page, is_light):
    command(page, "apputils:change-theme", theme=f"JupyterLab {'Light' if is_light else 'Dark'}")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", str(is_light).lower())
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)


@pytest.fixture(scope="module")
def lab(browser, shared_server):
    """One JupyterLab for all the chapters, as a reader has. Loading it takes seconds."""
    page = new_page(browser)
    shared_server.open_lab(page, STEMS[0], run=False)
    page.evaluate(CLOSE)
    shared_server.stop_kernels()
    page.add_style_tag(content=".narrow .nw-panel { max-width: 374px !important; }")
    yield page
    set_theme(page, is_light=True)
    page.context.close()


@pytest.fixture
def page(server, lab):
    lab.errors.clear()
    yield lab
    lab.evaluate("document.body.classList.remove('narrow')")
    lab.evaluate(CLOSE)


@pytest.mark.parametrize("stem", STEMS)
def test_chapter(page, stem):
    command(page, "docmanager:open", path=f"workbooks/{stem}.ipynb")
    expect(page).to_have_title(re.compile(f"^{stem[:8]}"))
    wait_for_kernel(page)
    run_all(page)
    expect(page.locator("[data-mime-type$='stderr'], .nw-error")).to_have_count(0)
    page.evaluate(OPEN_FOLDS)
    settle(page)
    assert serious_errors(page) == []

    # Each chapter is seen in both themes, starting with the one that the last chapter left.
    set_theme(page, is_light=page.locator("body").get_attribute("data-jp-theme-light") != "true")
    assert serious_errors(page, runOnly=["color-contrast"]) == []

    page.evaluate("document.body.classList.add('narrow')")
    page.wait_for_function(f"({OVERFLOWING})().length === 0", timeout=20_000)
    assert [error for error in page.errors if any(sign in error for sign in OURS)] == []
