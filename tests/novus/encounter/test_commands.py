"""Commands as JSON, who may send them, and a player's private fight."""

import json

import pytest

from novus_widgets.dice.sources import TypedDice
from novus_widgets.fight.commands import apply
from novus_widgets.fight.viewers import GM, SPECTATOR, player
from novus_widgets.novus.combat.moves import Played, PlayedMove
from novus_widgets.novus.encounter import commands as c
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.attack_choices import AttackChoices
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.scene import Mark
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.ruleset.rules import HouseRules
from tests.novus.encounter.table import ASH, BO, CUR, FIGHTERS, Table, refused

ROLL = PlayedMove(step="roll")


@pytest.mark.parametrize(
    "command",
    [
        c.StartRound(called={ASH: 12}),
        c.MakeAttack(
            who=ASH, foe=CUR, aim=AttackChoices(spot="head"), played=Played(moves=(ROLL,))
        ),
        c.Overrule(who=BO, changes={"marks": [Mark(name="webbed")], "sheet.defense": 3}),
        c.Join(fighters=FIGHTERS),
        c.TakeAction(who=ASH, step=Step(action="run")),
        c.ChangeRules(rules=HouseRules(changes=[("round.action_points", 6)])),
    ],
    ids=lambda command: type(command).__name__,
)
def test_a_command_survives_json(command):
    assert c.Command.from_data(json.loads(json.dumps(command.to_data()))) == command


@pytest.mark.parametrize("data", [None, {}, {"type": "Joined"}, {"type": ["Hurt"]}])
def test_data_that_is_no_command_is_refused(data):
    refused("not a known command", c.Command.from_data, data)


def test_a_command_changes_nothing_in_place_and_gives_typed_events():
    scene = Table().initiative().fight.scene
    after, happened = apply(scene, c.MakeAttack(who=ASH, foe=CUR), GM, TypedDice("2 2"))
    assert (scene[CUR].hits, after[CUR].hits) == (100, 95)
    assert [type(event) for event in happened] == [events.AttackRolled, events.DamageTaken]


@pytest.mark.parametrize(
    ("command", "asker"),
    [
        (c.EndTurn(who=ASH), player(BO)),
        (c.EndTurn(who=ASH), SPECTATOR),
        (c.EndTurn(who=ASH, free=True), player(ASH)),
        (c.Heal(who=ASH, hits=5), player(ASH)),
        (c.MakeAttack(who=ASH, foe=CUR, aim=AttackChoices(extra_damage=50)), player(ASH)),
    ],
)
def test_a_player_acts_only_for_their_own_fighter(command, asker):
    table = Table().initiative()
    refused("Only the GM", table.do, command, asker=asker)
    refused("It is Ash's turn", table.do, c.EndTurn(who=BO), asker=player(BO))
    assert table.do(c.EndTurn(who=ASH), asker=player(ASH)).up == BO


def test_an_attack_waits_for_its_boons_and_is_one_step():
    table = Table().initiative()
    attack = c.MakeAttack(who=ASH, foe=CUR, played=Played(moves=(ROLL,)))
    played = table.do(attack, "5 5").fight.scene.attack.played
    assert ([die.face for die in played.moves[0].dice], table[CUR].hits) == ([5, 5], 100)
    refused("Ash's attack must be", table.do, c.MakeAttack(who=BO, foe=CUR, free=True), "2 2")
    buy = PlayedMove(step="boons", points=1, bought=("bleeder",))
    table.do(attack.replace(played__moves=(*played.moves, buy)))
    assert (table[CUR].hits, table[CUR].bleeding, table.fight.scene.attack) == (89, 1, None)
    table.fight.undo()
    assert (table[CUR].hits, table.fight.scene.attack) == (100, None)


def test_a_count_rolled_beforehand_holds_when_the_round_starts():
    table = Table().do(c.RollInitiative(who=CUR), "9 8", asker=player(CUR))
    assert (table[CUR].count, table.up) == (17, None)
    refused("already has initiative", table.do, c.RollInitiative(who=CUR), "9 9")
    assert table.initiative("2 2  3 3").up == CUR


def test_a_fight_with_no_turn_order():
    table = Table().overrule(ASH, dazed=1).overrule(CUR, bleeding=2)
    table.do(c.RollDodge(who=ASH, free=True), "5 5")  # 10 + 10 − 4 against 15
    table.do(c.MakeAttack(who=ASH, foe=CUR, free=True), "4 4")  # a margin of 4
    assert (table[ASH].dodge, table[CUR].hits) == (5, 95)
    table.do(c.EndRound())
    assert (table[ASH].dodge, table[ASH].dazed, table[CUR].hits) == (None, 0, 93)


def test_each_saved_step_has_the_rules_that_it_used():
    table = Table().do(c.Hurt(who=ASH, hits=1)).do(c.ChangeRules(rules="first-edition-dice"))
    steps = Fight.read(Fight.kind, table.initiative().fight.to_bytes()).steps
    assert [step.scene.rules for step in steps] == ["standard"] * 2 + ["first-edition-dice"] * 2
