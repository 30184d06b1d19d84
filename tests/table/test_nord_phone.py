"""A Nord player's phone at a shared table. Iria has +9 with her longsword, and AC 17."""

import pytest

import novus_widgets as nw
from novus_widgets.nord.encounter import commands
from novus_widgets.whatif.links import question_query
from tests.released.frozen import assert_shows
from tests.table.nord_room import BO, BRUTE, IMP, IRIA, NordRoom


@pytest.fixture
def room(tmp_path):
    return NordRoom(tmp_path)


def throw(phone, button, faces, within=""):
    phone.set(f"{within}real_dice", True).press(button)
    return phone.set("Real dice/Dice", faces)


def at_the_brutes_turn(room):
    phone = room.start().seated("Iria").press("End my turn")
    room.rule(commands.EndTurn(who=BO))
    return phone


def test_a_player_rolls_initiative_and_gets_the_turn(room):
    phone = room.seated("Iria")
    assert_shows(phone, "No fight yet", "45 / 45")
    room.rule(commands.CallForInitiative())
    assert_shows(phone.throw("Initiative", "12"), "Initiative 15", "flat-footed")
    room.rule(commands.StartFight(called={BO: 20, BRUTE: 3, IMP: 2}))
    assert_shows(phone, "You are next", "Bo is up")
    room.rule(commands.EndTurn(who=BO))
    assert_shows(phone, "Your turn", "3 actions")


def test_an_attack_goes_to_the_chosen_target_in_the_chosen_stance(room):
    phone = room.start().seated("Iria").set("Target", "Imp").set("Stance", "Offensive")
    assert phone.control("attack 0").label == "Longsword +7"
    assert_shows(
        throw(phone, "attack 0", "8 4"), "Hit: 11 damage rolled"
    )  # 4, Str 3 and the stance's 4
    assert (room.scene[IMP].hits, room.scene[BRUTE].hits) == (19, 30)
    room.rule(commands.SetVisibility(fighters=[IMP], visibility="revealed"))
    assert phone.control("attack 0").label == "Longsword +2 · 40%"


def test_a_maneuver(room):
    phone = room.start().seated("Iria").open_tab("Turn")
    phone.set("Maneuver", "Trip · Derribar a un oponente (1)")
    assert_shows(throw(phone, "take Maneuver", "7"), "Success")
    assert "prone" in room.scene[BRUTE].conditions


def test_a_magic_attack_on_two_targets(room):
    phone = room.start().seated("Iria").open_tab("Spells").set("On Imp", True)
    phone.set("Damage, such as 5d6 fire", "2d6")
    assert_shows(throw(phone, "cast", "6 5 3 4"), "1 of 2 affected in full", "1 action")
    assert (room.scene[BRUTE].hits, room.scene[IMP].hits) == (23, 27)


@pytest.mark.parametrize("tab", ["Me", "Spells", "Rules", "Own sheet"])
def test_a_dodge_is_offered_on_any_tab_until_the_gm_goes_on(room, tab):
    phone = at_the_brutes_turn(room).open_tab(tab)
    room.rule(commands.Attack(who=BRUTE, foe=IRIA))
    assert_shows(
        phone, "Brute is attacking Iria", "Dodge: roll at +10", "Parry: roll at +5", "your AC 17"
    )
    room.rule(commands.GoOn(), [12, 6])
    assert "Dodge: roll at +10" not in phone.text
    assert_shows(phone, "You take 6 damage")


def test_a_seen_total_gives_the_chance_and_the_dodge_takes_only_the_players_die(tmp_path):
    room = NordRoom(tmp_path, defense_declared="after")
    phone = at_the_brutes_turn(room)
    room.rule(commands.Attack(who=BRUTE, foe=IRIA), [13])
    assert_shows(phone, "total is 18", "Dodge: roll at +10 · 40% to be missed")
    assert_shows(throw(phone, "dodge", "13", "Attacked/"), "You are not hit", "13 AC")


def test_a_late_tap_does_not_answer_the_next_attack(room):
    phone = at_the_brutes_turn(room)
    room.rule(commands.Attack(who=BRUTE, foe=IRIA, free=True))
    late = phone.aim("dodge")
    room.rule(commands.GoOn(), [2]).rule(commands.Attack(who=BRUTE, foe=IRIA, free=True))
    phone.post(late)
    assert room.scene.attack and not room.scene[IRIA].reactions_spent


def test_a_player_can_decline_until_their_turn(room):
    phone = at_the_brutes_turn(room)
    room.rule(commands.Attack(who=BRUTE, foe=IRIA))
    phone.press("None until my turn")
    assert room.rule(commands.Attack(who=BRUTE, foe=IRIA)).scene.attack is None


def test_a_counterspell_an_attack_of_opportunity_and_a_parry_for_an_ally(room):
    iria, bo = at_the_brutes_turn(room), room.seated("Bo").open_tab("React")
    room.rule(commands.Attack(who=BRUTE, foe=IRIA))
    assert bo.control("parry").label == "Parry for Iria: roll at +1"
    iria.press("No reaction").open_tab("Spells").set("Spell", "Counterspell")
    assert_shows(throw(iria, "counter", "10 20"), "Countered", "0 reactions")
    throw(bo, "opportunity 0", "6 1")
    assert room.scene[BRUTE].hits == 26


