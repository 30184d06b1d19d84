"""Declaring, canceling and holding. Ash is on count 18, Bo on 12 and Cur on 6."""

import pytest

from novus_widgets.fight.viewers import player
from novus_widgets.novus.encounter import commands as c
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.round.plan import RoundPlan
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.ruleset.rules import HouseRules
from tests.novus.encounter.table import ASH, BO, CUR, FIGHTERS, SHEET, Table, action, refused

DASH = Step(action="simultaneous", name="Run 10 ft and draw", ap=1, parts=("move", "draw-weapon"))
KICK = Step(action="simple", name="Kick the rope", ap=1, roll="Dex Save")


@pytest.fixture
def table():
    return Table().initiative()


DOG, ELK = 4, 5


@pytest.fixture
def pack():
    """Dog on count 4 and Elk on 2 are on Cur's side."""
    table = Table()
    table.fight = Fight.start([*FIGHTERS, *(FIGHTERS[2].replace(name=n) for n in ("Dog", "Elk"))])
    return table.initiative("9 9  6 6  3 3  2 2  1 1")


def strike(foe, fast=False):
    return action("melee-attack", foe, fast=fast)


def test_the_rulebooks_example(table):
    table.overrule(ASH, disarmed=True)  # the sword is sheathed
    refused("takes 4 AP, and Ash has 3 left", table.declare, ASH, DASH, KICK, strike(CUR))
    refused("no weapon for a melee attack", table.declare, ASH, KICK, strike(CUR, fast=True))
    table.declare(ASH, DASH, KICK, strike(CUR, fast=True))
    table.do(c.TakeAction(who=ASH, step=DASH)).do(c.TakeAction(who=ASH, step=KICK))
    table.do(c.RollChecks(fighters=[ASH], skill="Dex Save"), "2 3")
    assert table.log == ("Ash rolls Dex Save: 15 (dice 2, 3; Bonus +10) against TN 15. A success.",)
    assert table.planned(ASH, CUR, fast=True).total_bonus == 20 - 4
    assert (table.attack(ASH, CUR, "3 3", fast=True)[ASH].ap, table[CUR].hits) == (0, 97)


def test_a_dodge_out_of_turn_cancels_the_round(table):
    table.do(c.RollDodge(who=CUR), "4 4")
    assert (table.up, table.planned(ASH, CUR).target) == (ASH, 26)
    assert table.log[0] == "Cur cancels the declared action and acts now."
    assert table.end_turn(2).up is None


def test_a_block_out_of_turn_cancels_the_round_and_is_the_one_choice(table):
    table.overrule(CUR, hasted=True).attack(ASH, CUR, "3 3  5 5", foe_blocks=True)
    refused("just one of these", table.do, c.RollDodge(who=CUR), "4 4")
    assert table.end_turn(2).up is None


def test_a_daze_through_a_failed_block_waits_for_the_next_turn(table):
    table.attack(ASH, CUR, "5 5  2 2", "daze-foe", foe_blocks=True).end_round()
    assert table.planned(CUR, ASH).total_bonus == 16


def test_a_block_that_no_hit_calls_for_cancels_nothing(table):
    table.overrule(CUR, sheet__defense=25).attack(ASH, CUR, "2 2", foe_blocks=True)
    assert (table.end_turn(2).up, table[CUR].ap) == (CUR, 5)


def test_a_declared_dodge_comes_at_any_time_and_keeps_the_attack(table):
    table.declare(CUR, "dodge", strike(ASH, fast=True)).declare(ASH, "dodge", "move")
    table.do(c.RollDodge(who=CUR), "4 4").end_turn().do(c.RollDodge(who=ASH), "4 4").end_turn()
    assert (table.up, table.planned(CUR, ASH, fast=True).total_bonus) == (CUR, 16)


