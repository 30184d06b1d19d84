"""The report on a Target Number."""

from itertools import accumulate

from novus_widgets.core.wording import frequency, percent, signed
from novus_widgets.novus.rolls.odds_table import chances
from novus_widgets.novus.rolls.target import TargetNumber
from novus_widgets.views.blocks import Answer, Items, Table
from novus_widgets.views.novus.plots import by_tn
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, view


def steps(target: TargetNumber) -> Table:
    """Return a table of the steps that build the TN, with the chance after each."""
    running = list(accumulate(step.value for step in target.steps))
    odds = chances([target.bonus], running, target.rules)[0]
    rows = [
        [step.name, signed(step.value) if index else "", str(running[index]), percent(odds[index])]
        for index, step in enumerate(target.steps)
    ]
    return Table(["Step", "Change", "TN", "Chance"], rows, "How the TN is built")


def backward(target: TargetNumber) -> Content:
    """Return the highest TN and the lowest bonus that give the wanted chance, as a list."""
    wanted = f"at least {target.wanted_percent}%"
    chance = percent(chances([target.bonus], [target.highest_tn], target.rules)[0][0], 1)
    return Items(
        [
            f"With a bonus of {signed(target.bonus)}, TN {target.highest_tn} is the highest that "
            f"gives a chance of {wanted} ({chance}).",
            f"Against TN {target.tn}, a chance of {wanted} takes a bonus of "
            f"{signed(target.bonus_needed)}.",
        ]
    )


@view(TargetNumber)
def _target(target: TargetNumber) -> Report:
    chance = target.chance
    detail = f"{percent(chance)} to succeed with {signed(target.bonus)}, {frequency(chance)}"
    return Report(
        Answer(f"TN {target.tn}", detail),
        by_tn(target.check),
        [steps(target), backward(target)],
        ["target-number", "skill-roll"],
    )
