"""`link` in real git repositories. The tests run the commands that it prints."""

import io
import json
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path
from urllib.parse import unquote

import nbformat
import openpyxl
import pytest
from openpyxl.comments import Comment

from novus_widgets.app.campaign import players_copy
from novus_widgets.app.cli import main
from novus_widgets.app.export import site
from novus_widgets.campaign.reading import read_campaign
from novus_widgets.core.toml_text import comments_in
from novus_widgets.novus.roster.writing import roster_bytes
from tests.campaigns import SECRET, code, edit, edited_campaign, prose, write_notebook

RELEASED = Path(__file__).parents[1] / "released"
OWN_FILES = {".gitignore", ".gitattributes", ".novus-copy.json"}
PARTY = "Name,Hits,AB,DEF,Base Damage,AR\nYsolde,44,9,19,8,3\n"
AT_AN_ENCOUNTER = PARTY.replace("AR", "AR,Side,Encounter").replace(",3", f",3,party,{SECRET}")
COPY = Path("campaign/players-copy")


def git(*arguments):
    return subprocess.run(["git", *arguments], check=True, capture_output=True).stdout.decode()


def commit(*paths):
    git("add", "--force" if paths else "--all", *paths)
    git("commit", "--allow-empty", "-m", "Work")


def tracked():
    return set(git("ls-tree", "-rz", "--name-only", "HEAD").split("\0")) - {""}


def contents(folder="."):
    files = (x for x in Path(folder).rglob("*") if x.is_file() and ".git" not in x.parts)
    return {path: path.read_bytes() for path in files}


def follow(told):
    steps = re.findall(r"(?m)^  ((?:git|cp|cd) .*)", told)
    assert steps
    subprocess.run(["sh", "-ec", "\n".join(steps)], check=True, capture_output=True)


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    (top := tmp_path / "my clone").mkdir()
    monkeypatch.chdir(top)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "A GM")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "gm@example.org")
    monkeypatch.setattr(players_copy, "handout_errors", lambda path: ())  # it starts a kernel
    git("init")
    commit()


@pytest.fixture
def link(capsys):
    def run(*flags, status=0):
        capsys.readouterr()
        assert main(["link", "--repo", "a/b", *flags]) == status
        out, err = capsys.readouterr()
        assert ("mybinder.org" in out + err) == (status == 0)
        return unquote(unquote(out)) + err

    return run


def released(folder="campaign", game="novus"):
    """Write the campaign that the last release's `new` wrote."""
    (folder := Path(folder)).mkdir(parents=True, exist_ok=True)
    files = json.loads((RELEASED / "second" / "campaigns.json").read_text("utf-8"))[game]
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    return folder


@pytest.fixture
def new():
    return edited_campaign(Path("campaign"))


def test_git_gets_only_the_copy_that_play_serves(new, link):
    told = link()
    assert "not committed yet" in told and "voila/render/campaign/Our map.ipynb" in told
    (COPY / "notes.txt").write_text(SECRET)
    commit()
    with players_copy.players_copy(new) as served:
        wanted = {path.name: path.read_bytes() for path in served.iterdir()}
    assert tracked() == {"campaign/.gitignore", *(f"{COPY}/{x}" for x in {*wanted, *OWN_FILES})}
    assert all((COPY / name).read_bytes() == data for name, data in wanted.items())
    assert SECRET not in git("log", "--patch")
    assert "is up to date. Push it." in link()
    assert "lab/tree/campaign/players-copy/handout.ipynb" in link("--chapter", "handout")
    link("--chapter", "plot", status=1)


def test_a_new_nord_campaign_publishes_its_characters(link):
    main(["new", "campaign", "--game", "nord"])
    follow(link())
    assert f"{COPY}/Iria.nord.json" in tracked() and "campaign/Iria.nord.json" not in tracked()
    assert "is up to date" in link()
    assert not any("foes" in each for each in tracked())
    git("add", "--force", "campaign/campaign.toml", "campaign/foes.txt")
    assert "the foes" in link(status=1)


