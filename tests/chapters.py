"""Runs a chapter's code in this process, for the tests that look at what it makes."""

import ast
import tempfile
from functools import cache
from pathlib import Path
from unittest import mock

import nbformat
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import novus_widgets as nw
from novus_widgets import dice, nord, novus
from novus_widgets.widgets.panel import Panel
from tests.length import repeats

FOLDER = Path(__file__).parents[1] / "workbooks"
STEMS = sorted(path.stem for path in FOLDER.glob("*.ipynb"))
NOVUS_LESSONS = STEMS[1:10]
_whole_boon_worth = novus.boon_worth


@cache
def _shell():
    no_history = Config(HistoryManager={"enabled": False})
    return InteractiveShell(config=no_history, ipython_dir=tempfile.gettempdir())


@cache
def _boon_worth(battle):
    """It takes seconds, and many tests walk its chapter. nbval always checks the whole of it."""
    return _whole_boon_worth(battle.replace(fights=repeats(200, battle.fights)))


def walk(stem):
    """Each cell in turn, with the names defined so far and the value of its last line."""
    names = {"nw": nw, "novus": novus, "nord": nord, "dice": dice, "get_ipython": _shell}
    for cell in nbformat.read(FOLDER / f"{stem}.ipynb", as_version=4).cells:
        shown = None
        if cell.cell_type == "code":
            code = ast.parse(_shell().transform_cell(cell.source))
            last = code.body.pop() if isinstance(code.body[-1], ast.Expr) else None
            with mock.patch.object(novus, "boon_worth", _boon_worth):
                exec(compile(code, stem, "exec"), names)
                shown = last and eval(compile(ast.Expression(last.value), stem, "eval"), names)
        yield cell, names, shown


def prose_of(stem):
    cells = nbformat.read(FOLDER / f"{stem}.ipynb", as_version=4).cells
    return [cell.source for cell in cells if cell.cell_type == "markdown"]


def widgets(stem):
    return [shown for _, _, shown in walk(stem) if isinstance(shown, Panel)]
