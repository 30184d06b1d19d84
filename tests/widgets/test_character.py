"""A whole character on the play page. Under FLAT dice, 2d10 do not explode."""

import re
from random import Random
from urllib.parse import parse_qsl, urlsplit

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.dice.sources import RandomDice
from novus_widgets.novus.house_rules.reading import parse_rules
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.party_member import character_of
from novus_widgets.novus.player.saved import CHARACTER, personal_query, read_character
from novus_widgets.novus.roster.fighter_list import sample_roster
from novus_widgets.storage.link_payload import pack
from tests.driver import Driver, Storage
from tests.monkey import something_for
from tests.widgets.test_monkey import SEED, STEPS, check
from tests.widgets.test_play import FLAT, MIRA, character, tab

ASH = Character(
    name="Ash",
    hits=30,
    defense=20,
    armor=3,
    initiative=2,
    skills=[{"name": "Climbing", "bonus": 4}],
    saves=[{"name": "Dex", "bonus": 6, "dodges": True}],
    attacks=[
        novus.Fighter(name="Axe", attack_bonus=10, base_damage=8, weapon_kind="slashing"),
        novus.Fighter(name="Bow", attack_bonus=7, base_damage=6, weapon_kind="bow"),
    ],
    rules=FLAT,
)
DICE = "Attacks/Use real dice/Dice"
PARTY = (
    "Name,Side,Hits,AB,DEF,Damage,AR,Str,Ranks,Init,Secret\n"
    "Ilse,party,44,9,19,7,5,2,4,3,traitor\nBo,party,38,6,17,5,2,1,3,0,\n"
)


@pytest.fixture
def ash(visit, monkeypatch):
    """Every die that is not typed shows 6."""
    monkeypatch.setattr(RandomDice, "throw", lambda *_: 6)
    return visit(**personal_query(ASH))


@pytest.fixture
def campaign(tmp_path, monkeypatch):
    (tmp_path / "party.csv").write_text(PARTY)
    manifest = 'name = "Ours"\n[players]\nparty = "party.csv"\nrules = "first-edition-dice"\n'
    (tmp_path / "campaign.toml").write_text(manifest)
    monkeypatch.setenv("NOVUS_CAMPAIGN", str(tmp_path))


def labels(page, *names):
    return [page.control(name).label for name in names]


def on_turn(page):
    return page.open_tab("Turn")


def on_me(page):
    return page.open_tab("Me")


def hurt(page, damage):
    return page.set("Damage, after armor", damage).press("Hurt")


def test_hits_go_down_and_up_and_outlast_a_reload(ash, visit):
    assert "30 / 30 hits 5 AP 20 DEF 3 AR" in ash.text
    assert "18 / 30 hits" in hurt(ash, 12).text
    assert "18 / 30 hits" in visit().text
    assert "30 / 30 hits" in ash.set("Damage, after armor", 50).press("Heal").text
    assert "18 / 30 hits" in ash.press("Undo").text
    ash.press("Edit my character").set("Full hits", 35).set("Character's name", "Ember")
    assert "23 / 35 hits" in ash.press("Done").text


def test_undo_takes_back_edits_and_play_in_order_and_says_which(ash):
    hurt(ash, 12).press("Edit my character")
    assert labels(ash, "Undo") == ["Undo in play"]
    assert labels(ash.set("Full hits", 35), "Undo") == ["Undo"]
    assert labels(ash.press("Done"), "Undo") == ["Undo the edit"]
    assert "18 / 30 hits" in ash.press("Undo").text
    assert labels(ash, "Undo", "Redo") == ["Undo", "Redo the edit"]
    assert "30 / 30 hits" in ash.press("Undo").text


def test_wounds_are_stored_with_the_character_and_not_under_the_name(ash, visit):
    hurt(ash, 12)
    assert [name for name in ash.storage if not name.startswith("character-")] == []
    ash.press("Edit my character").set("Character's name", "Ashe")
    assert "More Ashe " in visit().text and "18 / 30 hits" in visit().text


def test_play_does_not_make_the_stored_history_grow_without_bound(ash, monkeypatch):
    monkeypatch.setattr(CHARACTER, "most_steps", 5)
    for _ in range(8):
        hurt(ash, 1)
    for _ in range(4):
        ash.press("Undo")
    assert "26 / 30 hits" in ash.text and "Undo" not in ash.text


