import pytest

import novus_widgets as nw
from novus_widgets import dice, novus
from novus_widgets.views.charts import Chart, bars_chart
from novus_widgets.views.charts.distributions import distribution_series


@pytest.mark.parametrize(
    ("question", "failing"),
    [
        # Each needs 8 on the dice, and 21 of the 100 pairs fall short.
        (novus.Block(bonus=12, foe_bonus=10), 0.21),
        (dice.Formula(text="2d10", target=8), 0.21),
    ],
)
def test_failure_looks_the_same_in_every_chart(question, failing):
    own, usual = (
        next(trace for trace in nw.plot(each).data if trace.name == "Failure")
        for each in (question, novus.Check())
    )
    assert own.marker == usual.marker
    assert sum(own.y) == pytest.approx(failing)


@pytest.mark.parametrize(("height", "step"), [(2, 1), (2.5, None), (40, None)])
def test_only_small_counts_get_a_tick_at_every_whole_number(height, step):
    chart = bars_chart("", "", {"a": 0, "b": height}, chance=False)
    assert chart.figure()["layout"]["yaxis"].get("dtick") == step


@pytest.mark.parametrize("style", ["bars", "line"])
def test_the_figures_list_every_possible_total_and_no_other(style):
    table = Chart("", [distribution_series("", dice.odds("3d6*10"), style)], "Total").table(60)
    assert [row[0] for row in table.rows] == [str(10 * total) for total in range(3, 19)]
