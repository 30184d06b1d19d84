"""In real JupyterLab: bytes and memory for each chapter, and how fast charts are drawn."""

import statistics
import tempfile
import time

import psutil

from tests.benchmarks.measure import Figure
from tests.browser.jupyter import chromium, command, new_page, run_all, serve
from tests.browser.test_lab import in_kernel
from tests.chapters import STEMS

ROUNDS = 3
PLOT = "nw.OddsPlot(nw.novus.Check(bonus={}))"
IMPORT = "import novus_widgets as nw"
# The same six figures, made beforehand, so that FigureWidget pays only for being drawn.
FIGURE_WIDGET = "go.FigureWidget({})"

# The same chart with nothing to work out: a slider picks among figures made beforehand.
IDLE_CHART = """
from novus_widgets.views.novus.plots import bands
from novus_widgets.widgets.controls import LivePage, Slider
from novus_widgets.widgets.panel import Panel
from novus_widgets.views.page import Block

class Ready(Block):
    def __init__(self, bonus):
        self.made = bands(nw.novus.Check(bonus=bonus)).html(LivePage())
    def html(self, page):
        return self.made

class Idle(Panel):
    bonus, charts = 5, [Ready(n) for n in range(31)]
    def compose(self):
        slider = Slider("Bonus", self.bonus, lambda n: setattr(self, "bonus", n))
        return [slider, self.charts[self.bonus]]

Idle()
"""

REDRAW_MS = """(panel, bonus) => new Promise((done) => {
  const slider = panel.querySelector('[aria-label="Bonus"]');
  const start = performance.now();
  const painted = () => requestAnimationFrame(() => done(performance.now() - start));
  panel.addEventListener("nw-drawn", painted, { once: true });
  slider.value = bonus;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
})"""


def chapter_costs(server, browser, stem):
    page, sizes = new_page(browser), []
    page.on("websocket", lambda s: s.on("framereceived", lambda frame: sizes.append(len(frame))))
    server.open_lab(page, stem, run=False)
    run_all(page)
    memory = psutil.Process(int(in_kernel(page, "__import__('os').getpid()"))).memory_info().rss
    page.context.close()
    server.stop_kernels()
    return sum(sizes) / 1e6, memory / 1e6


def six_charts_s(server, browser, name):
    page = new_page(browser)
    server.open_lab(page, name, run=False)
    start = time.perf_counter()
    command(page, "notebook:run-all-cells")
    page.wait_for_function(
        "document.querySelectorAll('.js-plotly-plot .barlayer:has(.point)').length >= 6"
    )
    taken = time.perf_counter() - start
    page.context.close()
    server.stop_kernels()
    return taken


def redraws(server, browser):
    page = new_page(browser)
    server.open_lab(page, server.notebook("redraw", IMPORT, PLOT.format(5), IDLE_CHART))
    panels, times = page.locator(".nw-panel").all(), ([], [])
    for bonus in range(6, 31):
        for panel, taken in zip(panels, times, strict=True):
            panel.scroll_into_view_if_needed()
            taken.append(panel.evaluate(REDRAW_MS, bonus))
    page.context.close()
    server.stop_kernels()
    return map(statistics.median, times)


def run():
    import novus_widgets as nw

    with tempfile.TemporaryDirectory() as folder, serve(folder) as server, chromium() as browser:
        ours, idle = redraws(server, browser)
        detail = f"{ours:.0f} ms against {idle:.0f} ms"
        yield Figure(
            "Control change to redrawn chart, over an idle chart",
            ours / idle,
            "×",
            1.5,
            detail=detail,
        )

        figures = [
            nw.plot(nw.novus.Check(bonus=n)).update_layout(template=None).to_dict()
            for n in range(6)
        ]
        server.notebook("ours", IMPORT, *map(PLOT.format, range(6)))
        server.notebook(
            "theirs", "import plotly.graph_objects as go", *map(FIGURE_WIDGET.format, figures)
        )
        rounds = [
            [six_charts_s(server, browser, name) for name in ("ours", "theirs")]
            for _ in range(ROUNDS)
        ]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        detail = f"{ours:.1f} s against {theirs:.1f} s"
        yield Figure(
            "Six charts drawn, times as fast as FigureWidget", theirs / ours, "×", None, 4, detail
        )

        costs = {stem: chapter_costs(server, browser, stem) for stem in STEMS}
        for index, (name, most) in enumerate([("Websocket", 2.5), ("Kernel memory", 250)]):
            worst = max(costs, key=lambda stem, index=index: costs[stem][index])
            yield Figure(f"{name}, heaviest chapter", costs[worst][index], "MB", most, detail=worst)