def test_after_the_turn_nothing_is_left_to_cancel_for_a_dodge(table):
    table.attack(ASH, CUR, "3 3", fast=True).end_turn()
    refused("no action left to cancel", table.do, c.RollDodge(who=ASH), "4 4")


def test_one_who_declared_nothing_may_dodge_and_attack_on_their_count(table):
    table.do(c.RollDodge(who=ASH), "4 4").attack(ASH, CUR, "3 3", fast=True)
    assert (table[ASH].dodge, table[CUR].hits) == (6, 97)


def test_anything_but_the_declaration_takes_a_cancel_on_ones_own_count_too(table):
    table.declare(ASH, strike(CUR))
    refused("did not declare that", table.do, c.TakeAction(who=ASH, step=Step(action="move")))
    refused("did not declare that", table.attack, ASH, CUR, "3 3", fast=True)
    refused("declared that attack on Cur", table.attack, ASH, BO, "3 3")
    table.do(c.Cancel(who=ASH))
    refused("another target", table.attack, ASH, CUR, "5 5")
    assert table.attack(ASH, BO, "5 5")[BO].hits == 99  # at half AB


def test_a_fighter_whose_target_has_fallen_may_choose_another(table):
    table.declare(ASH, strike(CUR)).do(c.Hurt(who=CUR, hits=100))
    assert table.attack(ASH, BO, "3 3")[BO].hits == 93


def test_so_may_one_whose_target_has_left_even_if_a_newcomer_has_its_number(table):
    table.declare(ASH, action("multiple-attacks", CUR)).declare(BO, strike(CUR))
    table.do(c.Remove(who=CUR)).do(c.Join(fighters=[SHEET.replace(name="Dog")]))
    assert table[CUR].name == "Dog"
    table.do(c.DeclareAttacks(who=ASH, attacks=2)).attack(ASH, BO, "7 7").end_turn()
    assert table.attack(BO, ASH, "3 3")[ASH].hits == 93


def test_new_rules_withdraw_a_declaration_whose_action_they_lack(table):
    row = [("round.actions.taunt.name", "Taunt"), ("round.actions.taunt.ap", 1)]
    table.do(c.ChangeRules(rules=HouseRules(changes=row))).declare(ASH, "taunt").declare(BO, "move")
    table.do(c.ChangeRules(rules="standard"))
    assert (table[ASH].declared, table[BO].declared) == (None, (action("move"),))


def test_what_was_declared_to_follow_an_attack_can_still_be_canceled(table):
    table.overrule(ASH, hasted=True).declare(ASH, strike(CUR), "cast-spell").attack(ASH, CUR, "3 3")
    assert table.do(c.Cancel(who=ASH)).attack(ASH, BO, "5 5")[BO].hits == 99  # at half AB
    refused("just one of these", table.do, c.TakeAction(who=ASH, step=Step(action="move")))
    plan = RoundPlan(steps=["melee-attack", "move"], done=1, canceled_for=["draw-weapon"])
    assert plan.legal and plan.replace(done=0, first_attack_made=True).legal
    assert not plan.replace(steps=["melee-attack"], done=0, first_attack_made=True).legal


def test_declaring_closes_when_the_first_action_resolves(table):
    refused("once this round's initiative", Table().declare, ASH, "move")
    table.declare(BO, "move").do(c.Hurt(who=BO, hits=1)).declare(BO, "run").attack(ASH, CUR, "3 3")
    refused("too late to declare", table.declare, CUR, "move")
    refused("too late to declare now", table.do, c.FightDefensively(who=BO, points=2))
    assert table.end_round().initiative().declare(CUR, "move")[BO].declared is None


def test_a_hasted_fighter_cannot_drop_a_declared_second_attack(table):
    table.overrule(ASH, hasted=True).declare(ASH, strike(CUR), strike(CUR)).attack(ASH, CUR, "3 3")
    refused("rest cannot be canceled", table.do, c.Cancel(who=ASH))
    refused("rest cannot be canceled", table.end_turn().do, c.RollDodge(who=ASH), "4 4")
    refused("must make the rest", table.end_turn(2).end_turn)
    assert table.attack(ASH, CUR, "3 3").end_turn().up is None


