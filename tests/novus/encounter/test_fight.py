import pytest

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import TypedDice
from novus_widgets.novus.combat.conditions import Boost
from novus_widgets.novus.combat.play import dual_strike, lightning_attack
from novus_widgets.novus.encounter import actions, round_start, rulings, turn_order
from novus_widgets.novus.encounter.attacks import AttackChoices
from novus_widgets.novus.encounter.blows import strike
from novus_widgets.novus.encounter.canceling import cancel
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.sharing_ab import declare_multiple, fight_defensively
from novus_widgets.novus.round.steps import Step
from novus_widgets.views.novus.fight import fight_log
from tests.novus.encounter.table import ASH, BO, CUR, FIGHTERS, Table

ONE_POINT, TWO_POINTS, THREE_POINTS = "5 5", "10 9 1", "10 10 5 5"


@pytest.fixture
def table():
    return Table().initiative()


def test_declare_from_lowest_and_act_from_highest(table):
    assert [each.id for each in turn_order.declaring(table.fight.scene.fighters)] == [CUR, BO, ASH]
    assert [table.up, table.end_turn().up, table.end_turn().up] == [ASH, BO, CUR]
    assert (table.end_turn().up, table.fight.scene.round) == (None, 2)


def test_an_attack_costs_ap_and_hits_and_is_told(table):
    table.attack(ASH, CUR, "3 4")
    assert (table[ASH].ap, table[CUR].hits) == (1, 92)
    assert table.log == (
        "Ash attacks Cur (4 AP): 27 (dice 3, 4; Attack Bonus +20) against DEF 20.",
        "A hit for 8 damage. Cur has 92 left.",
    )
    with pytest.raises(InputError, match="takes 4 AP, and Ash has 1 left"):
        table.attack(ASH, CUR, "3 4")
    assert table.attack(ASH, CUR, "3 4", free=True)[CUR].hits == 84
    assert table.end_round()[ASH].ap == 5


def test_surprise():
    table = Table().do(round_start.roll_surprise, TypedDice("7 8  7 7"))
    assert [each.surprised for each in table.fight.scene.fighters] == [False, False, True]
    table.initiative("9 9  6 6  10 9 1")
    assert (table[CUR].count, table[CUR].turn) == (0, "lost")
    assert table.planned(ASH, CUR).total_bonus == 24
    assert table.end_turn(2).up is None
    assert table.planned(ASH, CUR).total_bonus == 20


def test_the_surprised_who_keep_their_turn_get_one_lesser_action():
    table = Table().do(round_start.roll_surprise, TypedDice("7 7"), ambushers=["party"])
    table.initiative("9 9  6 6  10 9 2").end_turn(2)
    assert table.planned(CUR, ASH).total_bonus == 10
    with pytest.raises(InputError, match="just one of these"):
        table.attack(CUR, ASH, "5 5").do(actions.act, CUR, Step(action="move"))


def test_bleeding_adds_up_falls_at_the_end_of_each_round_and_kills(table):
    table.attack(ASH, CUR, ONE_POINT, "bleeder").end_turn().attack(BO, CUR, ONE_POINT, "bleeder")
    assert table[CUR].hits == 78
    assert table.end_round()[CUR].hits == 76
    table.overrule(CUR, hits=-8).initiative("9 9 6 6").end_round()
    assert (table[CUR].hits, table[CUR].health) == (-10, "helpless")
    table.initiative("9 9 6 6").end_round().initiative("9 9 6 6").end_round()
    assert (table[CUR].hits, table[CUR].health) == (-12, "dead")


def test_a_daze_before_the_victims_turn_ends_with_that_turn(table):
    table.attack(ASH, CUR, ONE_POINT, "daze-foe").end_turn(2)
    assert table.planned(CUR, ASH).total_bonus == 16
    assert table.planned(ASH, CUR).target == 20
    assert table.end_turn().planned(CUR, ASH).total_bonus == 20


def test_a_daze_after_the_victims_turn_lasts_through_the_next(table):
    table.end_turn(2).attack(CUR, ASH, ONE_POINT, "daze-foe").end_round().initiative()
    assert table.planned(ASH, CUR).total_bonus == 16
    assert table.end_turn()[ASH].dazed == 0


@pytest.mark.parametrize(("boon", "lost"), [("stunning-blow", 1), ("stunning-blow-2", 2)])
def test_a_stun_costs_so_many_turns(table, boon, lost):
    table.attack(ASH, CUR, f"{THREE_POINTS} 1 2", boon)
    with pytest.raises(InputError, match="stunned"):
        table.do(actions.dodge, CUR, TypedDice("5 5"))
    for _ in range(lost):
        assert table.end_turn(2).up is None
        table.initiative()
    assert table.end_turn(2).up == CUR


def test_a_save_resists(table):
    table.attack(ASH, CUR, f"{TWO_POINTS} 9 8", "stunning-blow")  # 17 against 15 + 2
    assert table[CUR].stunned == 0


