import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.core.result_cache import own_caches
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.saved import personal_query
from tests.driver import Driver
from tests.widgets.test_play import character

ASH = novus.Fighter(name="Ash", ranks=4, attack_bonus=7, defense=17, base_damage=8, side="party")
BUILT = novus.FromStats(name="Orc", weapon="dagger", strength=16)


@pytest.fixture(autouse=True)
def no_earlier_offers():
    with own_caches():
        yield


def duel():
    return Driver(nw.explore(novus.Duel(first=ASH)))


def test_an_offer_changes_nothing_until_it_is_taken():
    page = duel()
    assert "By the rules" not in page.text
    page.set("first.ranks", 5)
    page.set("first.ranks", 6)
    assert "would change AB from 7 to 9 and DEF from 17 to 18." in page.text
    assert page.widget.value.first == ASH.replace(ranks=6)
    tap = page.aim("Update them")
    page.post(tap, tap)
    assert page.widget.value.first == ASH.replace(ranks=6, attack_bonus=9, defense=18)
    assert "By the rules" not in page.text


def test_an_offer_goes_when_it_is_declined_or_the_edit_is_taken_back():
    page = duel()
    page.set("first.ranks", 5)
    page.set("first.ranks", 4)
    assert "By the rules" not in page.text
    page.set("first.ranks", 5)
    page.press("No, thanks")
    assert "By the rules" not in page.text
    assert page.widget.value.first == ASH.replace(ranks=5)


def test_a_total_that_the_user_then_types_is_left_alone():
    page = duel()
    page.set("first.ranks", 5)
    page.set("first/Attack Bonus", 20)
    page.press("Update it")
    assert page.widget.value.first == ASH.replace(ranks=5, attack_bonus=20, defense=18)


def test_copying_a_sheet_brings_no_offer():
    page = duel()
    page.set("second/Attack Bonus", 6)
    page.set("second.ranks", 3)
    assert "By the rules" not in page.text
    page.set("second.ranks", 4)
    assert "AB from 6 to 7." in page.text


def test_the_roster_offers_it():
    page = Driver(nw.Roster([ASH]))
    page.set("Roster", "Edit")
    page.set("Strength bonus", 2)
    page.press("Update them")
    assert page.widget["Ash"] == ASH.replace(strength_bonus=2, attack_bonus=9, base_damage=10)


def test_the_tracker_offers_it():
    page = Driver(nw.EncounterTracker([ASH, BUILT.replace(side="foes")]))
    page.set("Tracker", "Overrule")
    page.set("Weapon ranks", 5)
    page.press("Update them")
    page.press("Apply")
    assert page.widget.value.fighters[0].sheet == ASH.replace(ranks=5, attack_bonus=8, defense=18)


def test_a_group_in_a_battle_gets_it_together():
    page = Driver(nw.explore(novus.Battle(foes=[ASH], fights=100).replace(foes__count=2)))
    page.set("Change a fighter", "foes.0.all")
    page.set("Weapon ranks", 3)
    page.press("Update it")
    assert [each.attack_bonus for each in page.widget.value.foes] == [6, 6]


def test_a_characters_def_goes_by_the_best_melee_ranks(visit):
    weapons = [ASH.replace(name="Axe"), ASH.replace(ranks=9)]
    page = visit(**personal_query(Character(name="Ash", defense=17, attacks=weapons)))
    page.open_tab("Me")
    page.press("Edit my character")
    page.set("Weapon 1/Weapon ranks", 5)
    assert "change Axe's AB from 7 to 8." in page.text
    page.set("Weapon 1/Weapon ranks", 10)
    page.press("Update them")
    assert (character(page).attacks[0].attack_bonus, character(page).defense) == (13, 18)


def test_copying_a_characters_sheet_leaves_its_def_alone_when_a_weapon_is_added(visit):
    page = visit().open_tab("Me").press("Set up my character")
    page.set("defense", 19).press("Add a weapon")
    page.set("Weapon 1/Weapon ranks", 9)
    assert "DEF from" not in page.text and character(page).defense == 19


def test_a_from_stats_stays_one_in_a_form_until_the_user_asks_for_totals():
    page = Driver(nw.explore(novus.Duel(first=BUILT.replace(hits=9)), roster=[ASH, BUILT]))
    page.set("first/Weapon", "greatsword")
    page.press("Work them out again")
    assert page.widget.value.first == BUILT.replace(weapon="greatsword")
    assert "AB +2, Base Damage 12, DEF 15, AR 0, 46 hits" in page.text
    page.press("Edit the totals instead")
    assert page.widget.value.first == BUILT.replace(weapon="greatsword").fighter
    page.set("first/From the roster", "Orc")
    assert page.widget.value.first == BUILT


def test_a_group_of_them_is_edited_together():
    page = Driver(nw.explore(novus.Battle(foes=[BUILT], fights=100).replace(foes__count=2)))
    page.set("Change a fighter", "foes.0.all")
    page.set("Body armor", "plate")
    assert page.widget.value.at("foes.armor") == "plate"
    page.press("Edit the totals instead")
    assert [(f.name, f.armor) for f in page.widget.value.foes] == [("Orc", 12), ("Orc 2", 12)]


def test_the_play_page_opens_an_attack_between_them():
    attack = novus.Attack(attacker=BUILT, defender=BUILT.replace(armor="chain"), called_shot="arm")
    page = Driver(nw.PlayPage(attack))
    page.set("attacker.attack_bonus", 9)
    assert page.widget.question == attack.replace(attacker__attack_bonus=9)