@pytest.mark.parametrize(("damage", "state"), [(30, "helpless"), (40, "helpless"), (41, "dead")])
def test_one_who_is_down_can_only_save(ash, damage, state):
    hurt(ash, damage)
    assert ash.control("Attacks/Roll 1").disabled == f"Ash is {state}."
    assert on_turn(ash).control("Dodge").disabled and "Climbing" not in on_me(ash).text
    assert "Success 18 against TN 15" in ash.press("Saves/Roll 1").text


def test_conditions_weigh_on_actions_but_not_on_saves(ash):
    ash.set("Conditions/Dazed", True).set("Conditions/strain", 1)
    names = ("Attacks/Roll 1", "Skills/Roll 1", "Saves/Roll 1", "Initiative")
    assert labels(ash, *names) == ["Axe +5", "Climbing −1 · 15%", "Dex +6 · 72%", "Initiative +2"]
    assert labels(on_turn(ash), "Dodge") == ["Dodge: roll at +1 · 28%"]


def test_a_wounded_arm_weighs_on_the_weapons_that_use_it(ash):
    ash.set("Other arm/Blows taken", 1)
    assert labels(ash, "Attacks/Roll 1", "Attacks/Roll 2") == ["Axe +10", "Bow +5"]
    assert "useless" in ash.set("Other arm/Useless", True).control("Attacks/Roll 2").disabled


def test_a_dodge_holds_until_the_next_initiative_and_bleeding_is_taken_then(ash):
    ash.set("Conditions/bleeding", 2).press("Initiative")
    assert "14 for initiative" in ash.text and "30 / 30 hits" in ash.text
    assert "3 AP 26 DEF" in on_turn(ash).press("Dodge").text  # a margin of 3: 5 + 1
    assert "One Dodge lasts" in ash.control("Dodge").disabled
    assert "20 DEF" in ash.set("Dodge/Use real dice/Dice", "2 3").text
    assert "28 DEF" in ash.set("Dodge/Use real dice/Dice", "9 9").text
    assert "28 / 30 hits 5 AP 20 DEF" in ash.press("Initiative").text
    assert "28 / 30 hits" in ash.press("Roll initiative again").text
    assert "30 / 30 hits 3 AP 28 DEF" in ash.press("Undo").text


def test_surprise_can_cost_the_round_and_ends_with_it(ash):
    assert (
        "−6 for initiative: you are surprised"
        in ash.set("Conditions/surprised", True).press("Initiative").text
    )
    assert "lost this round" in ash.control("Attacks/Roll 1").disabled
    on_me(on_turn(ash).set("Initiative/Use real dice/Dice", "10 9"))
    assert labels(ash, "Attacks/Roll 1", "Attacks/Roll 2") == ["Axe +5", "Bow +2"]
    assert "14 for initiative" in ash.press("Initiative").text
    assert labels(ash, "Attacks/Roll 1") == ["Axe +10"]


def test_dodge_takes_acrobatics_where_it_is_better_and_says_what_it_assumes(visit):
    nimble = ASH.replace(skills=[{"name": "Tumbling", "bonus": 9, "dodges": True}])
    assert "Dodge: roll at +9" in visit(Storage(), tab="turn", **personal_query(nimble)).text
    assert (
        "Dodge: roll at +5 · 64% This bonus is assumed"
        in visit(Storage(), tab="turn", **personal_query(MIRA)).text
    )


def test_a_dodge_does_not_depend_on_what_a_save_is_called(ash):
    ash.press("Edit my character").set("Save 1/Name", "Destreza").set("Save 1/Bonus", 9)
    ash.press("Add a Save").set("Save 2/Name", "Dex").set("Save 2/Bonus", 2)
    assert "Dodge: roll at +9" in on_turn(ash).text
    assert "Dodge: roll at +2" in on_turn(on_me(ash).set("Your Dex Save", "Dex")).text
    assert "Dodge: roll at +4" in on_turn(on_me(ash).set("Your Acrobatics skill", "Climbing")).text


def test_the_dex_save_can_be_chosen_beside_the_dodge(visit):
    page = visit(**personal_query(ASH.replace(saves=[{"name": "Destreza", "bonus": 9}])))
    assert "Dodge: roll at +5 · 64% This bonus is assumed" in on_turn(page).text
    assert "Dodge: roll at +9 · 90%" in page.set("Your Dex Save", "Destreza").text
    assert "Your Dex Save" not in page.text and "Dodge: roll at +9" in on_turn(visit()).text


