import io
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest
import segno

from novus_widgets.app import lab
from novus_widgets.app.cli import main
from novus_widgets.app.export import site
from novus_widgets.app.table import addresses, server
from novus_widgets.app.table.keys import Keys

LAUNCH = "https://mybinder.org/v2/gh/owner/name/HEAD?urlpath="


@pytest.fixture(autouse=True)
def outside_any_repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BINDER_LAUNCH_HOST", raising=False)


def test_link_prints_the_pages_and_a_badge(capsys):
    assert main(["link", "--repo", "owner/name"]) == 0
    printed = unquote(capsys.readouterr().out)
    assert f"badge_logo.svg)]({LAUNCH}voila/render/workbooks/play.ipynb)" in printed
    assert f"{LAUNCH}voila/render/workbooks/00-start-here.ipynb" in printed
    assert f"{LAUNCH}lab/tree/workbooks/00-start-here.ipynb" in printed


@pytest.mark.parametrize("name", ["1", "01", "the-roll", "The roll", "workbooks/01-the-roll.ipynb"])
def test_a_chapter_can_be_named_in_many_ways(name, capsys):
    assert main(["link", "--repo", "owner/name", "--chapter", name]) == 0
    assert f"{LAUNCH}voila/render/workbooks/01-the-roll.ipynb" in unquote(capsys.readouterr().out)


@pytest.mark.parametrize(
    "remote", ["https://github.com/owner/name", "git@github.com:owner/name.git"]
)
def test_link_finds_the_git_remote(remote, capsys):
    subprocess.run(["git", "init", "--quiet"], check=True)
    subprocess.run(["git", "remote", "add", "origin", remote], check=True)
    assert main(["link"]) == 0
    assert LAUNCH in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["link"], "Publish the workbook"),
        (["link", "--repo", "nonsense"], "OWNER/NAME"),
        (["play", "--repo", "nonsense"], "OWNER/NAME"),
        (["link", "--repo", "a/b", "--chapter", "07-tatics"], "Did you mean '07-tactics'"),
        (["exprot", "site"], "Did you mean 'export'"),
        (["export", "site", "--rules", "absent.toml"], "absent.toml"),
        (["export", "site", "--repo", "nonsense"], "OWNER/NAME"),
        (["export", "."], "already has index.html, which no export wrote"),
        (["export", "index.html"], "is a file"),
        (["--dir", "index.html"], "is a file"),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_written(arguments, told, capsys, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert main(arguments) == 1
    printed = capsys.readouterr()
    assert told in printed.err and printed.out == ""
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"index.html": "mine"}


@pytest.fixture
def started(monkeypatch):
    """The jobs that the command would have started, with their arguments."""
    jobs = []
    for module, name in ((lab, "launch"), (server, "serve"), (site, "export")):
        monkeypatch.setattr(module, name, lambda *given, name=name: jobs.append((name, *given)))
    return jobs


@pytest.mark.parametrize(
    ("typed", "job"),
    [
        ("", ("launch", None, [])),
        (
            "--port 9000 --dir a --no-browser",
            ("launch", Path("a"), ["--port", "9000", "--no-browser"]),
        ),
        ("--dir play", ("launch", Path("play"), [])),
        ("--browser link --d", ("launch", None, ["--browser", "link", "--d"])),
        ("--no-browser mine.ipynb", ("launch", None, ["--no-browser", "mine.ipynb"])),
        ("play", ("serve", 8866, False, True, None)),
        ("play --net --port=9000 --no-browser --repo a/b", ("serve", 9000, True, False, "a/b")),
        ("--port 9000 --network play --no-browser", ("serve", 9000, True, False, None)),
        ("--repo=a/b export play", ("export", Path("play"), "standard", "a/b", None, False)),
        ("export -- -a", ("export", Path("-a"), "standard", None, None, False)),
        (
            "export --rules First-Edition-Dice a",
            ("export", Path("a"), "first-edition-dice", None, None, False),
        ),
        ("--live export a", ("export", Path("a"), "standard", None, None, True)),
    ],
)
def test_each_form_starts_its_job(typed, job, started):
    assert main(typed.split()) == 0
    no_campaign = {"export": (), "launch": (None,), "serve": (None, None, False)}
    assert started == [(*job, *no_campaign[job[0]])]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("--version", "novus-workbook 0."),
        ("--version play", "novus-workbook 0."),
    ],
)
def test_the_version_starts_nothing(typed, told, started, capsys):
    assert main(typed.split()) == 0
    assert told in capsys.readouterr().out and not started


