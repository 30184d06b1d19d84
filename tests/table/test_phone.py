"""A seated player's page, beside the GM's page and the TV."""

from contextlib import suppress
from random import Random

import pytest

from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import percent
from novus_widgets.novus.encounter import commands as c
from novus_widgets.novus.player.character import Character, NamedBonus
from novus_widgets.novus.player.saved import write_character
from novus_widgets.whatif.links import question_query
from tests.length import repeats
from tests.table.room import (
    ASH,
    BO,
    FOE,
    OGRE,
    PARTY,
    Room,
    seeded_dice,
    take_a_step,
    write_campaign,
)


def test_a_player_picks_a_character_once(room):
    assert "Who are you?" in room.phone("one").text
    room.phone("one").press("Ash")
    assert "60 / 60 hits" in room.phone("one").text
    room.restart()
    assert "60 / 60 hits" in room.phone("one").text


def test_taking_an_occupied_seat_needs_the_gms_consent(room):
    first, second = room.seated("Ash"), room.phone("two").press("Ash")
    assert "The GM has been asked" in second.text and "60 / 60 hits" in first.text
    room.gm.press("Refuse")
    assert "has not given you Ash's seat" in second.text
    second.press("Ash")
    room.start()
    late = first.aim("End my turn")
    room.gm.press("Allow")
    assert "Your turn" in second.text and "no longer has Ash's seat" in first.text
    first.post(late)
    assert room.scene.up == ASH


def test_players_roll_their_own_initiative_and_learn_whose_turn_it_is(room):
    ash, bo, tv = room.seated("Ash"), room.seated("Bo"), room.tv()
    assert "No fight yet" in ash.text and "Ogre" not in ash.text + tv.text
    room.gm.press("Ask for initiative")
    ash.throw("Initiative", "9 9")
    bo.throw("Initiative", "8 8")
    assert "Initiative 18" in ash.text and [room.scene[who].count for who in (ASH, BO)] == [18, 16]
    room.rule(c.StartRound(called={FOE: 3}))
    assert "Your turn" in ash.text and "You are next" in bo.text and "Your turn" not in bo.text
    assert "Ash is up, and Bo is next" in tv.text
    ash.press("End my turn")
    assert "Your turn" in bo.open_tab("Rules").text and "Your turn" not in ash.text


def test_an_attack_with_boons_reaches_every_screen(room):
    ash, bo, tv = room.seated("Ash"), room.seated("Bo"), room.tv()
    room.start()
    ash.throw("Attack", "6 6")
    assert "1 left of 1 Boon Point" in ash.text and "Ash is attacking" in bo.text
    ash.set("strong-attack", True).press("Deal the damage")
    # Base Damage 5 counts twice, the margin is 12, and AR 4 comes off.
    assert room.scene[FOE].hits == 100 - 18 and "Hit for 18" in ash.text
    assert all("A hit for 18 damage" in each.text for each in (bo, tv, room.gm))
    assert "Ogre 27 hurt" in tv.text


def test_a_boons_die_can_be_the_players_own_but_the_foes_save_cannot(room):
    ash = room.seated("Ash")
    room.start()
    ash.throw("Attack", "10 9 2").set("stunning-blow", True)
    assert "Use real dice" not in ash.text
    ash.set("stunning-blow", False).set("savage-attack", True).throw("Next", "7")
    assert room.scene[FOE].hits == 100 - (5 + 21 + 7 - 4)


def test_a_lightning_attack_goes_to_the_foe_that_the_player_picks(tmp_path):
    foes = [OGRE, OGRE.replace("Ogre", "Troll"), OGRE.replace("Ogre", "Shade")]
    room = Room(tmp_path, foes=foes)
    ash = room.seated("Ash")
    room.rule(c.SetVisibility(fighters=[FOE + 2], visibility="hidden")).start()
    ash.throw("Attack", "10 9 2").set("lightning-attack", True).press("Deal the damage")
    assert list(ash.control("Target").options.values()) == ["Ogre", "Troll"]
    ash.set("Target", "Troll").throw("Next", "4 4")
    assert [room.scene[who].hits for who in (FOE, FOE + 1)] == [100 - 22, 100 - (5 + 4 - 4)]
    assert "Hit for 27" in ash.text


