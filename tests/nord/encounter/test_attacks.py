"""Attacks, reactions, maneuvers, spells and plain turns, with fixed dice."""

import re

import pytest

from novus_widgets import nord
from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import total
from novus_widgets.dice.sources import RandomDice
from novus_widgets.fight.commands import apply
from novus_widgets.fight.events import visible_events
from novus_widgets.fight.viewers import player
from novus_widgets.nord.encounter import actions
from novus_widgets.nord.encounter import commands as c
from novus_widgets.nord.encounter import events as ev
from novus_widgets.nord.encounter.attack_rolls import why_no_defense
from novus_widgets.views.nord.events import event_lines
from novus_widgets.views.nord.fight import fight_log
from novus_widgets.views.page import Page
from tests.nord.encounter.fights import (
    BEAST,
    BRUTE,
    HERO,
    end_turn,
    events,
    foes_turn,
    play,
    started,
    typed,
)

BOW = {"action": "attack", "weapon": 1}
RAY = {"level": 1, "against": "ranged-touch", "damage_dice": "1d6"}
BLAST = {"level": 3, "damage_dice": "2d6 fire"}


def bonus(fight, command, faces="2"):
    play(fight, command, faces)
    return total(events(fight, ev.AttackRolled)[0].terms)


def test_three_attacks_take_the_steps_and_a_fourth_is_refused():
    fight, attack = started(), c.Attack(who=1, foe=2)
    assert [bonus(fight, attack) for _ in range(3)] == [7, 2, -3]
    with pytest.raises(InputError, match="none is left"):
        play(fight, attack, "2")
    assert bonus(fight, attack.replace(free=True)) == 7


def test_a_charge_after_a_bow_shot_uses_the_sword_and_lowers_ac_until_the_next_turn():
    fight = started()
    assert "with bow" in play(fight, c.Attack(who=1, foe=2, step=BOW), "2")
    assert "with sword" in play(fight, c.Attack(who=1, foe=2, step="charge"), "6 4")
    assert (fight.scene[2].hits, total(fight.scene.ac(1))) == (14, 15)
    assert [step.weapon for step in fight.scene[1].actions] == [1, 0]
    end_turn(fight), end_turn(fight)
    assert total(fight.scene.ac(1)) == 17


def test_a_spell_against_ac_is_an_attack_and_takes_the_stance():
    fight = started()
    assert bonus(fight, c.Attack(who=1, foe=2, stance="defensive")) == 5
    assert bonus(fight, c.Cast(who=1, foes=[2], spell=RAY, action="cast-swift")) == 0
    assert events(fight, ev.AttackRolled)[0].target == 10
    assert bonus(fight, c.Attack(who=1, foe=2)) == -5
    assert total(fight.scene.ac(1)) == 19


def test_a_stance_is_taken_once_and_not_at_a_table_without_stances():
    fight = started()
    play(fight, c.Attack(who=1, foe=2, stance="offensive"), "10 1")
    assert fight.scene[2].hits == 20 - (1 + 2 + 4)
    with pytest.raises(InputError, match="only once"):
        play(fight, c.Attack(who=1, foe=2, stance="defensive"), "2")
    with pytest.raises(InputError, match="without stances"):
        play(started(stances=False), c.Attack(who=1, foe=2, stance="offensive"), "2")


def test_the_tables_options_count_for_every_sheet():
    assert bonus(started(dexterity_attacks=False), c.Attack(who=1, foe=2)) == 6


@pytest.mark.parametrize(("option", "expected"), [("yes", 2), ("no", 7)])
def test_a_readied_attack_is_a_reaction_with_the_step_it_would_have_had(option, expected):
    fight = started(readied_step=option)
    play(fight, c.Attack(who=1, foe=2), "2")
    play(fight, c.Ready(who=1, step="attack", trigger="It comes near"))
    readied = c.Attack(who=1, foe=2, timing="readied")
    assert (fight.scene.up, bonus(fight, readied)) == (2, expected)
    assert actions.reactions_left(fight.scene, 1) == 0
    with pytest.raises(InputError, match="not readied"):
        play(fight, readied, "2")


