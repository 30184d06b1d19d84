"""What a recap counts. Every figure is worked out by hand from the typed dice."""

import io
from collections import Counter
from itertools import product

import pandas as pd
import pytest

import novus_widgets as nw
from novus_widgets.dice.sources import RandomDice
from novus_widgets.fight.party_changes import BringState, GiveRow
from novus_widgets.novus.encounter import commands as c
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.roster.fighter_list import sample_roster
from novus_widgets.novus.ruleset.rules import HouseRules
from tests.driver import Driver, text_of
from tests.novus.encounter.table import ASH, BO, CUR, FIGHTERS, SHEET
from tests.recap.fights import Script, cur, row_of

PLAIN_DICE = HouseRules(name="Plain", changes=[("dice.explode", False)])
TWO_D6 = HouseRules(name="Small", changes=[("dice.explode", False), ("dice.sides", 6)])


def has(row, **figures):
    assert {name: row[name] for name in figures} == pytest.approx(figures)


def test_damage_boons_overkill_and_the_drop():
    fight = Script(cur(hits=30)).hit(ASH, CUR, "3 4")  # 8
    fight.hit(CUR, BO, "2 3").hit(BO, CUR, "6 6", "strong-attack")  # 6, and 13 + 5
    fight.hit(ASH, CUR, "4 5")  # 10, on a foe with 4 hits
    has(fight.row(), damage_dealt=18, overkill=6, foes_dropped=1, boons_bought=0, best_roll=9)
    has(fight.row("Bo"), damage_dealt=18, overkill=0, foes_dropped=0, boons_bought=1)
    has(fight.row("Bo"), damage_taken=6, falls=0, best_roll=12)
    fight.hit(BO, CUR, "2 3")  # it was down already, and now it dies
    assert fight[CUR].health == "dead"
    assert fight.row("Bo")["foes_dropped"] == 0
    assert fight.row("Bo")["overkill"] == fight.row("Bo")["damage_dealt"] - 18 > 0


def test_bleeding_is_shared_by_those_who_caused_it_until_it_stops():
    fight = Script().hit(ASH, CUR, "5 5", "bleeder").hit(BO, CUR, "5 6", "bleeder")  # 11 and 12
    fight.do(c.EndRound()).do(c.EndRound()).do(c.StopBleeding(who=CUR))
    fight.overrule(CUR, bleeding=3).do(c.EndRound())
    assert fight[CUR].hits == 100 - 11 - 12 - 2 - 2 - 3
    assert list(fight.recap.to_frame().damage_dealt) == [13, 14]


def test_a_foe_who_bleeds_out_is_dropped_and_then_counts_no_more():
    fight = Script(cur(hits=12)).hit(ASH, CUR, "5 5", "bleeder").do(c.EndRound()).do(c.EndRound())
    assert fight[CUR].hits == -1
    has(fight.row(), damage_dealt=12, foes_dropped=1, overkill=0)


def test_a_death_strike_drops_a_foe_who_has_hits_left():
    fight = Script(cur(hits=500)).hit(ASH, CUR, "10 2 10 10 10 10 3  1 2", "death-strike")
    assert (fight[CUR].health, fight[CUR].hits) == ("dead", 444)
    has(fight.row(), damage_dealt=56, foes_dropped=1, best_roll=55)


def test_friendly_fire_is_taken_and_not_dealt():
    fight = Script().overrule(BO, hits=5).hit(ASH, BO, "3 4")
    has(fight.row(), damage_dealt=0, friendly_fire=8, foes_dropped=0)
    has(fight.row("Bo"), damage_taken=8, falls=1)


def test_a_snags_damage_is_taken():
    fight = Script(cur(defense=50)).initiative()
    fight.do(c.RollAttack(who=ASH, foe=CUR), "2 3")  # it misses by 25
    fight.do(c.ContinueAttack(who=ASH, after=1, bought=["hurt-yourself"]), "9")
    has(fight.row(), damage_taken=9 - 4, damage_dealt=0)
    assert list(fight.recap.rolls_frame().query("purpose == 'Attack'").success) == [False]


