"""What an export needs to be live: the runtime, each page's cells, and the offline copy."""

import ast
import json
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli_w
from IPython.core.inputtransformer2 import TransformerManager

from novus_widgets.app.live import runtime
from novus_widgets.app.live.fetching import sha256
from novus_widgets.app.live.runtime import HERE, LIBRARIES, OUR_PACKAGE, Files
from novus_widgets.campaign.manifest import MANIFEST
from novus_widgets.core.errors import InputError
from novus_widgets.core.question import to_data
from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.reference.chapters import CAMPAIGN_FOLDER
from novus_widgets.widgets.assets import script

# A placeholder for the export's version in pages and scripts, replaced once all of them are made.
VERSION = "NOVUS-EXPORT-VERSION"
SERVICE_WORKER = "service-worker.js"
UNPACKED = "/site"
MOST_TRIAL_SECONDS = 300
# The service worker sets each file's type from these, since a host may send a wrong one.
TEXT_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}
BINARY_TYPES = {".png": "image/png", ".wasm": "application/wasm"}


def bare_code(code: Mapping[int, str]) -> list[tuple[int, str]]:
    """Return each cell as plain Python without its comments, which are not meant for players."""
    plain = TransformerManager().transform_cell
    return [(number, ast.unparse(ast.parse(plain(source)))) for number, source in code.items()]


class LiveSite:
    """Builds the parts that make a site live. `campaign` is the folder of a players' copy."""

    def __init__(self, rules: Rules, campaign: Path | None) -> None:
        self._rules = to_data(rules)
        self._runtime = runtime.runtime()
        self._ours = {OUR_PACKAGE: runtime.package()}
        self._env = {}
        if campaign:
            self._ours["campaign.zip"] = runtime.zipped(_without_pages(campaign))
            self._env["NOVUS_CAMPAIGN"] = f"{UNPACKED}/{CAMPAIGN_FOLDER}"

    def in_node(self, code: str, more: Files, seconds: float) -> bytes:
        """Run a script where a page's cells would run. It leaves its answer in /folder/result."""
        env = self._env | {"NOVUS_SITE": "https://site.invalid/"}
        archives = self._ours | more
        start = (
            f"import os, shutil, sys\nos.environ.update({env!r})\n"
            f"for name in {[LIBRARIES, *archives]!r}: shutil.unpack_archive(name, {UNPACKED!r})\n"
            f"sys.path.insert(0, {UNPACKED!r})\n"
        )
        return runtime.in_node(self._runtime, start + code, archives, seconds)

    def trial(
        self, code: Mapping[int, str], saved: Mapping[str, str]
    ) -> tuple[list[str], list[str]]:
        """Run a page's cells under Pyodide, to see whether they work in a browser.

        Return the ids of the widgets that show the same text as `saved`, and a message for each
        failing cell.
        """
        if not saved:
            return [], []
        trying = (
            "from novus_widgets.app.live.cells import trial\n"
            f"with open('/folder/result', 'w') as result: "
            f"result.write(trial({bare_code(code)!r}, {self._rules!r}))"
        )
        try:
            found = json.loads(self.in_node(trying, {}, MOST_TRIAL_SECONDS))
        except InputError as error:
            return [], [f"It keeps its saved output: {error}"]
        there = found["widgets"]
        same = [id for id in saved if id in there and _words(there[id]) == _words(saved[id])]
        errors = {int(number): error for number, error in found["errors"].items()}
        for id in saved.keys() - set(same):
            errors.setdefault(
                int(id.partition("-")[0]), "its widget would show something different there."
            )
        return same, [
            f"Cell {number} cannot run in the browser, so its saved output stays: {error}"
            for number, error in sorted(errors.items())
        ]

    def complete(self, site: Files, pages: Mapping[str, str], name: str) -> Files:
        """Return the site with the runtime and the offline copy added.

        `pages` gives the file name of each notebook.
        """
        folder = f"python-{sha256(b''.join(self._runtime.values()))[:12]}/"
        python = {folder + each: data for each, data in self._runtime.items()}
        ours = {f"assets/{each}": data for each, data in self._ours.items()}
        fetched = [data for each, data in (python | ours).items() if not each.endswith(".js")]
        settings = {
            "version": VERSION,
            "pages": pages,
            "runtime": folder,
            "archives": [folder + LIBRARIES, *(f"{each}?v={VERSION}" for each in ours)],
            "bytes": sum(map(len, fetched)),
            "unpacked": UNPACKED,
            "env": self._env,
            "rules": self._rules,
        }
        page = script("hosts/static/standalone.js", "app/live/static/page.js")
        texts = site | {"assets/live.js": f"const SITE = {json.dumps(settings)};\n{page}".encode()}
        rest = (
            python | ours | {"licenses.txt": runtime.licenses(), "manifest.json": _manifest(name)}
        )
        for each in ("worker.js", "python.js", "icon.svg", "icon.png"):
            rest[f"assets/{each}"] = (HERE / "static" / each).read_bytes()
        version = sha256(repr(_digests(texts | rest)).encode())[:16]
        whole = rest | {n: x.replace(VERSION.encode(), version.encode()) for n, x in texts.items()}
        return whole | {SERVICE_WORKER: service_worker(whole, version)}  # written last


def service_worker(site: Files, version: str) -> bytes:
    """Return the service worker. With no files, it clears a browser's copy of an earlier site."""
    constants = {
        "VERSION": version,
        "FILES": _digests(site),
        "TEXT_TYPES": TEXT_TYPES,
        "BINARY_TYPES": BINARY_TYPES,
    }
    head = "".join(f"const {name} = {json.dumps(each)};\n" for name, each in constants.items())
    return head.encode() + (HERE / "static" / SERVICE_WORKER).read_bytes()


def _digests(site: Files) -> dict[str, str]:
    """Hash each file. A text's carriage returns do not count, since git may add or remove them."""
    return {
        name: sha256(data.replace(b"\r", b"") if Path(name).suffix in TEXT_TYPES else data)
        for name, data in site.items()
    }


def _words(html: str) -> list[str]:
    """Return the words of the HTML, without charts' data, whose last digits vary by processor."""
    return re.sub("<[^>]*>", " ", html).split()


def _without_pages(campaign: Path) -> Files:
    """Return the campaign's files without its notebooks.

    A notebook has cells that players are not shown, and its page is already in the site.
    """
    files = {path.name: path.read_bytes() for path in campaign.iterdir()}
    manifest: dict[str, Any] = tomllib.loads(files[MANIFEST].decode())
    listed = manifest["players"]
    listed["pages"] = []
    files[MANIFEST] = tomli_w.dumps(manifest).encode()
    wanted = (MANIFEST, listed["rules"], listed["party"], *listed["characters"])
    return {f"{CAMPAIGN_FOLDER}/{name}": files[name] for name in wanted if name in files}


def _manifest(name: str) -> bytes:
    """Return the web app manifest.

    It has no `start_url`, so that a home screen icon opens the address that it was made from,
    including any character in it.
    """
    icons = [{"src": "assets/icon.png", "sizes": "512x512", "purpose": "any maskable"}]
    app = {"name": name, "scope": ".", "display": "standalone"}
    return json.dumps(app | {"icons": icons}).encode()
