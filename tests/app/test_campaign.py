import os
import subprocess
import sys
import unicodedata
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path
from types import SimpleNamespace

import pytest
from IPython.core.events import EventManager, available_events

from novus_widgets import campaign_in_force, rule
from novus_widgets.app import lab
from novus_widgets.app.campaign import handouts, new
from novus_widgets.app.campaign.players_copy import players_copy
from novus_widgets.app.cli import main
from novus_widgets.app.export import site
from novus_widgets.app.table import server
from novus_widgets.campaign.reading import read_campaign
from novus_widgets.campaign_in_force import follow_campaign
from novus_widgets.core.errors import InputError
from novus_widgets.novus.check import Check
from novus_widgets.novus.roster.writing import roster_bytes
from novus_widgets.novus.ruleset import rules
from novus_widgets.page_context import current_context
from novus_widgets.reference.chapters import CONTENTS
from tests.campaigns import SECRET, code, edit, edited_campaign, prose, write_notebook
from tests.driver import text_of
from tests.widgets.documents import BINDER


@pytest.fixture
def folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    made = edited_campaign(tmp_path / "campaign")
    capsys.readouterr()
    return made


@pytest.fixture
def no_code(folder):
    """Spares a test the kernels that try the handouts."""
    write_notebook(folder / "handout.ipynb", prose("# The bridge"))
    write_notebook(folder / "Our map.ipynb", prose("No heading"))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_new_campaign_works_at_once_and_overwrites_nothing(tmp_path, capsys):
    folder = tmp_path / "a" / "b"
    assert main(["new", str(folder)]) == 0
    campaign = read_campaign(folder, with_foes=True)
    assert (campaign.name, len(campaign.party), len(campaign.foes)) == ("The Toll Bridge", 4, 10)
    assert [page.title for page in campaign.pages] == ["The way to the bridge"]
    assert [len(each.foes) for each in campaign.encounters.values()] == [4, 3, 3]
    assert campaign.assumed == ()
    assert "every full 10 points" in rule("boon-points", campaign.rules).text
    (folder / "campaign.toml").unlink()
    before = contents(folder)
    assert main(["new", str(folder)]) == 1
    assert "already has house-rules.toml" in capsys.readouterr().err and contents(folder) == before


def test_a_campaign_needs_nothing_but_its_toml(tmp_path):
    (tmp_path / "campaign.toml").write_text(
        'Game = "Novus"\n[Players]\nRules = "First edition dice"'
    )
    with players_copy(tmp_path) as copy:
        found = read_campaign(copy)
    assert (found.name, found.rules, found.party) == (tmp_path.name, "first-edition-dice", ())


@pytest.mark.parametrize(
    ("setting", "has_foes"),
    [
        ({}, True),
        ({"NOVUS_VISITORS": "1"}, False),
        ({"SERVER_SOFTWARE": "voila/1"}, False),
        (BINDER, False),
    ],
)
def test_only_the_gms_own_kernel_has_the_secrets(folder, monkeypatch, setting, has_foes):
    assert current_context().campaign is None
    for name, value in {"NOVUS_CAMPAIGN": str(folder), **setting}.items():
        monkeypatch.setenv(name, value)
    found = current_context().campaign
    assert [each.name for each in found.party] == ["Ysolde", "Brannoc"]
    assert (bool(found.foes), SECRET in repr(found)) == (has_foes, has_foes)


def test_its_rules_are_the_default_of_questions_and_cards(folder):
    script = "import novus_widgets as nw; print(nw.novus.Check().tn, nw.rule('boon-points').text)"
    env = os.environ | {"NOVUS_CAMPAIGN": str(folder), "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert printed.startswith("18 ") and "every full 8 points" in printed


def test_the_gms_kernel_follows_each_edit_that_can_be_read(folder, monkeypatch):
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(folder))
    monkeypatch.setattr(rules, "_default", ["standard"])
    shell = SimpleNamespace(events=EventManager(None, available_events))
    monkeypatch.setattr(campaign_in_force, "running_shell", lambda: shell)
    follow_campaign()

    def run_a_cell():
        with redirect_stderr(StringIO()) as said:
            shell.events.trigger("pre_run_cell", None)
        return Check().tn, current_context().campaign.party[0].name, said.getvalue()

    edit(folder / "house-rules.toml", "base_tn = 18", "base_tn = 20")
    edit(folder / "party.csv", "Ysolde", "Isolde")
    assert run_a_cell() == (20, "Isolde", "")
    edit(folder / "house-rules.toml", "base_tn = 20", "base_nt = 12")
    tn, name, said = run_a_cell()
    assert (tn, name) == (20, "Isolde") and "Did you mean 'base_tn'" in said


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_the_players_copy_holds_what_is_listed_and_no_secret(folder, suffix):
    party = read_campaign(folder, with_foes=True).party
    (folder / f"party.{suffix}").write_bytes(roster_bytes(party, suffix))
    edit(folder / "campaign.toml", "party.csv", f"party.{suffix}")
    write_notebook(folder / "handout.ipynb", prose("# The bridge"))
    with players_copy(folder) as copy:
        found, original = read_campaign(copy, with_foes=True), read_campaign(folder)
        files = {path.name: data for path, data in contents(copy.parent).items()}
    listed = {"house-rules.toml", f"party.{suffix}", "handout.ipynb", "Our map.ipynb"}
    assert set(files) == {"campaign.toml", *listed}
    assert SECRET not in repr([files, found])
    assert (found.name, found.rules, found.party) == (original.name, original.rules, original.party)