def test_declared_multiple_attacks_are_shared_out_and_made_one_by_one(room):
    ash = room.seated("Ash")
    room.start()
    ash.open_tab("Turn").set("Add an action", "multiple-attacks").press("Declare it")
    assert "share out your AB" in ash.open_tab("Me").control("Aim/Attack").disabled
    ash.press("Declare them").throw("Attack", "9 8").press("End my turn")
    room.rule(c.EndTurn(who=BO)).rule(c.EndTurn(who=FOE))
    assert "further attacks come now" in ash.text and ash.control("End my turn").disabled
    ash.throw("Attack", "9 8").press("End my turn")
    assert room.scene.round == 2 and room.scene[FOE].hits < 100


def test_a_player_can_take_back_only_an_unfinished_attack(room):
    ash = room.seated("Ash")
    room.start()
    ash.throw("Attack", "6 6").press("Take this attack back")
    assert (room.scene.attack, room.scene[ASH].ap) == (None, 5)
    ash.throw("Attack", "2 2")
    assert not {"Take this attack back", "Undo"} & {each.label for each in ash.controls.values()}


def test_a_player_declares_and_is_held_to_it_until_they_cancel(room):
    bo = room.seated("Bo").open_tab("Turn")
    room.start()
    bo.set("Add an action", "melee-attack").press("Declare it")
    assert "Bo: Melee attack on Ogre" in room.gm.text
    assert "not your turn" in bo.open_tab("Me").control("Aim/Attack").disabled
    bo.open_tab("Turn").press("Cancel and act now")
    assert room.scene.up == BO and "Your turn" in bo.text
    assert "another" in bo.open_tab("Me").control("Aim/Attack").disabled


def test_a_dodge_out_of_turn_says_that_it_cancels(room):
    bo = room.seated("Bo")
    room.start()
    assert "cancels the rest of your round" in bo.text
    bo.throw("Dodge", "9 9")
    assert room.scene[BO].dodge and room.scene[BO].turn == "done" and "Success" in bo.text


def test_a_trap_hurts_those_who_fail_their_save(room):
    ash, bo = room.seated("Ash"), room.seated("Bo")
    room.gm.set("Tracker", "Rolls").set("TN", 20).press("The party").press("Ask the players")
    assert "Roll Dex Save +10" in ash.text and "TN 20" not in ash.text
    ash.throw("Asked", "5 5")
    bo.throw("Asked", "5 4")
    room.gm.set("For those who failed", "7")
    assert "60 / 60 hits" in ash.text and "53 / 60 hits" in bo.text and "You take 7" in bo.text


def test_a_player_learns_on_any_tab_that_they_have_fallen_and_been_healed(room):
    bo = room.seated("Bo").open_tab("Rules")
    room.start().gm.set(f"Hurt {BO}", "63")
    assert "You are helpless" in bo.text and "You take 63" in bo.text
    room.gm.set(f"Hurt {BO}", "+10")
    assert "Bo heals 10 hits, and now has 7" in bo.text and "You take" not in bo.text


def test_the_button_says_when_points_would_go_unspent(room):
    ash = room.seated("Ash")
    room.start()
    assert (
        ash.throw("Attack", "6 6").control("Deal the damage").label
        == "Deal the damage (1 point unspent)"
    )
    assert ash.set("strong-attack", True).control("Deal the damage").label == "Deal the damage"


def test_a_player_is_told_when_declaring_is_open_and_when_their_plan_came_too_late(room):
    ash, bo = room.seated("Ash"), room.seated("Bo")
    room.start()
    assert "nobody can declare any more" in ash.text and "You can declare now" in bo.text
    bo.open_tab("Turn").set("Add an action", "move")
    ash.throw("Attack", "2 2")
    assert "too late to declare your new plan" in bo.text


def test_a_prone_player_can_stand_up_from_me(room):
    ash = room.seated("Ash")
    room.start().gm.set(f"Hurt {ASH}", "prone")
    ash.press("Recover/Stand up")
    assert not room.scene[ASH].prone


