import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.novus.combat.from_stats import FromStats
from novus_widgets.widgets.novus.calculators.attack_play import AttackPlay
from tests.driver import Driver
from tests.novus.combat.oracle import ASH, BRAM, attack
from tests.plots import check_plot

VETERAN = ASH.replace(attack_bonus=21)


def builder(question=None, **options):
    return Driver(nw.explore(question or attack(), **options))


def test_the_form_edits_the_attack():
    page = builder()
    assert "79% to hit" in page.text
    assert "10.0 damage on average" in page.text
    page.set("Called Shot", "head").set("AR worn on the head", 2).set("Foe is prone", True)
    wanted = attack(called_shot="head", defender=BRAM.replace(head_armor=2), foe_prone=True)
    assert page.widget.value == wanted
    assert "Called Shot (head) −8" in page.text
    assert "Con value is not given" in page.text


def test_a_refusal_shows_in_the_widget_and_changes_nothing():
    page = builder().set("AB moved to DEF", 6)
    assert "at most 5 AB to DEF" in page.error
    assert page.widget.value == attack()


def test_a_bow_from_the_table_rules_out_melee_options():
    page = builder().set("Weapon", "long-bow")
    assert page.widget.value.attacker == ASH.replace(
        base_damage=12, weapon_kind="bow", listed_weapon="long-bow"
    )
    assert page.control("Weapon").value == "long-bow"
    assert "Only a melee attack" in page.control("Foe blocks").disabled
    assert "cannot be a Fast Attack" in page.control("Fast Attack").disabled
    assert "must be melee" in page.control("Attacks").disabled
    assert "two-hands" in page.control("Grip").forbidden
    page.set("Body armor", "Plate (12)")
    assert page.widget.value.defender.armor == 12


def test_fighters_come_from_a_roster():
    page = builder(roster=[ASH, BRAM]).set("attacker/From the roster", "Bram")
    assert page.widget.value.attacker == BRAM
    with pytest.raises(InputError, match="roster: must be a list of Fighters"):
        builder(roster="party.csv")


def test_a_roll_leads_through_boons_and_saves():
    page = builder().set("Dice", "10 9 10 10 9")  # margin 40
    assert "4 of 4 Boon Points left" in page.text
    page.set("Savage Attack", True).set("stunning-blow", True)
    assert "45 to 54 damage" in page.text
    assert "Costs 1 point, with 0 left" in page.control("Bleeder").disabled
    page.set("Next/Use real dice/Dice", "3")
    assert "Throw a d10 for the Con Save's first die" in page.text
    page.set("Next/Use real dice/Dice", "3 2 2")
    assert (page.widget.result.damage, page.widget.result.amounts("stun")) == (47, (1,))
    assert "9 against TN 19 (dice 2 2), fails" in page.text
    assert "Bram is helpless" in page.text


def test_dual_strike_then_lightning_attack():
    page = builder(attack(defender=BRAM.replace(hits=99))).set("Dice", "10 9 10 10 10 9")
    page.set("Dual Strike", True).set("Lightning Attack", True).press("Deal the damage")
    page.set("Next/Defense (DEF)", 50).press("Strike the second foe")
    page.set("Next/Use real dice/Dice", "10 9 3")
    assert "cannot be bought by a second attack" in page.text.lower()
    page.set("Strong Attack", True).press("Deal the damage")
    blows = [(each.attack.defender.name, each.damage) for each in page.widget.results]
    assert blows == [("Bram", 54), ("Another foe", 24), ("Bram", 22)]
    assert "Bram has 23 hits left" in page.text


def test_a_head_shot_has_a_second_purchase():
    page = builder(attack(called_shot="head")).set("Dice", "10 9 5")  # 16 damage, 3 extra points
    assert "Spend the head shot's points" in page.text
    page.press("Take stop").set("Next/Use real dice/Dice", "1 1")
    assert page.widget.result.amounts("stun") == (2,)


def test_an_embedded_attack_reports_once_when_all_is_done():
    done = []
    page = Driver(AttackPlay(attack(modifiers={"Dark": -10}), on_done=done.append))
    page.set("Dice", "1 2").set("Racket", True)
    assert "only for a spell" in page.control("Dud").disabled
    assert not done
    page.press("Take the snags")
    assert [[blow.snags for blow in blows] for blows in done] == [[("racket",)]]
    assert not page.controls


def test_an_embedded_attack_can_be_rolled_by_its_host():
    play = AttackPlay(attack())
    play.roll()
    assert [result.attack for result in play.exchange.results] == [attack()]


def test_a_dual_strike_with_no_one_to_strike_is_skipped():
    done = []
    page = Driver(AttackPlay(attack(), on_done=done.append)).set("Dice", "10 9 10 9")
    page.set("Dual Strike", True).press("Deal the damage").press("Skip it")
    assert [blow.damage for blow in done[0]] == [34]


