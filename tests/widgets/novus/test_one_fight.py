"""A campaign has one current fight, which every page opens, and the rules are the campaign's."""

import os
import shutil

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.novus.ruleset import rules
from tests.campaigns import edit, edited_campaign
from tests.driver import Driver
from tests.storage.test_document import full


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Its base TN is 18, and its first fighter has 44 hits."""
    monkeypatch.setattr(rules, "_default", ["standard"])
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(edited_campaign(tmp_path / "game")))
    return tmp_path / "game"


def gms_page():
    return Driver(nw.GMPage())


def hurt(page, damage):
    return page.set("Hurt 1", str(damage))


def hits(page):
    return page.return_to_it().widget.value.fighters[0].hits


def base_tn(page):
    return novus.Check(rules=page.widget.value.rules).tn


def new_fight(page, name=""):
    return page.set("Tracker", "Files").set("Name of the fight", name).press("Start a new fight")


def set_base_tn(folder, tn):
    edit(folder / "house-rules.toml", "base_tn = 18", f"base_tn = {tn}  # edited")


def test_a_fight_that_a_chapter_resumed_is_the_one_that_the_gms_page_opens(folder):
    hurt(new_fight(hurt(gms_page(), 4), "Second"), 10)
    chapter = Driver(nw.EncounterTracker(nw.Roster())).press("Resume it")
    assert hits(hurt(chapter, 5)) == hits(gms_page()) == 25
    hurt(new_fight(chapter, "Third"), 1)
    page = gms_page()
    assert (page.widget.fight.title, hits(page)) == ("Third", 24)


def test_an_open_page_follows_another_to_a_new_fight(folder):
    first = hurt(gms_page(), 4)
    hurt(new_fight(gms_page(), "Second"), 10)
    assert hits(first) == 30 and first.widget.fight.title == "Second"


def test_the_fight_outlasts_edits_to_the_party_the_foes_and_the_rules(folder):
    hurt(gms_page(), 4)
    edit(folder / "party.csv", "Brannoc,51", "Brannoc,102")
    edit(folder / "foes.csv", "Bridge Bandit", "Bridge Troll")
    set_base_tn(folder, 20)
    assert hits(gms_page()) == 40


@pytest.mark.parametrize("has_id", [True, False])
def test_each_campaign_keeps_its_own_fight_though_one_opens_the_others(folder, monkeypatch, has_id):
    other = edited_campaign(folder.parent / "other")
    for each in () if has_id else (folder, other):
        edit(each / "campaign.toml", "\nid = ", "\n# id = ")
    new_fight(gms_page(), "Ours")
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(other))
    page = gms_page().set("Tracker", "Files")
    assert ("Resume it" in page.text) != has_id
    [ours] = page.control("Earlier fights").options
    new_fight(page.set("Earlier fights", ours), "Theirs")
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(folder))
    assert gms_page().widget.fight.title == "Ours"


def test_a_campaign_with_no_id_keeps_its_fight_once_its_copy_is_served(folder, monkeypatch):
    edit(folder / "campaign.toml", "\nid = ", "\n# id = ")
    hurt(gms_page(), 4)
    copy = shutil.copytree(folder, folder / "players-copy")
    edit(copy / "party.csv", "Brannoc,51", "Brannoc,102")
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(copy))
    assert hits(gms_page()) == 40


def test_the_fight_moves_with_the_campaigns_folder(folder, monkeypatch):
    hurt(gms_page(), 4)
    moved = folder.rename(folder.parent / "moved")
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(moved))
    assert hits(gms_page()) == 40
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(edited_campaign(folder)))
    assert hits(gms_page()) == 44


def test_an_open_page_starts_the_next_fight_from_the_edited_files(folder):
    page = hurt(gms_page(), 4)
    edit(folder / "party.csv", "Brannoc,51", "Brannoc,102")
    edit(folder / "foes.csv", "Bridge Bandit", "Bridge Troll")
    assert "The roster has changed" in page.return_to_it().text
    fighters = {each.name: each.hits for each in new_fight(page).widget.value.fighters}
    assert (fighters["Ysolde"], fighters["Brannoc"], fighters["Bridge Troll"]) == (40, 102, 42)


def test_the_later_fight_comes_back_with_the_clock_set_back(folder, set_clock):
    page = hurt(gms_page(), 4)
    set_clock(-3600)
    new_fight(page, "Second")
    assert gms_page().widget.fight.title == "Second"


@pytest.mark.parametrize("is_reopened", [False, True])
def test_a_fight_under_way_offers_edited_rules_and_a_new_one_takes_them(folder, is_reopened):
    page = hurt(gms_page(), 4)
    set_base_tn(folder, 20)
    page = gms_page() if is_reopened else page.return_to_it()
    assert "The rules have changed" in page.text and base_tn(page) == 18
    assert base_tn(page.press("Use the present rules")) == 20
    assert base_tn(page.press("Undo")) == 18
    assert "rules have changed" not in page.press("Keep the old rules").text
    assert base_tn(new_fight(page)) == 20 and "rules have changed" not in page.text


def test_a_fight_that_has_not_begun_takes_edited_rules_without_asking(folder):
    page = gms_page()
    set_base_tn(folder, 20)
    assert base_tn(page.return_to_it()) == 20 and "rules have changed" not in page.text


def test_a_mistake_in_the_edited_rules_is_shown_and_play_goes_on(folder):
    page = hurt(gms_page(), 4)
    set_base_tn(folder, '"high"')
    assert hits(hurt(page, 1)) == 39 and "base_tn" in page.text and base_tn(page) == 18


def test_a_step_that_a_full_disk_refused_is_saved_after_a_new_fight_starts(monkeypatch):
    page = hurt(gms_page(), 4)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "No space left" in new_fight(hurt(page, 10), "Second").text
    assert "Not saved" not in hurt(page, 1).text
    page = gms_page().set("Tracker", "Files")
    [first] = page.control("Earlier fights").options
    page.set("Earlier fights", first).press("Open it as it was")
    assert hits(page) == novus.sample_roster()[0].hits - 14


def test_an_unapplied_overrule_ends_with_its_fight():
    page = hurt(gms_page(), 4).set("Tracker", "Overrule").set("Hits left", 7)
    assert "not applied" not in new_fight(page).text
    assert page.set("Tracker", "Overrule").control("Hits left").value == hits(page) != 7


def test_an_overrule_that_is_applied_later_keeps_the_damage_taken_meanwhile():
    page = gms_page().set("Tracker", "Overrule").set("Hits left", 30).set("Tracker", "Turn")
    assert hits(hurt(page, 4).press("Apply them")) == 26
