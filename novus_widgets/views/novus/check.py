"""Reports on a Check or a Save, and on one roll of it."""

from novus_widgets.core.modifiers import Term
from novus_widgets.core.wording import counted, percent, signed
from novus_widgets.novus.check import Check, Roll, Save
from novus_widgets.novus.rolls.roll_result import RollResult, Throw
from novus_widgets.views.blocks import Answer, Faces, Facts, Fold, Note, Sum, Text, chance_answer
from novus_widgets.views.novus.plots import bands
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import Report, view


def faces(thrown: Throw) -> Blocks:
    """Yield the dice of a throw with their explosions, and a note if it was a Nova Roll."""
    yield Faces(
        [
            [chain.opening, *(-face if chain.downward else face for face in chain.more)]
            for chain in thrown.chains
        ],
        are_d10s=all(face <= 10 for face in thrown.faces),
    )
    if thrown.nova:
        yield Note(
            f"Nova Roll! The dice count as {thrown.total}, the result takes an odd twist, and you "
            "gain one Fate Point."
        )


def points(result: RollResult) -> str:
    """Return the Boon or Snag Points that a roll earned, as in "2 Boon Points", or "" if none."""
    if result.boon_points:
        return counted(result.boon_points, "Boon Point")
    return counted(result.snag_points, "Snag Point") if result.snag_points else ""


def outcome(result: RollResult) -> str:
    """Return a roll's total, TN, margin and points as one line."""
    parts = [f"{result.total} against TN {result.tn}", f"margin {signed(result.margin)}"]
    return ", ".join(filter(None, [*parts, points(result)]))


def itemized(result: RollResult) -> Content:
    """Return a roll's dice and the sum that gives its total."""
    if not result.dice.chains:  # the total was typed in, without its dice
        return Sum(result.terms, "Total", result.total)
    terms = [Term("Dice", result.dice.total), *result.terms]
    return [faces(result.dice), Sum(terms, "Total", result.total)]


def verdict(result: RollResult) -> Answer:
    """Return whether a roll succeeded, with its total and its margin."""
    headline = "Success" if result.success else "Failure"
    return Answer(headline, outcome(result), "good" if result.success else "bad")


@view(RollResult)
def _result(result: RollResult) -> Report:
    return Report(verdict(result), working=itemized(result))


def _working(roll: Roll) -> Blocks:
    yield len(roll.terms) > 1 and Sum(roll.terms, "Total bonus", roll.total_bonus)
    if roll.target != roll.tn:
        steps = [Term("TN", roll.tn), Term("No ranks (Major Complication)", roll.target - roll.tn)]
        yield Sum(steps, "TN to reach", roll.target)
    yield Text(
        f"To reach TN {roll.target} with {signed(roll.total_bonus)}, the dice must come to "
        f"{roll.target - roll.total_bonus} or more. "
        f"The chance of that is {percent(roll.chance, 1)}."
    )


@view(Check, Save)
def _roll(roll: Roll) -> Report:
    answer: list[Content] = [chance_answer(roll.chance, "to succeed")]
    rules = ["save"]
    if isinstance(roll, Check):
        figures = roll.figures()
        earned = {
            "for a Boon Point or more": percent(figures["boon_chance"]),
            "for a Snag Point or more": percent(figures["snag_chance"]),
        }
        answer.append(Facts(earned))
        rules = ["skill-roll", "boon-points", "snag-points"]
    working = Fold("Working", _working(roll))
    return Report(answer, bands(roll), working, ["dice", *rules])
