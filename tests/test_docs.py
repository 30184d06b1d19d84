"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import tomllib
from pathlib import Path

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.core.question import KINDS
from novus_widgets.novus.ruleset.rules import HouseRules, flattened

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def example(language):
    text = (ROOT / "docs/architecture.md").read_text("utf-8")
    return re.search(f"```{language}\n(.*?)```", text, re.DOTALL)[1]


def test_the_api_examples():
    failed, tried = doctest.testfile(str(ROOT / "docs/python.md"), False, encoding="utf-8")
    assert (failed, tried > 20) == (0, True)


def test_adding_a_calculator():
    names = {"__name__": "example"}
    exec(compile(example("python"), "architecture.md", "exec", dont_inherit=True), names)
    del KINDS["novus.retries"]
    assert "78% to succeed at least once" in re.sub("<[^>]*>", "", names["asked"]._repr_html_())


def test_adding_a_boon():
    rules = HouseRules(changes=list(flattened({"boons": tomllib.loads(example("toml"))})))
    giant = novus.Fighter(attack_bonus=35, strength_bonus=50)
    attack = novus.Attack(attacker=giant, defender=novus.Fighter(defense=20), rules=rules)
    assert attack.resolve([2, 3]).damage == 20 + 3 * 50


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_cards_that_the_rules_page_names_exist():
    rows = re.findall(r"^\| (`.*?`) \|", (ROOT / "docs/rules.md").read_text("utf-8"), re.MULTILINE)
    ids = re.findall("`(.*?)`", " ".join(rows))
    assert ids
    assert [each for each in ids if not nw.rule(each).reading] == []