@pytest.fixture
def started(monkeypatch):
    jobs = []
    for module, name in ((lab, "launch"), (server, "serve")):
        monkeypatch.setattr(module, name, lambda *given: jobs.append(given))
    return jobs


TOML = "campaign.toml"


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        (TOML, "party =", "prty =", "toml, line 12, players.prty: there is no such key here. Did"),
        (TOML, "[gm]\n", "", "line 16, players.foes: there is no such key here. Put it under [gm]"),
        (TOML, "party.csv", "Party.csv", "line 12, players.party: there is no file 'Party.csv'"),
        (TOML, "foes.csv", "fos.csv", "line 17, gm.foes: there is no file 'fos.csv'. Did you mean"),
        (TOML, "party.csv", "foes.csv", "line 12, players.party: 'foes.csv' holds the foes"),
        (
            TOML,
            "handout.ipynb",
            "../x.ipynb",
            "line 13, players.pages: '../x.ipynb' must be a file",
        ),
        (TOML, "handout.ipynb", "fight-1.json", "line 13, players.pages: 'fight-1.json' must be a"),
        (
            TOML,
            "handout.ipynb",
            "Our map.ipynb",
            "line 13, players.pages: 'Our map.ipynb' is listed",
        ),
        (TOML, '"party.csv"', "party.csv", "campaign.toml, line 12: 'party = party.csv' cannot be"),
        (TOML, '"party.csv"', "3", "line 12, players.party: must be text"),
        (TOML, "format = 1", "format = 2", "line 1, format: must be the number 1"),
        (TOML, '"novus"', '"chess"', "line 3, game: must be 'novus'"),
        (TOML, 'game = "novus"', 'encoding = "x"', "line 3, encoding: 'x' is not a text encoding"),
        ("house-rules.toml", "base_tn", "base_nt", "house-rules.toml, line 9, rolls.base_nt"),
        ("party.csv", "Brannoc,51", "Brannoc,lots", "party.csv, row 3, column B (Hits)"),
        ("party.csv", "GM notes", "Side", None),
        ("foes.csv", "Hits", "Hats", "foes.csv, row 1"),
        ("handout.ipynb", '"cells": [', '"cells": [,', "handout.ipynb: Line 2, column"),
        ("handout.ipynb", '"cells"', '"sells"', "handout.ipynb: is not a notebook"),
    ],
)
@pytest.mark.parametrize("command", ["", "play", "link --repo a/b", "export site"])
def test_a_fault_is_reported_with_its_place_before_anything_starts(
    folder, started, capsys, command, file, old, new, told
):
    edit(folder / file, old, new)
    if told is None:
        edit(folder / file, "6,2,", "6,2,foes")
        told = "party.csv: players can see every row of this file"
    before = contents(folder.parent)
    assert main([*command.split(), "--campaign", "campaign"]) == 1
    printed = capsys.readouterr()
    assert told in printed.err and printed.out == ""
    assert not started and contents(folder.parent) == before


@pytest.mark.parametrize(
    ("cell", "told"),
    [
        (code("def f():\n    return 1 / 0\n\nf()"), "cell 2, line 4: ZeroDivisionError"),
        (code("x = 1\nx +"), "cell 2, line 2: SyntaxError"),
        (code("open('foes.csv')"), "cell 2, line 1: FileNotFoundError.*only the files"),
        (code("import time; time.sleep(9)"), "cell 2: it was still running"),
        (prose("Look:\n![](map.png)"), "cell 2, line 2: players cannot get the picture 'map.png'"),
    ],
)
def test_a_handout_is_tried_as_a_player_gets_it(folder, no_code, monkeypatch, cell, told):
    if "sleep" in cell.source:
        monkeypatch.setattr(handouts, "MOST_SECONDS", 1)
    write_notebook(folder / "handout.ipynb", prose("# A"), cell)
    with pytest.raises(InputError, match=f"^handout.ipynb, {told}"), players_copy(folder):
        pass


@pytest.mark.parametrize("command", ["", "play", "link --repo a/b", "export site"])
def test_a_faulty_handout_stops_all_but_jupyterlab(folder, no_code, started, capsys, command):
    write_notebook(folder / "handout.ipynb", prose("![](map.png)"))
    assert main([*command.split(), "--campaign", "campaign"]) == bool(command)
    assert "handout.ipynb, cell 1, line 1" in capsys.readouterr().err
    assert bool(started) == (not command) and not Path("site").exists()


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("play --campaign .", "has no campaign.toml"),
        ("export . --campaign campaign", "holds the campaign"),
        ("export site --campaign campaign --rules standard", "has its own rules"),
        ("new campaign/party.csv", "is a file"),
    ],
)
def test_a_mistaken_command_is_explained(folder, capsys, typed, told):
    assert main(typed.split()) == 1
    assert told in capsys.readouterr().err


