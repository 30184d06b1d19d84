"""Every chapter runs in JupyterLab with no error of ours, fits a phone, and passes axe-core."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.jupyter import command, settle
from tests.chapters import STEMS

OPEN_FOLDS = (
    "document.querySelectorAll('.nw details:not(.nw-figures)').forEach((d) => d.open = true)"
)
OVERFLOWING = """() => [...document.querySelectorAll(".nw, .nw-chart")]
  .filter((box) => box.checkVisibility() && box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.innerText.slice(0, 80))"""
OURS = ("blob:", "anywidget", "plotly", "nw-")


def serious_faults(page, **options):
    found = Axe().run(page, context=".nw-panel", options={"resultTypes": ["violations"], **options})
    return [
        (fault["id"], node["html"][:200], node["failureSummary"])
        for fault in found.response["violations"]
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:3]
    ]


@pytest.mark.parametrize("stem", STEMS)
def test_chapter(server, page, stem):
    server.open_lab(page, stem)
    expect(page.locator("[data-mime-type$='stderr'], .nw-error")).to_have_count(0)
    page.evaluate(OPEN_FOLDS)
    settle(page)
    assert serious_faults(page) == []

    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    try:
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        assert serious_faults(page, runOnly=["color-contrast"]) == []
    finally:
        command(page, "apputils:change-theme", theme="JupyterLab Light")

    page.add_style_tag(content=".nw-panel { max-width: 374px !important; }")
    page.wait_for_function(f"({OVERFLOWING})().length === 0", timeout=20_000)
    assert [error for error in page.errors if any(sign in error for sign in OURS)] == []
