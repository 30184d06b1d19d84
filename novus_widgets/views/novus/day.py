"""The report on a day of battles."""

from novus_widgets.core.wording import listed
from novus_widgets.fight.targets import TARGETS
from novus_widgets.novus.forecast.day import Day
from novus_widgets.views.blocks import Fold, Items, Note, Text
from novus_widgets.views.day_stages import day_answer, day_chart, day_table
from novus_widgets.views.novus.battle import LEAVES_OUT
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, view

BETWEEN_BATTLES = (
    "Conditions and bleeding end between battles. Whoever falls stays out, and is not healed.",
    "Nobody turns back, however badly hurt. A battle that is called off ends the day as a loss.",
)


def _left_out(day: Day) -> Content:
    """Return a warning if a later battle has allies who are not in the day's party."""
    ours = {each.name for each in day.party}
    others = list({f.name: 0 for each in day.battles for f in each.party if f.name not in ours})
    text = "The first battle's party fights them all, so this leaves out"
    return bool(others) and Note(f"{text} {listed(others)}.", "warn")


@view(Day)
def _day(day: Day) -> Report:
    names, stages, separate = day.names, day.run(), day.separately()
    start = sum(max(each.present_hits, 0) for each in day.party)
    method = (
        f"These figures come from {day.days:,} simulated days. Hits are the whole party's, which "
        f"starts with {start:,}, on winning a battle and before healing. A margin holds 19 times "
        "in 20."
    )
    targets = dict.fromkeys(f"{TARGETS[each.targets]}." for each in day.battles)
    working = [
        day_table(names, stages, separate),
        Fold("What it leaves out", Items([*BETWEEN_BATTLES, *targets, *LEAVES_OUT])),
        Text(method, quiet=True),
    ]
    answer = [*day_answer(names, stages, separate), _left_out(day)]
    return Report(answer, day_chart(stages, separate), working, ["day-model", "battle-model"])