def test_one_tap_ends_a_condition_that_a_turn_or_an_action_ends(ash):
    for name in ("Dazed", "disarmed", "hasted"):
        ash.set(f"Conditions/{name}", True)
    assert "No longer hasted" not in ash.text
    assert labels(ash.press("No longer dazed"), "Attacks/Roll 1") == ["Brawling +0"]
    assert labels(ash.press("Pick up the weapon"), "Attacks/Roll 1") == ["Axe +10"]
    assert "No longer" not in ash.text and "hits 9 AP" in ash.text


def test_hits_that_were_never_entered_are_not_counted_down_aloud(visit):
    page = visit(**personal_query(ASH.replace(hits=None))).set("Conditions/bleeding", 2)
    assert "Ash bleeds for 2 hits." in page.press("Initiative").press("Initiative").text


def test_the_fallen_cannot_roll_their_dodge_again_nor_the_dead_be_healed(ash):
    assert "Roll the Dodge again" in on_turn(ash).press("Dodge").text
    assert "Roll the Dodge again" not in on_turn(hurt(on_me(ash), 41)).text
    assert "set Hits left" in on_me(ash).control("Heal").disabled
    assert not ash.set("Conditions/Hits left", -10).control("Heal").disabled


def test_initiative_warns_when_it_would_end_a_surprise_first(ash):
    assert "no longer surprised" not in ash.set("Conditions/surprised", True).text
    assert "no longer surprised" in ash.press("Initiative").text and "−6 for initiative" in ash.text


def test_an_example_foe_is_called_one(visit):
    page = visit(**personal_query(ASH.replace(defense=None)))
    assert "are an example" in page.text and "are an example" not in page.set("Foe's AR", 1).text


def test_the_foes_assumed_saves_are_told_in_whole_sentences(ash):
    ash.set("Foe's DEF", 10).press("Attacks/Roll 1")
    assert "The foe's Str Save is not given" in ash.text


def test_only_a_released_character_gets_its_dodge_from_names(visit):
    sheet = {"saves": [{"name": "Con", "bonus": 1}, {"name": " DEXterity", "bonus": 8}]}
    assert "Dodge: roll at +8" in visit(Storage(), tab="turn", me=pack(sheet)).text
    nimble = sheet | {"skills": [{"name": "acrobatics", "bonus": 9}]}
    assert "Dodge: roll at +9" in visit(Storage(), tab="turn", me=pack(nimble)).text
    assert (
        "Dodge: roll at +5"
        in visit(Storage(), tab="turn", **personal_query(Character(**nimble))).text
    )


def test_an_attack_on_an_unknown_def_gives_a_total_and_is_judged_once_it_is_known(ash):
    ash.press("Attacks/Roll 1")
    assert "Axe 22 to call out" in ash.text and "Hit " not in ash.text and "Miss " not in ash.text
    assert "17 to call out" in ash.set(DICE, "3 4").text
    assert "Hit for 10 17 against DEF 15" in ash.set("Foe's DEF", 15).text
    assert "No AR is known" in ash.text and "hits left" not in ash.text
    assert "Hit for 6" in ash.set("Foe's AR", 4).text
    assert "17 to call out" in ash.set("Foe's DEF", "").text
    assert "19 to call out" in ash.press("Next round").press("Attacks/Roll 2").text


def test_unknown_hits_give_no_chance_to_drop_the_foe(ash):
    ash.set("Foe's DEF", 10).press("Attacks/Roll 1")
    assert "Spend the Boon Points" in ash.text and "to drop" not in ash.text.lower()
    assert "100% to drop the foe" in ash.set("Foe's hits", 5).text


def test_a_called_shot_is_one_tap_and_its_damage_adds_up_on_the_spot(ash):
    ash.set("Foe's DEF", 15).set("Foe's AR", 6).set("AR worn on the arm", 1)
    assert labels(ash, "Arm 1", "Leg 1", "Head 1") == [
        "Arm +6 · 72%",
        "Leg +6 · 72%",
        "Head +2 · 36%",
    ]
    assert "Axe at the arm: Attack on the foe Hit for 9" in ash.press("Arm 1").text  # 8 + 3 − 2
    ash.press("Next round").press("Arm 1")
    assert "The arm has taken 18 damage in all, and is useless" in ash.text
    assert "Hit for 9 22 against" in ash.press("Next round").press("Attacks/Roll 1").text
    assert ash.control("Damage to the arm").value == 18