def test_multiple_attacks_share_a_pool_and_are_played_in_turn():
    page = builder(attack(attacker=VETERAN)).set("Attacks", 2).set("Share 1", 12)
    assert page.widget.value.bonuses == (12, 5)
    assert sorted(page.press("Split for most damage").widget.value.bonuses) == [0, 17]
    assert page.set("Fast Attack", True).widget.value.bonuses == (7, 6)
    assert "allows 3 attacks" in page.set("Attacks", 4).error
    page.press("Add a foe").set("Share 2", 11).set("Dice", "1 10 1").press("Roll the next attack")
    assert page.widget.value.bonuses == (0, 11)
    assert [each.attack.defender.name for each in page.widget.results] == ["Bram", "Foe 2"]
    page.set("Target 2", "Bram").press("Remove this foe").set("Attacks", 1)
    assert page.widget.value == attack(attacker=VETERAN, fast=True)


def test_the_picker_alone():
    page = Driver(nw.BoonPicker(novus.BoonChoice(attack=attack(), margin=32)))
    page.press("Take damage")
    assert page.widget.value.bought == ("dire-blow",)
    assert "116 damage" in page.text
    assert page.set("Margin", 45).widget.value.bought == ("dire-blow",)
    assert page.set("Margin", 15).widget.value.bought == ()
    assert "Str Save at TN 16" in page.control("Disarm Foe").hint
    page.set("Table", "skill").set("Points", 7).set("Finer Work", 5)
    assert page.widget.value.points_left == 2
    assert "from 0 to 5" in page.set("Finer Work", 6).error


def test_dodge_and_block():
    dodge = Driver(nw.explore(novus.Dodge(bonus=7))).set("Dice", "9 5")
    assert "+7 DEF" in dodge.text
    block = Driver(nw.explore(novus.Block(bonus=10))).set("Foe's Attack Bonus", 12)
    assert "Blocked" in block.set("Dice", "6 6").text
    assert "Failure" in block.set("Dice", "6 5").text


@pytest.mark.parametrize(
    "question",
    [
        attack(defender=BRAM.replace(name="<b>x</b>", defense=1000)),
        attack(attacker=ASH.replace(attack_bonus=1000, base_damage=-1000), called_shot="head"),
        novus.MultipleAttacks(),
        novus.BoonChoice(),
        novus.BoonChoice(table="snags", points=0),
        novus.BoonChoice(attack=attack(called_shot="head"), margin=900),
        novus.Dodge(bonus=-1000),
        novus.Block(),
        FromStats(),
    ],
    ids=lambda question: question.describe(),
)
def test_every_question_has_a_card_a_chart_and_a_widget(question):
    assert "<b>x</b>" not in question._repr_html_() + builder(question).html
    check_plot(question)
    assert not hasattr(question, "roll") or "nw-answer" in question.roll(1)._repr_html_()


def test_correcting_a_number_or_a_name_keeps_the_dice():
    page = Driver(nw.explore(novus.Attack())).set("Use real dice/Dice", "5 5")
    assert page.widget.result.damage == 8 + 2 - 4
    assert page.set("Armor (AR)", 1).widget.result.damage == 8 + 2 - 1
    assert not page.set("Defense (DEF)", 21).widget.result.success
    assert page.set("attacker/Attack Bonus (AB)", 11).widget.result.damage == 8 + 0 - 1
    assert (
        page.set("defender/Hits", 9)
        .set("defender/Armor and more/Name", "Orc")
        .widget.result.hits_left
        == 2
    )
    page.press("On the attack roll/Add a modifier").set("On the attack roll/Modifier 1/Name", "Fog")
    assert page.widget.result.roll.dice.faces == (5, 5)


def test_boons_stay_bought_while_the_points_stay_the_same():
    page = (
        builder().set("Dice", "10 9 5").set("Strong Attack", True).press("Deal the damage")
    )  # margin 16
    assert page.set("defender/Armor (AR)", 0).widget.result.bought == ("strong-attack",)
    page.set("defender/Defense (DEF)", 2)  # on the way to typing 21
    assert page.control("Strong Attack").value and "Spend the Boon Points" in page.text
    assert page.set("defender/Defense (DEF)", 21).widget.result.bought == ("strong-attack",)


def test_fewer_attacks_and_then_more_bring_back_the_foes_and_the_dice():
    page = builder(attack(attacker=VETERAN)).set("Attacks", 3).press("Add a foe").press("Add a foe")
    page.set("Foe 3/Hits", 7).set("Dice", "4 5").set("Next/Use real dice/Dice", "3 6")
    before = page.widget.value, page.widget.results
    page.set("Attacks", 2).set("Attacks", 1)
    assert [each.roll.dice.faces for each in page.widget.results] == [(4, 5)]
    page.set("Attacks", 2).set("Attacks", 3)
    assert (page.widget.value, page.widget.results) == before


def test_the_pickers_margin_and_points_agree_after_another_table():
    page = Driver(nw.BoonPicker()).set("Margin", 55).set("Table", "skill")
    assert page.set("Table", "combat").control("Margin").value == 55
    page.set("Table", "skill").set("Points", 1).set("Table", "combat")
    assert (page.control("Margin").value, page.widget.value.points) == (10, 1)
