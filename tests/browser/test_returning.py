"""What a reader sees who comes back to a chapter that they ran and saved."""

import re
import shutil

from playwright.sync_api import expect

from novus_widgets.app.lab import JUPYTER_CONFIG
from novus_widgets.app.previews import WIDGET_VIEW
from tests.browser.jupyter import PATIENCE_MS, command, run_all, serve, settle, wait_for_kernel
from tests.serving import running

HINT = "Choose Run ▸ Run All Cells to get the live controls."


def expect_previews(page):
    wait_for_kernel(page)
    expect(page.locator(".jp-Notebook:visible").get_by_text(HINT).first).to_be_attached(
        timeout=PATIENCE_MS
    )
    expect(page.locator(f'.jp-Notebook:visible [data-mime-type="{WIDGET_VIEW}"]')).to_have_count(0)


def test_a_reload_gives_live_widgets_until_the_kernel_restarts_and_then_previews(page, tmp_path):
    flags = ("--dir", str(tmp_path / "mine"), "--LabApp.expose_app_in_browser=True")
    with running(tmp_path, *flags) as lab:
        page.goto(re.sub(r"/lab\b.*\?", "/lab/tree/play.ipynb?", lab.address))
        wait_for_kernel(page)
        run_all(page)
        command(page, "docmanager:save")
        page.reload()
        settle(page)
        page.get_by_role("button", name="Raise Bonus").first.click()
        expect(page.get_by_text("+6 against TN 15")).to_be_visible()

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        page.reload()
        expect_previews(page)
        assert WIDGET_VIEW in (tmp_path / "mine" / "play.ipynb").read_text("utf-8")
        run_all(page)
        expect(page.get_by_text(HINT)).to_have_count(0)


def test_a_server_like_binders_gives_previews_in_a_copy_and_after_a_stop(page, tmp_path):
    env = {"JUPYTER_CONFIG_PATH": str(JUPYTER_CONFIG)}
    with serve(tmp_path, base_url="/user/someone/", env=env) as server:
        server.open_lab(page, "play")
        command(page, "docmanager:save")
        folder = tmp_path / "workbooks"
        shutil.copy(folder / "play.ipynb", folder / "copy.ipynb")
        assert WIDGET_VIEW in str(server.api("contents/workbooks/play.ipynb"))
        assert WIDGET_VIEW not in str(server.api("contents/workbooks/copy.ipynb"))

        server.stop_kernels()
        server.open_lab(page, "play", run=False)
        expect_previews(page)


def test_after_run_all_a_later_cell_reads_what_the_editor_shows(server, page):
    editor = "import novus_widgets as nw\neditor = nw.HouseRulesEditor()\neditor"
    name = server.notebook("rules", editor, "print('TN', nw.novus.Check(rules=editor.value).tn)")
    server.open_lab(page, name)
    expect(page.locator(".jp-OutputArea pre")).to_have_text("TN 15")
    page.get_by_role("button", name="Raise Base TN").click()
    settle(page)
    run_all(page)
    expect(page.locator(".jp-OutputArea pre")).to_have_text("TN 16")