def test_the_gms_entries_and_rulings():
    fight = Script().do(c.Hurt(who=ASH, hits=7)).do(c.Heal(who=ASH, hits=5))
    fight.overrule(ASH, hits=50).do(c.Hurt(who=CUR, hits=9)).overrule(CUR, health="dead")
    fight.overrule(BO, hits=0)
    has(fight.row(), damage_taken=7, damage_dealt=0, foes_dropped=0)
    has(fight.row("Bo"), damage_taken=0, falls=1)
    text = Driver(fight.recap).text
    assert "1 foe down" in text
    assert "Foes also lost 9 hits that the GM entered" in text


def test_undone_steps_and_attacks_taken_back_do_not_count():
    fight = Script().do(c.StartRound(called={ASH: 30, BO: 20, CUR: 10}))
    fight.do(c.RollAttack(who=ASH, foe=CUR), "9 9").do(c.TakeBackAttack(who=ASH))
    fight.hit(ASH, CUR, "2 3").hit(ASH, CUR, "4 4").fight.undo()
    has(fight.row(), damage_dealt=6, best_roll=5, rolls=1)


def test_a_dual_strike_is_two_blows_and_one_roll():
    fight = Script([*FIGHTERS, FIGHTERS[2].replace(name="Dog")])
    fight.do(c.StartRound(called={1: 30, 2: 20, 3: 10, 4: 5}))
    fight.do(c.RollAttack(who=ASH, foe=CUR), "10 5 10 6")
    fight.do(c.ContinueAttack(who=ASH, after=1, bought=["dual-strike"]))
    fight.do(c.ContinueAttack(who=ASH, after=2, foe=4))
    has(fight.row(), damage_dealt=32 + 32, rolls=1, boons_bought=1)


def test_a_newcomer_with_a_used_id_is_someone_else():
    fight = Script().hit(CUR, ASH, "3 4").do(c.Remove(who=CUR))
    fight.do(c.Join(fighters=[SHEET.replace(name="Eve", side="party")])).hit(3, BO, "2 3")
    fight.do(c.Remove(who=3)).do(c.Join(fighters=[FIGHTERS[2]])).hit(3, BO, "2 2")
    frame = fight.recap.to_frame()
    assert frame[["character", "friendly_fire", "damage_taken", "rolls"]].values.tolist() == [
        ["Ash", 0, 8, 0], ["Bo", 0, 11, 0], ["Eve", 6, 0, 1],
    ]  # fmt: skip


def test_a_character_who_leaves_and_comes_back_has_one_row():
    fight = Script().hit(ASH, CUR, "3 4").do(c.Remove(who=ASH)).do(c.Join(fighters=FIGHTERS[:1]))
    has(fight.hit(ASH, CUR, "2 3").row(), damage_dealt=14, fights=1)


@pytest.mark.parametrize("sits_out", [False, True])
def test_a_renaming_in_the_partys_file_is_followed_once_the_gm_confirms_it(sits_out):
    first, second = Script().hit(ASH, CUR, "3 4"), Script().hit(BO, CUR, "2 3")
    if sits_out:
        second.do(c.Remove(who=ASH))
    second.do(c.ChangeParty(change=GiveRow(who=ASH, row=FIGHTERS[0].replace(name="Sir Ash"))))
    recap = nw.Recap([first.fight, second.fight])
    assert list(recap.to_frame().character) == ["Sir Ash", "Bo"]
    assert row_of(recap, "Sir Ash")["damage_dealt"] == 8


def test_a_fall_that_is_brought_from_another_fight_counts_once():
    earlier, later = Script().hit(CUR, BO, "2 3"), Script().do(c.Hurt(who=ASH, hits=100))
    earlier.do(c.ChangeParty(change=BringState(members=[later[ASH]])))
    assert not earlier[ASH].fighting
    has(row_of(nw.Recap([earlier.fight, later.fight])), falls=1, damage_taken=100)


def test_a_renamed_character_keeps_one_row_across_fights():
    first = Script().hit(ASH, CUR, "3 4")
    second = Script().hit(ASH, CUR, "2 3").overrule(ASH, **{"sheet.name": "Sir Ash"})
    recap = nw.Recap([first.fight, second.hit(ASH, CUR, "2 2").fight])
    assert list(recap.to_frame().character) == ["Sir Ash", "Bo"]
    has(row_of(recap, "Sir Ash"), damage_dealt=8 + 6 + 5, fights=2)
    assert set(recap.blows_frame().attacker) == {"Sir Ash"}