def test_nor_a_second_shot_by_not_loading_nor_multiple_attacks_after_a_single_one():
    shot = action("missile-attack", CUR)
    table = Table(weapon_kind="bow").initiative().overrule(ASH, hasted=True)
    table.declare(ASH, shot, "load-bow", shot).attack(ASH, CUR, "3 3").end_turn(3)
    refused("must make the rest", table.end_turn)
    table = Table().initiative().overrule(ASH, hasted=True).attack(ASH, CUR, "3 3")
    refused(
        "must make the rest", table.do(c.DeclareAttacks(who=ASH, attacks=2)).end_turn(3).end_turn
    )


def test_a_hasted_fighter_who_declared_one_attack_has_no_second(table):
    table.overrule(ASH, hasted=True).declare(ASH, strike(CUR)).attack(ASH, CUR, "3 3")
    assert table.end_turn(3).up is None


def test_multiple_attacks_go_to_their_declared_targets(table):
    table.declare(CUR, action("multiple-attacks", BO)).end_turn(2)
    refused("against 1 foe", table.do, c.DeclareAttacks(who=CUR, attacks=2, foes=2))
    refused(
        "these attacks on Bo",
        table.do(c.DeclareAttacks(who=CUR, attacks=2)).attack,
        CUR,
        ASH,
        "7 7",
    )


def test_multiple_attacks_on_two_foes_pay_for_two_and_reach_both(pack):
    pack.declare(ASH, action("multiple-attacks", CUR, DOG))
    refused("against 2 foes", pack.do, c.DeclareAttacks(who=ASH, attacks=2, foes=1))
    assert pack.do(c.DeclareAttacks(who=ASH, attacks=2))[ASH].shares == (7, 7)  # 20 − 4 − 2
    refused("these attacks on Cur and Dog", pack.attack, ASH, ELK, "7 7")
    pack.attack(ASH, CUR, "7 7").end_turn(5)
    refused("must still attack Dog", pack.attack, ASH, CUR, "7 7")
    assert pack.attack(ASH, DOG, "7 7")[DOG].hits == 98


@pytest.mark.parametrize(("foes", "shares"), [(None, (8, 8)), (2, (7, 7))])
def test_the_place_of_a_target_who_fell_beforehand_can_be_given_up_or_filled(pack, foes, shares):
    pack.declare(ASH, action("multiple-attacks", CUR, DOG)).do(c.Hurt(who=DOG, hits=100))
    assert pack.do(c.DeclareAttacks(who=ASH, attacks=2, foes=foes))[ASH].shares == shares
    if foes:
        assert pack.attack(ASH, ELK, "7 7")[ELK].hits == 98
    else:
        refused("these attacks on Cur", pack.attack, ASH, ELK, "7 7")


@pytest.mark.parametrize("plan", [[], [action("multiple-attacks", CUR)]])
def test_multiple_attacks_may_move_on_from_a_target_who_falls(pack, plan):
    pack.overrule(CUR, hits=1).declare(ASH, *plan).do(c.DeclareAttacks(who=ASH, attacks=3))
    assert pack.attack(ASH, CUR, "9 9").end_turn(4).end_turn().up is None
    pack.fight.undo()
    assert pack.attack(ASH, DOG, "9 9")[DOG].hits == 97  # a share of (20 − 8) / 3
    refused("on Dog|against 1 foe", pack.attack, ASH, ELK, "9 9")
    refused("must make the rest", pack.end_turn)


def test_targets_that_cannot_be_attacked_are_not_declared(pack):
    everyone = action("multiple-attacks", BO, CUR, DOG, ELK)
    refused("allows 3 attacks, not 4", pack.declare, ASH, everyone)
    refused("Dog is dead", pack.do(c.Hurt(who=DOG, hits=200)).declare, ASH, strike(DOG))


