"""When a fighter may act, and what canceling, snags and First Aid do in a fight."""

import pytest

from novus_widgets.dice.sources import TypedDice
from novus_widgets.novus.combat.play import stray_attack, take_snags
from novus_widgets.novus.encounter import actions, first_aid, rulings, turns
from novus_widgets.novus.encounter.attacks import AttackChoices
from novus_widgets.novus.encounter.blows import strike
from novus_widgets.novus.encounter.canceling import cancel
from novus_widgets.novus.encounter.sharing_ab import declare_multiple, fight_defensively
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.ruleset.rules import HouseRules
from tests.novus.encounter.table import ASH, BO, CUR, Table, refused


@pytest.fixture
def table():
    return Table().initiative()


def do(table, who, *keys):
    for key in keys:
        table.do(actions.act, who, Step(action=key))
    return table


def said(table):
    return " ".join(table.log)


def test_acting_out_of_turn_is_a_cancel_or_a_ruling(table):
    refused("not Cur's turn", table.attack, CUR, ASH, "3 3")
    refused("not Cur's turn", do, table, CUR, "cast-spell")
    refused("Ash's turn is over", table.end_turn().attack, ASH, CUR, "3 3")
    refused("no initiative", Table().attack, ASH, CUR, "3 3")
    assert "(the GM's ruling, for no AP)" in said(table.attack(ASH, CUR, "3 3", free=True))
    assert do(table, CUR, "counterspell")[CUR].ap == 3


def test_what_was_done_before_canceling_still_counts(table):
    table.overrule(CUR, hasted=True).declare(CUR, "counterspell", "move")
    do(table, CUR, "counterspell").do(cancel, CUR)
    refused("allows 1 spell", do, table, CUR, "instant-spell")
    do(table.end_turn(), ASH, "move", "move").do(cancel, ASH)
    refused("up to 3 AP, not 4", do, table, ASH, "move", "move")


def test_a_melee_attack_after_a_canceled_one_needs_another_foe(table):
    table.do(cancel, CUR, ASH)
    refused("another target", table.attack, CUR, ASH, "5 5")
    assert table.attack(CUR, BO, "5 5")[BO].hits == 99  # 10 + 10 against 20, and 5 − 4


def test_another_action_after_canceling_takes_minus_five(table):
    assert "Canceled action −5" in said(do(table.do(cancel, CUR), CUR, "cast-spell"))


def test_last_rounds_action_can_be_canceled():
    table = Table(weapon_kind="crossbow").initiative().overrule(ASH, unloaded=True)
    do(table, ASH, "load-heavy-crossbow").end_round().initiative().do(cancel, ASH)
    assert (table[ASH].ap, table[ASH].unloaded) == (5, True)


def test_the_rest_of_multiple_attacks_must_be_made_while_their_foe_stands():
    def at_the_end():
        table = Table().initiative().do(declare_multiple, ASH, 2)
        return table.attack(ASH, CUR, "2 2").end_turn(3)

    refused("must make the rest", at_the_end().end_turn)
    assert at_the_end().do(rulings.hurt, CUR, 100).end_turn().up is None
    assert "by the GM's ruling" in said(at_the_end().do(turns.end_turn, free=True))


def test_a_useless_limb_rules_out_what_needs_it(table):
    table.overrule(
        ASH, wounds=[{"spot": "left leg", "useless": True}, {"spot": "other arm", "useless": True}]
    )
    refused("left leg is useless", do, table, ASH, "run")
    refused("other arm is useless", do, table, ASH, "load-bow")
    assert do(table, ASH, "move", "draw-weapon")[ASH].ap == 3


def test_new_rules_bring_their_action_points_at_once():
    table = Table().do(rulings.change_rules, HouseRules(changes=[("round.action_points", 6)]))
    assert [each.ap for each in table.initiative().fight.scene.fighters] == [6, 6, 6]


def test_only_melee_meets_a_block():
    archer = Table(weapon_kind="bow").initiative()
    refused("Only a melee attack", archer.attack, ASH, CUR, "3 3", foe_blocks=True)
    refused("with a ranged weapon", archer.turn_of(CUR).attack, CUR, ASH, "3 3", foe_blocks=True)


@pytest.mark.parametrize(
    ("first", "second", "field", "turns_left"),
    [
        ("10 10 5 5 1 2", "10 10 5 5 1 2", "stunned", 2),
        ("10 10 5 5", "10 10 5 5", "dazed", 1),
    ],
)
def test_the_longer_of_two_stuns_or_dazes_holds(table, first, second, field, turns_left):
    boons = ("stunning-blow-2", "stunning-blow") if field == "stunned" else ("daze-foe",) * 2
    table.attack(ASH, CUR, first, boons[0]).end_turn().attack(BO, CUR, second, boons[1])
    assert getattr(table[CUR], field) == turns_left