def test_a_new_foe_leaves_the_last_attack_alone(ash):
    ash.set("Foe's DEF", 15).set("Foe's hits", 50).press("Attacks/Roll 1")
    ash.press("New foe").set("Foe's DEF", 25).set("Foe's hits", 20)
    assert "against DEF" not in ash.text and ash.control("Foe's hits").value == 20
    for _ in range(3):
        ash.press("Undo")
    assert "Hit for 15" in ash.text and ash.control("Foe's hits").value == 35


def test_the_last_attack_follows_its_weapon_and_outlasts_it(ash):
    ash.press("Attacks/Roll 2").press("Edit my character").set("Weapon 2/Attack Bonus (AB)", 9)
    assert "21 to call out" in ash.press("Done").press("Replace this roll").text
    ash.press("Edit my character").press("Weapon 2/Remove").press("Done")
    assert "Bow 21 to call out" in ash.text and "Axe, fast +6" in ash.text


def test_ones_own_boon_holds_for_the_next_round_only(ash):
    ash.set("Foe's DEF", 10).press("Initiative").press("Attacks/Roll 1")
    assert "Finish the last attack" in ash.press("Initiative").error
    ash.set("Defensive Posture", True).press("Deal the damage")
    assert "20 DEF" in ash.text and "+2 DEF next round" in ash.text
    assert "DEF next round" not in ash.set("Foe's DEF", 15).text  # it earned no point after all
    assert ash.set("Foe's DEF", 10).text.count("+2 DEF next round.") == 2
    assert "22 DEF" in ash.press("Initiative").text
    assert "20 DEF" in ash.press("Initiative").text


def test_damage_taken_after_an_attack_survives_its_correction(ash):
    ash.set("Foe's DEF", 10).press("Attacks/Roll 1").set("Defensive Posture", True).press(
        "Deal the damage"
    )
    assert "23 / 30 hits" in hurt(ash, 7).set("Foe's DEF", 15).text


def test_a_foe_who_is_knocked_prone_is_easier_to_hit_in_melee(ash):
    ash.set("Foe's DEF", 10).press("Attacks/Roll 1").set("Knock Prone", True).press(
        "Deal the damage"
    )
    assert labels(ash, "Attacks/Roll 1", "Attacks/Roll 2") == ["Axe +12 · 100%", "Bow +7 · 99%"]
    ash.press("Next round").set("Foe's DEF", "").set("The foe/prone", True).press("Attacks/Roll 1")
    assert "Tell the GM that this total includes Prone foe +2" in ash.text


def wounding_blow(page):
    """Roll 30 against DEF 10. That deals 8 + 20 damage, and its points buy bleeding and a daze."""
    page.set("Foe's DEF", 10).press("Attacks/Roll 1").set(DICE, "10 10")
    return page.set("Bleeder", True).set("Daze Foe", True).press("Deal the damage")


def test_the_foe_keeps_bleeding_and_daze_and_they_count_down_with_the_rounds(ash, visit):
    wounding_blow(ash.set("Foe's hits", 60).press("Initiative"))
    for page in (ash, visit()):
        assert "The foe: bleeding 1, dazed for 1 turn." in page.text
    assert ash.control("Foe's hits").value == 32
    assert "The foe is no longer dazed. The foe bleeds for 1 hit." in ash.press("Initiative").text
    assert "The foe: bleeding 1." in ash.text and ash.control("Foe's hits").value == 31
    assert "had already acted when it became dazed" in ash.text
    wounding_blow(ash).press("Initiative")
    assert ash.control("Foe's hits").value == 31 - 28 - 2
    assert "The foe is helpless. Your next attack" in ash.press("Initiative").text
    assert ash.control("Foe's hits").value == 60


def test_a_foe_of_unknown_hits_shows_its_damage_and_no_hits_left(ash):
    wounding_blow(ash).press("Initiative")
    assert "The foe: 29 damage so far, bleeding 1." in ash.text and "997" not in ash.text


def test_a_correction_takes_back_the_conditions_that_the_attack_no_longer_bought(ash):
    wounding_blow(ash.set("Foe's hits", 60)).set("The foe/prone", True)
    assert "The foe: prone." in ash.set("Foe's DEF", 27).text
    assert ash.control("Foe's hits").value == 60 - 11
    assert "The foe: bleeding 1, dazed for 1 turn, prone." in ash.set("Foe's DEF", 10).text
    assert ash.control("Foe's hits").value == 32