@pytest.mark.parametrize(
    ("typed", "status", "told"),
    [
        ("--port 9000 -h", 0, "{new,play,link,export}"),
        ("--help export", 0, "--dir DIR"),
        ("play --help", 0, "usage: novus-workbook play"),
        ("play --port 0", 2, "from 1 to 65535"),
        ("play --ip 0.0.0.0", 2, "unrecognized arguments: --ip"),
        ("--dir a play", 2, "unrecognized arguments: --dir"),
        ("export", 2, "required: DIR"),
    ],
)
def test_a_command_checks_its_own_flags(typed, status, told, started, capsys):
    with pytest.raises(SystemExit) as stopped:
        main(typed.split())
    assert stopped.value.code == status
    assert told in "".join(capsys.readouterr()) and not started


def test_the_export_tells_of_a_guessed_encoding_and_takes_another(started, capsys):
    Path("mine.toml").write_text('format = 1\nname = "Stół"\n', "cp1250")
    assert main(["export", "site", "--rules", "mine.toml"]) == 0
    assert "read as Windows-1252" in capsys.readouterr().err
    assert main(["export", "site", "--rules", "mine.toml", "--encoding", "cp1250"]) == 0
    assert (started[-1][2].name, capsys.readouterr().err) == ("Stół", "")


def test_flags_go_on_to_jupyter_and_outrank_ours(tmp_path):
    plain = lab.jupyter_arguments(tmp_path, ["--port", "9000"])
    assert plain[-2:] == ["--port", "9000"] and "--ServerApp.ip=127.0.0.1" in plain
    given = lab.jupyter_arguments(tmp_path, ["--ip=localhost", "--allow-root"])
    assert not [each for each in given if each.startswith(("--ServerApp.ip", "--ServerApp.allow"))]


def squares_in(printed):
    """Each QR code as rows of True for dark, going by the colors that it sets itself."""
    halves = {"█": (False, False), "▀": (False, True), "▄": (True, False), " ": (True, True)}
    for code in re.findall(r"(?:\x1b.*\n)+", printed):
        if lines := re.findall(r"\x1b\[38;5;231;48;5;16m(.*)\x1b\[0m", code):
            yield [[halves[each][half] for each in line] for line in lines for half in (0, 1)]
        else:
            yield [[x == "16" for x in re.findall(r"48;5;(\d+)m  ", y)] for y in code.splitlines()]


@pytest.mark.parametrize(("encoding", "border"), [("utf-8", 4), ("ascii", 2)])
def test_the_network_option_prints_a_qr_code_for_each_network(monkeypatch, encoding, border):
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), encoding))
    monkeypatch.setattr(addresses, "own_addresses", lambda: ["192.168.1.7", "10.8.0.2"])
    opened = addresses.print_addresses(8866, Keys("abc", "def", ""), network=True, has_table=True)
    printed = console.buffer.getvalue().decode()
    assert opened == "http://127.0.0.1:8866/gm?token=def" and printed.count("=def") == 1
    for host, drawn in zip(("10.8.0.2", "192.168.1.7"), squares_in(printed), strict=True):
        link = f"http://{host}:8866/?token=abc"
        assert link in printed
        rows = segno.make(link, error="l").matrix_iter(border=border)
        wanted = [list(map(bool, row)) for row in rows]
        assert drawn[: len(wanted)] == wanted
