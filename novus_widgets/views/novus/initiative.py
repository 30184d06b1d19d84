"""Reports on initiative, and on the order of one round."""

from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import counted, listed, numbered_duplicates, percent, plain, signed
from novus_widgets.novus.round.initiative import Initiative, InitiativeResult
from novus_widgets.novus.round.order import InitiativeRoll, Moment
from novus_widgets.views.blocks import Answer, Facts, Fold, Note, Table, Text, chance_answer
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.novus.check import faces
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, view

TIMINGS = {"canceled": "Cancels, and acts", "held": "Held action", "ordinary": "Acts"}


@view(Initiative)
def _initiative(question: Initiative) -> Report:
    names, chances = (
        numbered_duplicates([actor.name for actor in question.actors]),
        question.chances,
    )
    losses = {
        f"that {name} loses the round": percent(chance)
        for name, chance in zip(names, question.loss_chances, strict=True)
        if chance
    }
    applies = {
        "set-initiative": any(actor.set_initiative for actor in question.actors),
        "surprise": any(actor.surprised for actor in question.actors),
        "hold-action": any(actor.hold_until is not None for actor in question.actors),
        "cancel-action": any(actor.cancel_at is not None for actor in question.actors),
        "attack-order": any(actor.attacks > 1 for actor in question.actors),
    }
    return Report(
        [
            chance_answer(chances[0], f"that {names[0]} wins initiative"),
            bool(losses) and Facts(losses),
        ],
        Chart("Who wins initiative", [Series("", names, chances, "bars")], "", height=220),
        rules=["initiative", *(rule for rule, matters in applies.items() if matters)],
    )


def _turn(moment: Moment, name: str) -> list[str]:
    if moment.on is None:
        return ["End", name, counted(moment.attacks, "more attack")]
    return [plain(moment.on), name, TIMINGS[moment.timing]]


def _dice(roll: InitiativeRoll) -> list[Content]:
    bonus = total(roll.terms)
    again = listed([plain(throw.total + bonus) for throw in roll.tie_breaks], "then")
    count = plain(roll.count) + (f" (tie: {again})" if again else "")
    return [roll.name, faces(roll.dice) if roll.dice else "Set", signed(bonus), count]


@view(InitiativeResult)
def _result(result: InitiativeResult) -> Report:
    rolls, moments = result.rolls, result.resolving
    ranked = sorted(rolls, key=lambda roll: roll.place)
    rolled = Fold(
        "The dice", Table(["Who", "Dice", "Added", "Initiative"], list(map(_dice, ranked)))
    )
    if not moments:
        return Report(
            Answer("Nobody acts", "because everyone loses the round to surprise", "bad"),
            working=rolled,
        )
    lost = [f"{roll.name} loses the round to surprise." for roll in ranked if roll.loses_round]
    notes = [f"{rolls[moment.actor].name}: {moment.note}" for moment in moments if moment.note]
    turns = [_turn(moment, rolls[moment.actor].name) for moment in moments]
    working: Content = [
        Text(f"Declare in this order: {', '.join(roll.name for roll in result.declaring)}."),
        Table(["Initiative", "Who", "What"], turns, "Then act in this order"),
        [Note(text, "warn") for text in (*lost, *notes)],
        rolled,
    ]
    return Report(Answer(f"{rolls[moments[0].actor].name} acts first"), working=working)