@pytest.mark.parametrize(("plan", "bonus"), [(strike(ASH), 20), ("block", 18)])
def test_a_declared_run_hinders_a_block_unless_the_block_cancels_it(table, plan, bonus):
    table.declare(CUR, "run", plan)
    assert table.planned(ASH, CUR, foe_blocks=True).block.total_bonus == bonus


def test_an_ordinary_and_a_defensive_spell_are_different_actions(table):
    spell, ward = Step(action="instant-spell"), Step(action="instant-spell", defensive=True)
    table.declare(CUR, spell, "move").declare(ASH, ward)
    refused("did not declare that", table.do, c.TakeAction(who=ASH, step=spell))
    assert table.do(c.TakeAction(who=CUR, step=ward))[CUR].turn == "done"


def test_an_unlisted_action_is_known_by_its_name(table):
    aid = c.GiveFirstAid(who=ASH, patient=BO, aid="bleeding", ap=3)
    table.overrule(BO, bleeding=1).declare(ASH, Step(action="complex", name="Light a fire", ap=3))
    refused("did not declare that", table.do, aid, "9 9")
    table.declare(ASH, Step(action="complex", name="first aid", ap=3))
    assert table.do(aid, "9 9")[ASH].declared == ()


@pytest.mark.parametrize("key", ["melee-attack", "multiple-attacks", "dodge", "block", "hold"])
def test_paying_for_an_action_does_not_stand_for_taking_it(table, key):
    refused("command of its own", table.do, c.TakeAction(who=ASH, step=Step(action=key)))


@pytest.mark.parametrize(
    ("step", "turns_left"),
    [
        (Step(action="move"), 1),
        (Step(action="instant-spell"), 1),
        (Step(action="instant-spell", defensive=True), 0),
    ],
)
def test_a_stun_in_an_interrupted_turn_takes_one_whole_turn(table, step, turns_left):
    table.do(c.Hold(who=ASH)).do(c.TakeAction(who=BO, step=step)).do(c.EndHold(who=ASH))
    table.attack(ASH, BO, "10 9 2  1 1", "stunning-blow").end_round()
    assert table[BO].stunned == turns_left


def test_a_daze_from_a_canceler_covers_the_next_attack(table):
    table.attack(ASH, CUR, "3 3").do(c.Cancel(who=CUR)).attack(CUR, ASH, "10 9 2", "daze-foe")
    assert table.end_round().initiative().planned(ASH, CUR).total_bonus == 16


def test_a_stun_is_not_spent_on_a_turn_that_a_dodge_has_used_up(table):
    table.declare(BO, "dodge").do(c.RollDodge(who=BO), "4 4")
    table.do(c.Cancel(who=CUR)).do(c.RollDodge(who=CUR), "4 4")
    table.do(c.HurtBoxEntry(fighters=[BO, CUR], text="stunned 1")).end_round()
    assert (table[BO].stunned, table[CUR].stunned) == (1, 1)


def test_a_declared_run_hinders_the_rolls_that_come_before_it(table):
    table.declare(ASH, strike(CUR), "run")
    assert table.planned(ASH, CUR).total_bonus == 18
    table.attack(ASH, CUR, "3 3").do(c.TakeAction(who=ASH, step=Step(action="run")))
    assert (table.log, table.planned(ASH, CUR).total_bonus) == (("Ash: Run (1 AP).",), 18)


def test_a_holder_names_no_count_and_steps_in_when_they_like(table):
    assert table.do(c.Hold(who=ASH)).end_turn().up == CUR
    assert table.do(c.EndHold(who=ASH), asker=player(ASH)).up == ASH
    assert (table.planned(ASH, CUR).total_bonus, table[ASH].ap, table.end_turn().up) == (20, 4, CUR)


