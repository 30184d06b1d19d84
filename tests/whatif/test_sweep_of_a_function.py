import pytest

import novus_widgets as nw
from novus_widgets import novus


def test_each_row_has_the_figures_of_the_question_that_the_function_returns():
    frame = nw.sweep(lambda gap: novus.Check(bonus=gap, tn=20), gap=[0, 5])
    assert list(frame["gap"]) == [0, 5]
    assert list(frame["chance"]) == pytest.approx([0.118, 0.278])


def test_two_arguments_go_by_name_and_make_a_heat_map():
    frame = nw.sweep(lambda tn, skill: f"+{skill} vs {tn}", skill=[0, 5], tn=[15, 20])
    assert list(frame["chance"]) == pytest.approx([0.278, 0.118, 0.64, 0.278])
    figure = nw.plot(frame)
    assert figure.data[0].type == "heatmap"
    assert figure.layout.xaxis.title.text == "Skill"
    assert "Chance by skill and" in nw.explore(frame)._repr_mimebundle_()[0]["text/html"]


def test_simulated_figures_have_margins():
    frame = nw.sweep(lambda seed: novus.Battle(fights=100, seed=seed), seed=[1, 2])
    assert frame["error_margin"][1] == novus.Battle(fights=100, seed=2).error_margin


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda rank: novus.Check(), "takes rank, but the sweep gives it ranks"),
        (lambda: novus.Check(), "takes no arguments"),
        (lambda ranks, tn: novus.Check(), "takes ranks and tn, but"),
        (lambda ranks: novus.Check().chance, "must return a question.*\n.*at ranks=1"),
        (lambda ranks: novus.Check(bonus=ranks * 600), "bonus: must.*\n.*at ranks=2"),
        (lambda ranks: novus.Duel() if ranks > 1 else novus.Check(), "novus.check and then"),
    ],
)
def test_a_wrong_function_is_refused(function, message):
    with pytest.raises(nw.InputError, match=message):
        nw.sweep(function, ranks=[1, 2])


def test_a_fault_in_the_function_keeps_its_type_and_names_the_row():
    with pytest.raises(ZeroDivisionError) as caught:
        nw.sweep(lambda ranks: novus.Check(bonus=6 // ranks), ranks=[1, 0])
    assert caught.value.__notes__ == ["The sweep stopped at ranks=0."]
