"""What the live export does when it cannot have what it needs. No network is used."""

import os
import sys

import pytest

from novus_widgets.app.cli import main
from novus_widgets.app.live import fetching, runtime


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """An empty cache, and a PATH that holds only the stand-ins that a test writes."""
    (folder := tmp_path / "bin").mkdir()
    (cache := tmp_path / "cache").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(fetching, "cache_folder", lambda: cache)
    monkeypatch.setattr(runtime, "stock_pyodide", runtime.stock_pyodide.__wrapped__)

    def write(**scripts):
        for name, script in scripts.items():
            (folder / name).write_text(f"#!{sys.executable}\n{script}")
            (folder / name).chmod(0o755)

    return write


@pytest.mark.skipif(os.name == "nt", reason="the stand-ins are scripts")
@pytest.mark.parametrize(
    "scripts, said",
    [
        ({}, "needs Node.js 18 or newer"),
        ({"node": ""}, "there is no npm on PATH"),
        ({"node": "", "npm": "raise SystemExit('ENOTFOUND')"}, "needs npm and a network"),
        (
            {"node": "", "npm": "open('pyodide.tgz', 'w')"},
            "does not have the SHA-256 that this release",
        ),
    ],
)
def test_it_says_what_is_needed_and_writes_nothing(programs, scripts, said, tmp_path, capsys):
    programs(**scripts)
    assert main(["export", "site", "--live"]) != 0
    assert said in capsys.readouterr().err
    assert not (tmp_path / "site").exists() and list((tmp_path / "cache").iterdir()) == []
