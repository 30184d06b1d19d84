"""Reads a campaign's pages, and tests them by running them as a player would."""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from novus_widgets.app.files import visitors_environment
from novus_widgets.core.errors import InputError, Problem, quoted
from novus_widgets.core.html_comments import without_comments
from novus_widgets.reference.chapters import LAB_ONLY

MOST_SECONDS = 60  # for one cell
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
NOT_LISTED = "A handout can read only the files that campaign.toml lists for players."

_PICTURE_FILE = re.compile(r"""(?:!\[[^\]]*\]\(|<img [^>]*src=["'])(?![a-z]+:)([^)"']+)""")


def read_handout(path: Path) -> NotebookNode:
    """Return the notebook without its text's comments, its `lab-only` text and its outputs.

    The outputs were made in the GM's kernel, which has the foes.
    """
    with _as_notebook(path.name):
        saved = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
        cells = [_stripped(cell, number) for number, cell in enumerate(saved.cells, 1)]
    for cell in cells:
        if cell.cell_type != "code" and LAB_ONLY in cell.metadata.tags:
            cell.source = ""  # the cell stays, so that the others keep their numbers
            cell.pop("attachments", None)
    made: NotebookNode = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return made


def handout_extras(data: bytes) -> list[str]:
    """Describe the comments, outputs and unused pictures in a notebook's file."""
    extras = []
    with _as_notebook(""):
        saved = nbformat.reads(data.decode("utf-8-sig"), as_version=4)
        for number, cell in enumerate(saved.cells, 1):
            kept = _stripped(cell, number)
            has = {
                "an HTML comment": kept.source != cell.source,
                "saved output": cell.get("outputs"),
                "an unused picture": kept.get("attachments") != cell.get("attachments"),
            }
            extras += [f"{what} in cell {number}" for what in has if has[what]]
        widgets = saved.metadata.get("widgets", {}).values()
        if any(each.get("state") for each in widgets):
            extras.append("the saved state of widgets")
    return extras


@contextmanager
def _as_notebook(name: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, AttributeError, TypeError, nbformat.ValidationError):
        raise InputError("is not a notebook that JupyterLab saved.", field=name) from None


def _stripped(cell: NotebookNode, number: int) -> NotebookNode:
    new = getattr(nbformat.v4, f"new_{cell.cell_type}_cell")
    is_text = cell.cell_type != "code" or re.match(r"(?i)\s*%%(html|markdown|svg)", cell.source)
    source = without_comments(cell.source) if is_text else cell.source
    made: NotebookNode = new(source, metadata={"tags": cell.metadata.get("tags", [])})
    made.id = f"cell-{number}"  # a random one would make each copy differ from the last
    if "attachments" in cell:  # a pasted picture can outlast the text that showed it
        shown = f"{source} {unquote(source)}"
        made.attachments = {name: each for name, each in cell.attachments.items() if name in shown}
    return made


def setup_code(seat: str | None = None) -> str:
    """Return the code that runs before a handout's cells. `seat` is whom its reader plays."""
    return (
        "from novus_widgets.page_context import current_context as _context\n"
        f"_context().is_handout, _context().seat = True, {seat!r}"
    )


def handout_errors(path: Path) -> Iterator[Problem]:
    """Yield a problem for each picture that players cannot get, and for a cell that fails."""
    notebook = read_handout(path)
    for number, cell in enumerate(notebook.cells, 1):
        is_shown = cell.cell_type == "markdown" and LAB_ONLY not in cell.metadata.tags
        for found in _PICTURE_FILE.finditer(cell.source if is_shown else ""):
            line = cell.source.count("\n", 0, found.start()) + 1
            text = f"players cannot get the picture {quoted(found[1])}. Paste it into the cell."
            yield Problem(f"{path.name}, cell {number}, line {line}", text)
    if any(cell.cell_type == "code" for cell in notebook.cells):
        yield from _errors_in_running(notebook, path)


def _errors_in_running(notebook: NotebookNode, path: Path) -> Iterator[Problem]:
    begun: list[int] = []
    client = NotebookClient(
        notebook,
        kernel_name=KERNEL["name"],
        timeout=MOST_SECONDS,
        on_cell_execute=lambda cell, cell_index: begun.append(cell_index),
    )
    line = None
    try:
        with tempfile.TemporaryDirectory(prefix="novus-saves-") as saves:
            env = visitors_environment(saves, path.parent)
            client.execute(cwd=path.parent, env=env, stderr=subprocess.DEVNULL)
        return
    except CellExecutionError as error:
        plain = re.sub(r"\x1b\[[\d;]*m", "", error.traceback)
        line = re.search(r"In ?\[\d+\](?:, line |:)(\d+)", plain)
        text = f"{error.ename}: {error.evalue[:500]}"
        if error.ename == "FileNotFoundError" or "There is no file" in text:
            text += f" {NOT_LISTED}"
    except CellTimeoutError:
        text = f"it was still running after {MOST_SECONDS} seconds."
    except DeadKernelError:
        text = "it made Python stop."
    where = [path.name, *(f"cell {index + 1}" for index in begun[-1:])]
    yield Problem(", ".join(where + ([f"line {line[1]}"] if line else [])), text)
