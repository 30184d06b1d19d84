"""The live site, beside a bare Pyodide page and beside this machine's own Python."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from novus_widgets.app.live import runtime
from novus_widgets.app.live.fetching import pins
from novus_widgets.app.live.site import LiveSite
from tests.benchmarks.measure import Figure
from tests.benchmarks.play import roll_answers
from tests.browser.jupyter import PHONE, chromium, new_page, settle
from tests.live.hosting import hosted

ROUNDS = 5
BARE_WHEELS = ("numpy", "pydantic", "typing-", "annotated-types")
BARE_WORKER = """import { startPython } from "./python.js";
const here = new URL(".", import.meta.url).href;
const wheels = WHEELS.map(async (name) => (await fetch(name)).arrayBuffer());
const pyodide = await startPython(here, here);
for (const wheel of wheels) pyodide.unpackArchive(await wheel, "zip");
pyodide.runPython("import numpy; from pydantic import BaseModel");
postMessage("ready");"""
BARE_PAGE = """<link rel="icon" href="data:,"><script>
new Worker("bare.js", { type: "module" }).onmessage = () => (window.isReady = true)</script>"""
# Each tap comes as a page sends it, and ends with the new screen as JSON.
TAPS = """import json, statistics, time
from novus_widgets.app.live.cells import CellRunner
cells = CellRunner()
[id] = cells.run(1, "import novus_widgets as nw\\nnw.PlayPage()")
cells.serve(id, lambda *_: None)
times, page = [], lambda: cells.widgets[id]._page
for number in range(1, 201):
    label, value = ("Roll", None) if number % 2 else ("Bonus", number // 2)
    [control] = (key for key, each in page().controls.items() if each.label == label)
    message = json.dumps({"control": control, "value": value, "view": "a", "number": number})
    start = time.perf_counter()
    cells.receive(id, message, None)
    times.append(1000 * (time.perf_counter() - start))
    assert not page().error
with open("result", "w") as result: result.write(str(statistics.median(times)))"""


def write_bare_page(folder):
    """Pyodide and the wheels as they are published."""
    wheels = {f"{x.name}.zip": x.path for x in pins("pip") if x.name.startswith(BARE_WHEELS)}
    files = runtime.stock_pyodide() | {name: path.read_bytes() for name, path in wheels.items()}
    files["python.js"] = (runtime.HERE / "static/python.js").read_bytes()
    files["bare.js"] = BARE_WORKER.replace("WHEELS", json.dumps(list(wheels))).encode()
    files["index.html"] = BARE_PAGE.encode()
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)


def visit(page, host, name, until):
    """The seconds and the megabytes that it takes."""
    host.sent.clear()
    start = time.perf_counter()
    page.goto(host.url + name)
    until(page)
    sent = sum(size for name, size in host.sent if name != "service-worker.js")
    return time.perf_counter() - start, sent / 1e6


def one_round(browser, host):
    page = new_page(browser, **PHONE)
    bare, _ = visit(page, host, "bare/index.html", lambda x: x.wait_for_function("window.isReady"))
    page.context.close()
    page = new_page(browser, **PHONE)
    first = visit(page, host, "play.html", roll_answers)
    page.wait_for_selector("html[data-offline]")
    second = visit(page, host, "play.html", roll_answers)
    _, onward = visit(page, host, "01-the-roll.html", settle)
    page.context.close()
    return bare, *first, *second, onward


def tap_ms(folder):
    there = float(LiveSite("standard", None).in_node(TAPS, {}, 600))
    script = f"import os\nos.environ['NOVUS_SITE'] = 'https://site.invalid/'\n{TAPS}"
    subprocess.run([sys.executable, "-c", script], cwd=folder, check=True)
    return there, float((folder / "result").read_text())


def run():
    with tempfile.TemporaryDirectory() as name:
        command = [sys.executable, "-m", "novus_widgets.app", "export", "site", "--live"]
        subprocess.run(command, cwd=name, check=True, stdout=subprocess.DEVNULL)
        write_bare_page((site := Path(name, "site")) / "bare")
        with hosted(site) as host, chromium() as browser:
            # The first round only has the host compress its files.
            rounds = [one_round(browser, host) for _ in range(ROUNDS + 1)][1:]
        there, here = map(statistics.median, zip(*(tap_ms(site) for _ in range(3)), strict=True))
    bare, first, size, second, again, onward = map(statistics.median, zip(*rounds, strict=True))
    detail = f"{first:.1f} s against {bare:.1f} s; {second:.1f} s on a second visit"
    yield Figure("The first Roll", first / bare, "× a bare page", 1.5, detail=detail)
    yield Figure("A tap", there / here, "× native", 3, detail=f"{there:.1f} against {here:.1f} ms")
    yield Figure("Sent before the first Roll", size, "MB", 14)
    yield Figure("Sent on a second visit", again, "MB", 0)
    yield Figure("Sent for another chapter", onward, "MB", 0)
