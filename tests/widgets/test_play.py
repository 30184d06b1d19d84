import subprocess
import sys

import pytest

from novus_widgets import nord, novus
from novus_widgets.dice.sources import RandomDice
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.saved import CHARACTER_KEY, read_character, write_character
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.storage.link_payload import pack
from novus_widgets.whatif.links import question_query
from tests.driver import Storage

FLAT = HouseRules(name="Flat dice", changes=[("dice.explode", False)])
MIRA = Character(
    name="Mira",
    skills=[{"name": "Climbing", "bonus": 2}],
    saves=[{"name": "Con", "bonus": 4}],
    attacks=[novus.Fighter(name="Axe", attack_bonus=5, base_damage=8)],
)


def tab(page):
    opened = page.control("Play page").value
    return page.control("More").value if opened == "more" else opened


def character(page):
    return read_character(page.wake_query[CHARACTER_KEY])


def hit(page, dice):
    """With AB 5 and Base Damage 8 on DEF 10 and AR 4, a hit deals 1 less than its dice."""
    page.set("Attacks/Use real dice/Dice", dice)
    return page.press("Deal the damage") if "Spend the Boon Points" in page.text else page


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
    page.open_tab("Rules").open_tab(where)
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


def test_the_page_opens_on_me_with_a_roll_and_more_has_the_calculators(visit):
    visit().open_tab("TN").set("Bonus", 11)
    page = visit()
    assert [*page.control("Play page").options.values()] == ["Me", "Turn", "Rules", "More"]
    assert tab(page) == "character" and "Full hits" not in page.text
    assert "against TN 15" in page.set("Bonus", 7).press("Roll").text
    assert tab(visit().open_tab("TN").open_tab("Me").open_tab("More")) == "tn"
    assert page.open_tab("Dice").widget.question.bonus == 7 and "Kind of roll" in page.html


@pytest.mark.parametrize("name", ["character", "turn", "rules", "dice", "tn", "attack", "boons"])
def test_an_address_opens_the_tab_that_it_names(visit, name):
    assert tab(visit(tab=name)) == name


def test_setting_a_character_up_can_be_put_off_and_undone(visit):
    page = visit().open_tab("Turn").press("Set up my character")
    assert tab(page) == "character" and "Or just roll" in page.press("Not now").text
    page.press("Set up my character").set("Full hits", 20).press("Done")
    assert "20 / 20 hits" in page.text and "Or just roll" in page.press("Undo").text
    assert "20 / 20 hits" in page.press("Redo").text


def test_the_ruleset_goes_along_from_tab_to_tab(visit):
    page = visit(**question_query(novus.Check(rules=FLAT)))
    for name in ("TN", "Attack", "Boons"):
        assert page.open_tab(name).widget.question.rules == FLAT
    page.set("Rules", "First-edition dice").open_tab("Attack")
    assert page.widget.question.rules == "first-edition-dice"


def test_a_built_tn_goes_to_the_dice(visit):
    page = visit().open_tab("TN").press("Major Complication").press("Roll against this TN")
    assert page.widget.question == novus.Check(bonus=5, tn=20)


def test_waking_brings_back_every_tab_and_the_character(visit):
    page = visit(me=write_character(MIRA), **question_query(nord.Attack(bonus=7, ac=17)))
    page.open_tab("Dice").set("Bonus", 9).open_tab("Me")
    woken = visit(Storage(), **page.wake_query)
    assert tab(woken) == "character" and character(woken) == MIRA
    assert woken.open_tab("Dice").widget.question.bonus == 9
    assert woken.open_tab("Shared").widget.question == nord.Attack(bonus=7, ac=17)


def test_one_tap_rolls_a_skill_a_save_or_an_attack(visit):
    # Plain 2d10 reach 13 in 36 of 100 ways, 11 in 55, and 10 in 64.
    page = visit(me=write_character(MIRA.replace(rules=FLAT)))
    assert "Climbing: +2 against TN 15" in page.press("Climbing +2 · 36%").text
    assert "Con: +4 against TN 14" in page.set("Saves/TN", 14).press("Con +4 · 64%").text
    page.set("Modifier on every roll", 2).press("Axe +7 · 55%")
    assert "against DEF 18" in page.text and "Attack Bonus +5 Modifier +2" in page.text


def test_what_is_entered_is_kept_and_comes_back(visit):
    page = visit().press("Set up my character")
    assert not page.storage
    page.press("Add a Save").set("Name", "<Will>").set("Bonus", 3)
    later = visit()
    assert tab(later) == "character" and "&lt;Will&gt; +3" in later.html


def test_a_character_can_be_edited_again(visit):
    page = visit(me=write_character(MIRA)).press("Edit my character")
    page.set("Skill 1/Bonus", 5).press("Save 1/Remove").press("Add a weapon").press("Done")
    assert "Climbing +5 · 64%" in page.text and "Weapon +0" in page.text
    assert character(page).saves == ()


def test_roll_under_a_skill_uses_its_bonus_as_edited(visit):
    page = visit(me=write_character(MIRA)).press("Skills/Roll 1")
    page.press("Edit my character").set("Skill 1/Bonus", 8).press("Done")
    assert "Success 15 against TN 15" in page.set("Skills/Use real dice/Dice", "3 4").text


