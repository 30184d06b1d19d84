"""The chapters as they are committed."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import novus_widgets
from novus_widgets.reference.chapters import CHAPTERS, GM, INDEX, PLAY
from tests.chapters import FOLDER, STEMS


def test_the_contents_list_every_notebook():
    assert [chapter.stem for chapter in (*CHAPTERS, GM, PLAY)] == STEMS


@pytest.mark.parametrize("stem", STEMS)
def test_a_chapter_is_saved_run_with_no_widget_state(stem):
    path = FOLDER / f"{stem}.ipynb"
    cells = nbformat.read(path, as_version=4).cells
    assert "vnd.jupyter.widget" not in path.read_text("utf-8")
    assert cells[-1].metadata.tags == ["navigation"]
    assert all(cell.execution_count for cell in cells if cell.cell_type == "code")


@pytest.mark.parametrize("stem", STEMS)
def test_no_saved_output_holds_an_unrounded_float(stem):
    """Its last digits differ by processor, so the chapter would fail on another machine."""
    cells = nbformat.read(FOLDER / f"{stem}.ipynb", as_version=4).cells
    saved = json.dumps([cell.get("outputs") for cell in cells])
    assert re.findall(r"\d\.\d{7,}", saved) == []


@pytest.mark.parametrize(
    "chapter", CHAPTERS[1 : CHAPTERS.index(INDEX)], ids=lambda chapter: chapter.stem
)
def test_a_teaching_chapter_ends_with_its_own_drill(chapter):
    cells = nbformat.read(FOLDER / f"{chapter.stem}.ipynb", as_version=4).cells
    assert cells[-2].source == f'nw.Drill("{chapter.stem[3:]}")'


@pytest.mark.slow
@pytest.mark.parametrize(("base_tn", "verdict"), [(15, 0), (16, 1)])
def test_changing_a_rules_number_makes_a_workbook_fail(base_tn, verdict, tmp_path):
    package = tmp_path / "novus_widgets"
    shutil.copytree(Path(novus_widgets.__file__).parent, package)
    numbers = package / "novus/data/standard.toml"
    numbers.write_text(numbers.read_text().replace("base_tn = 15", f"base_tn = {base_tn}"))
    chapter = shutil.copy(FOLDER / "02-target-numbers.ipynb", tmp_path)
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", chapter],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (run.returncode, "outputs differ" in run.stdout) == (verdict, bool(verdict)), run.stdout