def test_shuffles_are_told_as_one_and_armor_that_stops_a_blow_is_named(table):
    table.overrule(CUR, sheet__armor=99).attack(ASH, CUR, "10 10 5 5", *["combat-shuffle"] * 3)
    assert "Armor stops it all." in said(table) and said(table).endswith("Both shift 15 ft.")


def fumble(snag, dice="", **ash):
    """Ash misses by 38, which is three Snag Points."""
    table = Table(**ash).initiative().overrule(CUR, sheet__defense=60)
    result = take_snags(table.play(ASH, CUR, "1 1"), [snag], TypedDice(dice))
    return table, result


def snagged(snag, dice="", **ash):
    table, result = fumble(snag, dice, **ash)
    return table.do(strike, ASH, AttackChoices(), [result])


def test_snags_hurt_and_hinder_the_attacker():
    assert snagged("hurt-yourself", "9")[ASH].hits == 100 - (9 - 4)
    assert snagged("hurt-yourself", "3")[ASH].hits == 100
    assert snagged("pulled-muscle").end_round().planned(ASH, BO).total_bonus == 19
    assert snagged("slow-going").end_round()[ASH].ap == 0
    assert "alerts foes" in said(snagged("racket"))


def test_a_dropped_weapon_takes_a_round_and_a_broken_one_is_gone():
    dropped = snagged("butterfingers")
    refused("takes 5 AP", dropped.do, actions.pick_up, ASH)
    back = dropped.end_round().initiative().do(actions.pick_up, ASH)[ASH]
    assert (back.disarmed, back.ap) == (False, 0)
    shattered = snagged("shattered-weapon")
    assert (shattered[ASH].hits, shattered.planned(ASH, BO).total_bonus) == (100 - 2 * 5, 0)
    refused("no weapon to pick up", shattered.do, actions.pick_up, ASH)
    assert not do(shattered, ASH, "draw-weapon")[ASH].disarmed
    clawed = snagged("shattered-weapon", weapon_kind="natural-edged")[ASH]
    assert (clawed.hits, clawed.disarmed, clawed.ap) == (100, False, 2)


def test_friendly_fire_is_a_new_roll_with_no_points():
    table, result = fumble("friendly-fire")
    stray = stray_attack(result, table.planned(ASH, BO), TypedDice("9 9"))
    assert (table.do(strike, ASH, AttackChoices(), [result, stray])[BO].hits, stray.earned) == (
        81,
        0,
    )


def test_a_reworded_snag_is_left_to_the_gm():
    rules = HouseRules(changes=[("snags.hurt-yourself.text", "You take 1d4.")])
    table = Table().do(rulings.change_rules, rules).initiative().overrule(CUR, sheet__defense=60)
    result = take_snags(table.play(ASH, CUR, "1 1"), ["hurt-yourself"], TypedDice(""))
    assert said(table.do(strike, ASH, AttackChoices(), [result])).endswith("You take 1d4.")


@pytest.mark.parametrize(
    ("aid", "skills", "just_enough", "one_short"),
    [
        ("bleeding", {"First Aid": 6}, "7 8", "7 7"),  # TN 15 + 3 × 2
        ("stabilize", {"First Aid": 9}, "8 8", "8 7"),  # TN 25
        ("bleeding", {}, "10 9 7", "10 9 6"),  # and 5 more with no ranks
    ],
)
def test_first_aid(aid, skills, just_enough, one_short):
    def after(dice):
        table = Table(skills=skills).initiative().overrule(BO, hits=-3, bleeding=2)
        table.do(first_aid.give_aid, ASH, BO, aid, 3, TypedDice(dice))
        return table[ASH].ap, table[BO].bleeding, table[BO].stable, table[BO].health

    assert after(just_enough) == (2, 0, aid == "stabilize", "helpless")
    assert after(one_short) == (2, 2, False, "helpless")


def test_an_archer_may_keep_a_place_to_brawl():
    def shot():
        return Table(weapon_kind="bow").initiative().attack(ASH, CUR, "2 2")

    assert shot().end_turn(3).up is None
    assert shot().do(turns.end_turn, again=True).end_turn(2).up == ASH


def test_canceling_does_not_shake_off_a_slow_attack():
    assert snagged("slow-going").end_round().initiative().do(cancel, ASH)[ASH].ap == 0


def test_with_haste_multiple_attacks_may_follow_a_single_one(table):
    table.overrule(ASH, hasted=True).attack(ASH, CUR, "3 3").do(declare_multiple, ASH, 2)
    assert (table.end_turn(3).up, table[ASH].shares) == (ASH, (8, 8))


def test_a_weapon_is_loaded_only_by_its_own_action():
    table = Table(weapon_kind="crossbow", listed_weapon="heavy-crossbow").initiative()
    for wrong in ("load-bow", "load-light-crossbow"):
        refused("another action: Load a heavy crossbow", do, table, ASH, wrong)


def test_no_points_go_to_def_once_the_turn_is_over(table):
    refused("turn is over", table.end_turn().do, fight_defensively, ASH, 5)
