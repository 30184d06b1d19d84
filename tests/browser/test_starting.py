"""How a page starts on a device that is slow, busy or old."""

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE_MS, command, run_all, settle, wait_for_kernel
from tests.browser.phone import phone_errors

# What a slow phone does by chance. The widget manager looks for a widget's model every 100 ms for
# 2 s, and here the models arrive during its last pause.
MODELS_ARRIVE_LATE = """{
  const [send, later] = [WebSocket.prototype.send, setTimeout];
  WebSocket.prototype.send = function (data) {
    const text = typeof data === "string" ? data : new TextDecoder().decode(data);
    if (!text.includes("request_states")) return send.call(this, data);
    window.wasHeldBack = true;
    later(() => send.call(this, data), 2500);
  };
  const isRestored = () => window.jupyterapp?.widgetManager.restoredStatus;
  const whenRestored = (then) => (isRestored() ? then() : later(whenRestored, 10, then));
  window.setTimeout = (then, ms, ...rest) =>
    ms === 100 ? later(whenRestored, ms, then) : later(then, ms, ...rest);
}"""

# The page stands still just as anywidget loads a widget's script, for which it allows 2 s.
# The script then waits a moment, or it would race the alarm that the freeze has made overdue.
FREEZES_ONCE = """{
  const make = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    if (blob.size > 10000 && blob.type.includes("javascript") && !window.hasFrozen) {
      window.hasFrozen = true;
      for (const start = performance.now(); performance.now() - start < 3000; );
      const pause = "await new Promise((go) => setTimeout(go, 500));";
      blob = new Blob([pause, blob], { type: blob.type });
    }
    return make.call(URL, blob);
  };
}"""


@pytest.mark.parametrize("host", ["lab", "voila"])
def test_widgets_work_as_ever_after_the_page_froze_while_they_started(server, page, host):
    cells = ("import novus_widgets as nw", "nw.RollBuilder(), nw.Roster()", "display(*_)")
    page.add_init_script(FREEZES_ONCE)
    getattr(server, f"open_{host}")(page, server.notebook("freeze", *cells))
    assert any("Failed to initialize model" in error for error in page.errors), page.errors
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket.url))

    builder, roster = (page.locator(".nw-panel").nth(n) for n in (0, 1))
    builder.get_by_role("spinbutton", name="Bonus").fill("12")
    expect(builder).to_contain_text("+12 against TN 15")
    settle(page)
    assert builder.locator(".nw-chart").evaluate("c => Math.min(...c.data.flatMap(d => d.x))") == 14
    with page.expect_download() as download:
        roster.get_by_role("button", name="Download CSV").click()
    assert "Marsh Ogre" in download.value.path().read_text("utf-8")
    assert sockets == []  # no answer was fetched by reconnecting


def test_a_widget_whose_model_arrives_late_is_drawn(server, phone):
    phone.add_init_script(MODELS_ARRIVE_LATE)
    phone.goto(f"{server.url}voila/render/workbooks/play.ipynb?token={server.token}")
    roll, fault = phone.get_by_role("button", name="Roll", exact=True), "model not found"
    expect(roll.or_(phone.get_by_text(fault))).to_be_visible(timeout=PATIENCE_MS)
    assert phone.evaluate("wasHeldBack") and fault not in phone.inner_text("main")
    roll.tap()
    expect(phone.get_by_role("group", name="Result")).to_be_visible()


def test_a_page_whose_kernel_ended_while_it_loaded_offers_to_load_again(server, phone):
    def end_kernel(route):
        server.stop_kernels()
        route.continue_()

    phone.route("**/api/kernels/*", end_kernel, times=1)
    phone.goto(f"{server.url}voila/render/workbooks/play.ipynb?token={server.token}")
    expect(phone.get_by_role("status")).to_contain_text("stopped before it could start")
    phone.get_by_role("link", name="Load it again").tap()
    expect(phone.get_by_text("+5 against TN 15")).to_be_visible(timeout=PATIENCE_MS)


def test_only_too_old_a_browser_is_told_so(server, phone):
    server.open_voila(phone, "play")
    expect(phone.get_by_text("too old")).to_be_hidden()

    phone.add_init_script("delete AbortSignal.any")
    phone.reload()
    phone.wait_for_function("window.jupyterapp?.widgetManager.restoredStatus")
    expect(phone.get_by_role("alert")).to_contain_text("Safari or iOS 17.4, Chrome 116 or Firefox")
    expect(phone.get_by_text("Getting the dice ready")).to_be_hidden()
    assert phone.inner_text("main").strip() == "Contents"
    assert phone_errors(phone) == []


def test_too_old_a_browser_is_told_so_in_jupyterlab(server, page):
    server.open_lab(
        page, server.notebook("old", "import novus_widgets as nw\nnw.RollBuilder()"), False
    )
    page.evaluate("delete AbortSignal.any")
    command(page, "notebook:run-all-cells")
    expect(page.locator(".nw-too-old")).to_contain_text("Safari or iOS 17.4, Chrome 116 or Firefox")


def test_jupyter_notebook_gets_the_advice_for_a_notebook(server, page):
    name = server.notebook("classic", "import novus_widgets as nw\nnw.RollBuilder()")
    page.goto(f"{server.url}notebooks/workbooks/{name}.ipynb?token={server.token}")
    wait_for_kernel(page)
    run_all(page)
    server.stop_kernels()
    expect(page.locator(".nw-notice")).to_contain_text("Choose Run ▸ Run All Cells")
