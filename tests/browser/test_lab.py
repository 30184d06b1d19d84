"""The widgets in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import command, run_all, settle

BUILDER = (
    "import novus_widgets as nw\nbuilder = nw.RollBuilder(nw.novus.Check(bonus=5, tn=18))\nbuilder"
)


def drawn_totals(widget):
    return widget.locator(".nw-chart").evaluate("chart => chart.data.flatMap((each) => each.x)")


def in_kernel(page, code):
    """What an expression comes to in the notebook's own kernel."""
    return page.evaluate(
        """async (code) => {
          const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
          const reply = await kernel.requestExecute({ code: "", user_expressions: { code } }).done;
          return reply.content.user_expressions.code.data["text/plain"];
        }""",
        code,
    )


@pytest.mark.smoke
def test_change_a_control_roll_and_pick_a_boon(server, page):
    server.open_lab(page, "01-the-roll")
    widget = page.locator(".nw-panel").first
    expect(widget.locator(".nw-answer").first).to_contain_text("40%")
    assert min(drawn_totals(widget)) == 7

    widget.get_by_role("spinbutton", name="Bonus").fill("12")
    expect(widget.locator(".nw-answer").first).to_contain_text("90%")
    settle(page)
    assert min(drawn_totals(widget)) == 14
    chart = widget.locator(".nw-chart")
    drawing = chart.locator("svg").first.bounding_box()
    assert drawing["width"] == pytest.approx(chart.bounding_box()["width"], abs=1)

    widget.get_by_role("button", name="Roll", exact=True).click()
    expect(widget.get_by_role("group", name="Result")).to_contain_text("against TN 18")

    widget.get_by_text("Use real dice").click()
    for face in ("8", "10"):
        widget.get_by_role("button", name=face, exact=True).click()
    expect(widget).to_contain_text("Throw a d10 for the second die's 10, to add.")
    widget.get_by_role("button", name="5", exact=True).click()
    expect(widget).to_contain_text("35 against TN 18, margin +17, 1 Boon Point")

    picker = widget.get_by_role("group", name="Spend the points")
    picker.get_by_role("checkbox").first.check()
    expect(picker.locator(".nw-answer").first).to_contain_text("0")


def test_bad_input_shows_in_the_widget_and_python_keeps_the_last_good_value(server, page):
    server.open_lab(page, server.notebook("bad-input", BUILDER))
    bonus = page.get_by_role("spinbutton", name="Bonus")
    bonus.fill("5.5")
    bonus.press("Enter")
    expect(page.locator(".nw-error")).to_contain_text("must be a whole number")
    expect(bonus).to_have_value("5")
    assert in_kernel(page, "builder.value.bonus") == "5"

    page.get_by_role("button", name="Raise Bonus").click(click_count=3)
    settle(page)
    expect(page.locator(".nw-error")).to_have_count(0)
    assert in_kernel(page, "builder.value.bonus") == "8"

    in_kernel(page, "setattr(builder, 'value', builder.value.replace(bonus=-2))")
    expect(bonus).to_have_value("-2")


def test_a_roll_and_a_boon_from_the_keyboard_alone(server, page):
    server.open_lab(page, server.notebook("keyboard", BUILDER.replace("bonus=5", "bonus=29")))
    page.get_by_role("spinbutton", name="Bonus").focus()

    def tab_to(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("(s) => document.activeElement.matches(s)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    page.keyboard.press("ArrowUp")
    tab_to('button[data-control$="Roll"]')
    page.keyboard.press("Enter")
    picker = page.get_by_role("group", name="Spend the points")
    expect(picker).to_be_visible()
    tab_to('[aria-label="Spend the points"] [type=checkbox]')
    page.keyboard.press("Space")
    settle(page)
    assert in_kernel(page, "builder.value.bonus, len(builder._picker.value.bought)") == "(30, 1)"


def test_dragging_a_slider_skips_the_values_that_are_already_stale(server, page):
    slow = (
        "import time\nseen = []\nplot.observe(lambda c: (seen.append(1), time.sleep(0.3)), 'value')"
    )
    server.open_lab(
        page,
        server.notebook("drag", "import novus_widgets as nw\nplot = nw.OddsPlot()\nplot", slow),
    )
    page.get_by_role("slider", name="Bonus").evaluate(
        """(slider) => { for (let n = 6; n <= 30; n++) {
          slider.value = n;
          slider.dispatchEvent(new Event("input", { bubbles: true }));
        } }"""
    )
    settle(page)
    assert in_kernel(page, "plot.value.bonus, len(seen)") == "(30, 2)"


def test_charts_come_back_after_a_second_run_a_reload_and_a_restart(server, page):
    name = server.notebook("again", BUILDER)
    server.open_lab(page, name)

    def works(bonus):
        page.get_by_role("spinbutton", name="Bonus").fill(str(bonus))
        expect(page.locator(".nw-panel")).to_contain_text(f"+{bonus} against TN 18")
        settle(page)
        assert min(drawn_totals(page.locator(".nw-panel"))) == bonus + 2

    run_all(page)
    works(6)

    command(page, "docmanager:save")
    page.reload()
    settle(page)
    works(7)

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(page.locator(".nw-notice")).to_contain_text("Run All Cells")
    run_all(page)
    works(8)


def test_an_unrun_chapter_shows_its_figures_and_its_links_work(server, page):
    server.open_lab(page, "02-target-numbers", run=False)
    notebook = page.locator(".jp-Notebook")
    expect(notebook.locator(".nw-answer").first).to_be_visible()
    expect(notebook).not_to_contain_text("model not found")
    page.get_by_role("link", name="Contests and help →").click()
    expect(page.get_by_role("heading", name="Contests and help")).to_be_visible()
