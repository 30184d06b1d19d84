"""A round's worth of actions: whether they fit, and what would."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Bonus, Flag
from novus_widgets.core.modifiers import Term
from novus_widgets.core.wording import listed
from novus_widgets.novus.round.faults import Fault, faults
from novus_widgets.novus.round.initiative import loses_round
from novus_widgets.novus.round.numbers import Ap
from novus_widgets.novus.round.steps import MOST_STEPS, Step, Steps
from novus_widgets.novus.rules import Ruled


class Line(NamedTuple):
    """One action as it will be taken, with the modifiers that the plan puts on its roll."""

    name: str
    ap: int
    terms: tuple[Term, ...] = ()
    notes: tuple[str, ...] = ()


class Remedy(NamedTuple):
    """One change that makes an illegal plan legal."""

    text: str
    plan: "RoundPlan"


class RoundPlan(Ruled):
    """What one fighter declares for a round. It may be illegal: `faults` says why."""

    kind: ClassVar[str] = "novus.round-plan"

    steps: Steps = ()
    hasted: Flag = Field(default=False, title="Haste")
    carried: Ap = Field(default=0, title="AP still owed from last round")
    surprised: Flag = Field(default=False, title="Surprised")
    initiative: Bonus | None = Field(default=None, title="Your initiative count")
    hold_until: Bonus | None = Field(default=None, title="Hold until count")
    canceled_for: Steps = ()
    same_target: Flag = Field(default=False, title="The new attack has the same target")
    first_attack_made: Flag = Field(default=False, title="The first attack is already made")

    @model_validator(mode="after")
    def _actions_are_known(self) -> Self:
        for field in ("steps", "canceled_for"):
            for index, step in enumerate(getattr(self, field)):
                try:
                    step.actions(self.book.round)
                except InputError as error:
                    raise InputError(error.problems[0].text, field=f"{field}.{index}") from None
        return self

    @property
    def budget(self) -> int:
        return self.book.round.budget(self.hasted)

    @property
    def loses_round(self) -> bool:
        return self.initiative is not None and loses_round(self.surprised, self.initiative)

    @property
    def holds(self) -> bool:
        return any("hold" in step.ids for step in self.steps)

    @property
    def taken(self) -> tuple[Step, ...]:
        """What is really done: a new action replaces all that was declared."""
        return self.canceled_for or self.steps

    @property
    def lines(self) -> tuple[Line, ...]:
        owed = self.carried and not self.canceled_for
        before = [Line("Last round's action", self.carried)] if owed else []
        return (*before, *map(self._line, range(len(self.taken))))

    @property
    def spent(self) -> int:
        owed = 0 if self.canceled_for else self.carried
        return owed + sum(step.cost(self.book.round) for step in self.taken)

    @property
    def left(self) -> int:
        return 0 if self.loses_round else max(self.budget - self.spent, 0)

    @property
    def runs_over(self) -> int:
        """The AP that a legal plan takes from the next round."""
        return max(self.spent - self.budget, 0) if self.legal else 0

    @property
    def faults(self) -> tuple[Fault, ...]:
        return tuple(dict.fromkeys(faults(self)))

    @property
    def legal(self) -> bool:
        return next(faults(self), None) is None

    @property
    def verdict(self) -> str:
        """Whether it fits, and why, in a sentence or two."""
        if not self.legal:
            return " ".join(fault.text for fault in self.faults)
        if self.loses_round:
            return "Surprise costs you this round."
        if self.runs_over:
            return f"It takes all {self.budget} AP of this round, and {self.runs_over} more after."
        return f"It takes {self.spent} of the round's {self.budget} AP."

    @property
    def would_fit(self) -> tuple[Step, ...]:
        """Each action of the table that can still be added, as a Fast Attack if only that fits."""
        field = "canceled_for" if self.canceled_for else "steps"
        if len(self.taken) == MOST_STEPS:
            return ()
        found = []
        for key, action in self.book.round.actions.items():
            for fast in (False, True)[: 1 + action.fast]:
                step = Step(action=key, fast=fast)
                if self.replace(**{field: (*self.taken, step)}).legal:
                    found.append(step)
                    break
        return tuple(found)

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """The single changes that would make it legal, the smallest sacrifice first."""
        if self.legal:
            return ()
        legal = {remedy.text: remedy for remedy in self._changes() if remedy.plan.legal}
        return tuple(legal.values()) or (Remedy("Start again", self._fresh()),)

    def _fresh(self) -> "RoundPlan":
        return self.replace(steps=(), canceled_for=())

    def _changes(self) -> Iterator[Remedy]:
        numbers = self.book.round
        fields = {"steps": self.steps, "canceled_for": self.canceled_for}
        for field, steps in fields.items():
            for index, step in enumerate(steps):
                if step.fast != step.can_be_fast(numbers):
                    name = step.replace(fast=False).title(numbers)
                    text = f"{name}: {'not as' if step.fast else 'make it'} a Fast Attack"
                    yield Remedy(text, self.replace(**{f"{field}.{index}.fast": not step.fast}))
        yield Remedy("Attack another target", self.replace(same_target=False))
        if self.initiative is not None and self.initiative > -1000:
            count = self.initiative - 1
            yield Remedy(f"Hold until count {count}", self.replace(hold_until=count))
        for field, steps in fields.items():
            for index, step in enumerate(steps):
                rest = steps[:index] + steps[index + 1 :]
                yield Remedy(f"Leave out: {step.title(numbers)}", self.replace(**{field: rest}))

    def _line(self, index: int) -> Line:
        numbers, step = self.book.round, self.taken[index]
        terms = [Term("Fast Attack", self.book.combat.fast_attack)] if step.fast else []
        others = {
            action.name: action.others
            for other in self.taken
            for action in other.actions(numbers)
            if action.others and action not in step.actions(numbers)
        }
        terms += [Term(*each) for each in others.items()]
        notes = [f"calls for a roll: {step.roll}"] if step.roll else []
        if self.canceled_for or self.surprised:
            choice = step.cancel_choice(numbers)
            if choice == "other":
                why = "Canceled into" if self.canceled_for else "Surprised"
                terms.append(Term(why, numbers.cancel_penalty))
            elif choice == "melee":
                notes.append(numbers.cancel_choices()[choice])
        if "hold" in step.ids:
            count = "a later count" if self.hold_until is None else f"count {self.hold_until}"
            notes.append(f"you act on {count}, ahead of ordinary actions there")
        if "set-initiative" in step.ids:
            notes.append(f"next round your initiative dice count as {numbers.set_initiative}")
        return Line(step.title(numbers), step.cost(numbers), tuple(terms), tuple(notes))

    def describe(self) -> str:
        names = [line.name for line in self.lines]
        instead = ", after canceling" if self.canceled_for else ""
        return f"A round of {self.budget} AP: {listed(names) or 'nothing yet'}{instead}"

    def figures(self) -> dict[str, float]:
        return {"ap_spent": self.spent, "ap_left": self.left, "faults": len(self.faults)}
