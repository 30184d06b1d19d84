"""A player has one character, with the same wounds in every tab and behind every link."""

import re

import pytest

from novus_widgets import novus
from novus_widgets.campaign.reading import read_campaign
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.party_member import character_of
from novus_widgets.novus.player.saved import personal_query
from novus_widgets.whatif.links import question_query
from tests.campaigns import edit, edited_campaign, nord_campaign
from tests.driver import Storage

MAREN = personal_query(Character(name="Maren", hits=50, skills=[{"name": "Climbing", "bonus": 2}]))
QUESTION = question_query(novus.Check(bonus=3))


@pytest.fixture
def campaign(tmp_path, monkeypatch):
    """Ysolde has 44 hits, and Brannoc 51."""
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(edited_campaign(tmp_path / "game")))
    return tmp_path / "game"


@pytest.fixture
def gms_link(campaign):
    """The link that the GM's roster gives for Ysolde."""
    found = read_campaign(campaign)
    return personal_query(character_of(found.party[0], found.rules))


def hurt(page, damage):
    return page.open_tab("Me").set("Damage, after armor", damage).press("Hurt")


def hits(page):
    text = page.return_to_it().open_tab("Me").text
    return int(re.search(r"(\d+) / \d+ hits", text)[1])


def test_wounds_from_two_tabs_add_up_though_one_opened_on_a_question(visit):
    first = hurt(visit(**MAREN), 5)
    second = hurt(visit(**QUESTION), 10)
    assert (hits(second), hits(first)) == (35, 35)
    assert hits(hurt(first, 1)) == hits(visit()) == 34


def test_a_calculator_in_an_older_tab_does_not_bring_back_old_wounds(visit):
    first, second = hurt(visit(**MAREN), 5), visit(**QUESTION)
    hurt(first, 10)
    second.set("Bonus", 4).press("Undo")
    assert (hits(first), hits(second), hits(visit())) == (35, 35, 35)


def test_the_wounds_in_a_personal_link_outlast_a_visit_to_another_page(visit):
    link = hurt(visit(Storage(), **MAREN), 15).set("Bleeding", 2).address
    assert hits(visit(**link)) == 35
    for page in (visit(**QUESTION), visit(), visit(**MAREN)):
        assert hits(page) == 35 and page.control("Bleeding").value == 2


@pytest.mark.parametrize("is_reload", [False, True])
def test_waking_a_tab_that_slept_does_not_overwrite_newer_wounds(visit, is_reload):
    asleep = hurt(visit(**MAREN), 20).wake_query
    hurt(visit(), 20)
    woken = visit(is_reload=is_reload, **asleep)
    assert (hits(woken), hits(visit())) == (10, 10) and "differs" not in woken.text


def test_a_link_with_newer_wounds_from_another_device_is_taken_without_a_question(visit):
    link = hurt(visit(**MAREN), 5).address
    for damage in (10, 7):
        link = hurt(visit(Storage(), **link), damage).address
    assert "differs" not in visit(**link).text
    assert hits(visit()) == 28


@pytest.mark.parametrize(
    ("button", "chosen", "other"),
    [("Use the one saved here", 44, 35), ("Use the one in the link", 35, 44)],
)
def test_if_both_devices_went_on_the_player_chooses_and_both_are_kept(visit, button, chosen, other):
    phone = hurt(visit(**MAREN), 5)
    link = hurt(visit(Storage(), **phone.address), 10).address
    hurt(phone, 1)
    assert "differs" in visit(**link).text and hits(visit()) == 44
    assert hits(visit(**link).press(button)) == chosen
    page = visit(**link)
    assert "differs" not in page.text and hits(page) == chosen
    [earlier] = page.press("Edit my character").control("Earlier characters").options
    page.set("Earlier characters", earlier)
    assert hits(visit()) == other


def test_picking_another_name_and_then_ones_own_keeps_added_skills_and_wounds(campaign, visit):
    page = hurt(visit().set("Who are you?", "Ysolde"), 4).press("Edit my character")
    page.press("Add a skill").set("Skill 2/Name", "Juggling").press("Done")
    assert hits(page.set("Who are you?", "Brannoc")) == 51
    stored = set(page.storage)
    for name in ["Ysolde", "Brannoc"] * 25:
        page.set("Who are you?", name)
    assert set(page.storage) == stored
    assert "Juggling" in page.set("Who are you?", "Ysolde").text and hits(page) == 40


def test_the_character_picked_last_comes_back_with_the_clock_set_back(campaign, visit, set_clock):
    page = visit().set("Who are you?", "Ysolde")
    set_clock(-3600)
    page.set("Who are you?", "Brannoc")
    assert hits(visit()) == 51


def test_a_reload_stays_on_the_tab_that_was_used_last_with_the_clock_set_back(visit, set_clock):
    page = hurt(visit(**MAREN), 5)
    set_clock(-3600)
    page = visit().open_tab("TN").set("Bonus", 9)
    assert visit(is_reload=True, **page.address).control("More").value == "tn"