def test_a_condition_says_what_it_does(room):
    bo = room.seated("Bo")
    room.start().gm.set(f"Hurt {BO}", "stunned 1")
    assert "you cannot act" in bo.text and "You are next" not in bo.text


def test_others_steps_clear_nothing_that_a_player_is_choosing(tmp_path):
    room = Room(tmp_path, foes=[OGRE, OGRE.replace("Ogre", "Troll")])
    ash, bo = room.seated("Ash"), room.seated("Bo")
    room.start()
    bo.set("Target", "Troll").set("Called Shot", "head")
    bo.open_tab("Turn").set("Add an action", "move")
    ash.open_tab("Turn").set("Add an action", "melee-attack").press("Declare it")
    assert "Move (1 AP)" in bo.text and bo.control("Declare it")
    ash.open_tab("Me").throw("Attack", "6 6").set("strong-attack", True)
    room.gm.set(f"Hurt {BO}", "3")
    assert ash.control("strong-attack").value
    ash.press("Deal the damage").press("End my turn")
    bo.open_tab("Me").press("Attack/Use real dice/Faces/9")
    room.gm.set(f"Hurt {ASH}", "3")
    assert (bo.control("Target").value, bo.control("Attack/Use real dice/Dice").value) == (
        "Troll",
        "9",
    )
    assert bo.control("Called Shot").value == "head"


def test_a_tap_at_a_foe_who_has_just_fallen_does_not_go_to_the_next(tmp_path):
    room = Room(tmp_path, foes=[OGRE, OGRE.replace("Ogre", "Troll")])
    ash = room.seated("Ash")
    room.start()
    tap = ash.aim("Attack/Roll")
    room.gm.set(f"Hurt {FOE}", "200")
    steps = len(room.gm.widget.fight.steps)
    ash.post(tap)
    assert len(room.gm.widget.fight.steps) == steps


def test_first_aid_and_a_further_blow_do_not_go_to_someone_else_either(tmp_path):
    room = Room(tmp_path, foes=[OGRE, OGRE.replace("Ogre", "Troll")])
    ash, steps = room.seated("Ash").open_tab("Turn"), lambda: len(room.gm.widget.fight.steps)
    room.start().rule(c.HurtBoxEntry(fighters=[BO, FOE], text="bleeding 2"))
    tap = ash.aim("Roll First Aid")
    room.rule(c.StopBleeding(who=BO))
    before = steps()
    assert ash.post(tap).error == "" and steps() == before
    ash.open_tab("Me").throw("Attack", "10 9 2").set("lightning-attack", True).press(
        "Deal the damage"
    )
    tap = ash.set("Target", "Troll").aim("Next/Roll")
    room.gm.set(f"Hurt {FOE + 1}", "dead")
    ash.post(tap)
    assert len(room.scene.attack.played.moves) == 2


def test_a_player_who_is_stunned_in_mid_attack_is_told_to_take_it_back(room):
    ash, bo = room.seated("Ash"), room.seated("Bo")
    room.start()
    ash.throw("Attack", "6 6")
    room.gm.set(f"Hurt {ASH}", "stunned 1")
    assert "Ash's attack must be finished" in bo.text and "has stopped this attack" in ash.text
    ash.press("Take this attack back")
    assert not bo.control("End my turn").disabled


def test_the_odds_against_a_revealed_foe_count_its_declared_dodge(room):
    ash = room.seated("Ash")
    room.rule(c.SetVisibility(fighters=[FOE], visibility="revealed")).start()
    room.rule(c.Declare(who=FOE, actions=[{"step": {"action": "dodge"}}]))
    attacker, defender = (room.scene[who].sheet for who in (ASH, FOE))
    dodged = novus.Attack(attacker=attacker, defender=defender, foe_dodges=True).chance
    assert dodged < 0.9 and ash.control("Attack/Roll").label.endswith(percent(dodged))


def test_a_new_fight_clears_what_was_chosen_for_the_last(room):
    ash = room.seated("Ash")
    room.start()
    ash.set("Called Shot", "head")
    room.gm.set("Tracker", "Files").press("Start a new fight")
    room.start()
    assert ash.control("Called Shot").value is None


