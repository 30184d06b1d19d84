"""The commands that a phone sends: an attack move by move, and rolls that are asked for."""

import pytest

from novus_widgets.fight.viewers import player
from novus_widgets.novus.encounter import commands as c
from novus_widgets.novus.encounter.attack_choices import AttackChoices
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.scene import MOST_REQUESTS
from tests.novus.encounter.table import ASH, BO, CUR, FIGHTERS, Table, refused

ASHS_PLAYER = player(ASH)
ATTACK = c.RollAttack(who=ASH, foe=CUR)


def test_an_attack_with_no_points_to_spend_is_over_at_once():
    table = Table().initiative().do(ATTACK, "2 2", asker=ASHS_PLAYER)
    assert (table[CUR].hits, table.fight.scene.attack) == (95, None)


def test_an_attack_waits_for_its_boons_and_one_undo_takes_it_all_back():
    table = Table().initiative().do(ATTACK, "10 9 2", asker=ASHS_PLAYER)
    assert table[CUR].hits == 100
    stun = c.ContinueAttack(who=ASH, after=1, bought=["stunning-blow"])
    table.do(stun, "2 2", asker=ASHS_PLAYER)
    assert (table[CUR].hits, bool(table[CUR].stunned)) == (100 - 22, True)
    table.fight.undo()
    assert (table[CUR].hits, table.fight.scene.attack) == (100, None)


def test_a_move_that_comes_twice_counts_once():
    table = Table().initiative().do(ATTACK, "6 6").do(c.ContinueAttack(who=ASH, after=1))
    refused("no unfinished attack", table.do, c.ContinueAttack(who=ASH, after=1))
    table = Table().initiative().do(ATTACK, "6 6")
    refused("has moved on", table.do, c.ContinueAttack(who=ASH, after=2))


def test_an_attack_keeps_its_dice_when_a_ruling_changes_its_points():
    table = Table().initiative().do(ATTACK, "6 6").overrule(CUR, sheet__defense=25)
    table.do(c.ContinueAttack(who=ASH, after=1))
    assert table[CUR].hits == 100 - (5 + 7 - 4)


def test_a_target_uses_the_dodge_that_it_declared():
    table = Table().initiative().declare(CUR, "dodge").do(ATTACK, "9 9  2 1")
    assert table[CUR].dodge and table[CUR].hits == 100
    assert table.log[0].startswith("Cur dodges")


def test_a_target_uses_the_block_that_it_declared():
    # The Block is 20 + 18 against 10 + Ash's AB of 20.
    table = Table().initiative().declare(CUR, "block").do(ATTACK, "2 2  9 9")
    assert (table[CUR].hits, table.log[-1]) == (100, "Blocked.")


@pytest.mark.parametrize(
    "command",
    [
        c.RollAttack(who=BO, foe=CUR),
        c.RollAttack(who=ASH, foe=CUR, free=True),
        c.RollAttack(who=ASH, foe=CUR, aim=AttackChoices(extra_damage=5)),
        c.RollAttack(who=ASH, foe=CUR, aim=AttackChoices(defense_modifiers={"Weak": -5})),
        c.MakeAttack(who=ASH, foe=CUR),
        c.AnswerRequest(who=BO, request=1),
        c.CloseRequest(request=1),
        c.SetVisibility(fighters=[CUR], visibility="revealed"),
        c.CallForInitiative(),
    ],
    ids=repr,
)
def test_a_player_cannot_send_what_is_the_gms_or_anothers(command):
    refused("Only the GM", Table().initiative().do, command, asker=ASHS_PLAYER)


def trap(table):
    """Everyone's Dex Save is +10. Cur's is rolled at once, and fails."""
    command = c.RollChecks(fighters=[ASH, BO, CUR], asked=[ASH, BO], skill="Dex Save", tn=20)
    return table.do(command, "2 2")


def test_a_request_records_who_waits_and_who_failed():
    table = trap(Table()).do(c.AnswerRequest(who=ASH, request=1), "5 5", asker=ASHS_PLAYER)
    [request] = table.fight.scene.requests
    assert (request.waiting, request.passed, request.failed) == ((BO,), (ASH,), (CUR,))
    refused("no longer asked of Ash", table.do, c.AnswerRequest(who=ASH, request=1))
    table.do(c.AnswerRequest(who=BO, request=1, called=19))
    assert table.fight.scene.requests[0].failed == (CUR, BO)
    assert Fight.read(Fight.kind, table.fight.to_bytes()).scene == table.fight.scene


def test_a_request_can_be_answered_during_anothers_attack():
    table = trap(Table().initiative()).do(ATTACK, "6 6")
    table.do(c.AnswerRequest(who=BO, request=1), "5 5").do(c.ContinueAttack(who=ASH, after=1))
    assert (table.fight.scene.requests[0].passed, table[CUR].hits) == ((BO,), 87)


def test_a_newcomer_does_not_inherit_the_failed_roll_of_one_who_left():
    table = trap(Table()).do(c.Remove(who=CUR)).do(c.Join(fighters=[FIGHTERS[2]]))
    assert table.fight.scene.requests[0].failed == ()


def test_requests_that_wait_are_kept_up_to_a_limit():
    table = Table()
    for _ in range(MOST_REQUESTS):
        trap(table)
    refused("Close one first", trap, table)
    trap(table.do(c.CloseRequest(request=1)))
    assert len(table.fight.scene.requests) == MOST_REQUESTS


def test_failures_that_are_not_dealt_with_outlast_the_next_roll():
    table = Table().do(c.RollChecks(fighters=[ASH], skill="Dex Save", tn=20), "2 2")
    table.do(c.RollChecks(fighters=[CUR], skill="Dex Save", tn=20), "9 9")
    table.do(c.RollChecks(fighters=[BO], skill="Dex Save", tn=20), "9 9")
    assert [(each.failed, each.passed) for each in table.fight.scene.requests] == [
        ((ASH,), ()),
        ((), (BO,)),
    ]