def test_correcting_the_weapon_or_the_name_works_the_attack_out_with_the_same_dice(ash):
    ash.set("Foe's DEF", 15).set("Foe's hits", 50).press("Attacks/Roll 1").set(DICE, "3 4")
    hurt(ash, 7).press("Edit my character").set("Character's name", "Ember")
    ash.set("Weapon 1/Name", "Adze").set("Weapon 1/Attack Bonus (AB)", 12).press("Done")
    assert "Hit for 12 19 against DEF 15" in ash.text and "23 / 30 hits" in ash.text
    assert "Adze: Attack on" in ash.text and ash.control("Foe's hits").value == 38


def test_hits_that_are_typed_after_an_attack_outlast_its_correction(ash):
    ash.set("Foe's DEF", 15).press("Attacks/Roll 1").set("Foe's hits", 20)
    assert "Hit for 11" in ash.set("Foe's AR", 4).text
    assert ash.control("Foe's hits").value == 20


def test_a_second_foe_takes_its_own_blow(ash):
    ash.set("Foe's DEF", 0).set("Foe's hits", 60).press("Attacks/Roll 1").set(DICE, "10 10")
    ash.set("Dual Strike", True).press("Deal the damage").press("Strike the second foe")
    assert "Another foe" in ash.text and ash.control("Foe's hits").value == 60 - 38


def test_ones_own_daze_waits_to_be_unticked(ash):
    ash.press("Initiative").set("Conditions/Dazed", True)
    assert labels(ash.press("Next round"), "Attacks/Roll 2") == ["Bow +3"]


def test_one_who_is_down_bleeds_on_from_round_to_round(ash):
    hurt(ash, 38).set("Conditions/bleeding", 2)
    assert "−10 / 30 hits" in ash.press("End the round").text
    assert "Ash dies." in ash.press("End the round").text


def test_the_end_of_a_fight_keeps_only_the_wounds(ash):
    hurt(ash, 4).set("Conditions/bleeding", 1).set("Conditions/prone", True)
    on_me(on_turn(ash).press("Dodge")).press("End the fight")
    assert "26 / 30 hits 5 AP 20 DEF 3 AR › Bleeding 1:" in ash.text and "Prone:" not in ash.text


def test_the_address_of_a_personal_link_follows_the_character_and_carries_wounds(ash, visit):
    hurt(ash, 9).press("Edit my character").set("Armor (AR)", 7)
    address = ash.address
    assert "21 / 30 hits 5 AP 20 DEF 7 AR" in visit(Storage(), **address).text
    hurt(ash.press("Done"), 1)
    later = visit(**address)
    assert "20 / 30 hits" in later.text
    assert visit().address == {"tab": "character"}


@pytest.mark.parametrize("wounds", [{"damage": -3}, [], {"conditions": {"dazed": -1}}])
def test_damaged_wounds_in_a_link_still_bring_the_character(visit, wounds):
    page = visit(**personal_query(ASH), hurt=pack(wounds))
    assert "wounds in this link could not be opened" in page.text and "30 / 30 hits" in page.text


def test_a_reload_of_a_personal_link_stays_on_the_tab_in_use(ash, visit):
    ash.open_tab("Dice").set("Bonus", 9)
    assert tab(visit(is_reload=True, **ash.address)) == "dice"


def test_a_player_picks_their_row_of_the_party(campaign, visit):
    page = visit().set("Who are you?", "Ilse")
    assert tab(page) == "character" and character(page).rules == "first-edition-dice"
    assert "44 / 44 hits 5 AP 19 DEF 5 AR" in page.text and "Weapon +9" in page.text
    assert "38 / 38 hits" in hurt(page, 10).set("Who are you?", "Bo").text
    assert "34 / 44 hits" in page.set("Who are you?", "Ilse").text
    page.press("Edit my character").set("Defense (DEF)", 25).press("Done")
    assert "34 / 44 hits 5 AP 19 DEF" in page.press("Take the GM's numbers").text
    assert "Who are you?" not in visit().open_tab("Dice").text


def test_a_character_from_another_game_comes_under_the_campaigns_rules(campaign, visit):
    page = visit(**personal_query(ASH))
    assert character(page) == ASH.replace(rules="first-edition-dice")
    assert "Your character uses the rules" not in page.text
    assert page.open_tab("Dice").widget.question.rules == "first-edition-dice"
    assert "not under the present rules of Ours" in page.set("Rules", "Standard").text
    assert page.press("Use the campaign's rules").widget.question.rules == "first-edition-dice"