def test_a_guessed_encoding_is_told_and_can_be_named(folder):
    (folder / "party.csv").write_text("Name,Hits,AB,DEF,Base Damage,AR\nMichał,9,1,1,1,1", "cp1250")
    assert "read as Windows-1252" in read_campaign(folder).assumed[0]
    edit(folder / TOML, 'game = "novus"', 'encoding = "cp1250"')
    assert read_campaign(folder).party[0].name == "Michał"


@pytest.mark.parametrize("name", ["Złoty Most", "Šťastný Most"])  # Windows-1252 lacks ť's byte
@pytest.mark.parametrize("saved_in", ["cp1250", "utf-8"])
def test_the_named_encoding_holds_for_every_file_that_is_not_unicode(tmp_path, name, saved_in):
    manifest = f'name = "{name}"\nencoding = "cp1250"\n[players]\nrules = "r.toml"'
    (tmp_path / TOML).write_text(manifest, saved_in)
    (tmp_path / "r.toml").write_text(f'name = "{name}"', saved_in)
    found = read_campaign(tmp_path)
    assert (found.name, found.rules.name, found.assumed) == (name, name, ())


def test_a_guess_at_the_campaign_files_own_encoding_is_told(tmp_path):
    (tmp_path / TOML).write_text('name = "Złoty Most"', "cp1250")
    assert "campaign.toml: The file was read as Windows-1252" in read_campaign(tmp_path).assumed[0]


def test_file_names_with_accents_as_macos_writes_them(folder, no_code):
    names = {"party.csv": "héroes.csv", "foes.csv": "ladrón.csv", "handout.ipynb": "guía.ipynb"}
    for old, name in names.items():
        (folder / old).rename(folder / unicodedata.normalize("NFD", name))
        edit(folder / TOML, f'"{old}"', f'"{name}"')
    assert read_campaign(folder, with_foes=True).foes
    with players_copy(folder) as copy:
        found = read_campaign(copy)
        assert (found.party[0].name, found.pages[0].title) == ("Ysolde", "The bridge")
    edit(folder / TOML, "héroes.csv", "ladrón.csv")
    with pytest.raises(InputError, match="holds the foes"):
        read_campaign(folder)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"<!--\n# {SECRET}\n![](map.png)\n-->\n# Title", "\n# Title"),
        (f"# Title<!-- {SECRET} -->\nA<!-- {SECRET}", "# Title\nA"),
        ("# Title\nType `<!--` or\n```\n<!-- this -->\n```", None),
    ],
)
def test_a_handouts_comments_reach_no_player_even_as_its_title(folder, no_code, text, kept):
    write_notebook(folder / "handout.ipynb", prose(text), code(f"%%html\n<!-- {SECRET} -->"))
    assert SECRET not in repr(handouts.read_handout(folder / "handout.ipynb"))
    assert read_campaign(folder).pages[0].title == "Title"
    assert handouts.read_handout(folder / "handout.ipynb").cells[0].source == (kept or text)


@pytest.mark.parametrize(("platform", "quoted"), [("linux", "'my game'"), ("win32", '"my game"')])
def test_new_prints_commands_that_this_systems_shell_takes(
    tmp_path, monkeypatch, capsys, platform, quoted
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(new, "sys", SimpleNamespace(platform=platform))
    assert main(["new", "my game"]) == 0
    assert f"--campaign {quoted}\n" in capsys.readouterr().out


def test_an_emptied_campaign_file_is_refused(folder, capsys):
    (folder / TOML).write_text("# my campaign\n")
    assert main(["link", "--repo", "a/b", "--campaign", "campaign"]) == 1
    assert "campaign.toml: has no settings" in capsys.readouterr().err


@pytest.mark.slow
def test_the_export_has_the_campaign_and_none_of_its_secrets(folder, monkeypatch):
    monkeypatch.setattr(site, "CHAPTERS", [CONTENTS])
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    assert main(["export", "site", "--campaign", "campaign"]) == 0
    pages = {path.name: data.decode() for path, data in contents(Path("site")).items()}
    assert [name for name, page in pages.items() if SECRET in page] == []
    home, handout = pages["index.html"], pages["handout-Our map.html"]
    assert "<h1>Salt &amp; &lt;i&gt;Iron" in home and 'href="handout-Our%20map.html"' in home
    assert "Ysolde 44 +9 19 3" in text_of(home) and "Cocked dice" in home
    assert "Foes: () Notes: [(), ()]" in handout and "foes.csv" not in handout
    assert 'href="handout-handout.html"' in handout and 'href="01-the-roll.html"' in handout
    screen = text_of(pages["gm-screen.html"])
    assert "A skill roll starts at 18" in screen and "Flanking +2 on an attack roll" in screen

    Path("site/handout-mine.html").write_text("mine")
    edit(folder / TOML, '"handout.ipynb", "Our map.ipynb"', "")
    assert main(["export", "site", "--campaign", "campaign"]) == 0
    assert [path.name for path in Path("site").glob("handout-*")] == ["handout-mine.html"]
