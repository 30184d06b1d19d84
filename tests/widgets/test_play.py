import subprocess
import sys
from urllib.parse import urlencode

import pytest

import novus_widgets as nw
from novus_widgets import nord, novus
from novus_widgets.novus.character import Character
from novus_widgets.novus.rules import HouseRules
from novus_widgets.reference.character_links import CHARACTER_KEY, read_character, write_character
from novus_widgets.reference.links import question_query
from novus_widgets.reference.payload import pack
from tests.driver import Driver

FLAT = HouseRules(name="Flat dice", changes=[("dice.explode", False)])
MIRA = Character(
    name="Mira",
    skills=[{"name": "Climbing", "bonus": 2}],
    saves=[{"name": "Con", "bonus": 4}],
    attacks=[novus.Fighter(name="Axe", attack_bonus=5, base_damage=8)],
)


@pytest.fixture
def visit(monkeypatch):
    def opened(**query):
        monkeypatch.setenv("QUERY_STRING", urlencode({"token": "SECRET", **query}))
        return Driver(nw.PlayPage())

    return opened


def tab(page):
    return page.control("Play page").value


def kept(page):
    return page.control("character").value


@pytest.mark.parametrize("key", ["q", CHARACTER_KEY])
def test_a_link_cut_off_at_its_key_says_so(visit, key):
    assert "could not be opened" in visit(**{key: ""}).text
    assert "could not be opened" not in visit().text


@pytest.mark.parametrize(
    ("question", "where"),
    [
        (novus.Save(bonus=3, rules=FLAT), "dice"),
        (novus.Attack(called_shot="arm"), "attack"),
        (nord.Attack(bonus=7, ac=17), "shared"),
    ],
)
def test_a_link_opens_its_question_on_the_right_tab(visit, question, where):
    page = visit(**question_query(question))
    assert (page.widget.question, tab(page)) == (question, where)
    page.set("Play page", "Rules").set("Play page", where)
    assert page.widget.question == question
    assert "SECRET" not in str(page.widget._screen)


@pytest.mark.parametrize("key", ["q", "me"])
@pytest.mark.parametrize(
    ("word", "told"),
    [
        (pack({"kind": "novus.check"})[:-4], "cut short"),
        ("2.abcz", "newer release"),
        ("1." + "a" * 9000, "too long"),
        (pack({"kind": "novus.check", "bonus": "<i>"}), "altered"),
        (pack([1]), "altered"),
    ],
    ids=["cut", "newer", "long", "invalid", "list"],
)
def test_a_bad_link_gives_a_notice_over_a_working_page(visit, key, word, told):
    page = visit(**{key: word})
    assert told in page.text and "<i>" not in page.html
    assert "Recent rolls" in page.press("Roll").text


def test_the_ruleset_goes_along_from_tab_to_tab(visit):
    page = visit(**question_query(novus.Check(rules=FLAT)))
    for name in ("TN", "Attack", "Boons"):
        assert page.set("Play page", name).widget.question.rules == FLAT
    page.set("Rules", "First-edition dice").set("Play page", "Attack")
    assert page.widget.question.rules == "first-edition-dice"


def test_a_built_tn_goes_to_the_dice(visit):
    page = visit().set("Play page", "TN").press("Major Complication").press("Roll against this TN")
    assert page.widget.question == novus.Check(bonus=5, tn=20)


def test_waking_brings_back_every_tab_and_the_character(visit):
    page = visit(me=write_character(MIRA), **question_query(nord.Attack(bonus=7, ac=17)))
    page.set("Play page", "Dice").set("Bonus", 9).set("Play page", "My character")
    woken = visit(**page.widget.resume_query())
    assert tab(woken) == "character" and read_character(kept(woken)) == MIRA
    assert woken.set("Play page", "Dice").widget.question.bonus == 9
    assert woken.set("Play page", "Shared").widget.question == nord.Attack(bonus=7, ac=17)


def test_one_tap_rolls_a_skill_a_save_or_an_attack(visit):
    # Plain 2d10 reach 13 in 36 of 100 ways, 11 in 55, and 10 in 64.
    page = visit(me=write_character(MIRA.replace(rules=FLAT)))
    assert "Climbing: +2 against TN 15" in page.press("Climbing +2 · 36%").text
    assert "Con: +4 against TN 14" in page.set("Saves/TN", 14).press("Con +4 · 64%").text
    page.set("Modifier on every roll", 2).press("Axe +7 · 55%")
    assert "against DEF 18" in page.text and "Attack Bonus +5 Modifier +2" in page.text


def test_what_is_entered_is_kept_and_comes_back(visit):
    page = visit().set("Play page", "My character")
    assert kept(page) == ""
    page.press("Add a Save").set("Name", "<Will>").set("Bonus", 3)
    later = visit().send("character", kept(page))
    assert tab(later) == "character" and "&lt;Will&gt; +3" in later.html


def test_a_character_can_be_edited_again(visit):
    page = visit(me=write_character(MIRA)).press("Edit my character")
    page.set("Skill 1/Bonus", 5).press("Save 1/Remove").press("Add a weapon").press("Done")
    assert "Climbing +5 · 64%" in page.text and "Weapon +0" in page.text
    assert read_character(kept(page)).saves == ()


def test_a_kept_character_does_not_cover_a_shared_question(visit):
    page = visit(**question_query(novus.Check())).send("character", write_character(MIRA))
    assert tab(page) == "dice"


def test_a_character_under_other_rules_than_the_page_says_so(visit):
    page = visit(me=write_character(MIRA), **question_query(novus.Check(rules=FLAT)))
    assert "the other tabs use Flat dice" in page.set("Play page", "My character").text
    assert read_character(kept(page.press("Use Flat dice here too"))).rules == FLAT


@pytest.mark.parametrize(
    ("button", "name"), [("Use the browser's", "Ash"), ("Keep the link's in its place", "Mira")]
)
def test_a_link_replaces_a_kept_character_only_when_told_to(visit, button, name):
    ash = write_character(MIRA.replace(name="Ash"))
    page = visit(me=write_character(MIRA)).send("character", ash)
    assert kept(page) == ash
    assert f"{name}: tap to roll" in page.press(button).text
    assert read_character(kept(page)).name == name


def test_a_kept_character_from_a_newer_release_is_left_alone(visit):
    page = visit().send("character", "2.abcz")
    assert "cannot be read" in page.text and kept(page) == "2.abcz"


def test_the_page_opens_without_the_heavy_imports():
    code = "import sys, novus_widgets as nw; nw.PlayPage().model_id; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    later = {"novus_widgets.nord", "novus_widgets.novus.combat.attack"}
    assert not loaded & {"pandas", "plotly", "segno", "rapidfuzz", "voila", *later}


def test_my_characters_blows_add_up_on_the_foe(visit):
    page = visit(me=write_character(MIRA)).set("Foe's DEF", 0).set("Foe's hits", 900)
    left = 900
    for _ in range(2):
        page.press("Attacks/Roll 1").set("Attacks/Use real dice/Dice", "1 1")
        blow = page.widget._character.sheet("standard")._play.exchange.results[0]
        assert blow.attack.defender.hits == left
        left -= blow.damage
        assert page.control("Foe's hits").value == left < 900


def test_a_visitor_gets_a_local_link_when_nothing_is_published(visit, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOVUS_VISITORS", "1")
    page = visit().press("Share")
    assert 'href="play.ipynb?q=1.' in page.html
    assert "GitHub" not in page.text