def test_renaming_the_campaign_heals_nobody(campaign, visit):
    hurt(visit().set("Who are you?", "Ysolde"), 14).set("Who are you?", "Brannoc")
    edit(campaign / "campaign.toml", "Salt", "Pepper")
    assert hits(visit(week=2).set("Who are you?", "Ysolde")) == 30


def test_two_campaigns_in_one_browser_each_have_their_own_ysolde(
    campaign, gms_link, visit, monkeypatch
):
    hurt(visit().set("Who are you?", "Ysolde"), 14)
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(edited_campaign(campaign.parent / "other")))
    assert visit().control("Who are you?").value is None
    assert hits(hurt(visit(**gms_link), 1)) == hits(visit().set("Who are you?", "Ysolde")) == 43
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(campaign))
    assert hits(visit()) == 30


def test_a_scanned_character_who_is_renamed_is_still_that_member_of_the_party(gms_link, visit):
    page = hurt(visit(**gms_link), 14).press("Edit my character").set("Character's name", "Yso")
    assert page.press("Done").control("Who are you?").value == "Ysolde"
    assert hits(page.set("Who are you?", "Brannoc").set("Who are you?", "Ysolde")) == 30
    assert hits(visit(**gms_link)) == 30


@pytest.mark.parametrize("start", ["scan", "pick"])
def test_two_devices_that_started_apart_pass_the_character_without_a_question(
    gms_link, visit, start
):
    devices = Storage(), Storage()
    for device in devices:
        page = visit(device, **gms_link)
        if start == "pick":
            device.clear()
            page = visit(device).set("Who are you?", "Ysolde")
    for trip, device in enumerate(devices * 2, 1):
        page = visit(device, **hurt(page, 2).wake_query)
        assert "Choose a character" not in page.text and hits(page) == 44 - 2 * trip


def test_an_edit_to_the_rules_is_no_change_that_a_newer_link_conflicts_with(campaign, visit):
    link = hurt(visit().set("Who are you?", "Ysolde"), 4).wake_query
    newer = hurt(visit(Storage(), **link), 10).wake_query
    edit(campaign / "house-rules.toml", "base_tn = 18", "base_tn = 15")
    assert "Climbing +5 · 64%" in visit(week=2).text
    page = visit(**newer)
    assert "Choose a character" not in page.text and hits(page) == 30


def test_a_friends_link_does_not_change_who_the_page_opens_on(campaign, visit):
    hurt(visit().set("Who are you?", "Brannoc").set("Who are you?", "Ysolde"), 4)
    friends = hurt(visit(Storage()).set("Who are you?", "Brannoc"), 3).wake_query
    assert (hits(visit(**friends)), hits(visit())) == (48, 40)


def test_a_character_who_was_only_looked_at_does_not_go_back_in_time(visit):
    visit(**personal_query(Character(name="Ash", hits=9)))
    phone = hurt(visit(Storage(), **MAREN), 5)
    visit(**phone.address)
    link = hurt(phone, 10).address
    hurt(visit(**link), 10)
    assert hits(visit(**link)) == 25


def test_a_number_that_the_gm_changes_back_can_be_taken_and_the_wounds_stay(visit):
    links = [personal_query(Character(name="Maren", hits=full)) for full in (50, 55)]
    hurt(visit(**links[0]), 5)
    assert hits(visit(**links[1]).press("Use the one in the link")) == 50
    assert "45 / 50 hits" in visit(**links[0]).press("Use the link's numbers anyway").text


def test_redo_is_not_offered_for_a_step_that_another_tab_has_replaced(campaign, visit):
    page = hurt(visit(**MAREN).set("Who are you?", "Ysolde"), 4).press("Undo").press("Undo")
    hurt(visit().set("Who are you?", "Ysolde"), 1)
    assert hits(page.return_to_it().press("Redo")) == 43 and "Redo" not in page.text


def test_renaming_a_nord_character_does_not_heal_them(visit):
    page = visit(game="nord").press("Hurt").set("name", "Uxía")
    for each in (page, visit(game="nord")):
        assert "Uxía" in each.text and "40 / 45" in each.text


def test_a_nord_page_wakes_on_the_players_own_character_and_keeps_newer_wounds(visit):
    asleep = visit(game="nord").press("Hurt").wake_query
    elsewhere = visit(Storage(), **asleep)
    assert "40 / 45" in elsewhere.text and "Shared" not in elsewhere.text
    visit(game="nord").press("Hurt")
    woken = visit(**asleep)
    assert woken.control("Play page").value == "me" and "35 / 45" in woken.text


def test_each_nord_character_of_a_campaign_has_their_own_wounds(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(nord_campaign(tmp_path / "game")))
    page = visit().set("Who are you?", "Iria").press("Hurt")
    assert "45 / 45" in page.set("Who are you?", "Brais").text
    assert "40 / 45" in page.set("Who are you?", "Iria").text