def test_prone_until_standing_up(table):
    table.attack(ASH, CUR, ONE_POINT, "knock-prone").end_round()
    assert table.planned(BO, CUR).total_bonus == 22
    table.initiative().turn_of(CUR).do(actions.act, CUR, Step(action="stand-up"))
    assert (table.planned(BO, CUR).total_bonus, table[CUR].ap) == (20, 3)


def test_the_disarmed_brawl_until_they_have_a_weapon(table):
    table.attack(ASH, CUR, f"{ONE_POINT} 1 2 7 3", "disarm-foe")
    assert "lands 7 ft away, to the right" in table.log[-1]
    assert table.planned(CUR, ASH).total_bonus == 0
    table.end_turn(2).do(actions.pick_up, CUR)
    assert table.planned(CUR, ASH).total_bonus == 20


def test_boosts_hold_next_round_and_no_other(table):
    def standing():
        return table.planned(ASH, CUR).total_bonus, table.planned(CUR, ASH).target

    table.attack(ASH, CUR, THREE_POINTS, "attack-boost", "defensive-posture").end_turn()
    table.attack(BO, CUR, THREE_POINTS, "inspiring-attack", "initiative-boost")
    assert standing() == (20, 20)
    table.end_round().initiative()
    assert standing() == (22, 22)
    assert [each.count for each in table.fight.scene.fighters] == [20, 14, 6]
    table.end_round().initiative()
    assert standing() == (20, 20)
    assert [each.count for each in table.fight.scene.fighters] == [18, 12, 6]


def test_limb_totals(table):
    table.attack(ASH, CUR, "4 4", spot="weapon arm")  # margin 4 and no AR there: 9 damage
    assert table.planned(CUR, ASH).total_bonus == 18
    table.turn_of(BO).attack(BO, CUR, "4 4", spot="left leg").attack(
        BO, CUR, "2 2", spot="weapon arm", free=True
    )
    arm = table[CUR].wound("weapon arm")
    assert (arm.damage, arm.blows, arm.useless) == (14, 2, True)
    assert dict(table.planned(CUR, ASH).terms) == {"Attack Bonus": 20, "Off hand": -4}
    table.do(actions.dodge, CUR, TypedDice("5 5"))  # 10 + 10 − 2 against 15
    assert table.planned(ASH, CUR).target == 26


def test_head_totals_carry_from_hit_to_hit(table):
    assert table.play(ASH, CUR, "4 4", spot="head").head_points == 0  # 5 does not exceed 6
    table.attack(ASH, CUR, "4 4", spot="head")
    assert table.play(BO, CUR, "4 4", spot="head").head_points == 1


def test_death_strike_kills_and_the_dead_have_no_turn(table):
    table.attack(ASH, CUR, "10 10 10 10 5 5  1 2", "death-strike")
    assert (table[CUR].hits, table[CUR].health) == (49, "dead")
    assert table.fight.scene.last_side == "party"
    assert table.end_turn(2).up is None
    with pytest.raises(InputError, match="is dead"):
        table.do(rulings.heal, CUR, 5)


def test_further_blows_land_on_their_own_foes(table):
    first = table.play(ASH, CUR, "10 10 10 10 5 5", "lightning-attack", "dual-strike")
    dual = dual_strike(first, table.planned(ASH, BO), TypedDice(""))
    table.do(strike, ASH, AttackChoices(), [first, dual, lightning_attack(first).resolve("4 4")])
    assert (table[CUR].hits, table[BO].hits, table[ASH].ap) == (100 - 51 - 5, 100 - 51, 1)


def test_a_block_costs_the_defender_ap(table):
    table.attack(ASH, CUR, "3 3  5 5", foe_blocks=True)
    assert (table[CUR].hits, table[CUR].ap) == (100, 2)
    with pytest.raises(InputError, match="Block takes 3 AP"):
        table.turn_of(BO).attack(BO, CUR, "3 3  5 5", foe_blocks=True)


def test_a_bow_needs_loading_unless_rapid_reload_is_bought():
    table = Table(weapon_kind="bow").initiative().attack(ASH, CUR, ONE_POINT, "rapid-reload")
    assert table.end_turn(3).up == ASH
    table.attack(ASH, CUR, "3 3").end_round().initiative()
    with pytest.raises(InputError, match="must reload"):
        table.attack(ASH, CUR, "3 3")
    assert table.do(actions.act, ASH, Step(action="load-bow")).attack(ASH, CUR, "3 3")[ASH].ap == 0


def test_multiple_attacks_the_rest_at_the_end_of_the_round(table):
    table.do(declare_multiple, ASH, 2, shares=(10, 6))
    assert table.planned(ASH, CUR).total_bonus == 10
    table.attack(ASH, CUR, "2 2")
    with pytest.raises(InputError, match="end of the round"):
        table.attack(ASH, CUR, "2 2")
    assert [table.end_turn().up for _ in range(3)] == [BO, CUR, ASH]
    assert table.planned(ASH, CUR).total_bonus == 6
    assert table.attack(ASH, CUR, "2 2").end_turn().up is None


