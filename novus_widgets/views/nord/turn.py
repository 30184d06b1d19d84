"""Reports on a planned turn, and on playing it."""

from collections.abc import Callable

from novus_widgets.core.wording import counted, decimal, listed, percent, signed
from novus_widgets.nord.steps import Line
from novus_widgets.nord.turn import PlayedStep, Turn, TurnResult
from novus_widgets.views.blocks import Answer, Bar, Note, Section, Text
from novus_widgets.views.nord.attack import strike_notes
from novus_widgets.views.nord.protection import protection_cards
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import Report, view


def _summary(line: Line) -> str:
    cost = counted(line.cost, "action") if line.cost else "No cost"
    if line.readied:
        cost += ", readied"
    parts = [cost, " and ".join(s.title() for s in line.subtypes)]
    if line.strike:
        step = f" (with {signed(line.penalty)} for earlier attacks)" if line.penalty else ""
        bonuses = "/".join(signed(each.bonus) for each in line.strikes)
        chances = "/".join(percent(each.chance) for each in line.strikes)
        parts.append(f"{bonuses}{step} against {line.strike.target}: {chances}")
    elif line.penalty is not None:
        parts.append(
            f"{signed(line.penalty)} for earlier attacks"
            if line.penalty
            else "no multiple attack penalty"
        )
    return " · ".join(parts)


def plan(turn: Turn, controls: Callable[[int], Content] = lambda index: None) -> Blocks:
    """Yield a section for each step, with its cost, its roll, whom it provokes and its errors.

    `controls(index)` returns what a form adds to the section of that step.
    """
    for index, line in enumerate(turn.lines):
        whom = list(dict.fromkeys(remark.text for remark in line.provokes))
        body: list[Content] = [
            Text(_summary(line)),
            [Note(error.text, "bad") for error in line.refusals],
            bool(whom) and Note(f"Provokes a reaction from {listed(whom)}.", "warn"),
            [Text(note.text, quiet=True) for note in line.notes],
            controls(index),
        ]
        yield Section(f"{index + 1}. {line.step.label}", body, boxed=True, key=f"Step {index + 1}")


def _answer(turn: Turn) -> Answer:
    if not turn.legal:
        return Answer("Not legal", turn.faults[0].text, "bad")
    damage = turn.volley.mean_damage
    dealt = f", {decimal(damage)} damage on average" if damage > 0 else ""
    if dealt and turn.omits_damage:
        dealt += " from the weapon on the sheet alone"
    return Answer("Legal", f"{turn.cost} of {counted(turn.budget, 'action')}{dealt}", "good")


def budget(turn: Turn) -> Bar:
    """Return a bar that shows how many of the turn's actions are spent."""
    left = turn.budget - turn.cost
    if left < 0:
        text = f"That is {counted(-left, 'action')} too many."
    elif turn.unfinished and not turn.cost:
        text = "Spend an action on your unfinished work this turn, or you lose your progress."
    elif any(line.readied for line in turn.lines):
        text = "The turn ends, and your reaction goes to the readied action."
    else:
        text = f"{counted(left, 'action')} left. After your turn you have one reaction."
    return Bar([(line.step.row.name, line.cost) for line in turn.lines], turn.budget, text)


@view(Turn)
def _turn(turn: Turn) -> Report:
    remarks = [
        each for line in turn.lines for each in (*line.refusals, *line.provokes, *line.notes)
    ]
    rules = ["nord.turn", "nord.reaction", *(remark.rule for remark in remarks)]
    if any(turn.penalties):
        rules += ["nord.attack-step", "nord.no-iteratives"]
    if turn.surprise:
        rules += ["nord.surprise", "pf1.flat-footed", "pf1.surprise"]
    rules += [*protection_cards(turn.protection), "pf1.turn", "pf1.initiative", "pf1.delay"]
    return Report(_answer(turn), None, [budget(turn), plan(turn)], rules)


def _played(nth: int, played: PlayedStep) -> Content:
    if played.roll is None:
        readied = ", readied" if played.readied else ""
        return Note(f"Step {nth}, {played.step.label}{readied}.")
    more = "This roll counts only if the trigger happens. " if played.readied else ""
    if played.provoked:
        more += "The target may react."
    return strike_notes(played.roll, more, is_maneuver=bool(played.step.row.maneuver))


@view(TurnResult)
def _result(result: TurnResult) -> Report:
    rolls = [played.roll for played in result.steps if played.roll]
    made = sum(roll.hit for roll in rolls)
    detail = f"for {result.damage} damage" if result.damage else ""
    headline = f"{made} of {counted(len(rolls), 'roll')} succeeded" if rolls else "Nothing to roll"
    answer = Answer(headline, detail, "good" if made else "bad")
    rest = result.omits_damage and Note(
        "Damage and criticals are rolled here only for the weapon on the sheet. Roll the rest "
        "yourself.",
        "warn",
    )
    return Report(answer, working=[*(_played(*each) for each in enumerate(result.steps, 1)), rest])