def test_combat_reflexes_gives_attacks_of_opportunity_before_the_reaction():
    fight = foes_turn([HERO.replace(feats=["combat-reflexes"])])
    opportunity = c.Attack(who=1, foe=2, timing="opportunity")
    assert [bonus(fight, opportunity) for _ in range(4)] == [7] * 4
    with pytest.raises(InputError, match="spent"):
        play(fight, opportunity, "2")
    with pytest.raises(InputError, match="own turn"):
        play(fight, c.Attack(who=2, foe=1, timing="opportunity"), "2")


def test_protection_and_a_miss_chance_count():
    fight = started(foes=[BRUTE.replace(protection={"dr": "5/silver"})])
    play(fight, c.Attack(who=1, foe=2), "19 10 4 4")
    assert fight.scene[2].hits == 20 - (12 - 5)
    typed(fight, 1, "blinded")
    assert "miss chance" in play(fight, c.Attack(who=1, foe=2), "18 50")


# Reactions


def test_a_parry_that_its_die_alone_decides_says_so():
    fight = foes_turn()
    play(fight, c.Attack(who=2, foe=1))
    told = play(fight, c.React(who=1, reaction="parry"), "19 20")  # 25 against 26
    assert "(the attack's total), since a 20 on the die always parries." in told


def test_the_recent_events_give_each_attack_of_a_plain_turn_its_own_line():
    fight = foes_turn()
    fight.do(c.PlainTurn(waits=False), RandomDice(1))
    lines = re.findall("<li>(.*?)</li>", Page().whole(fight_log(fight).recent(1)))
    assert [line.count("Brute attacks") for line in lines] == [1, 1, 1, 0]  # then a new round


def test_a_dodge_raises_ac_once_and_lowers_it_for_later_attacks():
    fight, attack = foes_turn(), c.Attack(who=2, foe=1)
    assert play(fight, attack) == ""
    with pytest.raises(InputError, match="waiting"):
        end_turn(fight)
    told = play(fight, c.React(who=1, reaction="dodge"), "11 13")  # 18, and 23 against 23
    assert "against 23 (the attack's 18 + 5)." in told and "against AC 19, a miss" in told
    assert "against AC 13, a hit" in play(fight, attack, "11 1")
    end_turn(fight)
    assert total(fight.scene.ac(1)) == 17


@pytest.mark.parametrize(
    ("face", "told"),
    [(15, "parried"), (15, "against 18 (the attack's total)."), (2, "against AC 13, a hit")],
)
def test_a_parry_stops_a_hit_or_lowers_ac_against_it(face, told):
    fight = foes_turn()
    play(fight, c.Attack(who=2, foe=1))
    assert told in play(fight, c.React(who=1, reaction="parry"), f"11 {face} {'1' * (face == 2)}")
    assert total(fight.scene.ac(1)) == 17


def test_a_parry_needs_the_weapon_in_hand_and_an_ally_may_make_it():
    fight = started([HERO, HERO.replace(name="Ivar")])
    play(fight, c.Attack(who=1, foe=3, step=BOW), "2")
    end_turn(fight), end_turn(fight)
    play(fight, c.Attack(who=3, foe=1))
    assert "no weapon or shield in hand" in why_no_defense(fight.scene, 1, "parry")
    assert "only for themselves" in why_no_defense(fight.scene, 2, "dodge")
    assert "Parrying for an ally −8" in play(fight, c.React(who=2, reaction="parry"), "11 19")
    assert [actions.reactions_left(fight.scene, who) for who in (1, 2)] == [1, 0]


@pytest.mark.parametrize(("faces", "total_seen"), [("9", None), ("10", 17), ("12 1", None)])
def test_declared_after_the_roll_it_stops_only_if_a_reaction_could_help(faces, total_seen):
    fight = foes_turn([HERO.replace(weapon__parry_trait=False)], defense_declared="after")
    play(fight, c.Attack(who=2, foe=1), faces)
    assert (fight.scene.attack and fight.scene.attack.total) == total_seen


