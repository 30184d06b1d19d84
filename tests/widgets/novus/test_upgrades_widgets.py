"""What helps most: its calculator, its box in the duel's and battle's, and the Improve tab."""

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.novus.player.saved import personal_query
from novus_widgets.whatif.links import question_query
from tests.driver import Driver, Storage
from tests.widgets.test_character import ASH

WHAT_HELPS = "What helps me most?"
AXE = novus.Fighter(hits=30, defense=20, armor=3, initiative=2, attack_bonus=10, base_damage=8)


def rises_from(first, second):
    return f"rises from {novus.Duel(first=first, second=second, rules=ASH.rules).chance:.1%}"


def test_the_calculator_follows_a_fighter_who_is_renamed():
    page = Driver(nw.explore(novus.Upgrades())).set("Upgrades for", "Bryn")
    assert "helps Bryn most" in page.set("second.name", "Bryn").text
    page.set("second.name", "Ash").set("second/Hits", 20)
    wanted = novus.Duel().replace(second__hits=20).second_chance
    assert page.widget.value.place == "second" and f"rises from {wanted:.1%}" in page.text


def test_the_duels_box_stays_open_through_edits():
    page = Driver(nw.explore(novus.Duel())).press("What helps most?").set("Upgrades for", "Bryn")
    page.set("second.name", "Cai").set("second/Hits", 20)
    assert page.control("Upgrades for").value == "second" and "that Cai wins" in page.text
    assert f"rises from {page.widget.value.second_chance:.1%}" in page.text
    assert "rises from" not in page.press("Close").text


@pytest.mark.parametrize("is_boxed", [False, True], ids=["its own calculator", "the battle's"])
def test_in_a_battle_it_stays_with_the_fighter_while_others_come_and_go(is_boxed):
    battle = novus.Battle(fights=100).replace(foes__2__name="Chief")
    page = Driver(nw.explore(battle if is_boxed else novus.Upgrades(fight=battle)))
    if is_boxed:
        page.press("What helps most?")
    page.set("Upgrades for", "Chief").set("Raider ×", 4)
    assert page.control("Upgrades for").value == "foes.4"
    assert "With no upgrade, Chief's side wins" in page.text
    page.set("Upgrades for", "Raider 4").set("Raider ×", 1)
    assert "With no upgrade, Ash's side wins" in page.text


def test_a_link_opens_on_the_play_page(visit):
    page = visit(**question_query(novus.Upgrades(fighter="Bryn")))
    assert "What helps Bryn most?" in page.text and page.control("Upgrades for")


def test_a_player_describes_a_foe_and_it_is_kept(visit):
    page = visit(**personal_query(ASH)).press(WHAT_HELPS)
    assert "rises from 50.0%" in page.text
    page.set("Foe's AB", 8).set("Foe's AR", 1).set("With", "Bow")
    bow = AXE.replace(attack_bonus=7, base_damage=6, weapon_kind="bow")
    wanted = rises_from(bow, AXE.replace(attack_bonus=8, armor=1))
    assert wanted in page.text
    assert wanted in visit(is_reload=True, tab="improve", **personal_query(ASH)).text
    assert page.set("Foe's Hits", 0).error and wanted in page.text
    soldier = novus.Fighter(hits=43, attack_bonus=7, defense=19, base_damage=9, armor=8)
    page.set("Against", "Example: a soldier").set("With", "Axe")
    assert rises_from(AXE, soldier.replace(strength_bonus=1)) in page.text
    assert wanted in page.press("Undo").press("Undo").text


def test_a_typed_foe_has_the_limits_of_any_fighter(visit):
    page = visit(**personal_query(ASH)).press(WHAT_HELPS)
    assert not page.set("Foe's Hits", 1001).error
    assert "from 1 to 10,000" in page.set("Foe's Hits", 10_001).error


def test_the_foe_on_me_has_what_was_typed_and_guesses_for_the_rest(visit):
    page = visit(**personal_query(ASH)).set("Foe's DEF", 17).press("Hurt").press(WHAT_HELPS)
    assert rises_from(AXE, AXE.replace(defense=17)) in page.text
    assert "guesses about the foe: Hits 30, AB 10, Damage 8, AR 3 and Initiative 2" in page.text
    assert "The foe has DEF 17" in page.text


def test_with_no_character_it_leads_to_one(visit):
    page = visit(Storage()).open_tab("Improve")
    assert "needs your character's hits, DEF and a weapon" in page.text
    assert page.press("Set up my character").control("Full hits")


@pytest.mark.parametrize(
    "query",
    ["what helps me most", "what should I improve", "level up", "better armor or more hits",
     "which upgrade is best?", "how can my fighter get stronger", "I leveled up, what now"],
)  # fmt: skip
def test_search_finds_it(query):
    assert nw.search(query)[0].id == "upgrades"


def test_search_on_the_play_page_leads_to_the_tab(visit):
    page = visit(**personal_query(ASH)).open_tab("Rules").set("Find a rule", "level up")
    assert "rises from" in page.press(WHAT_HELPS).text