def test_dice_are_compared_under_the_rules_of_each_step():
    fight = Script(rules=PLAIN_DICE).hit(ASH, CUR, "4 5").do(c.ChangeRules(rules=TWO_D6))
    fight.do(c.RollChecks(fighters=[ASH], skill="Dex Save"), "6 5").called_attack(ASH, CUR, 25)
    sums = Counter(map(sum, product(range(1, 11), range(1, 11), range(1, 7), range(1, 7))))
    high, low = (sum(n for s, n in sums.items() if way * s >= way * 20) / 3600 for way in (1, -1))
    has(fight.row(), rolls=2, mean_roll=10, expected_roll=9, best_roll=11, damage_dealt=10 + 6)
    has(fight.row(), chance_as_high=high, chance_as_low=low)
    rolls = fight.recap.rolls_frame()
    assert rolls.dice.tolist() == [9, 11, pd.NA]
    assert rolls.total.tolist() == [29, 21, 25]
    assert "leaves out 1 roll" in Driver(fight.recap).text


def test_exploding_dice_and_initiative_which_counts_once():
    fight = Script().start().do(c.RollInitiative(who=ASH), "10 4 3").do(c.StartRound(), "6 6 3 3")
    has(fight.row(), rolls=1, mean_roll=17, expected_roll=2 * 5.5 / 0.9)


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("8 8", "Within the usual range: fair dice roll at least this high 15% of the time"),
        ("1 2", "Unusually low: fair dice roll at least this low 3% of the time"),
    ],
)
def test_a_result_comes_with_how_usual_it_is(dice, words):
    assert words in Driver(Script(rules=PLAIN_DICE).hit(ASH, CUR, dice).recap).text


def test_dice_under_rules_that_cannot_be_read_are_not_compared():
    data = Script(rules=TWO_D6).hit(ASH, CUR, "3 4").fight.to_bytes()
    fight = Fight.read(Fight.kind, data.replace(b"dice.sides", b"dice.gone"))
    has(row_of(nw.Recap(fight)), rolls=0, best_roll=7, damage_dealt=8)


def test_frames_are_safe_in_a_spreadsheet():
    names = [each.replace(name=f"={each.name}") for each in FIGHTERS]
    recap = Script(names, title="@SUM(1)").hit(ASH, CUR, "3 4").recap
    for frame in (recap.to_frame(), recap.rolls_frame(), recap.blows_frame()):
        cells = frame.to_csv(index=False).replace("\n", ",").split(",")
        assert "'=Ash" in cells
        assert not any(cell.startswith(("=", "@")) for cell in cells)
        frame.to_excel(io.BytesIO())


def test_a_fight_with_no_steps_has_empty_frames_with_the_same_types():
    empty, played = Script().recap, Script().hit(ASH, CUR, "3 4").recap
    assert empty.to_frame().damage_dealt.tolist() == [0, 0]
    assert empty.rolls_frame().dtypes.equals(played.rolls_frame().dtypes)
    assert empty.blows_frame().dtypes.equals(played.blows_frame().dtypes)
    assert "Nothing to recap yet" in Driver(empty).text


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_fight_agrees_with_its_hits_and_with_the_players_page(seed):
    fight, dice = Fight.start(sample_roster()), RandomDice(seed)
    while not fight.scene.last_side:
        fight.do(c.StartRound() if fight.scene.up is None else c.PlainTurn(), dice)
    lost = {each.name: each.sheet.hits - each.hits for each in fight.scene.fighters}
    recap = nw.Recap(fight)
    rows = recap.to_frame().set_index("character")
    assert rows.damage_taken.to_dict() == {f.name: lost.pop(f.name) for f in fight.scene.party}
    assert rows.damage_dealt.sum() == sum(lost.values())
    assert rows.foes_dropped.sum() == sum(
        not f.fighting for f in fight.scene.fighters if f.name in lost
    )
    dealt = " ".join(f"{name} {damage}" for name, damage in rows.damage_dealt.items())
    assert f"Damage dealt {dealt} " in text_of(recap.players_page())