def test_a_groups_plain_turn_goes_on_after_each_answer():
    fight = foes_turn(foes=[BEAST, BEAST, BRUTE])
    play(fight, c.PlainTurn(whole_group=True))
    assert "with bite" in play(fight, c.React(who=1, reaction="none"), "2")
    assert fight.scene.attack.step.weapon == 1
    play(fight, c.React(who=1, reaction="dodge"), "2 1  2  2 2 2")
    assert [each.who for each in events(fight, ev.AttackRolled)] == [2, 2, 3, 3, 3]
    assert (fight.scene.up, fight.scene.plain) == (4, None)


@pytest.mark.parametrize(
    "answer", [c.GoOn(asks_no_more=True), c.React(who=1, reaction="none", for_the_round=True)]
)
def test_the_gm_or_the_player_can_stop_the_asking(answer):
    fight = foes_turn()
    play(fight, c.PlainTurn())
    play(fight, answer, "2 2 2")
    assert (fight.scene.up, fight.scene[1].declines) == (1, False)


def test_a_plain_turn_goes_to_another_foe_when_its_target_drops():
    fight = foes_turn([HERO.replace(hit_points=3), HERO.replace(name="Ivar")], [BEAST])
    play(fight, c.PlainTurn(waits=False), "1  15 4  2 2")
    assert [each.foe for each in events(fight, ev.AttackRolled)] == [1, 2, 2]


def test_natural_weapons_stop_when_their_target_goes_down():
    fight = foes_turn([HERO.replace(hit_points=3)], [BEAST])
    told = play(fight, c.Attack(who=2, foe=1, step="natural-attacks", waits=False), "15 4")
    assert "Beast use 2 remaining attacks on another target" in told


def test_a_hidden_foes_attack_stops_for_nobody():
    fight = foes_turn()
    typed(fight, 2, "hidden")
    assert "a miss" in play(fight, c.Attack(who=2, foe=1), "2")


def test_removing_the_target_of_a_waiting_attack_lets_the_plain_turn_go_on():
    fight = foes_turn([HERO, HERO.replace(name="Ivar")])
    play(fight, c.PlainTurn(foe=1))
    play(fight, c.Remove(who=1))
    assert fight.scene.attack.foe == 2


def test_a_called_total_can_be_dodged_and_deals_no_damage():
    fight = foes_turn()
    play(fight, c.CalledAttack(who=2, foe=1, total=18))
    assert "18 against AC 19, a miss" in play(fight, c.React(who=1, reaction="dodge"), "13")
    assert "a hit" in play(fight, c.CalledAttack(who=2, foe=1, total=13))
    assert fight.scene[1].hits == 30


def test_against_an_unknown_ac_the_roll_has_no_verdict_and_hurts_nobody():
    fight = started()
    play(fight, c.Overrule(who=2, changes={"unknown": ["ac"]}))
    told = play(fight, c.Attack(who=1, foe=2), "19 3 8 5")
    assert "a hit if its AC is 26 or less" in told
    assert "(die 3) = 5." in told
    assert "critical is 15" in told
    assert "add 7" in told
    assert fight.scene[2].hits == 20


# Maneuvers


@pytest.mark.parametrize(
    ("face", "prone", "provokes"), [(10, [2], False), (9, [], True), (1, [], True)]
)
def test_a_trip_fells_the_target_or_provokes_it(face, prone, provokes):
    fight = started()
    play(fight, c.Attack(who=1, foe=2, step="trip"), str(face))
    assert [each.id for each in fight.scene.fighters if "prone" in each.conditions] == prone
    assert bool(events(fight, ev.Provoked)) == provokes


def test_a_trip_that_fails_by_ten_fells_the_attacker_even_after_standing_up():
    fight = started()
    typed(fight, 1, "prone")
    play(fight, c.Act(who=1, step="stand-up"))
    play(fight, c.Attack(who=1, foe=2, step="trip", modifiers={"Dark": -2}), "2")
    assert bonus(fight, c.Attack(who=1, foe=2)) == 7 - 5 - 4


def test_without_safe_maneuvers_a_success_provokes_too():
    told = play(started(safe_maneuvers=False), c.Attack(who=1, foe=2, step="bull-rush"), "15")
    assert told.startswith("Runa provokes Brute.")
    assert "back 10 feet" in told


