"""How soon the play page can be used, beside a Voila page with one bare slider."""

import statistics
import tempfile
import time

import nbformat

from tests.benchmarks.measure import Figure
from tests.browser.jupyter import PHONE, chromium, new_page, serve

ROUNDS = 5
BARE = """import ipywidgets as w
slider, label = w.IntSlider(), w.Label()
w.dlink((slider, "value"), (label, "value"), lambda n: f"at {n}")
w.VBox([slider, label])"""


def write_bare_page(server):
    """Write the page "bare", which has Voila's own template."""
    path = server.root / "workbooks" / f"{server.notebook('bare', BARE)}.ipynb"
    stock = nbformat.read(path, as_version=4)
    del stock.metadata["voila"]
    nbformat.write(stock, path)


def slider_answers(page):
    page.locator(".noUi-handle").press("ArrowRight")
    page.wait_for_function("document.body.innerText.includes('at 1')")


def roll_answers(page):
    page.get_by_role("button", name="Roll", exact=True).press("Enter")
    page.wait_for_function("document.querySelector('[aria-label=Result]')")


def chart_is_drawn(page):
    page.get_by_role("button", name="More", exact=True).tap()
    page.get_by_text("Chart", exact=True).tap()
    page.wait_for_function("document.querySelector('.nw-chart .point')")


def seconds(browser, server, name, until):
    """From asking for the page, in a browser with an empty cache."""
    page = new_page(browser, **PHONE)
    start = time.perf_counter()
    page.goto(f"{server.url}voila/render/workbooks/{name}.ipynb?token={server.token}")
    until(page)
    taken = time.perf_counter() - start
    page.context.close()
    server.stop_kernels()
    return taken


def run():
    visits = [("bare", slider_answers), ("play", roll_answers), ("play", chart_is_drawn)]
    visits.append(("lean", slider_answers))
    with tempfile.TemporaryDirectory() as root, serve(root) as server, chromium() as browser:
        write_bare_page(server)
        server.notebook("lean", BARE)
        # The first round only warms the server. Taking turns spreads any noise over them all.
        rounds = [[seconds(browser, server, *each) for each in visits] for _ in range(ROUNDS + 1)]
    bare, roll, chart, lean = map(statistics.median, zip(*rounds[1:], strict=True))
    for name, taken, most in (("Roll answers", roll, 1.5), ("chart drawn on request", chart, 2.25)):
        detail = f"{taken:.1f} s against {bare:.1f} s, or {lean:.1f} s in our template"
        yield Figure(f"Play page: {name}", taken / bare, "× a bare slider", most, detail=detail)
