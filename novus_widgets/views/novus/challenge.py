"""Reports on a challenge."""

from novus_widgets.core.wording import decimal, listed, percent
from novus_widgets.novus.check import Check, Save
from novus_widgets.novus.rolls.aided import Aided, AidedResult
from novus_widgets.novus.rolls.challenge import Challenge, ChallengeResult, TaskResult, is_success
from novus_widgets.novus.rolls.opposed import Opposed, OpposedResult
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.views.blocks import Answer, Facts, Note, Table, chance_answer
from novus_widgets.views.charts import Chart
from novus_widgets.views.charts.distributions import pass_or_fail
from novus_widgets.views.novus.check import outcome
from novus_widgets.views.novus.roll_text import dice_text
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, view

_CARDS = {Check: "skill-roll", Save: "save", Aided: "bonus-roll", Opposed: "opposed-roll"}


def _weakest(challenge: Challenge) -> list[int]:
    """Return the indexes of the rolls with the lowest chance, or none if all are equal."""
    chances = [round(each, 12) for each in challenge.chances]
    places = [index for index, each in enumerate(chances) if each == min(chances)]
    return places if len(places) < len(chances) else []


def _weakest_note(challenge: Challenge, places: list[int], if_sure: float) -> Content:
    names = listed([challenge.names[index] for index in places])
    chance = percent(challenge.weakest_link.chance)
    if len(places) == 1:
        text = f"The weakest link is {names}, at {chance}. If it could not fail"
    else:
        text = f"The weakest links are {names}, at {chance} each. If one of them could not fail"
    return Note(f"{text}, the chance for the whole challenge would be {percent(if_sure)}.")


@view(Challenge)
def _challenge(challenge: Challenge) -> Report:
    count, weakest, if_sure = challenge.successes, _weakest(challenge), challenge.chances_if_sure
    facts = {"successes on average": decimal(count.mean)}
    if challenge.needed < len(challenge.rolls):
        facts["that all succeed"] = percent(count.at_least(len(challenge.rolls)))
    rows = [
        [name, percent(chance), percent(sure)]
        for name, chance, sure in zip(challenge.names, challenge.chances, if_sure, strict=True)
    ]
    return Report(
        [
            chance_answer(challenge.chance, "to pull it off"),
            Facts(facts),
            bool(weakest) and _weakest_note(challenge, weakest, if_sure[weakest[0]]),
        ],
        Chart(
            "How many rolls succeed",
            pass_or_fail(count, lambda n: n >= challenge.needed),
            "Successes",
        ),
        Table(["Task", "Its chance", "Overall, if it could not fail"], rows, marked=weakest),
        [
            "challenge",
            *(card for kind, card in _CARDS.items() if kind in map(type, challenge.rolls)),
        ],
    )


def _roll_text(roll: RollResult) -> str:
    return f"{outcome(roll)} ({dice_text(roll.dice)})"


def _in_a_line(result: TaskResult) -> str:
    if isinstance(result, AidedResult):
        return ". ".join(
            [_roll_text(result.task), *(f"{r.name}: {_roll_text(r)}" for r in result.helpers)]
        )
    if isinstance(result, OpposedResult):
        tie = "After a tie: " if len(result.rounds) > 1 else ""
        return f"{tie}{_roll_text(result.first)}. {result.names[1]}: {_roll_text(result.second)}"
    return _roll_text(result)


@view(ChallengeResult)
def _result(result: ChallengeResult) -> Report:
    rows = [
        [name, "✓\xa0Success" if is_success(each) else "✕\xa0Failure", _in_a_line(each)]
        for name, each in zip(result.names, result.rolls, strict=True)
    ]
    answer = Answer(
        "Success" if result.success else "Failure",
        f"{result.successes} of {len(rows)} succeeded, with {result.need} needed",
        "good" if result.success else "bad",
    )
    return Report(answer, working=Table(["Task", "Result", "Roll"], rows, stacks=True))
