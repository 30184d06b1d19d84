"""A player's status, action list and advice, on the scene of a tracked fight."""

import pytest

from novus_widgets.novus.combat.condition_table import CONDITIONS
from novus_widgets.novus.encounter.commands import ChangeRules, RollDodge, TakeAction
from novus_widgets.novus.encounter.costs import action_refusal
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.novus.tactics.in_a_fight import FOE_NUMBERS, advice, with_guesses
from novus_widgets.views.novus.own_status import condition_lines, own_status
from novus_widgets.widgets.novus.player.action_list import ActionList
from novus_widgets.widgets.novus.player.advice import Advice
from novus_widgets.widgets.panel import Panel
from tests.driver import Driver
from tests.novus.encounter.table import ASH, BO, CUR, SHEET, Table


class Parts(Panel):
    def __init__(self, table, who, unknown):
        super().__init__()
        self.table, self.who, self.unknown = table, who, unknown
        self.actions, self.advice = ActionList(), Advice()

    def refusal(self, step):
        refusal = action_refusal(self.table.fight.scene, self.who, step)
        return refusal.text if refusal else ""

    def take(self, step):
        self.table.do(TakeAction(who=self.who, step=step))

    def compose(self):
        scene = self.table.fight.scene
        yield own_status(scene, self.who)
        yield self.actions.compose(scene, self.who, self.refusal, self.take)
        yield self.advice.compose(scene, self.who, CUR, self.unknown)


def page_of(table, who=ASH, unknown=FOE_NUMBERS):
    return Driver(Parts(table, who, unknown))


def lines(table):
    return list(condition_lines(table.fight.scene, ASH))


def test_the_status_has_the_numbers_of_the_moment():
    table = Table().initiative().do(RollDodge(who=ASH), "2 3").overrule(ASH, hits=61)
    assert "61 / 100 hits 3 AP 25 DEF 4 AR" in page_of(table).text


def test_a_condition_says_what_it_does_under_the_rules_in_force():
    table = Table().overrule(ASH, dazed=2, prone=True, hasted=True)
    assert lines(table) == [
        "Dazed for 2 turns: −4 on your actions.",
        "Prone: +2 on melee attacks against you; Stand up (2 AP) ends it.",
        "Hasted: you have 10 AP a round.",
    ]
    changes = [("combat.dazed", -7), ("round.hasted_action_points", 8)]
    dazed, _, hasted = lines(table.do(ChangeRules(rules=HouseRules(changes=changes))))
    assert "−7 on" in dazed and "8 AP" in hasted


@pytest.mark.parametrize("id", CONDITIONS)
def test_no_condition_is_only_named(id):
    [line] = lines(Table().overrule(ASH, **{id: 1 if CONDITIONS[id].limits else True}))
    assert ": " in line


def test_a_recovery_comes_first_and_what_is_forbidden_last_with_its_reason():
    page = page_of(Table().initiative().overrule(ASH, prone=True))
    assert next(iter(page.controls.values())).label == "Stand up (2 AP)"
    assert "Load a" not in page.text and "Melee attack" not in page.text
    assert "3 AP 20 DEF" in page.press("Stand up").text and "Prone" not in page.text
    why = page.control("Not possible now/Cast a spell").disabled
    assert why == "Cast a spell takes 4 AP, and Ash has 3 left."
    assert "Run: −2 on your other actions" in page.press("Run").text


def test_an_action_of_ones_own_costs_what_is_entered():
    page = page_of(table := Table().initiative()).set("What you do", "Kick the door").set("AP", 3)
    assert "1 to 2 AP" in page.control("Do it").disabled
    page.set("Kind", "complex").set("AP", 3).press("Do it")
    assert table[ASH].ap == 2 and "Kick the door" in table.log[0]


def test_out_of_turn_only_reactions_are_offered():
    page = page_of(Table().initiative(), BO)
    allowed = [c.label for c in page.controls.values() if "AP)" in c.label and not c.disabled]
    assert allowed == ["Counterspell (2 AP)", "Instantaneous spell, defensive (3 AP)"]


def test_advice_waits_to_be_asked_and_follows_the_guesses():
    page = page_of(Table().initiative(), BO).set("Goal", "damage")
    assert "Best: " not in page.text and "guesses about Cur: Hits left 100, DEF 20" in page.text
    before = page.press("Advise me").text
    assert "Best: " in before and "Best: " not in page.set("Guessed DEF", 35).text
    assert page.press("Advise me").text.split("Head AR 1.")[1] != before.split("Head AR 1.")[1]


def test_advice_from_guesses_is_the_same_whatever_the_foes_secrets():
    secrets = {"hits": 9, "ap": 1, "dodge": 6, "to_defense": 2, "actions": ["run"]}
    sheet = {"defense": 3, "armor": 11, "attack_bonus": 2, "head_armor": 9, "weapon_kind": "bow"}
    other = Table().initiative().overrule(CUR, sheet=Table()[CUR].sheet.replace(**sheet), **secrets)
    one, two = (
        page_of(table).set("Goal", "drop").press("Advise me")
        for table in (Table().initiative(), other)
    )
    assert "Best: " in one.text and one.html == two.html


def test_advice_takes_known_numbers_the_ap_left_and_the_order_of_acting():
    table = Table().overrule(CUR, hits=12, prone=True).overrule(BO, dazed=1, ap=3)
    assert advice(table.fight.scene, CUR, "damage", BO).leads is None
    scene = table.initiative("9 9  3 3  6 6").fight.scene
    asked = advice(with_guesses(scene, CUR, ["defense"], SHEET.replace(defense=7)), CUR, "win", BO)
    assert (asked.defender.hits, asked.defender.defense, asked.defender.armor) == (12, 7, 4)
    assert (asked.ap, asked.leads, asked.dazed, asked.foe_prone) == (3, False, True, True)
