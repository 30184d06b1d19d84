"""The browser's Python gives the answers that this one does."""

import json
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from novus_widgets.app.live.runtime import zipped
from novus_widgets.app.live.site import LiveSite, bare_code
from tests.chapters import FOLDER, STEMS

pytestmark = [pytest.mark.live, pytest.mark.slow]

ROOT = Path(__file__).parents[2]
HELPERS = ("tests/driver.py", "tests/monkey.py", "tests/live/transcript.py")
# A table of what boons are worth is a DataFrame. It has no controls, so its saved output serves.
NEEDS_PANDAS = {"08-at-the-table": "novus.boon_worth("}


def code_of(stem):
    cells = enumerate(nbformat.read(FOLDER / f"{stem}.ipynb", as_version=4).cells, 1)
    shown = [(n, cell) for n, cell in cells if "lab-only" not in cell.metadata.get("tags", ())]
    return bare_code({n: cell.source for n, cell in shown if cell.cell_type == "code"})


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    links = json.loads((ROOT / "tests/released/links.json").read_text("utf-8")).values()
    given = {stem: code_of(stem) for stem in STEMS}, [each["link"] for each in links]
    script = f"from tests.live.transcript import transcript\ntold = transcript(*{given!r})\n"
    script += "with open('result', 'w') as result: result.write(told)"
    folder = tmp_path_factory.mktemp("native")
    (folder / "script.py").write_text(script, "utf-8")
    env = os.environ | {"NOVUS_SITE": "https://site.invalid/", "PYTHONPATH": str(ROOT)}
    with subprocess.Popen([sys.executable, "script.py"], cwd=folder, env=env) as native:
        helpers = zipped({name: (ROOT / name).read_bytes() for name in HELPERS})
        there = LiveSite("standard", None).in_node(script, {"tests.zip": helpers}, 1800)
    assert native.returncode == 0
    return json.loads((folder / "result").read_text()), json.loads(there)


def differences(here, there, path=""):
    rel = 1.1e-5 if "/charts/" in path else 1e-9  # a chart's points are rounded to six digits
    if isinstance(here, dict) and isinstance(there, dict) and list(here) == list(there):
        for key in here:
            yield from differences(here[key], there[key], f"{path}/{key}")
    elif isinstance(here, list) and isinstance(there, list) and len(here) == len(there):
        for place, pair in enumerate(zip(here, there, strict=True)):
            yield from differences(*pair, f"{path}/{place}")
    elif there != (pytest.approx(here, rel=rel, abs=1e-12) if type(here) is float else here):
        pairs = enumerate(zip(str(here), str(there), strict=False))
        start = max(next((place for place, (a, b) in pairs if a != b), 0) - 80, 0)
        yield path, str(here)[start : start + 200], str(there)[start : start + 200]


def test_released_links_and_the_largest_numbers(both):
    here, there = (each["others"] for each in both)
    assert len(here) > 60 and list(differences(here, there)) == []


@pytest.mark.parametrize("stem", STEMS)
def test_a_chapters_questions_and_seeded_use_of_its_widgets(both, stem):
    here, there = (each[stem] for each in both)
    for number, source in code_of(stem):
        if stem in NEEDS_PANDAS and NEEDS_PANDAS[stem] in source:
            assert "pandas" in there["errors"].pop(str(number))
            assert "at first" in here["widgets"].pop(f"{number}-0")
    assert here["widgets"] and here["errors"] == {}
    assert list(differences(here, there))[:3] == []