def test_a_dying_player_makes_their_own_roll(room):
    phone = room.seated("Bo")
    room.start().rule(commands.Hurt(who=BO, hits=48))
    assert_shows(phone, "You are dying")
    room.rule(commands.EndTurn(who=IRIA))
    assert_shows(throw(phone, "Dying roll", "12", "Your turn/"), "You are stable")
    assert room.scene.up == BRUTE


def test_a_player_delays_and_then_acts(room):
    phone = room.start().seated("Iria").open_tab("Turn").press("Delay")
    assert room.scene.up == BO
    assert_shows(phone.press("Act now"), "Your turn")


def test_a_novus_link_opens_with_no_seat(room):
    room.start().seated("Iria")
    phone = room.phone("Iria's phone", **question_query(nw.novus.Check(bonus=5, tn=18)))
    assert "TN 18" in phone.text and "Your turn" not in phone.text


def test_a_player_keeps_their_seat_when_the_gm_overrules_their_name(room):
    phone = room.start().seated("Iria")
    room.rule(commands.Overrule(who=IRIA, changes={"sheet.name": "Iria the Bear"}))
    phone.press("End my turn")
    assert room.scene.up == BO


@pytest.mark.parametrize(("entry", "state"), [("stable", "stable"), ("20", "dead")])
def test_no_dying_roll_is_asked_of_one_who_stops_dying_on_their_turn(room, entry, state):
    phone = room.seated("Bo")
    room.start().rule(commands.Hurt(who=BO, hits=48)).rule(commands.EndTurn(who=IRIA))
    assert_shows(room.gm, "Bo is dying", "to become stable")
    room.rule(commands.HurtBoxEntry(fighters=[BO], text=entry))
    assert room.gm.control("End").label == "End Bo's turn"
    assert "Roll to become stable" not in room.gm.text
    assert_shows(phone, f"You are {state}")


def test_the_offer_to_dodge_stands_without_an_earlier_result(room):
    phone = room.start().seated("Iria")
    assert_shows(throw(phone, "attack 0", "8 4"), "Hit: 7 damage rolled")
    room.rule(commands.GiveTurn(who=BRUTE)).rule(commands.Attack(who=BRUTE, foe=IRIA))
    assert "Dodge: roll at +10" in phone.text and "Hit: 7 damage rolled" not in phone.text


def test_a_grappler_is_offered_to_keep_hold_and_the_held_to_escape(room):
    phone = room.start().seated("Iria")
    room.rule(commands.Attack(who=IRIA, foe=IMP, step="grapple"), [15])
    assert "Keep hold" not in phone.text
    room.rule(commands.GiveTurn(who=IMP))
    assert room.gm.control("escape-grapple").label.startswith("Escape from Iria")
    room.rule(commands.GiveTurn(who=IRIA))
    assert_shows(phone, "Keep hold of Imp", "ends with this turn")
    throw(phone, "maintain-grapple", "15").press("End my turn")
    assert room.scene[IRIA].holds == IMP


def test_the_turn_so_far_names_the_stance(room):
    phone = room.start().seated("Iria").open_tab("Turn").set("Stance", "Defensive")
    assert_shows(phone.press("attack 0"), "This turn: defensive stance and attack.")


@pytest.mark.parametrize(
    ("spell", "bonus", "known"),
    [
        ("Magic attack", "+5", "75% against save score 10"),
        ("Against AC", "+8", "70% against AC 15"),
    ],
)
def test_a_spells_odds_show_out_of_turn_and_name_only_a_revealed_defense(room, spell, bonus, known):
    phone = room.start().seated("Bo").open_tab("Spells").set("Spell", spell)
    assert_shows(phone, f"The roll is at {bonus}", "is not known")
    room.rule(commands.SetVisibility(fighters=[BRUTE], visibility="revealed"))
    assert_shows(phone, known)


def test_the_gms_choice_of_who_is_asked_to_react_outlasts_a_restart(room):
    at_the_brutes_turn(room)
    room.gm.set("Stop for a dodge or parry", "nobody")
    room.restart()
    room.gm.press("Plain turn")
    assert room.scene.attack is None and room.scene.up == IMP


def test_the_tv_tells_an_attack_briefly_and_the_phone_keeps_the_working_in_a_fold(room):
    phone, tv = room.start().seated("Iria"), room.tv()
    throw(phone, "attack 0", "8 4")
    assert_shows(tv, "Iria attacks Brute: 17, a hit. Damage rolled: 7.")
    assert "BAB" not in tv.text
    short = "Iria attacks Brute: 17 (die 8, bonus +9), a hit. Damage rolled: 7."
    assert_shows(phone, f"{short} Dice and modifiers", "BAB +5", "1d8+3 (die 4)")
