"""One chapter, run under a ruleset and turned into HTML."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from markupsafe import Markup
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbconvert.filters.markdown_mistune import markdown2html_mistune
from nbformat import NotebookNode

from novus_widgets.app.export.kernel import PINNED
from novus_widgets.core.errors import InputError
from novus_widgets.core.question import to_data
from novus_widgets.novus.rules import Rules

KERNEL_SIDE = "from novus_widgets.app.export import kernel as _export"
DOES_NOT_APPLY = "This example is written for the standard rules, and does not work under yours."


def chapter_html(path: Path, rules: Rules) -> Markup:
    """Prose and outputs as a player sees them."""
    notebook = nbformat.read(path, as_version=4)
    is_standard = rules == "standard"
    cells = notebook.cells if is_standard else map(_rechecking, notebook.cells)
    setup = nbformat.v4.new_code_cell(f"{KERNEL_SIDE}\n_export.prepare({to_data(rules)!r})")
    notebook.cells = [setup, *cells]
    with tempfile.TemporaryDirectory(prefix="novus-export-") as empty:
        # The site may be published, so nothing of the GM's own may show in it.
        env = os.environ | {"NOVUS_VISITORS": "1", "NOVUS_SAVE_DIR": empty, "QUERY_STRING": ""}
        client = NotebookClient(notebook, kernel_name="python3", allow_errors=not is_standard)
        try:
            client.execute(cwd=empty, env=env, stderr=subprocess.DEVNULL)
        except CellExecutionError as error:
            raise InputError(f"{path.name} failed to run: {error.ename}: {error.evalue}") from None
    if setup.outputs:  # an error here would leave every figure under the wrong rules
        raise InputError(f"The rules could not be set for {path.name}: {setup.outputs}")
    return Markup("\n").join(part for cell in notebook.cells for part in _shown(cell))


def _rechecking(cell: NotebookNode) -> NotebookNode:
    """Prose that quotes figures becomes a cell that works them out again."""
    if cell.cell_type != "markdown" or not PINNED.search(cell.source):
        return cell
    code = f"_export.rechecked({cell.source!r}, globals())"
    made: NotebookNode = nbformat.v4.new_code_cell(code, metadata=cell.metadata)
    return made


def _shown(cell: NotebookNode) -> Iterator[Markup]:
    tags = cell.metadata.get("tags", ())
    if "lab-only" in tags:
        return
    if cell.cell_type == "markdown":
        yield _prose(cell.source, tags)
    for output in cell.get("outputs", ()):
        data = output.get("data", {})
        if output.output_type == "error":
            yield Markup('<p class="failed">{}</p>').format(DOES_NOT_APPLY)
        elif "text/html" in data:
            yield Markup('<div class="output">{}</div>').format(Markup(data["text/html"]))
        elif "text/markdown" in data:
            yield _prose(data["text/markdown"], tags)
        elif output.get("name") != "stderr":
            yield Markup("<pre>{}</pre>").format(data.get("text/plain") or output.get("text", ""))


def _prose(source: str, tags: list[str]) -> Markup:
    html = re.sub(r"<!--.*?-->", "", markdown2html_mistune(source), flags=re.DOTALL)
    return Markup('<div class="prose {}">{}</div>').format(" ".join(tags), Markup(html))
