import novus_widgets as nw
from novus_widgets import novus
from tests.driver import Driver, text_of


def test_the_planner_explains_and_mends_a_round():
    planner = Driver(nw.explore(novus.RoundPlan()))
    planner.set("Add an action", "dodge").set("Add an action", "melee-attack")
    assert "Not allowed That is 6 AP (2 + 4)" in planner.text
    planner.press("Melee attack: make it a Fast Attack")
    assert "It fits" in planner.text
    assert "Fast Attack −4" in planner.text
    planner.press("Action 1/Remove")
    assert [step.action for step in planner.widget.value.steps] == ["melee-attack"]
    assert "You still have the AP for: Draw a weapon" in planner.text


def test_the_gm_prices_an_action_and_names_its_parts():
    planner = Driver(nw.explore(novus.RoundPlan(steps=["dodge"])))
    planner.set("Add an action", "simultaneous").set("What you do", "<b>Charge").set("AP", 2)
    planner.set("Part 1", "run")
    assert planner.widget.value.spent == 4
    assert "Run −2" in planner.text
    assert "<b>Charge" not in planner.html
    assert "is needed" in planner.set("AP", "").error
    assert planner.widget.value.spent == 4


def test_a_long_action_carries_into_the_next_round():
    planner = Driver(nw.explore(novus.RoundPlan(steps=["load-heavy-crossbow"])))
    assert planner.press("Next round").widget.value.carried == 5
    assert "Last round's action 5" in planner.text
    assert planner.press("Next round").widget.value == novus.RoundPlan()


def test_canceling_into_a_spell_that_is_not_defensive():
    planner = Driver(nw.explore(novus.RoundPlan(steps=["melee-attack"])))
    assert "Canceled action −5" in planner.set("Do this instead", "instant-spell").text
    assert "Canceled into" not in planner.set("Defensive spell", True).text


def test_the_initiative_dice_stay_through_every_correction():
    roller = Driver(nw.explore(novus.Initiative())).set("Dice", "7 8 5 6")
    assert "Hero acts first" in roller.text
    roller.set("Fighter 1/Holds until initiative", 4)
    assert "Bandit acts first" in roller.text
    assert "4 Hero Held action" in roller.text

    def faces():
        return {roll.name: roll.dice.faces for roll in roller.widget.result.rolls}

    roller.set("Fighter 1/Modifier", 9).set("Fighter 2/Name", "Orc")
    assert faces() == {"Hero": (7, 8), "Orc": (5, 6)}
    roller.press("Add a fighter")
    assert roller.widget.result is None and "Keeps 7 8 5 6" in roller.text
    roller.press("Faces/2").press("Faces/3").press("Fighter 1/Remove")
    assert faces() == {"Orc": (5, 6), "Fighter 3": (2, 3)}


def test_surprise_shows_its_odds_and_its_rolls():
    meeting = Driver(nw.explore(novus.Surprise())).set("Group 1/Best Perception", 0)
    assert "72% that the group Party is surprised" in meeting.text
    assert "Surprised: Party" in meeting.set("Dice", "1 2 9 9").text
    assert nw.plot(meeting.widget.value).data[0].x == ("Neither", "Bandits", "Party", "Both")


def test_a_round_that_everyone_loses():
    result = novus.Initiative(actors=[{"surprised": True}] * 2).resolve([1, 2, 1, 2])
    assert "Nobody acts" in text_of(result._repr_html_())


def test_each_action_can_be_found():
    assert nw.search("heavy crossbow load")[0].id == "action-load-heavy-crossbow"
    assert "It costs 2 AP" in nw.rule("action-stand-up").text
