"""Reads what the releases left, and compares today's values with it.

The first release's data is in this folder, and the second's, of commit 3f4444c, in `second`.
Each was written by its release's own code. It is never made again: users hold the like.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from pydantic import BaseModel

from tests.driver import Storage

FOLDER = Path(__file__).parent
SECOND = FOLDER / "second"


def frozen(name):
    return json.loads((FOLDER / name).read_bytes())


def as_frozen(value, like):
    """`value` as JSON data, with only the fields that `like` has: later releases may add more."""
    if isinstance(like, dict) and isinstance(value, BaseModel):
        return {name: as_frozen(getattr(value, name), part) for name, part in like.items()}
    if isinstance(like, list) and isinstance(value, tuple | list) and len(value) == len(like):
        return list(map(as_frozen, value, like))
    return value


def assert_holds(value, meant):
    now = as_frozen(value, meant)
    assert now == meant, f"\n{now}\nwas\n{meant}"


def assert_shows(page, *phrases):
    text = page.text.lower()
    absent = [each for each in phrases if each.lower() not in text]
    assert not absent, f"{absent} not in: {page.text}"


def entries(page, *names):
    """What those controls hold."""
    return [page.control(name).value for name in names]


def browser(name):
    """The storage of one of the browsers in which the second release was used."""
    stored = frozen("second/browser-storage.json")[name].items()
    return Storage({key.removeprefix("novus-workbook:"): text for key, text in stored})


def run_python(program, *arguments, **environment):
    """A program gets a process of its own if it changes the package for good."""
    ran = subprocess.run(
        [sys.executable, "-c", program, *arguments],
        cwd=FOLDER.parents[1],
        env=os.environ | environment,
        capture_output=True,
    )
    assert ran.returncode == 0, ran.stderr.decode(errors="replace")
