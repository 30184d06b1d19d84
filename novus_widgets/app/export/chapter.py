"""Runs one chapter or handout under a ruleset, and turns it into HTML."""

import re
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import nbformat
from markupsafe import Markup
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from novus_widgets.app import files, other_rules
from novus_widgets.core.errors import InputError
from novus_widgets.core.question import to_data
from novus_widgets.hosts.jupyter import WIDGET_VIEW
from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.reference.chapters import LAB_ONLY

DOES_NOT_APPLY = "This example is written for the standard rules, and does not work under yours."
# Marks text that refers to controls, as a cell's tag or as the class of a <span> in its text.
LIVE_ONLY = "live-only"
PREPARE_KERNEL = """\
from novus_widgets.novus.ruleset.rules import use_rules as _use_rules
from novus_widgets.views.page import Page as _Page
_Page.draws_charts = True
_use_rules({rules!r})
"""


class ExecutedNotebook:
    """A notebook that has been run as a player would see it. `campaign` is one to run it in."""

    def __init__(self, path: Path, rules: Rules, campaign: Path | None = None) -> None:
        notebook = nbformat.read(path, as_version=4)
        self.code = {  # by the cell's number
            number: cell.source
            for number, cell in enumerate(notebook.cells, 1)
            if cell.cell_type == "code" and LAB_ONLY not in cell.metadata.get("tags", ())
        }
        if campaign is None:
            other_rules.adapt(notebook, rules)
        prepare = PREPARE_KERNEL.format(rules=to_data(rules))
        notebook.cells.insert(0, nbformat.v4.new_code_cell(prepare))
        _execute(notebook, path.name, campaign)
        self._cells = {
            number: cell
            for number, cell in enumerate(notebook.cells)
            if LAB_ONLY not in cell.metadata.get("tags", ())
        }
        self.widgets: dict[str, str] = {}  # each widget's static HTML, by its id
        for number, cell in self._cells.items():
            views = [
                each for each in cell.get("outputs", ()) if WIDGET_VIEW in each.get("data", ())
            ]
            for place, output in enumerate(views):
                output.metadata.id = id = f"{number}-{place}"
                self.widgets[id] = output.data.get("text/html", "")

    def html(self, in_place_of: Mapping[str, str]) -> Markup:
        """Return the prose and outputs.

        A cell with a tag in `in_place_of` is replaced by its HTML.
        """
        parts: list[str] = []
        for cell in self._cells.values():
            tags = cell.metadata.get("tags", ())
            parts += [in_place_of[tag] for tag in tags if tag in in_place_of] or _cell_html(cell)
        html = Markup("\n").join(parts)
        if LIVE_ONLY in in_place_of:
            return Markup(re.sub(f'<span class="{LIVE_ONLY}">.*?</span>', "", html))
        return html


def _execute(notebook: NotebookNode, name: str, campaign: Path | None) -> None:
    with tempfile.TemporaryDirectory(prefix="novus-export-") as empty:
        # The site may be published, so nothing of the GM's own may show in it.
        env = files.visitors_environment(empty, campaign)
        client = NotebookClient(notebook, kernel_name="python3")
        try:
            client.execute(cwd=campaign or empty, env=env, stderr=subprocess.DEVNULL)
        except CellExecutionError as error:
            raise InputError(f"{name} failed to run: {error.ename}: {error.evalue}") from None


def _cell_html(cell: NotebookNode) -> Iterator[Markup]:
    tags = cell.metadata.get("tags", ())
    if cell.cell_type == "markdown":
        yield _prose(cell.source, tags, cell.get("attachments"))
    for output in cell.get("outputs", ()):
        data = output.get("data", {})
        if output.output_type == "error":
            yield Markup('<p class="failed">{}</p>').format(DOES_NOT_APPLY)
        elif "text/html" in data:
            id, html = output.metadata.get("id", ""), Markup(data["text/html"])
            yield Markup('<div class="output" data-widget="{}">{}</div>').format(id, html)
        elif picture := data.get("image/png"):
            yield Markup(
                '<div class="prose"><img alt="" src="data:image/png;base64,{}"></div>'
            ).format(picture)
        elif "text/markdown" in data:
            yield _prose(data["text/markdown"], tags)
        elif output.get("name") != "stderr":
            yield Markup("<pre>{}</pre>").format(data.get("text/plain") or output.get("text", ""))


def _prose(source: str, tags: list[str], pictures: dict[str, Any] | None = None) -> Markup:
    markdown = MarkdownWithMath(renderer=IPythonRenderer(escape=False, attachments=pictures))
    html = re.sub(r"<!--.*?-->", "", markdown.render(source), flags=re.DOTALL)
    return Markup('<div class="prose {}">{}</div>').format(" ".join(tags), Markup(html))