def test_the_copy_has_no_encounter_and_nothing_that_a_page_does_not_show(new, link):
    (new / "party.csv").write_text(AT_AN_ENCOUNTER)
    cell = prose("# A\n![](attachment:our%20map.png)")
    cell.attachments = {"our map.png": {"image/png": "AAAA"}, "lair.png": {"image/png": SECRET}}
    write_notebook(new / "handout.ipynb", prose(SECRET, metadata={"tags": ["lab-only"]}), cell)
    link()
    assert SECRET not in repr(contents(COPY)) and "AAAA" in (COPY / "handout.ipynb").read_text()


def test_a_second_run_changes_nothing_and_an_edit_is_reported(new, link):
    (new / "party.xlsx").write_bytes(roster_bytes(read_campaign(new).party, "xlsx"))
    edit(new / "campaign.toml", "party.csv", "party.xlsx")
    follow(link())
    with zipfile.ZipFile(COPY / "party.xlsx") as book:  # so that a later run gives the same too
        assert {part.date_time[0] for part in book.infolist()} == {1980}
        assert not re.search(rb"\d\d:\d\d:\d\d", book.read("docProps/core.xml"))
    assert "already matches" in link() and git("status", "--porcelain") == ""

    (new / "Our map.ipynb").rename(new / "our map [1].ipynb")
    edit(new / "campaign.toml", '"handout.ipynb", "Our map.ipynb"', '"our map [1].ipynb"')
    first, told = link(), link()
    assert "is out of date" in first and "is out of date" in told
    follow(told)
    assert {x for x in tracked() if x.endswith(".ipynb")} == {f"{COPY}/our map [1].ipynb"}
    assert not (COPY / "handout.ipynb").exists() and "is up to date" in link()


@pytest.mark.parametrize(
    "name", ["party.csv", "PARTY.csv", "handout.ipynb", ".novus-copy.json", ".gitignore"]
)
def test_what_the_gm_put_in_the_copy_is_never_lost(new, link, name):
    link()
    (COPY / name).write_text("mine")
    edit(new / "campaign.toml", '"handout.ipynb", ', "")
    before = contents()
    assert name in link(status=1) and contents() == before


@pytest.mark.parametrize("name", ["", "party.csv", ".party.csv.draft"])
def test_no_symbolic_link_is_followed_out(new, link, tmp_path, name):
    (outside := tmp_path / "outside").mkdir()
    (COPY / name).parent.mkdir(exist_ok=True)
    (COPY / name).symlink_to(outside / name)
    link(status=1)
    assert list(outside.iterdir()) == []


def test_a_record_cannot_name_files_outside_the_copy(new, link):
    link()
    edit(COPY / ".novus-copy.json", '"files": {', '"files": {"../foes.csv": "",')
    link()
    assert (new / "foes.csv").exists()


@pytest.mark.parametrize("has_id", [True, False])
def test_a_fresh_clone_has_the_same_campaign(link, monkeypatch, has_id):
    folder = edited_campaign(Path("campaign")) if has_id else released()
    original = read_campaign(folder)
    follow(link())
    git("clone", "--config", "core.autocrlf=true", ".", "../fresh")
    monkeypatch.chdir("../fresh")
    exported = []
    monkeypatch.setattr(site, "export", lambda *given: exported.append(read_campaign(given[3])))
    for flags in ([], ["--campaign", "campaign"], ["--campaign", str(COPY)]):
        assert "has only the players' copy" in link(*flags)
        assert main(["export", "../site", "--live", *flags]) == 0
    assert git("status", "--porcelain") == "" and bool(original.id) == has_id
    found = {(each.id, each.name, each.party, each.rules) for each in exported}
    assert found == {(original.id, original.name, original.party, original.rules)}


