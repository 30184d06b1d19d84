"""The manual's examples run, and its links lead somewhere."""

import doctest
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.core.question import KINDS
from novus_widgets.novus.ruleset.rules import HouseRules, flattened

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(heading):
    """The code blocks of one section of docs/contributing.md."""
    text = (ROOT / "docs/contributing.md").read_text("utf-8")
    section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)


@pytest.mark.parametrize(
    ("page", "fewest"), [("python.md", 20), ("what-ifs.md", 10), ("house-rules.md", 5)]
)
def test_the_api_examples(page, fewest):
    failed, tried = doctest.testfile(str(ROOT / "docs" / page), False, encoding="utf-8")
    assert (failed, tried > fewest) == (0, True)


def test_adding_a_calculator():
    names = {"__name__": "example"}
    [program] = examples("Adding a calculator")
    exec(compile(program, "contributing.md", "exec", dont_inherit=True), names)
    del KINDS["novus.retries"]
    assert "78% to succeed at least once" in re.sub("<[^>]*>", "", names["asked"]._repr_html_())


def test_adding_a_boon():
    [boon] = examples("Adding a boon")
    rules = HouseRules(changes=list(flattened({"boons": tomllib.loads(boon)})))
    giant = novus.Fighter(attack_bonus=35, strength_bonus=50)
    attack = novus.Attack(attacker=giant, defender=novus.Fighter(defense=20), rules=rules)
    assert attack.resolve([2, 3]).damage == 20 + 3 * 50


def test_adding_a_condition(tmp_path):
    """The table is read on import, so its checks run on a copy of the package that has the row."""
    copy = shutil.copytree(ROOT / "novus_widgets", tmp_path / "novus_widgets")
    files = ("conditions.toml", "cards/05-special-situations.toml")
    for name, added in zip(files, examples("Adding a condition"), strict=True):
        with (copy / "novus/data" / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{added}")
    ran = subprocess.run(
        [sys.executable, "-m", "tests.novus.added_condition"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT)))},
        capture_output=True,
    )
    assert ran.returncode == 0, ran.stderr.decode(errors="replace")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def anchors(page):
    """Return the anchors that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings(page):
    links = re.findall(r"\]\(((?:[\w./-]+\.md)?)#([^)]+)\)", page.read_text("utf-8"))
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links
        if anchor not in anchors(page.parent / (file or page.name))
    ]
    assert broken == []


@pytest.mark.parametrize("page", ["architecture.md", "internals.md", "contributing.md"])
def test_the_source_files_that_are_named_exist(page):
    named = re.findall(r"[\w/-]+\.(?:py|js|toml|css)\b", (ROOT / "docs" / page).read_text("utf-8"))
    folders = [ROOT / name for name in ("novus_widgets", "tests", "tools")]
    files = [path.as_posix() for folder in folders for path in folder.rglob("*.*")]
    missing = {name for name in named if not any(file.endswith(f"/{name}") for file in files)}
    assert named
    assert missing - {"Node.js"} == set()


def test_the_cards_that_the_rules_page_names_exist():
    rows = re.findall(r"^\| (`.*?`) \|", (ROOT / "docs/rules.md").read_text("utf-8"), re.MULTILINE)
    ids = re.findall("`(.*?)`", " ".join(rows))
    assert ids
    assert [each for each in ids if not nw.rule(each).reading] == []
