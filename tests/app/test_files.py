import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from novus_widgets.app.files import RECORD, copy_chapters
from novus_widgets.reference.chapters import CHAPTERS, PLAY

ROOT = Path(__file__).parents[2]


@pytest.fixture
def release(tmp_path):
    """Makes the chapters of a release, each holding the given text."""

    def make(text):
        (folder := tmp_path / text).mkdir(exist_ok=True)
        for name in ("one", "two"):
            (folder / f"{name}.ipynb").write_text(text)
        return sorted(folder.iterdir())

    return make


def contents(folder):
    return [path.read_text() for path in sorted(folder.glob("*.ipynb"))]


def test_an_update_renews_what_is_untouched_and_never_what_was_changed(release, tmp_path):
    mine = tmp_path / "my" / "folder"
    copy_chapters(release("old"), mine)
    (mine / "one.ipynb").write_text("my notes")
    assert copy_chapters(release("old"), mine) == ([], [])
    assert copy_chapters(release("new"), mine) == (["two.ipynb"], ["one.ipynb"])
    copy_chapters(release("newer"), mine)
    assert contents(mine) == ["my notes", "newer"]

    (mine / "one.ipynb").unlink()
    copy_chapters(release("newer"), mine)
    assert contents(mine) == ["newer", "newer"]


@pytest.mark.parametrize("record", ["", "[]", '{"format": 2, "chapters": {}}', '{"format": 1}'])
def test_without_a_readable_record_every_file_is_the_users(record, release, tmp_path):
    copy_chapters(release("old"), mine := tmp_path / "mine")
    (mine / RECORD).write_text(record)
    assert copy_chapters(release("new"), mine).kept == ["one.ipynb", "two.ipynb"]
    assert contents(mine) == ["old", "old"]


def test_a_folder_that_is_up_to_date_gains_no_file(release):
    sources = release("same")
    copy_chapters(sources, sources[0].parent)
    assert sorted(sources[0].parent.iterdir()) == sources


def test_the_wheel_ships_the_chapters_and_the_players_template(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed := tmp_path / "installed")
    template = "nbconvert/templates/novus/index.html.j2"
    assert list(installed.glob(f"*.data/data/share/jupyter/{template}"))
    assert (installed / "novus_widgets/app/jupyter" / template).is_file()

    listing = "from novus_widgets.app.files import *; print(*chapter_files(), sep='\\n')"
    found = subprocess.check_output(
        [sys.executable, "-c", listing], cwd=installed, env=os.environ | {"PYTHONPATH": ""}
    )
    folder = installed.resolve() / "novus_widgets" / "workbooks"
    wanted = [str(folder / f"{chapter.stem}.ipynb") for chapter in (*CHAPTERS, PLAY)]
    assert found.decode().splitlines() == wanted


def test_binder_pins_every_dependency_and_installs_the_project():
    lines = (ROOT / "binder/requirements.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for needed in map(Requirement, project["dependencies"]):
        assert pins[canonicalize_name(needed.name)] in needed.specifier
    assert "pip" in pins  # the live export needs it, and an environment from uv has none
    assert "--no-deps ." in (ROOT / "binder/postBuild").read_text()