def test_a_stun_between_attacks_costs_the_rest_and_the_next_turn(table):
    table.overrule(ASH, hasted=True).attack(ASH, CUR, "2 2").end_turn(2)
    assert table[ASH].ap == 6
    assert table.attack(CUR, ASH, f"{TWO_POINTS} 1 2", "stunning-blow").end_turn().up is None
    assert table.initiative().up == BO
    assert table.end_round().initiative().up == ASH


def test_holding_and_canceling_change_the_order(table):
    with pytest.raises(InputError, match="below your own"):
        table.do(actions.hold, ASH, 18)
    assert table.do(actions.hold, ASH, 6).up == BO
    assert table.do(cancel, CUR).up == CUR
    assert table.planned(CUR, ASH).total_bonus == 10
    assert [table.end_turn().up, table.end_turn().up, table[ASH].ap] == [BO, ASH, 4]


def test_set_initiative_running_and_an_action_that_runs_over(table):
    table.do(actions.act, ASH, Step(action="set-initiative")).do(
        actions.act, ASH, Step(action="run")
    )
    assert table.planned(ASH, CUR).total_bonus == 18
    table.turn_of(BO).do(
        actions.act, BO, Step(action="load-heavy-crossbow")
    ).end_round().initiative("6 6 3 3")
    assert (table[ASH].count, table[BO].ap) == (20, 0)
    assert table.end_round()[BO].ap == 5


def test_fighting_defensively_lasts_the_round(table):
    table.do(fight_defensively, CUR, 7)
    assert (table.planned(ASH, CUR).target, table.planned(CUR, ASH).total_bonus) == (27, 13)
    assert table.end_round().planned(ASH, CUR).target == 20


def test_joining_and_leaving_in_mid_round(table):
    table.do(rulings.join, [FIGHTERS[2]] * 2).overrule(4, count=15)
    assert [each.name for each in table.fight.scene.fighters[3:]] == ["Cur 2", "Cur 3"]
    assert [table.do(rulings.remove, ASH).up, table.end_turn().up] == [4, BO]
    assert table.end_turn(2).up is None


def test_healing_stops_at_full_and_brings_back_the_helpless(table):
    table.do(rulings.hurt, CUR, 100)
    assert table[CUR].health == "helpless"
    table.do(rulings.heal, CUR, 500)
    assert (table[CUR].hits, table[CUR].health) == (100, "fighting")


def test_an_overruling_is_logged_and_changes_later_rolls(table):
    table.overrule(CUR, sheet__defense=11, hits=0)
    assert table.log == (
        "The GM overrules Cur. Defense (DEF): 20 → 11; Hits left: 100 → 0; "
        "Health: fighting → helpless.",
    )
    assert table.planned(ASH, CUR).target == 11


def test_undo_and_redo(table):
    fight, before = table.fight, table.fight.scene
    after = table.attack(ASH, CUR, ONE_POINT, "bleeder").fight.scene
    fight.undo()
    assert fight.scene == before
    fight.redo()
    assert fight.scene == after
    fight.undo()
    table.end_turn()
    assert not fight.can_redo
    assert "Bleeder" not in fight_log(fight).text()


def test_a_new_fight_keeps_wounds_and_drops_conditions(table):
    table.turn_of(CUR).attack(CUR, ASH, "9 9", "knock-prone", spot="left leg")
    ash = Fight.start(FIGHTERS[2:], wounded=table.fight.scene.party).scene[ASH]
    assert (ash.hits, ash.wound("left leg").damage, ash.prone, ash.count) == (81, 19, False, None)


def test_hits_by_round(table):
    table.attack(ASH, CUR, ONE_POINT, "bleeder").end_round().do(rulings.heal, CUR, 2)
    assert table.fight.hits_by_round()["Cur"] == {0: 100, 1: 88, 2: 90}


def test_renumbering_the_round_passes_no_time(table):
    boost = Boost(name="Ruling", on="attack", amount=3, round=2)
    table.overrule(ASH, boosts=[boost], bleeding=1).do(rulings.renumber_round, 7)
    assert (table.fight.scene.round, table.up, table[ASH].hits) == (7, ASH, 100)
    assert table.planned(ASH, CUR).total_bonus == 20
    assert table.end_round().planned(ASH, CUR).total_bonus == 23
    assert Fight.read(Fight.kind, table.fight.to_bytes()).scene.round == 8
    with pytest.raises(InputError, match="round 8 already"):
        table.do(rulings.renumber_round, 8)


def test_counting_the_round_back_redraws_the_rounds_that_come_again(table):
    table.overrule(CUR, bleeding=1).end_round().initiative().end_round().initiative().end_round()
    assert table.fight.hits_by_round()["Cur"] == {0: 100, 1: 99, 2: 98, 3: 97}
    table.do(rulings.renumber_round, 2).initiative().end_round()
    assert table.fight.hits_by_round()["Cur"] == {0: 100, 1: 99, 2: 96}
