"""The sentences that Nord puts together from numbers and parts."""

import re

import pytest

from novus_widgets import nord
from novus_widgets.fight.scene import names_in
from novus_widgets.nord.cards import TEXTS, cards
from novus_widgets.nord.encounter import commands as c
from novus_widgets.nord.tables import ACTIONS
from novus_widgets.views.nord.short_lines import short_lines
from tests.driver import text_of
from tests.nord.encounter.fights import BRUTE, end_turn, play, started
from tests.nord.stat_blocks import BRUTE as BLOCK

ONE_OF_SEVERAL = re.compile(
    r"(?<![\d.,–])1 (actions|acciones|attacks|ataques|reactions|reacciones|rounds|asaltos"
    r"|(hit )?points|puntos|hours|horas)\b"
)
SEVERAL_OF_ONE = re.compile(
    r"(?<![\d.,])[2-9] (action|acción|reaction|reacción|round|asalto|point|punto)\b"
)


def test_no_card_has_a_plural_after_1():
    texts = (getattr(card, part) for card in cards().values() for part in TEXTS)
    assert [text for text in texts if ONE_OF_SEVERAL.search(text)] == []
    assert cards()["nord.handle-item"].text.startswith("It costs 1 action or more.")


def test_no_card_has_a_singular_after_a_larger_number():
    texts = (getattr(card, part) for card in cards().values() for part in TEXTS)
    assert [text for text in texts if SEVERAL_OF_ONE.search(text)] == []


def test_a_readied_spell_provokes_as_its_card_says():
    turn = nord.Turn(actions=["ready-action", "cast-standard"])
    assert turn.cost == 2 and turn.lines[-1].provokes
    assert "You pay only the cost of the action that you ready" in cards()["nord.ready-action"].text
    assert "still provokes" in cards()["nord.trigger-readied"].reading


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (nord.Turn(actions=["walk"], character={"conditions": ["nauseated"]}), "1 of 1 action"),
        (nord.read_stat_block(BLOCK.replace("hp 42", "hp 1")), "1 hit point;"),
        (nord.Mishap().resolve([13, 1]), "Hours at most: 1d12 (die 1) = 1."),
    ],
    ids=["turn", "stat block", "mishap"],
)
def test_no_report_has_a_plural_after_1(value, said):
    text = text_of(value._repr_html_())
    assert said in text and not ONE_OF_SEVERAL.search(text)


def test_no_actions_card_says_twice_that_it_has_no_subtype():
    texts = (cards()[f"nord.{action}"].text for action in ACTIONS)
    assert [text for text in texts if text.count("no subtype") > 1] == []
    assert cards()["nord.step"].text.count("provok") == 1


def told(fight, reader=None):
    return " ".join(short_lines(fight.present.events, names_in(fight.scene), reader))


def test_a_short_line_keeps_the_die_only_for_whoever_rolled_it():
    fight = started()
    play(fight, c.Attack(who=1, foe=2), "15 6")
    assert told(fight) == "Runa attacks Brute: 22 against AC 15, a hit. Brute takes 8 damage."
    assert told(fight, 1).startswith("Runa attacks Brute: 22 (die 15, bonus +7) against")


def test_short_lines_add_up_several_attacks_on_one_target():
    claws = {"name": "claw", "dice": "1d4", "grip": "natural", "count": 3}
    fight = started(foes=[BRUTE.replace(weapon=claws, strength=10)])
    end_turn(fight)
    play(fight, c.Attack(who=2, foe=1, step="natural-attacks", waits=False), "19 3  1  20 20 2 4")
    assert told(fight, 1) == (
        "Brute lands 2 of 3 attacks on Runa, with 1 critical. Runa takes 9 damage."
    )