def test_a_grapple_is_maintained_escaped_or_let_go():
    fight, maintain = started(), c.Attack(who=1, foe=2, step="maintain-grapple:attack")
    with pytest.raises(InputError, match="not grappling"):
        play(fight, maintain, "2")
    play(fight, c.Attack(who=1, foe=2, step="grapple"), "10")
    assert all("grappled" in each.conditions for each in fight.scene.fighters)
    end_turn(fight)
    play(fight, c.Attack(who=2, foe=1, step="escape-grapple"), "10")  # +5 against 15
    assert not any(each.conditions for each in fight.scene.fighters)
    fight.undo()
    end_turn(fight)
    assert bonus(fight, maintain, "5 3") == 7 - 2 + 5
    assert fight.scene[2].hits == 15
    end_turn(fight), end_turn(fight)
    assert "no longer grapples" in end_turn(fight)


def test_a_grab_that_the_gm_allows_lasts_until_the_next_turn():
    fight = foes_turn()
    play(fight, c.Attack(who=2, foe=1, step="grapple", free=True, waits=False), "15")
    end_turn(fight)
    assert fight.scene[1].is_held


def test_a_dirty_trick_lasts_longer_the_better_it_rolls():
    attack = c.Attack(who=1, foe=2, step="dirty-trick", trick="blinded")
    assert "blinded for 2 rounds" in play(started(), attack, "15")


# Magic


def test_a_magic_attack_rolls_for_each_target_against_its_own_save_and_protection():
    foes = [BRUTE, BRUTE.replace(reflex=5), BRUTE.replace(protection={"resist": "fire 5"}), BRUTE]
    fight = started(foes=foes)
    play(fight, c.Cast(who=1, foes=[2, 3, 4, 5], spell=BLAST), "8 12 8 20 8  4 5  1 1")
    assert [20 - each.hits for each in fight.scene.fighters[1:]] == [9, 4, 4, 11]


def test_a_mishap_hurts_the_caster_unless_fumbles_are_off():
    cast = c.Cast(who=1, foes=[2], spell={"level": 1, "against": "will", "condition": "dazed"})
    fight = started()
    assert "Overload" in play(fight, cast, "1 2 1 5")
    assert (fight.scene[1].hits, fight.scene[2].conditions) == (25, ())
    assert "a failure" in play(started(magic_fumbles=False), cast, "1")


def test_a_stat_blocks_dc_and_a_condition():
    spell = {"against": "will", "condition": "shaken", "rounds": 2}
    cast = c.Cast(who=2, foes=[1], spell=spell, action="ability-standard", dc=16)
    assert "shaken for 2 rounds" in play(foes_turn(), cast, "5")
    assert "a failure" in play(foes_turn(), cast, "4")


def test_casting_defensively_provokes_nobody_and_can_lose_the_spell():
    fight = started()
    told = play(fight, c.Cast(who=1, foes=[2], spell=BLAST, defensively=True), "19")
    assert "loses the spell: 20" in told
    assert "provokes" not in told
    assert actions.actions_left(fight.scene, 1) == 1


def test_a_lost_counterspell_lowers_the_saves_against_that_spell_only():
    fight, cast = foes_turn(), c.Cast(who=2, foes=[1], action="cast-swift")
    play(fight, c.Counter(who=1, foe=2), "15 5 5")
    scores = []
    for _ in range(2):
        play(fight, cast, "2")
        scores += [each.score for each in events(fight, ev.MagicRolled)]
    assert scores == [11, 13]


# Players


@pytest.mark.parametrize(
    "command",
    [
        c.Attack(who=1, foe=2, free=True),
        c.Attack(who=1, foe=2, waits=False),
        c.Cast(who=1, foes=[2], dc=30),
        c.RollInitiative(who=1, called=0),
        c.CalledAttack(who=1, foe=2, total=30),
        c.EndTurn(who=2),
        c.Heal(who=1, hits=5),
    ],
)
def test_a_player_sends_no_number_and_nothing_for_another(command):
    with pytest.raises(InputError, match="Only the GM"):
        apply(started().scene, command, player(1), RandomDice(0))


