from contextlib import suppress

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.core.errors import InputError
from novus_widgets.core.loading import import_all
from novus_widgets.core.question import KINDS
from novus_widgets.whatif.path_titles import path_title
from novus_widgets.widgets.calculator import _CALCULATORS
from tests.driver import Driver, text_of

CHECK = novus.Check()


def test_a_comparison_is_a_table_and_a_chart():
    both = nw.compare({"<b>Easy": "+5 vs 18", "Nord": "+7 vs AC 17"})
    assert "55.0% is the highest chance: Nord" in text_of(both._repr_html_())
    assert "<b>Easy" not in both._repr_html_()
    assert [trace.y[0] for trace in nw.plot(both).data] == pytest.approx([0.398, 0.55])
    assert "data-figure" in Driver(nw.explore(both)).html


def test_one_field_is_curves_in_order():
    first, *_ = nw.plot(nw.sweep(CHECK, tn=[20, 15])).data
    assert (first.type, first.x, first.y) == ("scatter", (15, 20), (0.278, 0.118))


def test_two_fields_are_a_heat_map():
    (trace,) = nw.plot(nw.sweep(CHECK, tn=[15, 20], bonus=[0, 5, 9])).data
    assert (trace.type, trace.x, trace.y) == ("heatmap", (15, 20), (0, 5, 9))
    assert list(trace.z[0]) == [0.278, 0.118]


def test_a_field_of_names_gives_a_curve_each():
    frame = nw.sweep(CHECK, rules=["standard", "first-edition-dice"], tn=[15, 20])
    assert [trace.y for trace in nw.plot(frame).data] == [(0.278, 0.118), (0.264, 0.114)]


def test_a_switch_gives_bars():
    first, *_ = nw.plot(nw.sweep(CHECK, unskilled=[False, True])).data
    assert (first.type, first.x, first.y) == ("bar", ("no", "yes"), (0.278, 0.118))


def test_the_figure_drawn_is_one_that_the_fields_move_unless_another_is_picked():
    frame = nw.sweep(novus.Attack(), defender__armor=range(3))
    (trace,) = nw.plot(frame).data
    assert trace.y == pytest.approx(list(frame["mean_damage"]), 1e-5)
    (trace,) = nw.plot(frame[["defender__armor", "chance"]]).data
    assert trace.y == pytest.approx(list(frame["chance"]), 1e-5)
    assert "Chance by" in Driver(nw.explore(frame)).set("Show", "chance").text
    with pytest.raises(InputError, match="defender__armor"):
        nw.plot(frame[["chance"]])


def test_the_question_of_every_calculator_is_compared_and_swept():
    import_all("novus_widgets.widgets")
    questions = []
    for calculator in dict.fromkeys(filter(None, map(_CALCULATORS.find, KINDS.values()))):
        with suppress(InputError):  # advice about another question has no example of its own
            questions.append(calculator().value)
    assert len(nw.compare(questions).to_frame()) == len(questions) > 10
    for question in questions:
        field = list(type(question).model_fields)[-1]
        frame = nw.sweep(question, **{field: [question.at(field)]})
        assert list(frame.iloc[0])[1:] == [
            *question.figures().values(),
            *question.error_margins().values(),
        ]
        assert nw.plot(frame).data


BATTLE = novus.Battle(fights=2000)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_seed_crowns_one_of_two_equal_battles(seed):
    both = nw.compare(
        this=BATTLE, that=BATTLE.replace(seed=seed), few=BATTLE.replace(foes__count=6)
    )
    text = text_of(both._repr_html_())
    assert "Too close to call" in text and "is the highest" not in text
    assert {entry.name for entry in both.leaders("chance")} == {"this", "that"}


def test_a_clear_lead_is_called_with_its_margin():
    both = nw.compare(alert=BATTLE, ambushed=BATTLE.replace(surprised="party"), roll="+0 vs 30")
    margin = f"{100 * BATTLE.error_margin:.1f}"
    assert f"± {margin} is the highest chance: alert" in text_of(both._repr_html_())
    assert list(both.to_frame()["error_margin"].isna()) == [False, False, True]
    first, _, exact = nw.plot(both).data
    assert first.error_y.array[0] == pytest.approx(BATTLE.error_margin, 1e-4)
    assert exact.error_y.array is None


def test_a_sweep_of_battles_has_margins_and_names_the_close_calls():
    frame = nw.sweep(BATTLE, foes__initiative=[0, 1, 40])
    assert frame["error_margin"][0] == BATTLE.error_margin
    assert nw.plot(frame).data[0].error_y.array == pytest.approx(list(frame["error_margin"]), 1e-4)
    page = Driver(nw.explore(frame))
    assert "too close to call between 0 and 1 for initiative of the foes." in page.text
    assert list(page.control("Show").options) == ["chance", "mean_rounds", "mean_hits_lost"]
    assert "too close" not in Driver(nw.explore(nw.sweep(CHECK, tn=[0, 1]))).text


def test_a_map_of_battles_has_a_margin_in_each_cell():
    frame = nw.sweep(BATTLE, foes__Raider__count=[3, 4], foes__hits=[20, 28])
    assert all("±" in cell for row in nw.plot(frame).data[0].text for cell in row)


def test_only_a_small_heat_map_has_its_figures_in_its_cells():
    (small,) = nw.plot(nw.sweep(CHECK, tn=[15, 20], bonus=[0, 5])).data
    (large,) = nw.plot(nw.sweep(CHECK, tn=range(10, 30), bonus=[0, 5])).data
    assert (small.texttemplate, large.texttemplate) == ("%{text}", None)


def test_a_long_name_is_wrapped_in_the_legend_and_stays_text():
    name = "<b>Mira attacks the knight from behind with a borrowed greatsword"
    long, short = nw.plot(nw.compare({name: "+5 vs 18", "Plain": "+7 vs 18"})).data
    assert long.name == "&lt;b&gt;Mira attacks the knight from<br>behind with a borrowed greatsword"
    assert short.name == "Plain"


@pytest.mark.parametrize(
    ("question", "path", "title"),
    [
        (novus.Check(), "tn", "Target Number (TN)"),
        (novus.Check(), "rules__rolls__boon_step", "Boon step in the rules"),
        (novus.Check(), "rules__rolls__base_tn", "Base TN in the rules"),
        (novus.Attack(), "defender__armor", "Armor (AR) of the defender"),
        (novus.Duel(), "first__hits", "Hits of the first side"),
        (novus.Battle(), "foes__0__hits", "Hits of foe 1"),
        (novus.Battle(), "foes__Orc__count", "Number of Orc"),
        (novus.Battle(), "foes__count", "Number of foes"),
        (novus.Attack(), "conditions__stunned", "Stunned (turns)"),
        (novus.Attack(), "rules__boons__dire_blow__cost", "Cost of dire blow in the rules"),
    ],
)
def test_a_path_is_titled_in_words(question, path, title):
    assert path_title(question, path) == title
