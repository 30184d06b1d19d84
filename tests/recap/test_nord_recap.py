"""The recap of Nord fights, for the GM and for players."""

import pytest

import novus_widgets as nw
from novus_widgets.nord.encounter import commands as c
from tests.driver import Driver, text_of
from tests.nord.encounter.fights import BRUTE, HERO, end_turn, foes_turn, play, started, typed
from tests.recap.fights import row_of

RUNA, FOE = 1, 2
TOUGH = BRUTE.replace(protection={"dr": "4/magic", "resist": {"fire": 5}})


def row(fight):
    return row_of(nw.Recap(fight), "Runa")


def players_damage(fight):
    _, seen = nw.Recap(fight).ledgers_of(fight.steps)
    return [(blow.by and blow.by.name, blow.damage, blow.overkill) for blow in seen.blows]


def test_damage_criticals_drops_and_dice():
    fight = started()
    play(fight, c.Attack(who=RUNA, foe=FOE), "12 5")  # 5 + 2
    play(fight, c.Attack(who=RUNA, foe=FOE), "19 18 6 6")  # twice 6 + 2, with 13 left
    play(fight, c.Attack(who=RUNA, foe=FOE), "1")
    fight.undo()
    found = row(fight)
    assert (found["damage_dealt"], found["overkill"], found["foes_dropped"]) == (23, 3, 1)
    assert (found["critical_hits"], found["best_roll"], found["rolls"]) == (1, 19, 2)
    assert (found["mean_roll"], found["expected_roll"]) == pytest.approx((15.5, 10.5))
    text = Driver(nw.Recap(fight)).text
    assert "Criticals" in text and "oon" not in text


def test_players_get_what_they_rolled_and_not_what_got_through():
    fight = started(foes=[TOUGH])
    play(fight, c.Attack(who=RUNA, foe=FOE), "12 5")
    assert row(fight)["damage_dealt"] == 3
    assert players_damage(fight) == [("Runa", 7, None)]


def test_a_spell_counts_for_each_target_and_half_where_it_fails():
    fight = started(foes=[TOUGH, TOUGH])
    spell = {"level": 1, "against": "reflex", "damage_dice": "3d6[fire]"}
    play(fight, c.Cast(who=RUNA, foes=[2, 3], spell=spell), "18 2 5 5 5")
    assert row(fight)["damage_dealt"] == (15 - 5) + (7 - 5)
    assert players_damage(fight) == [("Runa", 15, None), ("Runa", 7, None)]


def test_typed_damage_and_bleeding_are_taken_and_dealt_by_nobody():
    fight = foes_turn()
    typed(fight, RUNA, "4 nonlethal")
    typed(fight, RUNA, "bleed 2")
    typed(fight, FOE, "3")
    end_turn(fight)
    assert (row(fight)["damage_taken"], row(fight)["damage_dealt"]) == (6, 0)
    assert "3 hit points that the GM entered" in Driver(nw.Recap(fight)).text


def test_the_players_page_has_no_hidden_foe_but_has_its_damage():
    fight = foes_turn(foes=[BRUTE.replace(name="Zzyzx"), BRUTE])
    typed(fight, FOE, "hidden")
    play(fight, c.Attack(who=FOE, foe=RUNA, waits=False), "15 4")
    page = text_of(nw.Recap(fight).players_page())
    assert "Zzyzx" not in page and "Brute" in page
    assert players_damage(fight) == [(None, 4, None)]


def test_a_file_and_the_gms_page_are_recapped_as_nord(tmp_path):
    page = Driver(nw.GMPage({"party": [HERO], "The den": [BRUTE]})).press("Start The den")
    page.set("Hurt 1", "9")
    (file := tmp_path / "den.json").write_bytes(page.widget.fight.to_bytes())
    for recap in (nw.Recap(file), nw.Recap([page.widget]), nw.Recap(game="nord")):
        assert row_of(recap, "Runa")["damage_taken"] == 9
    assert "Criticals" in page.set("Tracker", "Recap").text
