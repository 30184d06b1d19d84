"""No figure quoted in a chapter's prose can go stale.

Every percentage or decimal there is followed by a comment with the Python that gives it, as in
`40%<!-- = check.chance -->`, which is evaluated after the code cells above it. A whole number can
be pinned the same way. One that is simply given, not computed, is followed by `<!-- given -->`.
"""

import re
from decimal import Decimal
from pathlib import Path

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import novus_widgets as nw
from novus_widgets import dice, nord, novus

CHAPTERS = sorted((Path(__file__).parents[1] / "workbooks").glob("*.ipynb"))
FIGURE = re.compile(r"(?<![\w.])([−-]?\d[\d,]*(?:\.\d+)?)(%?)\**(?:<!--(.*?)-->)?", re.DOTALL)


def stale_figures(prose, names):
    for written, percent, note in FIGURE.findall(re.sub(r"`[^`]*`|\]\([^)]*\)", "", prose)):
        if note.strip().startswith("="):
            actual = eval(note.strip()[1:].strip(), names) * (100 if percent else 1)
            quoted = Decimal(written.replace("−", "-").replace(",", ""))
            if abs(actual - float(quoted)) > 0.5 * 10 ** quoted.as_tuple().exponent + 1e-9:
                yield f"{written}{percent} is now {actual}: {note}"
        elif (percent or "." in written) and note.strip() != "given":
            yield f"{written}{percent} is not pinned"


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_prose_figures_are_current(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shell = InteractiveShell(
        config=Config(HistoryManager={"enabled": False}), ipython_dir=str(tmp_path)
    )
    names = {"nw": nw, "novus": novus, "nord": nord, "dice": dice, "get_ipython": lambda: shell}
    stale = []
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            exec(shell.transform_cell(cell.source), names)
        else:
            stale += stale_figures(cell.source, names)
    assert stale == []


def test_a_wrong_or_unpinned_figure_is_found():
    prose = "40%<!-- = 0.398 -->, **41%**<!-- = 0.398 -->, 2.5, 7<!-- = 8 -->, 20%<!-- given -->."
    assert [line.split()[0] for line in stale_figures(prose, {})] == ["41%", "2.5", "7"]
