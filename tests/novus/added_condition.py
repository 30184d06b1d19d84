"""Checks the condition under "Adding a condition" in docs/contributing.md.

tests/test_docs.py runs this as a program, on a copy of the package that has the new row and card.
"""

import os
from urllib.parse import urlencode

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.novus.encounter import commands, gm_commands, plain_turns
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.forecast.prospects import prospects
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.saved import personal_query
from novus_widgets.novus.ruleset.rules import HouseRules
from tests.driver import Driver
from tests.novus.encounter.table import ASH, CUR, Table, refused
from tests.novus.forecast.test_against_tracker import scene_of


def check_the_questions():
    """The sample attack is +10 against DEF 18."""
    attack = novus.Attack(frightened=True, foe_conditions={"frightened": 2}, foe_dodges=True)
    assert (attack.total_bonus, attack.foe_frightened, attack.dodge) == (10 - 4 + 2, True, None)
    assert nw.from_link(nw.to_link(attack, repo="owner/name")) == attack
    harsher = HouseRules(changes=[("combat.frightened_attacks", -7)])
    assert attack.replace(rules=harsher).total_bonus == 10 - 7 + 2
    assert "attack at −4" in nw.rule("fright").text
    assert [each.rule for each in novus.RoundPlan(steps=["dodge"], frightened=True).faults] == [
        "fright"
    ]
    [line] = novus.RoundPlan(steps=["melee-attack"], frightened=True).lines
    assert line.terms == (("Frightened", -4),)
    assert novus.Dodge(frightened=True).warnings and not novus.Block(frightened=True).warnings


def check_the_forms():
    page = Driver(nw.explore(novus.Attack())).set("Foe is frightened", True)
    assert "90% to hit" in page.text and "Frightened foe" in page.text
    assert page.control("Foe dodges").disabled
    planner = Driver(nw.explore(novus.RoundPlan())).set("Frightened", 2)
    assert planner.widget.value.conditions.frightened == 2
    tracker = Driver(nw.EncounterTracker([novus.Fighter(name="Ash")])).set("Tracker", "Overrule")
    assert "frightened for 2 turns" in tracker.set("Frightened", 2).press("Apply").text
    dodge = Driver(nw.explore(novus.Dodge())).set("Frightened", True)
    assert "frightened, so the rules forbid this Dodge" in dodge.text


def check_my_character():
    os.environ["QUERY_STRING"] = urlencode(personal_query(Character(attacks=[novus.Fighter()])))
    page = Driver(nw.PlayPage()).set("Conditions/Frightened", True)
    assert page.control("Attacks/Roll 1").label.startswith("Fighter −4")
    effects = "−4 on your attacks; +2 on attacks against you; no Dodge; Concentrate (3 AP) ends it"
    assert effects in page.text
    assert "not allowed while frightened" in page.open_tab("Turn").control("Dodge").disabled
    assert not page.press("No longer frightened").control("Dodge").disabled


def check_the_advisor():
    moves = {option.move for option in novus.Tactics(frightened=True).options}
    assert {move.first for move in moves if "dodge" in move.guards} == {("concentrate",)}


def check_the_tracker():
    table = Table().initiative().do(gm_commands.run_gm_command, [ASH, CUR], "fear 1")
    assert "Ash is frightened for 1 turn." in table.log
    refused("Did you mean frightened", table.do, gm_commands.run_gm_command, [ASH], "frightend")
    refused("not allowed while frightened", table.do, commands.RollDodge(who=ASH), "5 5")
    assert "Ash is no longer frightened." in table.end_turn().log
    table.turn_of(CUR).do(plain_turns.get_ready, CUR)
    assert (table[CUR].frightened, table[CUR].ap) == (0, 5 - 3)


def check_the_forecast():
    """Any attack kills, so the foe that spends its first turn on Concentrate always loses."""
    killer = novus.Fighter(hits=1, attack_bonus=50, base_damage=5)
    draft = Draft(scene_of([killer.replace(side="party")], [killer.replace(side="foes")]))
    assert prospects(draft.scene).chance == pytest.approx(0.5, abs=0.02)
    draft.change(2, frightened=3)
    assert prospects(draft.scene).run().losses == 0


if __name__ == "__main__":
    check_the_questions()
    check_the_forms()
    check_my_character()
    check_the_advisor()
    check_the_tracker()
    check_the_forecast()