@pytest.mark.parametrize("game", ["novus", "nord"])
def test_a_clean_old_repository_gets_its_links_and_can_upgrade(link, game):
    released(game=game)
    commit()
    before = contents()
    told = link("--chapter", "handout")
    assert "lab/tree/campaign/handout.ipynb" in told and git("status", "--porcelain") == ""
    follow(told)
    assert all(x.startswith(f"{COPY}/") for x in tracked() - {"campaign/.gitignore"})
    del before[Path("campaign/.gitignore")]
    assert before.items() <= contents().items() and git("status", "--porcelain") == ""
    told = link()
    assert "is up to date" in told and "Earlier commits still hold" in told


def test_an_old_repository_hears_of_a_page_that_git_lacks(link):
    write_notebook(released() / "Our map.ipynb", prose("# Map"))
    edit(Path("campaign/campaign.toml"), '"handout.ipynb"', '"Our map.ipynb", "handout.ipynb"')
    commit()
    assert "does not track them:\n  campaign/Our map.ipynb\n" in link()


def workbook(change):
    book = openpyxl.Workbook()
    for line in (*PARTY.splitlines(), "Brannoc,51,11,17,10,6"):
        book.active.append(line.split(","))
    book.create_sheet("Empty")
    change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def other_sheet(book):
    sheet = book.create_sheet("Plot")
    sheet["C3"], sheet.sheet_state = SECRET, "hidden"


def notebook(*cells, **metadata):
    return nbformat.writes(nbformat.v4.new_notebook(cells=list(cells), metadata=metadata))


OUTPUT = [nbformat.v4.new_output("stream", text=SECRET)]
WIDGETS = {"application/vnd.jupyter.widget-state+json": {"state": {"a": SECRET}}}
FIGHT = (RELEASED / "second" / "fight.json").read_bytes()
LEAKS = [
    ("party.csv", PARTY.replace("AR", "AR,GM notes").replace(",3", ",3,x"), "column 'GM notes'"),
    (
        "party.csv",
        AT_AN_ENCOUNTER,
        "column 'Encounter'",
    ),
    ("party.csv", f"{PARTY}# She lies\n", "the text '# She lies' in row 3"),
    ("party.csv", f"She lies\n{PARTY}", "the text 'She lies' in row 1"),
    ("party.csv", workbook(other_sheet), "the hidden sheet 'Plot'"),
    (
        "party.csv",
        workbook(lambda book: setattr(book.active["B2"], "comment", Comment(SECRET, "GM"))),
        "a comment on cell B2",
    ),
    ("house-rules.toml", 'name = "# 1"  # for the lich\n', "comment 'for the lich' on line 1"),
    ("handout.ipynb", notebook(prose("A"), prose("<!-- B -->")), "an HTML comment in cell 2"),
    ("handout.ipynb", notebook(code("1", outputs=OUTPUT)), "saved output in cell 1"),
    ("handout.ipynb", notebook(prose("A"), widgets=WIDGETS), "the saved state of widgets"),
    ("foes.csv", PARTY, "the foes"),
    ("GM notes/The Plot.MD", SECRET, "a file that is not listed for players"),
    ("Party.csv", PARTY, "a file that is not listed for players"),
    ("../ambush.JSON", FIGHT, "saved work"),
]


@pytest.mark.parametrize(("name", "data", "what"), LEAKS, ids=[each[2] for each in LEAKS])
def test_a_leak_is_named_and_the_steps_put_it_right(link, name, data, what):
    (file := released() / name).parent.mkdir(exist_ok=True)
    file.write_bytes(data := data.encode() if isinstance(data, str) else data)
    commit()
    commit(str(file))
    told = link(status=1)
    path = os.path.normpath(file)
    assert re.search(rf"see:\n  {re.escape(path)}\n.*{re.escape(what)} \(committed\)\n\n", told)
    assert "anything that you have pushed stays in the history" in told
    follow(told)
    assert "is up to date" in link() and path not in tracked() and file.read_bytes() == data


