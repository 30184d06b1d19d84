import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.novus.roster.fighter_list import sample_roster
from novus_widgets.novus.roster.fighters import party_and_foes
from tests.driver import Driver, text_of
from tests.novus.forecast.test_duel import FLAT, A, B

ROSTER = sample_roster()


def test_the_advisor_follows_its_goal_and_its_roster():
    advisor = Driver(nw.explore(novus.Tactics(), roster=ROSTER))
    assert "Best: make a Called Shot at the arm." in advisor.text
    assert "Best: Dodge, Block, and move" in advisor.set("Goal", "safety").text.split("Goal")[0]
    advisor.set("You/From the roster", ROSTER[0].name)
    assert advisor.widget.value.attacker == ROSTER[0]
    assert "Dodge To DEF" in advisor.set("With", "Dodge").text


def test_the_advisor_hides_worse_options():
    text = Driver(nw.explore(novus.Tactics())).text
    listed = text.split("The best options")[1].split("Each amount moved")[0]
    assert "Called Shot to the arm" in listed and "Plain attack" in listed
    assert "Called Shot to the leg" not in listed  # as hard as the arm, and better armored
    assert "worse options are hidden" in listed


def test_the_headline_says_when_aiming_rests_on_armor_left_out():
    bare = Driver(nw.explore(novus.Tactics().replace(defender__arm_armor=0)))
    assert "It is best only because no arm AR was entered for Knight" in bare.text
    assert "was entered" not in bare.set("defender.arm_armor", 1).text
    assert all(each.head_armor and each.arm_armor and each.leg_armor for each in ROSTER)


def test_the_headline_says_how_much_ab_to_move():
    hurt = novus.Tactics(goal="win").replace(attacker__hits=8)
    advice = f"Dodge, move {hurt.best.to_defense} AB to DEF, and make a Fast Attack at the arm"
    assert f"Best: {advice}. It takes 5 AP." in Driver(nw.explore(hurt)).text


def test_winning_is_offered_only_within_its_limit():
    advisor = Driver(nw.explore(novus.Tactics(goal="win")))
    assert "for plain attacks" in advisor.text
    advisor.set("Goal", "damage").set("Foe/Hits", 501)
    assert "up to 500 hits" in advisor.control("Goal").forbidden["win"]


def test_a_fighter_from_the_roster_keeps_up_with_it_until_changed_here():
    roster = Driver(nw.Roster()).set("Roster", "Edit")
    duel = Driver(nw.explore(novus.Duel(first=ROSTER[0], second=ROSTER[-1]), roster=roster.widget))
    roster.set("Hits", 77).set("Name", "Brenna")
    assert duel.widget.value.first == ROSTER[0].replace(hits=77, name="Brenna")
    assert duel.control("first/From the roster").value == "Brenna"
    assert duel.set("first/Hits", 5).control("first/From the roster").value is None
    roster.set("Hits", 78)
    assert duel.widget.value.first.hits == 5


def test_the_advisor_says_when_it_only_searched():
    tactics = novus.Tactics(goal="drop").replace(attacker__attack_bonus=150, defender__hits=700)
    assert "Best found: " in text_of(tactics._repr_html_())


def test_a_split_shows_its_shares():
    split = novus.best_split(A, B.replace(defense=10), goal="hits")
    assert "+4, +4 is the best split" in text_of(split._repr_html_())


def test_the_duel_shows_the_worked_example():
    assert "54% that Fighter wins" in Driver(nw.explore(novus.Duel(first=A, second=B))).text


@pytest.mark.parametrize(
    ("defense", "rules", "words"), [(1000, "standard", "Over a billion"), (50, FLAT, "No winner")]
)
def test_duels_that_go_on_and_on(defense, rules, words):
    wall = A.replace(defense=defense)
    assert words in Driver(nw.explore(novus.Duel(first=wall, second=wall, rules=rules))).text


def test_the_battle_takes_a_roster_and_brings_back_foes_counted_away():
    battle = Driver(nw.explore(novus.Battle(fights=200), roster=ROSTER))
    party, foes = party_and_foes(ROSTER)
    assert battle.press("Take the roster's sides").widget.value.party == party
    battle.set("Bridge Bandit ×", 3).set("Change a fighter", "foes.3").set("Hits", 7)
    three = battle.widget.value.foes
    assert [foe.name for foe in three[1:4]] == [
        "Bridge Bandit",
        "Bridge Bandit 2",
        "Bridge Bandit 3",
    ]
    assert battle.set("Bridge Bandit ×", 1).widget.value.foes == foes
    assert battle.set("Bridge Bandit ×", 3).widget.value.foes == three
    assert "Number of Toll Captain" in battle.set("Foe to vary in the chart", "Toll Captain").text


def test_a_group_is_changed_as_one():
    battle = Driver(nw.explore(novus.Battle(fights=200).replace(foes__2__armor=9)))
    battle.set("Change a fighter", "Foes: Raider × 3").set("Hits", 12).set("Name", "Orc")
    foes = [(each.name, each.hits, each.armor) for each in battle.widget.value.foes]
    assert foes == [("Orc", 12, 4), ("Orc 2", 12, 4), ("Orc 3", 12, 9)]
    battle.press("Add another kind of foe").set("Name", "Ogre").set("Ogre ×", 2)
    assert "Ash, Bryn against Orc × 3, Ogre × 2." in battle.text


def test_boons_are_listed_in_order_and_weighed_on_request():
    battle = Driver(nw.explore(novus.Battle(fights=200))).set("Surprised", "foes")
    battle.set("The party buys", "daze-foe").set("party_boons 1", "bleeder")
    battle.set("The foes buy", "none")
    asked = battle.widget.value
    assert (asked.party_boons, asked.foe_boons) == (("daze-foe", "bleeder"), "none")
    assert "buy Daze Foe, then Bleeder, then damage" in battle.text
    assert "Left out" not in battle.text
    assert "Left out: Combat Shuffle needs a map" in battle.press("What is each boon worth?").text
    assert "Left out" in battle.set("The party buys", "damage").text
    assert battle.widget.value.party_boons == "damage"
    assert "Left out" not in battle.set("Raider ×", 2).text


def test_a_fighter_of_the_battle_can_be_changed_and_removed():
    battle = Driver(nw.explore(novus.Battle(fights=200))).set("Change a fighter", "party.0")
    battle.set("Attack Bonus (AB)", 500).set("Defense (DEF)", 500).set("Hits", 900)
    battle.press("Simulate")  # the curve now reaches dozens of foes
    assert "200 of 200 fights won: the party's chance is above 98.1%" in battle.text
    assert [each.name for each in battle.press("Remove").widget.value.party] == ["Bryn"]
