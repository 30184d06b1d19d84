"""The report on whether to react."""

from novus_widgets.core.wording import decimal, percent
from novus_widgets.nord.reaction_advice import ShouldIReact
from novus_widgets.nord.tables import ACTIONS
from novus_widgets.views.blocks import Answer, Note, Table, Text
from novus_widgets.views.charts import counts_chart
from novus_widgets.views.nord.parts import feat_cards, stance_cards
from novus_widgets.views.registry import Report, view


def _effect(change: float) -> str:
    return "same" if not round(change, 12) else "worse" if change > 0 else "better"


@view(ShouldIReact)
def _advice(advice: ShouldIReact) -> Report:
    courses, without = advice.courses, advice.unopposed_hits.mean
    best = courses[0]
    means = f"{decimal(best.hits.mean, 2)} hits on average"
    if best.defense:
        detail = f"{means}, against {decimal(without, 2)} if you do nothing"
    else:
        detail = means + ", and no reaction lowers that" * (len(courses) > 1)
    refusals = [
        Note(f"{ACTIONS[name].label}: {error.problems[0].text}", "warn")
        for name, error in advice.refusals.items()
    ]
    rows = [
        [
            course.name,
            decimal(course.hits.mean, 2),
            percent(course.hits.chance_of(0)),
            _effect(course.hits.mean - without) if course.defense else "–",
        ]
        for course in courses
    ]
    best_of = {
        f"Best {each.defense.noun}" if each.defense else "No reaction": each.hits
        for each in reversed(courses)
    }
    feats = feat_cards(
        advice.improved_dodge and "improved-dodge",
        advice.improved_parry and "improved-parry",
        advice.ranged and "deflect-arrows",
    )
    return Report(
        [Answer(best.name, detail), refusals],
        counts_chart("How many of the enemy's attacks hit", "Hits", dict(sorted(best_of.items()))),
        [
            Table(["Course", "Mean hits", "No hit", "Verdict"], rows, marked=[0]),
            Text(
                "This weighs one enemy's turn. A dodge's penalty also helps whoever else attacks "
                "you before your next turn, and a spent reaction makes no attack of opportunity.",
                quiet=True,
            ),
        ],
        ["nord.dodge", "nord.parry", "nord.reaction-limits", *feats, *stance_cards(advice.stance)],
    )
