import gc
import re
import weakref

import ipywidgets
import pytest
from ipywidgets.widgets.widget import _instances

import novus_widgets as nw
from novus_widgets import novus
from tests.driver import Driver, text_of
from tests.length import repeats

CHECK = novus.Check(bonus=5, tn=18)


def test_value_goes_both_ways_and_links():
    builder, plot, other = nw.RollBuilder(CHECK), nw.OddsPlot(), nw.RollBuilder(CHECK)
    ipywidgets.link((builder, "value"), (plot, "value"))
    page, chart = Driver(builder), Driver(plot)
    page.set("Bonus", "+12")
    assert plot.value == CHECK.replace(bonus=12)
    assert "90% to succeed" in chart.text
    plot.value = novus.Save(bonus=0, tn=15)
    assert "28% to succeed" in page.text
    assert other.value == CHECK


def test_bad_input_shows_and_the_last_good_state_stays():
    page = Driver(nw.RollBuilder(CHECK)).set("Bonus", "1000000000")
    assert "Bonus: must be a whole number from -1,000 to 1,000" in page.text
    assert page.widget.value == CHECK
    assert "shows 1 to 10" in page.set("Dice", "11 3").error
    assert "too many dice" in page.set("Dice", "2 3 4").error
    assert page.control("Dice").value == "2 3 4"
    assert page.set("Bonus", "−1").error == ""


def test_a_value_of_the_wrong_type_is_refused():
    with pytest.raises(ValueError, match="value: must be a Check or a Save"):
        nw.RollBuilder(5)
    with pytest.raises(ValueError, match=r"vlaue: .*Did you mean 'value'"):
        nw.RollBuilder(vlaue=CHECK)
    with pytest.raises(ValueError, match="question: must be a question"):
        nw.explore(5)


def test_a_failing_observer_is_reported_in_the_widget():
    builder = nw.RollBuilder(CHECK)
    builder.observe(lambda change: 1 / change["new"].bonus, "value")
    page = Driver(builder)
    with pytest.raises(ZeroDivisionError):
        page.set("Bonus", 0)
    assert "Something went wrong" in page.text
    assert builder.value == CHECK


def test_a_change_that_is_sent_twice_is_made_once():
    builder = Driver(nw.RollBuilder(CHECK)).widget
    for _ in range(2):
        builder._handle_custom_msg({"control": "Roll", "view": "a", "number": 1}, [])
    assert len(builder.history) == 1


def test_modifiers_can_be_added_switched_off_and_removed():
    page = Driver(nw.RollBuilder(CHECK)).press("Add a modifier").set("Amount", 2)
    assert "55% to succeed" in page.text
    assert "40% to succeed" in page.set("On", False).text
    assert page.press("Remove").widget.value == CHECK


def test_real_dice_lead_to_the_right_table():
    page = Driver(nw.RollBuilder(CHECK)).set("Dice", "8 10")
    assert page.widget.result is None
    assert "Throw a d10 for the second die's 10" in page.text
    assert page.press("Faces/5").widget.result.total == 28
    assert page.widget._picker.value.table == "skill"
    assert page.set("Dice", "1 2").widget._picker.value.table == "snags"
    assert "Casting Boons" in page.set("Kind of roll", "Spell").set("Dice", "8 10 5").text
    assert page.set("Kind of roll", "Save").set("Dice", "1 2").widget._picker is None
    assert len(page.widget.history) == 4


def test_a_correction_keeps_the_dice_and_a_new_value_drops_them():
    page = Driver(nw.RollBuilder(CHECK)).set("Dice", "8 10 5").set("Quiet Work", True)
    page.press("Add a modifier").set("Name", "Rope").set("Amount", 2).set("Target Number (TN)", 19)
    builder = page.widget
    assert (builder.result.total, builder.result.tn, len(builder.history)) == (30, 19, 1)
    assert page.control("Quiet Work").value
    builder.value = CHECK
    assert builder.result is None


def test_roll_uses_the_dice_that_were_just_typed():
    page = Driver(nw.RollBuilder(CHECK)).set("Dice", "3 4").press("Roll")
    assert [roll.dice.faces for roll in page.widget.history] == [(3, 4)]
    assert len(page.press("Roll").widget.history) == 2
    assert page.set("Dice", "3").press("Roll").widget.result.dice.faces[0] == 3
    assert "shows 1 to 10" in page.set("Dice", "3 44").press("Roll").error


@pytest.mark.parametrize("question", [CHECK, novus.Attack()])
@pytest.mark.parametrize("text", ["3", "3 44"])
def test_no_old_result_stays_under_new_dice(question, text):
    page = Driver(nw.explore(question)).set("Dice", "2 4").set("Dice", text)
    assert page.widget.result is None and "<kbd>" not in page.html


def test_the_rules_menu_reaches_every_side():
    page = Driver(nw.explore(novus.Opposed(first=CHECK, second=CHECK.replace(bonus=7))))
    assert "41% that First side wins" in page.set("Rules", "First-edition dice").text


def test_tn_calculator():
    page = Driver(nw.TNCalculator()).press("Major Complication").press("Minor Advantage")
    assert page.widget.value.tn == 17
    assert "TN 15 is the highest" in page.text
    assert "takes a bonus of +7" in page.text


def test_rolls_pile_up_until_the_question_changes():
    page = Driver(nw.OddsPlot(CHECK, view="pile")).press("Roll 100").press("Roll 10")
    assert "of 110 rolls succeeded" in page.text
    assert "succeeded" not in page.set("Bonus", 6).text


def test_helpers_and_percentages():
    page = Driver(nw.explore(novus.Aided(task=CHECK))).press("Add a helper")
    assert page.set("Dice", "5 5 5 5").widget.result.task.tn == 15
    assert (
        "50% done" in Driver(nw.explore(novus.PercentageTotal(check=CHECK))).set("Dice", "8 8").text
    )


def test_the_fallback_holds_the_figures_and_no_controls():
    html = nw.RollBuilder(CHECK)._repr_mimebundle_()[0]["text/html"]
    assert "40% to succeed, about 2 in 5" in text_of(html)
    assert not re.search("<(input|button|select)", html)


def test_share_asks_for_the_repository_and_holds_no_token(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QUERY_STRING", "token=hush-hush")
    page = Driver(nw.RollBuilder(CHECK)).press("Share").set("GitHub repository", "owner/name")
    assert nw.from_link(re.search(r'value="(https://[^"]+)"', page.html)[1]) == CHECK
    assert "data:image/png" in page.html
    assert "hush-hush" not in str(page.widget._screen)


def test_names_stay_text_in_pages_and_charts():
    contest = novus.Opposed(first=CHECK.replace(name="<img src=x>'\""), second=CHECK)
    assert (
        "<img src=x" not in Driver(nw.explore(contest)).press("Roll").html + contest._repr_html_()
    )
    assert nw.plot(contest).data[-1].name.startswith("&lt;img")


def test_many_updates_leak_no_models_or_panels():
    page = Driver(nw.RollBuilder(novus.Check(bonus=30)))
    models = len(_instances)
    first = weakref.ref(page.press("Roll").widget._picker)
    for n in range(repeats(25, 500)):
        page.set("Target Number (TN)", 15 + n % 2).press("Roll")
    gc.collect()
    assert (len(_instances), first()) == (models, None)
