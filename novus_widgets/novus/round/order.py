"""The order of a round: who declares when, and what resolves when."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from novus_widgets.core.modifiers import Term
from novus_widgets.core.value import Value
from novus_widgets.novus.rolls.roll_result import Throw

TurnTiming = Literal["canceled", "held", "ordinary", "extra"]
ON_ONE_COUNT: tuple[TurnTiming, ...] = ("canceled", "held", "ordinary")


class InitiativeRoll(Value):
    """One actor's initiative. `place` is 0 for the highest, with ties settled."""

    name: str
    dice: Throw | None = None  # None after setting initiative
    terms: tuple[Term, ...] = ()
    count: int
    tie_breaks: tuple[Throw, ...] = ()
    place: int
    surprised: bool = False
    loses_round: bool = False


class Intent(NamedTuple):
    """What moves an actor's turn away from their own count."""

    attacks: int = 1
    hold_until: int | None = None
    cancel_at: int | None = None


class Moment(NamedTuple):
    """One turn to act. `actor` is an index into the rolls."""

    actor: int
    on: int | None  # the initiative count; None at the end of the round
    timing: TurnTiming
    attacks: int = 1
    note: str = ""  # why something that was intended did not happen


def declaring_order(rolls: Sequence[InitiativeRoll]) -> tuple[int, ...]:
    """Indexes of those who get to act, from the lowest initiative to the highest."""
    acting = [index for index, roll in enumerate(rolls) if not roll.loses_round]
    return tuple(sorted(acting, key=lambda index: -rolls[index].place))


def resolving_order(
    rolls: Sequence[InitiativeRoll], intents: Sequence[Intent] | None = None
) -> tuple[Moment, ...]:
    """Every turn of the round in order, with the later attacks of each actor at its end."""
    intents = intents or [Intent()] * len(rolls)
    turns = [_turn(i, rolls[i], intents[i]) for i in reversed(declaring_order(rolls))]
    extra = [
        Moment(turn.actor, None, "extra", intents[turn.actor].attacks - 1)
        for turn in turns
        if intents[turn.actor].attacks > 1 and turn.timing != "canceled"
    ]
    turns.sort(key=lambda turn: (-(turn.on or 0), ON_ONE_COUNT.index(turn.timing)))
    return (*turns, *extra)


def _turn(actor: int, roll: InitiativeRoll, intent: Intent) -> Moment:
    count, notes = roll.count, []
    timing: TurnTiming = "ordinary"
    if intent.hold_until is not None:
        if intent.hold_until < count:
            count, timing = intent.hold_until, "held"
        else:
            notes.append(
                f"Cannot hold until {intent.hold_until}: that is not below their own initiative of "
                f"{count}."
            )
    if intent.cancel_at is not None:
        if intent.cancel_at >= count:
            count, timing = intent.cancel_at, "canceled"
        else:
            notes.append(f"Initiative count {intent.cancel_at} is too late to cancel this action.")
    return Moment(actor, count, timing, note=" ".join(notes))
