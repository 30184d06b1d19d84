import time
from itertools import count
from random import Random
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

import novus_widgets as nw
from novus_widgets.dice import sources
from tests.driver import Driver, Storage


@pytest.fixture
def seeded_dice(monkeypatch):
    """Call it with a `Random`, from which the Roll buttons then take their seeds."""

    def use(random):
        monkeypatch.setattr(
            sources, "Random", lambda seed: Random(random.random() if seed is None else seed)
        )

    return use


@pytest.fixture
def visit(monkeypatch):
    """Opens the page as a player at a table would, in one browser unless it is given another."""
    monkeypatch.setenv("NOVUS_VISITORS", "1")
    usual = Storage()

    def opened(storage=usual, is_reload=False, **query):
        monkeypatch.setenv("QUERY_STRING", urlencode({"token": "SECRET", **query}))
        return Driver(nw.PlayPage(), storage, is_reload)

    return opened


@pytest.fixture
def in_a_cell(monkeypatch):
    """Call it with a cell's id. Widgets are then made as when JupyterLab runs that cell."""
    shell, runs = SimpleNamespace(), count(1)
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)

    def run(cell):
        shell.parent_header = {"header": {"msg_id": next(runs)}, "metadata": {"cellId": cell}}

    return run


@pytest.fixture
def set_clock(monkeypatch):
    """Call it with the seconds by which the clock is to be ahead from then on, or behind."""
    now = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: now() + seconds)