def test_named_modifiers_count_on_their_own_rolls_while_the_rules_have_them(visit):
    named = {"Flanking": (2, "attack"), "Cover": (3, "defense"), "Blessed": (1, "any-roll")}
    text = "".join(
        f'[modifiers.{name.lower()}]\nname = "{name}"\nvalue = {value}\napplies_to = "{what}"\n'
        for name, (value, what) in named.items()
    )
    page = visit(**personal_query(ASH.replace(rules=parse_rules(text.encode(), "house.toml")[0])))
    page.set("Flanking +2", True).set("Saves/Blessed +1", True).set("Cover +3", True)
    names = ("Attacks/Roll 1", "Saves/Roll 1", "Skills/Roll 1")
    bonuses = [label.split(" · ")[0] for label in labels(page, *names)]
    assert (
        bonuses == ["Axe +12", "Dex +7", "Climbing +4"]
        and "Dodge: roll at +6" in on_turn(page).text
    )
    assert "against DEF 18" in on_me(page).set("Foe's DEF", 15).press("Attacks/Roll 1").text
    assert "Axe +10" in page.set("Rules", "Standard").text


def test_nobody_is_asked_who_they_are_without_a_campaign(visit):
    assert "Who are you?" not in visit().open_tab("Me").text


def test_the_roster_gives_a_link_for_a_row_without_the_gms_notes(monkeypatch):
    monkeypatch.setenv("NOVUS_REPO", "owner/name")
    rows = [each.replace(notes={"Curse": "3"}) for each in sample_roster()]
    page = Driver(nw.Roster(rows)).set("Roster", "Player's link").set("For", "Tobiah")
    assert "The link as a QR code" in page.html
    link = page.html.split('value="https://mybinder.org')[1].split('"')[0]
    query = dict(parse_qsl(urlsplit(dict(parse_qsl(urlsplit(link).query))["urlpath"]).query))
    tobiah = read_character(query["me"])
    assert "Curse" not in repr(tobiah)
    assert tobiah.totals == {"hits": 43, "defense": 18, "armor": 4, "initiative": 4}
    assert "not in the party" in page.set("For", rows[-1].name).text


@pytest.mark.parametrize("row", sample_roster(), ids=lambda row: row.name)
def test_a_row_attacks_and_dodges_on_the_phone_as_in_the_gms_hands(row):
    mine = character_of(row, "standard")
    held = mine.fighter(mine.attacks[0])
    assert novus.Attack(attacker=held).figures() == novus.Attack(attacker=row).figures()
    dodged = [novus.Attack(defender=each, foe_dodges=True).chance for each in (held, row)]
    assert dodged[0] == dodged[1]


def test_the_page_says_how_long_a_browser_keeps_a_character(visit, monkeypatch):
    text = visit(**personal_query(ASH)).text
    assert "Safari deletes saves if you use it for a week" in text and "Binder" not in text
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://mybinder.org/")
    monkeypatch.setenv("BINDER_PERSISTENT_REQUEST", "v2/gh/owner/name/0123abc")
    assert "will probably be gone" in visit(**personal_query(ASH)).text


def test_an_iphone_is_offered_every_file_where_it_would_gray_out_ours():
    assert "accept=" not in Driver(nw.HouseRulesEditor()).html
    assert 'accept=".csv' in Driver(nw.Roster()).html


def test_no_use_breaks_the_character_and_a_reload_finds_them_as_they_stood(visit, seeded_dice):
    seeded_dice(random := Random(SEED))
    page = visit(**personal_query(ASH.replace(rules="standard"))).set("Foe's DEF", 12)
    for _ in range(3 * STEPS):
        usable = {key: each for key, each in page.controls.items() if not each.disabled}
        if random.random() < 0.1:
            check(page.open_tab(random.choice(["Me", "Turn"])))
            continue
        usable = {key: each for key, each in usable.items() if "Advise me" not in key}
        usable.pop("Play page")
        weights = [8 if getattr(each, "primary", False) else 1 for each in usable.values()]
        [key] = random.choices(list(usable), weights)
        check(page.send(key, something_for(usable[key], random)))
    if "Copy your numbers" in on_me(page).text:
        page.press("Add a skill").press("Done")
    status = re.compile(r'data-key="group:Own status".*?(?=<button|To track your)', re.DOTALL)
    assert status.search(visit(is_reload=True).html)[0] == status.search(page.html)[0]
