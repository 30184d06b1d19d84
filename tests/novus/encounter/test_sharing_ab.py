"""No point of AB serves twice."""

import pytest

from novus_widgets.dice.sources import TypedDice
from novus_widgets.novus.combat.play import lightning_attack
from novus_widgets.novus.encounter import actions, round_start
from novus_widgets.novus.encounter.canceling import cancel
from novus_widgets.novus.encounter.sharing_ab import declare_multiple, fight_defensively
from novus_widgets.novus.round.steps import Step
from tests.novus.encounter.table import ASH, BO, CUR, Table, refused

DISARM = ("5 5  1 2  7 3", "disarm-foe")


@pytest.fixture
def table():
    return Table().initiative()


def surprised(dice):
    table = Table().do(round_start.roll_surprise, TypedDice("2 2"), ambushers=["party"])
    return table.initiative(f"9 9  6 6  {dice}")


def test_ab_that_is_in_use_cannot_also_go_to_def(table):
    table.declare(CUR, "block").do(declare_multiple, BO, 2).attack(
        ASH, CUR, "3 3  5 5", foe_blocks=True
    )
    for who in (ASH, BO, CUR):
        refused("already used", table.do, fight_defensively, who, 20)


def test_points_in_def_stay_there_and_are_paid_for(table):
    table.do(fight_defensively, CUR, 20)
    refused("already moved 20 AB", table.do, fight_defensively, CUR, 0)
    refused("with that weapon", table.attack, CUR, ASH, "2 2", style="brawling")
    assert table.planned(CUR, ASH).total_bonus == 0


def test_those_who_cannot_act_cannot_move_points(table):
    refused("stunned", table.overrule(CUR, stunned=1).do, fight_defensively, CUR, 5)
    refused("lost this round", surprised("3 3").do, fight_defensively, CUR, 5)


def test_the_surprised_have_half_their_ab_and_one_attack():
    table = surprised("10 9 2")
    refused("While surprised, you get only one melee attack", table.do, declare_multiple, CUR, 2)
    refused("from 0 to 10", table.do, fight_defensively, CUR, 11)
    table.do(fight_defensively, CUR, 10)
    assert (table.planned(ASH, CUR).target, table.planned(CUR, ASH).total_bonus) == (30, 0)


def test_the_surprised_move_ab_only_for_a_melee_attack():
    table = surprised("10 9 2").do(fight_defensively, CUR, 10).turn_of(CUR)
    refused("must be a melee attack", table.do, actions.dodge, CUR, TypedDice("4 4"))
    table = surprised("10 9 2").declare(CUR, "dodge")
    refused("part of a melee attack", table.do, fight_defensively, CUR, 10)


def test_a_cancel_does_not_buy_both_a_dodge_and_points_in_def(table):
    refused("has canceled", table.do(cancel, CUR).do, fight_defensively, CUR, 10)
    assert table.do(actions.dodge, CUR, TypedDice("4 4")).planned(ASH, CUR).target == 26


def test_once_declaring_has_closed_ab_is_moved_on_ones_own_count_or_by_a_ruling(table):
    refused("own turn", table.end_turn().do, fight_defensively, CUR, 10)
    assert table.do(fight_defensively, BO, 10).planned(CUR, BO).target == 30
    assert "by the GM's ruling" in table.do(fight_defensively, CUR, 10, free=True).log[0]


def test_the_disarmed_lose_declared_attacks_and_block_as_brawlers(table):
    table.do(declare_multiple, CUR, 2, shares=(16, 0)).attack(ASH, CUR, *DISARM)
    assert (table.planned(CUR, ASH).total_bonus, table[CUR].ap) == (0, 5)
    assert table.planned(BO, CUR, foe_blocks=True).block.total_bonus == 0


def test_no_ap_come_back_once_an_attack_is_made(table):
    table.do(declare_multiple, ASH, 2).attack(ASH, CUR, "2 2").end_turn(2).attack(CUR, ASH, *DISARM)
    assert (table[ASH].shares, table[ASH].ap) == ((), 0)


def test_points_in_def_go_with_the_weapon_at_once():
    table = Table(attack_bonus=50).initiative().do(fight_defensively, CUR, 10)
    result = table.play(ASH, CUR, DISARM[0], "disarm-foe", "lightning-attack")
    assert (result.attack.target, lightning_attack(result).target) == (30, 20)
    assert table.attack(ASH, CUR, *DISARM).planned(BO, CUR).target == 20


def test_attacks_go_to_no_more_foes_than_declared():
    def second_on_another(foes):
        table = Table().initiative().do(declare_multiple, ASH, 2, foes)
        return table.attack(ASH, CUR, "2 2").end_turn(3).attack(ASH, BO, "7 7")

    refused("against 1 foe", second_on_another, 1)
    assert second_on_another(2)[BO].hits == 98  # a share of (20 − 6) / 2, so a margin of 1


def test_canceling_takes_back_what_was_only_declared(table):
    table.do(fight_defensively, CUR, 4).do(declare_multiple, CUR, 2).do(cancel, CUR)
    assert (table[CUR].ap, table.planned(ASH, CUR).target) == (5, 20)
    assert table.do(actions.dodge, CUR, TypedDice("5 5"))[CUR].ap == 3


def test_canceling_leaves_the_penalty_of_a_run(table):
    table.do(actions.act, ASH, Step(action="run")).do(actions.hold, ASH, 3).do(cancel, ASH)
    assert table.planned(ASH, CUR, fast=True).total_bonus == 10 - 4 - 2
    assert table.attack(ASH, CUR, "2 2", fast=True)[ASH].ap == 0


def test_attack_boost_is_ab():
    table = Table(attack_bonus=28).initiative().attack(ASH, CUR, "6 6", "attack-boost")
    table.end_round().initiative()
    assert table.planned(CUR, ASH, foe_blocks=True).block.total_bonus == 30
    assert table.planned(ASH, CUR, foe_blocks=True).block.target == 10 + 30
    assert table.planned(ASH, CUR).replace(canceled=True).total_bonus == 15
    refused("allows 3 attacks", table.do, declare_multiple, ASH, 4)
    assert table.do(declare_multiple, ASH, 2)[ASH].shares == (13, 13)
    assert table.planned(ASH, CUR).total_bonus == 13


def test_useless_limbs(table):
    def maim(spot):
        table.attack(ASH, CUR, "9 4", spot=spot, free=True)  # 14 damage, over a Con of 13

    maim("left leg")
    refused("left leg is useless", table.do, actions.dodge, CUR, TypedDice("5 5"))
    maim("weapon arm")
    assert dict(table.planned(BO, CUR, foe_blocks=True).block.terms) == {
        "Bonus": 20,
        "Off hand": -4,
    }
    maim("other arm")
    refused("other arm is useless", table.turn_of(BO).attack, BO, CUR, "3 3  5 5", foe_blocks=True)


def test_inspiring_nobody_is_told_as_that():
    table = Table(side="").initiative().attack(ASH, CUR, "10 9 1", "inspiring-attack")
    assert table.log[-1].endswith("has no allies, so this has no effect.")