def test_a_kept_character_does_not_cover_a_shared_question(visit):
    visit(me=write_character(MIRA))
    assert tab(visit(**question_query(novus.Check()))) == "dice"


def test_a_character_under_other_rules_than_the_page_says_so(visit):
    page = visit(me=write_character(MIRA), **question_query(novus.Check(rules=FLAT)))
    assert "the other tabs use Flat dice" in page.open_tab("Me").text
    assert character(page.press("Use Flat dice here too")).rules == FLAT


@pytest.mark.parametrize(
    ("button", "name", "other"),
    [("Use the one saved here", "Ash", "Mira"), ("Use the one in the link", "Mira", "Ash")],
)
def test_a_link_replaces_a_kept_character_only_when_told_to(visit, button, name, other):
    visit(me=write_character(MIRA.replace(name="Ash", skills__0__bonus=6, saves=())))
    page = visit(me=write_character(MIRA))
    assert "Skills, Climbing, Bonus: 2 in the link, 6 saved here" in page.text
    assert "Saves, Con: listed in the link, none saved here" in page.text
    assert character(visit()).name == "Ash"
    assert f"More {name} " in page.press(button).text
    later = visit().press("Edit my character")
    assert character(later).name == name
    assert other in str(later.control("Earlier characters").options)


def test_playing_on_with_the_links_character_answers_that_question(visit):
    visit(me=write_character(MIRA.replace(name="Ash")))
    page = visit(me=write_character(MIRA)).press("Edit my character").set("Skill 1/Bonus", 9)
    assert character(visit()) == MIRA.replace(skills__0__bonus=9)
    assert "Ash" in str(page.control("Earlier characters").options)


def test_a_link_that_the_player_has_gone_on_from_opens_the_newer_character(visit):
    link = {"me": write_character(MIRA)}
    visit(**link).press("Edit my character").set("Skill 1/Bonus", 9)
    page = visit(is_reload=True, **link)
    assert "Climbing +9" in page.text and "differs" not in page.text
    assert "has changed since this link was made" in visit(**link).text


def test_a_reload_asks_about_a_link_until_it_is_answered(visit):
    visit(me=write_character(MIRA.replace(name="Ash")))
    link = {"me": write_character(MIRA)}
    visit(**link)
    address = visit(is_reload=True, **link).press("Use the one saved here").address
    page = visit(is_reload=True, **address)
    assert "More Ash " in page.text and "differs" not in page.text


def test_the_one_kept_here_is_the_one_that_another_tab_has_edited_since(visit):
    other = visit(me=write_character(MIRA.replace(name="Ash"))).press("Edit my character")
    page = visit(me=write_character(MIRA))
    other.set("Skill 1/Bonus", 8)
    assert "2 in the link, 8 saved here" in page.return_to_it().text
    other.set("Skill 1/Bonus", 9)
    assert "Climbing +9" in page.press("Use the one saved here").text
    assert other.return_to_it().control("Skill 1/Bonus").value == 9


def test_the_question_goes_when_another_tab_has_taken_the_links_character(visit):
    visit(me=write_character(MIRA.replace(name="Ash")))
    page = visit(me=write_character(MIRA))
    visit(me=write_character(MIRA)).press("Use the one in the link")
    assert "differs" not in page.return_to_it().text


def test_a_kept_character_from_a_newer_release_is_left_alone(visit):
    storage = Storage(character="2.abcz")
    page = visit(storage).open_tab("Me")
    assert "cannot be read" in page.text
    page.press("Set up my character").press("Add a skill")
    assert storage["character"] == "2.abcz"


def test_a_link_opens_as_it_was_shared_but_a_reload_keeps_the_changes(visit):
    link = question_query(novus.Check(bonus=3))
    visit().open_tab("TN").set("Bonus", 11)
    visit(**link).set("Bonus", 4)
    assert visit(is_reload=True, **link).widget.question.bonus == 4
    page = visit(**link)
    assert page.widget.question.bonus == 3
    assert page.open_tab("TN").widget.question.bonus == 11


def test_undo_goes_to_the_tab_that_it_changes(visit):
    page = visit().set("Bonus", 9).open_tab("Attack").press("Undo")
    assert (tab(page), page.widget.question.bonus) == ("dice", 5)


@pytest.mark.parametrize("way", ["reload", "wake on another host"])
def test_the_tns_the_modifier_the_foe_and_a_waiting_attack_come_back(visit, way):
    page = visit(me=write_character(MIRA)).set("Saves/TN", 12).set("Foe's DEF", 10)
    page.press("Attacks/Roll 1").set("Attacks/Use real dice/Dice", "9 9").set("Bleeder", True)
    page.set("Modifier on every roll", 2).press("Saves/Roll 1")
    assert page.control("Bleeder").value
    query = page.wake_query
    page = visit(is_reload=True) if way == "reload" else visit(Storage(), **query)
    boxes = ("Saves/TN", "Modifier on every roll", "Foe's DEF", "Bleeder")
    assert [page.control(name).value for name in boxes] == [12, 2, 10, True]
    assert page.press("Deal the damage").control("Foe's hits").value == 40 - 17