def test_a_holder_pays_once_and_is_the_last_to_act_at_the_latest(table):
    table.do(c.Hold(who=ASH, until=5)).do(c.Hold(who=ASH, until=12))
    assert (table.up, table[ASH].ap) == (ASH, 4)
    assert table.do(c.Hold(who=ASH)).do(c.Hold(who=BO)).end_turn().up == ASH
    assert table.do(c.EndHold(who=BO)).up == BO
    assert (table.end_turn().up, table[ASH].ap) == (ASH, 4)


def test_the_count_never_goes_back_for_a_holder(table):
    table.do(c.Hold(who=ASH)).end_turn()
    refused("count 7 has passed", table.do, c.Hold(who=ASH, until=7))
    assert table.end_turn().attack(ASH, CUR, "3 3").fight.scene.count < 6


@pytest.mark.parametrize("state", ["stunned", "helpless"])
@pytest.mark.parametrize("command", [c.EndHold(who=ASH), c.Hold(who=ASH, until=3)])
def test_a_holder_who_cannot_act_stays_as_they_are(table, state, command):
    table.do(c.Hold(who=ASH)).do(c.HurtBoxEntry(fighters=[ASH], text=state))
    refused(f"Ash is {state}", table.do, command)


def test_the_surprised_cannot_hold(table):
    refused("holding would leave", table.overrule(ASH, surprised=True).do, c.Hold(who=ASH))
    assert not RoundPlan(steps=["hold"], surprised=True).legal


def test_a_group_leaves_its_holders_waiting(pack):
    pack.overrule(DOG, sheet__name="Cur 2").overrule(ELK, sheet__name="Cur 3")
    pack.do(c.Hold(who=DOG)).end_turn(2).do(c.PlainTurn(foe=ASH, whole_group=True), "2 2  2 2")
    assert (pack.up, pack[DOG].is_holding, pack[ASH].hits) == (DOG, True, 90)


def test_a_plain_turn_keeps_to_a_declared_attack(table):
    table.declare(CUR, strike(BO)).end_turn(2).do(c.PlainTurn(foe=ASH), "2 2")
    assert (table[ASH].hits, table[BO].hits) == (100, 95)
    table.initiative().declare(CUR, "move").end_turn(2)
    refused("whole turn", table.do, c.PlainTurn())


def test_declarations_are_saved(table):
    fight = table.declare(CUR, "dodge", strike(ASH, fast=True)).do(c.Hold(who=BO)).fight
    assert Fight.read(Fight.kind, fight.to_bytes()).steps == fight.steps


@pytest.mark.parametrize(
    ("name", "bonus"), [("Dexterity Save", 10), ("constitution  save", 3), ("STRENGTH SAVE", 1)]
)
def test_a_save_can_be_named_in_full(name, bonus):
    scene = Table(constitution_save=3, strength_save=1).fight.scene
    assert c.RollChecks(fighters=[ASH], skill=name).check_for(scene, ASH).total_bonus == bonus


def test_saves_and_skills_for_several_fighters():
    table = Table(skills={"Climb": 7}).overrule(ASH, dazed=1)
    table.do(c.RollChecks(fighters=[ASH, BO], skill="Climb", tn=15, is_action=True), "6 6  9 9")
    assert table.log == (
        "Ash rolls Climb: 15 (dice 6, 6; Bonus +7; Dazed −4) against TN 15. A success.",
        "Bo rolls Climb: 18 (dice 9, 9; Bonus +0) against TN 20. A failure.",
    )
    table.do(c.RollChecks(fighters=[ASH, BO], skill="Speed Save", called={BO: 14}), "8 7")
    assert table.log == (
        "Ash rolls Speed Save: 15 (dice 8, 7; Bonus +0) against TN 15. A success.",
        "Bo rolls Speed Save: 14 (Called out +14) against TN 15. A failure.",
    )
