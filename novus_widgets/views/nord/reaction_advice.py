"""The report on whether to react."""

from novus_widgets.core.wording import decimal, percent
from novus_widgets.nord.reaction_advice import ShouldIReact
from novus_widgets.views.blocks import Answer, Table, Text
from novus_widgets.views.charts.distributions import counts_chart
from novus_widgets.views.nord.parts import feat_cards, stance_cards
from novus_widgets.views.nord.protection import protection_cards
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import warning_notes


def _effect(change: float) -> str:
    return "same" if not round(change, 12) else "worse" if change > 0 else "better"


@view(ShouldIReact)
def _advice(advice: ShouldIReact) -> Report:
    courses, best = advice.courses, advice.best
    without = next(each.harm for each in courses if not each.noun)
    detail = (
        f"{decimal(best.harm, 2)} {'damage' if advice.weighs_damage else 'attacks land'} on average"
    )
    if best.noun:
        detail += f", against {decimal(without, 2)} if you do nothing"
    elif len(courses) > 1:
        detail += ", and no reaction lowers that"
    damage = ["Damage"] if advice.weighs_damage else []
    head = ["What you do", *damage, "Attacks that land", "None lands", "Verdict"]
    rows = [
        [
            course.name,
            *([decimal(course.harm, 2)] if advice.weighs_damage else []),
            decimal(course.hits.mean, 2),
            percent(course.hits.chance_of(0)),
            _effect(course.harm - without) if course.noun else "–",
        ]
        for course in courses
    ]
    names = {"": "No reaction", "best": "The best plan"}
    best_of = {names.get(each.noun, f"Best {each.noun}"): each.hits for each in reversed(courses)}
    feats = feat_cards(
        advice.improved_dodge and "improved-dodge",
        advice.improved_parry and "improved-parry",
        advice.ranged and "deflect-arrows",
    )
    return Report(
        [
            Answer(best.name, detail),
            best.noun == "best" and Text(advice.advice),
            warning_notes(advice.warnings),
        ],
        counts_chart(
            "How many of the enemy's attacks land",
            "Attacks that land",
            dict(sorted(best_of.items())),
        ),
        [
            Table(head, rows, marked=[0], stacks=True),
            Text(
                "A dodge's penalty helps everyone who attacks you before your next turn, so list "
                "them all. Once your reaction is spent, you cannot use it for an attack of "
                "opportunity.",
                quiet=True,
            ),
        ],
        [
            "nord.dodge",
            "nord.parry",
            "nord.reaction-limits",
            *feats,
            *stance_cards(advice.stance),
            *protection_cards(advice.protection),
        ],
    )