def test_a_character_who_changes_sides_keeps_their_player(room):
    ash = room.seated("Ash")
    room.start().rule(c.Overrule(who=ASH, changes={"sheet.side": "foes"}))
    assert "Your turn" in ash.text and ash.control("Target").value == "Bo"


def test_a_tap_counts_though_others_have_acted_since_the_screen(room):
    ash, bo = room.seated("Ash"), room.seated("Bo")
    room.gm.press("Ask for initiative")
    taps = [(each, each.aim("Roll initiative")) for each in (ash, bo)]
    for phone, tap in taps:
        phone.post(tap, tap)
    assert len(room.gm.widget.fight.steps) == 4


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (c.EndTurn(who=ASH), "Only the GM or that fighter's player"),
        (c.Heal(who=BO, hits=5), "Only the GM can"),
        (c.RollAttack(who=BO, foe=FOE), "not here"),
        (c.RollAttack(who=BO, foe=99), "not here"),
        (c.EndTurn(who=BO), "^It is the GM's turn"),
    ],
)
def test_the_table_checks_each_command_and_its_refusals_name_no_hidden_foe(room, command, why):
    room.rule(c.SetVisibility(fighters=[FOE], visibility="hidden")).start(Ogre=40)
    with pytest.raises(InputError, match=why):
        room.table.do("Bo", command)


def test_a_player_cannot_begin_the_fight(room):
    with pytest.raises(InputError, match="has not started"):
        room.table.do("Ash", c.RollInitiative(who=ASH))


def test_a_foe_with_a_characters_name_is_not_theirs(room):
    ash = room.seated("Ash")
    room.start().rule(c.Remove(who=ASH))
    room.rule(c.Join(fighters=[novus.Fighter(name="Ash", side="foes", hits=777)]))
    assert "Ash is not in this fight" in ash.text and "777" not in ash.html


def test_a_character_added_to_the_campaign_gets_a_seat(room):
    phone = room.phone("one")
    write_campaign(room.campaign, party=[*PARTY, PARTY[1].replace("Bo,60", "Cy,33")])
    room.game.poll()
    room.settle()
    assert "33 / 33 hits" in phone.press("Cy").text


def test_the_stored_character_and_a_shared_question_still_open(room):
    mira = Character(name="Mira", skills=[NamedBonus(name="Climbing", bonus=2)])
    linked = room.phone("one", me=write_character(mira))
    assert "Climbing +2" in linked.text and "does not affect the table" in linked.text
    assert "Climbing +2" in room.phone("one", linked.storage).open_tab("Own sheet").text
    check = novus.Check(bonus=3, tn=21)
    assert room.phone("one", **question_query(check)).widget.question == check


def test_the_attack_calculator_takes_the_seats_numbers_and_wounds(room):
    ash = room.seated("Ash")
    room.start().gm.set(f"Hurt {ASH}", "dazed 2")
    attack = ash.open_tab("Attack").press("Mine 1").widget.question
    assert (attack.attacker.name, bool(attack.conditions.dazed)) == ("Ash", True)


@pytest.mark.parametrize("seed", range(repeats(2, 8)))
def test_what_a_phone_reuses_is_what_it_would_draw_anew(tmp_path, seed):
    room, random = Room(tmp_path, foes=[OGRE, OGRE.replace("Ogre", "Troll")]), Random(seed)
    phones = [room.seated("Ash"), room.seated("Bo")]
    rulings = ["30", "+9", "prone", "prone 0", "dazed 1", "hidden", "revealed", "seen"]
    room.rule(c.CallForInitiative())
    with seeded_dice(seed):
        for _ in range(60):
            with suppress(InputError):
                if random.random() < 0.3:
                    who, text = random.randint(1, 4), random.choice(rulings)
                    room.rule(c.HurtBoxEntry(fighters=[who], text=text))
                else:
                    take_a_step(room, phones, random)
            for phone in phones:
                assert phone.error or phone.html == phone.widget._render()[1]
