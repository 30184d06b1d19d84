"""Real JupyterLab and Voila on loopback, and a Chromium to use them with."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

from novus_widgets.app.files import JUPYTER_DATA

WORKBOOKS = Path(__file__).parents[2] / "workbooks"
PATIENCE_MS = 120_000
POLLING_MS = 50  # Playwright would look at every frame, and so keep the browser drawing them
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 1000}}
# Playwright's own way to block requests would switch the browser's cache off.
FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]

expect.set_options(timeout=30_000)


def find_chromium():
    """The headless shell comes first, since it needs less processor time."""
    names = (
        os.environ.get("CHROMIUM"),
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        yield browser
        browser.close()


def new_page(browser, **options):
    """A page that can reach loopback alone. It lists its console errors and outside requests."""
    page = browser.new_context(**DESKTOP | options).new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.errors, page.outside = [], []
    page.on("pageerror", lambda error: page.errors.append(f"{error} {error.stack}"))
    page.on("console", lambda m: m.type == "error" and page.errors.append(f"{m.text} {m.location}"))

    outside = re.compile(r"https?://(?!127\.0\.0\.1[:/])")
    page.on("request", lambda sent: outside.match(sent.url) and page.outside.append(sent.url))
    return page


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """JupyterLab with Voila as its extension, over a copy of the chapters."""

    def __init__(self, root, port, base_url):
        self.root = root
        self.url = f"http://127.0.0.1:{port}{base_url}"
        self.token = secrets.token_hex(16)

    def notebook(self, name, *cells):
        """Write a scratch notebook beside the chapters, and give its name back."""
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        made = nbformat.v4.new_notebook(
            metadata={"kernelspec": kernel, "voila": {"template": "novus"}}
        )
        made.cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
        nbformat.write(made, self.root / "workbooks" / f"{name}.ipynb")
        return name

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}api/{path}", headers=headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.loads(reply.read() or "null")

    def stop_kernels(self):
        for kernel in self.api("kernels"):
            with suppress(OSError):  # it may be stopping already
                self.api(f"kernels/{kernel['id']}", "DELETE")

    def open_lab(self, page, name, run=True):
        space = secrets.token_hex(4)
        page.goto(
            f"{self.url}lab/workspaces/{space}/tree/workbooks/{name}.ipynb?token={self.token}"
        )
        wait_for_kernel(page)
        if run:
            run_all(page)

    def open_voila(self, page, name, query=""):
        page.goto(f"{self.url}voila/render/workbooks/{name}.ipynb?token={self.token}&{query}")
        settle(page)


def wait_for_kernel(page):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
        " === 'idle'",
        polling=POLLING_MS,
    )


def command(page, name, **arguments):
    """Run one of JupyterLab's commands."""
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a); }", [name, arguments]
    )


def run_all(page):
    command(page, "notebook:run-all-cells")
    settle(page)


def settle(page):
    """Wait until there are widgets, all have their answer, and every chart in view is drawn."""
    page.wait_for_function(
        """() => document.querySelector(".nw-panel .nw")
          && !document.querySelector('.nw-panel:not([data-state="ready"])')
          && ![...document.querySelectorAll(".nw-chart:empty")].some((c) => c.checkVisibility())""",
        polling=POLLING_MS,
    )


@contextmanager
def serve(root, python=sys.executable, base_url="/", env=None, flags=()):
    root = Path(root)
    shutil.copytree(WORKBOOKS, root / "workbooks", dirs_exist_ok=True)
    server = Server(root, port := free_port(), base_url)
    own = {f"JUPYTER_{name}_DIR": str(root / ".jupyter") for name in ("CONFIG", "DATA", "RUNTIME")}
    own["NOVUS_SAVE_DIR"] = str(root / "saves")
    own["JUPYTER_PATH"] = str(JUPYTER_DATA)
    own["PATH"] = f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}"
    settings = root / ".jupyter/lab/user-settings/@jupyterlab"
    for plugin, text in {
        "notebook-extension/tracker": '{"windowingMode": "none"}',
        "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
    }.items():
        (settings / plugin).parent.mkdir(parents=True, exist_ok=True)
        (settings / f"{plugin}.jupyterlab-settings").write_text(text)
    arguments = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
        f"--IdentityProvider.token={server.token}",
        f"--ServerApp.base_url={base_url}",
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        *flags,
    ]
    with (root / "server.log").open("w") as log:
        process = subprocess.Popen(
            [python, "-m", "jupyterlab", *arguments],
            cwd=root,
            env=os.environ | own | (env or {}),
            stdout=log,
            stderr=log,
        )
    try:
        _wait_for(server, process)
        yield server
    finally:
        process.terminate()
        process.wait(60)


def _wait_for(server, process):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            return server.api("status")
        time.sleep(0.2)
    raise RuntimeError(f"Jupyter did not start:\n{(server.root / 'server.log').read_text()}")
