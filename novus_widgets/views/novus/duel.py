"""The report on a duel."""

from math import ceil

import numpy as np

from novus_widgets.core.wording import decimal, percent
from novus_widgets.novus.forecast.duel import LEAVES_OUT, Duel
from novus_widgets.views.blocks import Answer, Facts, Fold, Items, Table, Text, chance_answer
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import warning_notes

LONGEST = 10**9  # rounds
MOST_BARS = 60


def _length(duel: Duel) -> Chart:
    """Return a chart of when the duel ends: bars for a short one, and a curve for a long one."""
    tried = np.ceil(min(duel.mean_rounds, LONGEST) * np.array([1.1, 1.3, 1.6, 2, 3, 4, 6]))
    last = min(ceil(tried[np.argmax(np.append(duel.lasts(tried[:-1]) < 0.003, True))]), LONGEST)
    if last <= MOST_BARS:
        ends = np.maximum(-np.diff(duel.lasts(range(last + 1))), 0).tolist()
        ends[0] = duel.over_by(1)  # this is exactly 1 only if the first round must end it
        return Chart(
            "The round in which the duel ends",
            [Series("", range(1, last + 1), ends, "bars")],
            "Round",
        )
    rounds = np.linspace(0, last, 41).round().astype(np.int64).tolist()
    over = Series("", rounds, [duel.over_by(each) for each in rounds])
    return Chart("The chance that the duel is over", [over], "Rounds")


@view(Duel)
def _duel(duel: Duel) -> Report:
    first, second, mean = duel.first.name, duel.second.name, duel.mean_rounds
    facts = {
        f"that {second} wins": percent(duel.second_chance),
        "rounds on average": "Over a billion" if mean > LONGEST else decimal(mean, int(mean < 100)),
    }
    answer = [
        chance_answer(duel.chance, f"that {first} wins"),
        Facts(facts),
        warning_notes(duel.warnings),
    ]
    if duel.stalemate:
        answer = [Answer("No winner", " ".join(duel.warnings), "warn")]
    rows = [
        [a.attacker.name, str(a.attacker.hits_to_drop), percent(a.chance), decimal(a.mean_damage)]
        for a in duel.attacks
    ]
    working = [
        Table(["Fighter", "Hits", "Chance to hit", "Damage a round"], rows),
        Text(
            f"{first} wins initiative in {percent(duel.lead_chance)} of rounds. By always striking "
            f"first, {first} would win {percent(duel.chance_striking_first, 1)} of duels. By "
            f"always striking second, {first} would win {percent(duel.chance_striking_second, 1)}."
        ),
    ]
    folds = [
        Fold("Working", working),
        Fold("What it leaves out", Items(LEAVES_OUT)),
    ]
    return Report(answer, _length(duel), folds, ["duel", "initiative"])