@pytest.mark.parametrize(
    "data",
    [
        workbook(lambda book: None),
        ("sep=;\nThe party\n" + PARTY.replace(",", ";")).encode("utf-16"),
        PARTY.replace("AR", "AR,Skill: Climbing,Notes").replace(",3", ",3,4,").encode(),
    ],
    ids=["an empty sheet", "a plain title", "a skill and an empty column"],
)
def test_a_harmless_party_file_is_not_refused(link, data):
    (released() / "party.csv").write_bytes(data)
    commit()
    link()


@pytest.mark.parametrize("version", ["committed", "staged", "not yet staged"])
def test_each_version_that_git_has_or_would_take_is_checked(link, version):
    manifest = released() / "campaign.toml"
    commit()
    clean = manifest.read_text()
    manifest.write_text(f"{clean}# The mayor did it\n")
    if version != "not yet staged":
        commit() if version == "committed" else git("add", ".")
        manifest.write_text(clean)
    if version == "committed":
        git("add", ".")
    told = link(status=1)
    assert f"'The mayor did it' on line 14 ({version})" in told
    follow(told)
    link()


def test_a_file_that_cannot_be_served_is_still_checked(link):
    hidden = workbook(lambda book: setattr(book.active.row_dimensions[3], "hidden", True))
    (released() / "party.csv").write_bytes(hidden)
    commit()
    told = link(status=1)
    assert "the hidden row 3 (committed)" in told and "stays in the history" in told
    Path("campaign/party.csv").write_text(PARTY)
    follow(link(status=1))
    link()


def test_a_leak_that_is_not_pushed_yet_can_be_kept_out_of_the_history(link):
    released()
    commit()
    git("init", "--bare", "../github")
    git("remote", "add", "github", "../github")
    git("push", "github", "HEAD")
    Path("campaign/party.csv").write_text(f"{PARTY}# {SECRET}\n")
    commit()
    commit()
    told = link(status=1)
    git(*re.search(r'run "git (.*?)"', told)[1].split())
    follow(told)
    git("push", "github", "HEAD")
    assert SECRET not in git("log", "--patch") and "Push it" not in link()

    commit("campaign/foes.csv")
    git("push", "github", "HEAD")
    assert "not seem to be pushed" not in link(status=1)


@pytest.mark.parametrize("place", [".", "games/The Marsh", "Campaign"])
def test_a_campaign_that_binder_will_not_find_is_checked_too(link, monkeypatch, place):
    folder = released(place).resolve()
    Path("README.md").write_text("Our game")
    commit(".")
    assert "foes.csv\n    the foes" in link(status=1)
    monkeypatch.chdir("..")
    told = link("--campaign", str(folder), status=1)
    assert "README" not in told
    follow(told)
    assert "Binder will not find" in link("--campaign", str(folder))


def test_a_foes_file_outside_the_campaign_is_refused_and_other_files_are_mentioned(new, link):
    (new / "foes.csv").rename("Foes.csv")
    edit(new / "campaign.toml", "foes.csv", "../Foes.csv")
    write_notebook(Path("mine.ipynb"), prose("Mine"))
    commit()
    told = link(status=1)
    assert "add them again:\n  Foes.csv" in told
    follow(told)
    assert "hold no secret:\n  mine.ipynb\n" in link()


def test_the_steps_work_where_git_ignores_the_whole_campaign(new, link):
    Path(".gitignore").write_text("campaign/\n")
    follow(link())
    assert "is up to date" in link() and SECRET not in git("log", "--patch")


def test_without_git_the_copy_is_written_and_the_gm_is_told(new, link, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setenv("PATH", "")
        assert "git could not be run" in link("--campaign", "campaign")
    shutil.rmtree(".git")
    assert "Binder will not find" in link("--campaign", "campaign")
    assert read_campaign(COPY).party == read_campaign(new).party


def test_a_sign_in_a_string_starts_no_comment():
    text = (
        'a = "#\\"#"  # one\nb = \'#\'\nc = """\n# "" text\n""""  #  two\nd = \'\'\'\n#\'\'\'\n###'
    )
    assert comments_in(text) == {1: "one", 5: "two"}