def test_a_player_is_told_none_of_a_foes_numbers():
    fight = started(foes=[BRUTE.replace(protection={"dr": 3})])
    play(fight, c.Attack(who=1, foe=2), "10 6")
    seen = list(fight.present.events)
    end_turn(fight)
    play(fight, c.Attack(who=2, foe=1, waits=False), "12 4")
    seen = visible_events([*seen, *fight.present.events], player(1))
    assert event_lines(seen, {1: "Runa", 2: "Brute"}) == [
        "Runa attacks Brute with sword: 17 (die 10, BAB +4, Dexterity +3), a hit. "
        "Damage 1d8+2 (die 6) = 8.",
        "Brute attacks Runa: 19 against AC 17, a hit.",
        "Runa takes 4 damage, and has 26 hit points.",
    ]


def test_a_turn_keeps_each_steps_weapon():
    turn = nord.Turn(character=HERO, actions=[BOW, "attack"])
    assert [line.strike.blow.dice for line in turn.lines] == ["1d6", "1d8+2"]
    with pytest.raises(InputError, match="does not have"):
        turn.replace(character=BRUTE)


# Grapples and lengths of conditions


def holding(party=(HERO,)):
    """Return a fight in which Runa has just grappled the first foe."""
    fight = started(party)
    play(fight, c.Attack(who=1, foe=2, step="grapple", free=True), "15")
    return fight


def test_the_bonus_for_a_held_foe_comes_only_in_later_rounds():
    maintain = c.Attack(who=1, foe=2, step="maintain-grapple:move")
    fight = holding()
    assert bonus(fight, maintain, "15") == 7 - 2
    end_turn(fight), end_turn(fight)
    assert bonus(fight, maintain, "15") == 7 - 2 + 5


@pytest.mark.parametrize(("state", "penalty"), [("shaken", 10), ("pinned", 0), ("helpless", 0)])
def test_tying_up_is_harder_unless_the_foe_is_pinned_or_helpless(state, penalty):
    fight = holding()
    typed(fight, 2, state)
    assert bonus(fight, c.Attack(who=1, foe=2, step="maintain-grapple:tie")) == 7 - 2 - penalty


def test_an_attack_in_a_grapple_takes_a_weapon_that_works_there_and_is_never_a_critical():
    armed = HERO.replace(
        weapon__grip="two-handed", other_weapons=[{"dice": "1d4", "grip": "light"}]
    )
    fight = holding([armed])
    play(fight, c.Attack(who=1, foe=2, step="maintain-grapple:attack"), "20 3")
    assert fight.scene[2].hits == 20 - 3 - 2


def test_a_grapple_ends_with_a_turn_that_is_delayed_until_it_is_lost():
    fight = holding()
    end_turn(fight), end_turn(fight)
    play(fight, c.Delay(who=1))
    assert fight.scene[2].is_held
    end_turn(fight)
    assert not fight.scene[2].is_held


def test_a_pin_ends_with_the_fight():
    fight = foes_turn()
    play(fight, c.Attack(who=2, foe=1, step="grapple", free=True, waits=False), "15")
    play(fight, c.Attack(who=2, foe=1, step="maintain-grapple:pin", waits=False), "15")
    assert [each.name for each in fight.scene[1].effects] == ["pinned"]
    play(fight, c.EndFight())
    assert fight.scene[1].effects == ()


def test_a_second_cause_of_a_condition_does_not_shorten_it():
    fight = foes_turn([HERO], [BRUTE, BRUTE])
    typed(fight, 3, "dazzled 2")
    end_turn(fight), end_turn(fight)
    trick = c.Attack(who=1, foe=3, step="dirty-trick", trick="dazzled")
    play(fight, trick, "10")  # 1 round, which would end just before Runa's turn
    end_turn(fight), end_turn(fight), end_turn(fight)
    assert fight.scene.up == 1 and "dazzled" in fight.scene[3].conditions
    end_turn(fight)
    assert "dazzled" not in fight.scene[3].conditions