def test_the_page_opens_without_the_heavy_imports():
    code = "import sys, novus_widgets as nw; nw.PlayPage().model_id; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    later = {"novus_widgets.nord", "novus_widgets.novus.combat.attack"}
    assert not loaded & {"pandas", "plotly", "segno", "rapidfuzz", "voila", *later}


def test_my_characters_blows_add_up_on_the_foe(visit):
    page = visit(me=write_character(MIRA)).set("Foe's DEF", 10).set("Foe's hits", 100)
    for dice in ("6 6", "5 5", "9 10 5", "6 7"):
        hit(page.press("Initiative").press("Attacks/Roll 1"), dice)
    assert page.control("Foe's hits").value == 100 - 11 - 9 - 23 - 12
    assert page.set("Foe's AR", 6).control("Foe's hits").value == 47
    assert "<kbd>7</kbd>" in page.set("Foe's hits", 60).html
    hit(page.press("Next round").press("Attacks/Roll 1"), "5 5")
    assert page.control("Foe's hits").value == 53


def test_dice_under_an_attack_replace_its_own_and_cost_nothing(visit, monkeypatch):
    page = visit(me=write_character(MIRA)).set("Foe's DEF", 10).set("Foe's hits", 100)
    monkeypatch.setattr(RandomDice, "throw", lambda *_: 6)
    hit(hit(page.press("Attacks/Roll 1"), "4 4"), "5 5")
    assert page.control("Foe's hits").value == 100 - 9
    page.press("Replace this roll").press("Replace this roll")  # the first keeps typed dice
    assert page.control("Foe's hits").value == 100 - 11 and "Mira 1 AP" in page.text


def test_undo_takes_mistyped_dice_off_the_table(visit, monkeypatch):
    page = visit(me=write_character(MIRA)).set("Foe's DEF", 10).set("Foe's hits", 100)
    monkeypatch.setattr(RandomDice, "throw", lambda *_: 6)
    hit(page.press("Attacks/Roll 1"), "4 4").press("Undo")
    assert hit(page, "5 5").control("Foe's hits").value == 100 - 9
    hit(page, "4 4").press("Undo")
    assert page.control("Attacks/Use real dice/Dice").value == ""
    assert page.press("Attacks/Roll").control("Foe's hits").value == 100 - 11


def test_a_hit_is_not_dropped_by_the_next_attack(visit):
    page = visit(me=write_character(MIRA)).set("Foe's DEF", 10).set("Conditions/hasted", True)
    page.press("Attacks/Roll 1").set("Attacks/Use real dice/Dice", "9 9")
    assert "Finish the last attack" in page.press("Attacks/Roll 1").error
    assert page.press("Deal the damage").control("Foe's hits").value == 40 - 17


def test_the_attack_tab_takes_the_character_as_they_stand(visit):
    page = visit(me=write_character(MIRA)).set("Foe's DEF", 12).set("Conditions/Dazed", True)
    assert "These are Hero's numbers, not yours" in page.open_tab("attack").text
    assert "Mira attacks the foe: +1 against DEF 12" in page.press("Mine 1").text  # +5, dazed −4
    assert "not yours" not in page.text


def test_one_who_cannot_attack_is_not_put_on_the_attack_tab(visit):
    page = visit(me=write_character(MIRA)).set("Conditions/Stunned", True).open_tab("attack")
    assert "stunned" in page.press("Mine 1").error and "Hero attacks" in page.text


def test_with_no_known_def_the_attack_tab_keeps_its_own_foe(visit):
    page = visit(me=write_character(MIRA.replace(defense=15))).open_tab("attack")
    assert "Mira attacks Raider: +5 against DEF 18" in page.press("Mine 1").text


def test_undo_says_when_it_would_change_another_tab(visit):
    page = visit().open_tab("Dice").set("Bonus", 9)
    assert page.control("Undo").label == "Undo"
    assert page.open_tab("attack").control("Undo").label == "Undo on Dice"
    assert page.press("Undo").open_tab("tn").control("Redo").label == "Redo on Dice"


def test_a_visitor_gets_a_local_link_when_nothing_is_published(visit, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SERVER_PORT", "8866")
    page = visit().open_tab("Dice").press("Share")
    assert 'value="http://127.0.0.1:8866/voila/render/workbooks/play.ipynb?q=1.' in page.html
    assert "only on this computer" in page.text and "The Table link as a QR code" in page.html
    assert "GitHub" not in page.text and "SECRET" not in page.html


def test_the_gms_own_page_gives_both_links_that_phones_can_use(visit, monkeypatch):
    served = {"SERVER_PORT": "8866", "NOVUS_NETWORK": "192.168.1.7", "NOVUS_REPO": "owner/name"}
    for name, setting in served.items():
        monkeypatch.setenv(name, setting)
    page = visit().open_tab("Dice").press("Share")
    assert 'value="http://192.168.1.7:8866/voila/' in page.html and "no internet" in page.text
    assert 'value="https://mybinder.org/v2/gh/owner/name/' in page.html
