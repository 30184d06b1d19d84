"""A round's declared actions: whether they are legal, and which changes would make them so."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, ClassVar, NamedTuple, Self

from pydantic import Field, model_validator

from novus_widgets.core.aliases import Aliased
from novus_widgets.core.errors import InputError, Remark
from novus_widgets.core.fields import Bonus, Flag, Loose, Whole
from novus_widgets.core.modifiers import Term
from novus_widgets.core.wording import listed
from novus_widgets.novus.combat.any_fighter import AnyFighter
from novus_widgets.novus.combat.conditions import UNHINDERED, Conditions
from novus_widgets.novus.combat.keywords import own_keywords
from novus_widgets.novus.round.initiative import loses_round
from novus_widgets.novus.round.numbers import Ap
from novus_widgets.novus.round.steps import MOST_STEPS, Step, Steps
from novus_widgets.novus.round.validator import ActionValidator, hold_refusal
from novus_widgets.novus.ruleset.rules import Ruled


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


class RoundPlan(Ruled, Aliased):
    """What one fighter declares for a round. It may be illegal: `faults` says why.

    With a `fighter`, it is also judged by that fighter's weapon and skill.

    Args:
        steps: The declared actions in order, by id.
        canceled_for: The actions that are taken after canceling.
        fighter: Whose round it is.
        conditions: The fighter's conditions as the round begins. Keywords such as `hasted` read
            and change them.
    """

    kind: ClassVar[str] = "novus.round-plan"

    steps: Steps = ()
    carried: Ap = Field(default=0, title="AP still owed from last round")
    initiative: Bonus | None = Field(default=None, title="Your initiative count")
    hold_until: Bonus | None = Field(default=None, title="Hold until initiative")
    canceled_for: Steps = ()
    same_target: Flag = Field(default=False, title="The new attack has the same target")
    first_attack_made: Flag = Field(default=False, title="The first attack is already made")
    done: Annotated[int, Whole(0, MOST_STEPS)] = Field(
        default=0, title="Actions done before canceling"
    )
    fighter: AnyFighter | None = None
    conditions: Loose[Conditions] = UNHINDERED

    _aliases: ClassVar = own_keywords("fighter")
    if TYPE_CHECKING:
        hasted: bool = False
        surprised: bool = False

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
        """The actions that are really taken. A cancel replaces all that were not yet done."""
        return (*self.steps[: self.done], *self.canceled_for) if self.canceled_for else self.steps

    @property
    def _owed(self) -> int:
        """The AP that last round's action takes, which is 0 if that action is canceled."""
        return 0 if self.canceled_for and not self.steps[: self.done] else self.carried

    @property
    def lines(self) -> tuple[Line, ...]:
        before = [Line("Last round's action", self._owed)] if self._owed else []
        return (*before, *(self._line(validator, step) for validator, step in self._walk()))

    @property
    def spent(self) -> int:
        return self._owed + sum(step.cost(self.book.round) for step in self.taken)

    @property
    def left(self) -> int:
        return 0 if self.loses_round else max(self.budget - self.spent, 0)

    @property
    def runs_over(self) -> int:
        """The AP that a legal plan takes from the next round."""
        return max(self.spent - self.budget, 0) if self.legal else 0

    @property
    def next_round(self) -> "RoundPlan":
        """An empty plan for the round after this one, with the conditions that are then left."""
        validator = self._at_start()
        for step in self.taken if self.legal else ():
            validator = validator.after(step)
        # A round lost to surprise is no turn, so nothing counts down in it.
        left = validator.conditions if self.loses_round else validator.conditions.after_turn()
        return RoundPlan(
            carried=self.runs_over,
            fighter=self.fighter,
            conditions={row.id: getattr(left, row.id) for row in left.after_round().active}
            | {"wounds": left.wounds, "weapon_lost": left.weapon_lost},
            rules=self.rules,
        )

    @property
    def faults(self) -> tuple[Remark, ...]:
        return tuple(dict.fromkeys(self._faults()))

    @property
    def legal(self) -> bool:
        return next(self._faults(), None) is None

    @property
    def verdict(self) -> str:
        """A sentence or two on whether the plan fits, and why."""
        if not self.legal:
            return " ".join(self.warnings)
        if self.loses_round:
            return "You are surprised, and lose this round."
        if self.runs_over:
            return (
                f"It takes all {self.budget} AP of this round, and {self.runs_over} more after "
                "that."
            )
        return f"It takes {self.spent} of the round's {self.budget} AP."

    @property
    def would_fit(self) -> tuple[Step, ...]:
        """Each action of the table that can still be added, as a Fast Attack if only that fits."""
        field = "canceled_for" if self.canceled_for else "steps"
        if len(getattr(self, field)) == MOST_STEPS:
            return ()
        found = []
        for key, action in self.book.round.actions.items():
            for fast in (False, True) if action.fast else (False,):
                step = Step(action=key, fast=fast)
                if self.replace(**{field: (*getattr(self, field), step)}).legal:
                    found.append(step)
                    break
        return tuple(found)

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """The single changes that would make the plan legal, the smallest first."""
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
            yield Remedy(f"Hold until initiative {count}", self.replace(hold_until=count))
        for field, steps in fields.items():
            for index, step in enumerate(steps):
                rest = steps[:index] + steps[index + 1 :]
                yield Remedy(f"Leave out: {step.title(numbers)}", self.replace(**{field: rest}))

    def _at_start(self) -> ActionValidator:
        left = max(self.budget - self._owed, 0)
        return ActionValidator(self.rules, self.conditions, left, self.fighter, self.loses_round)

    def _walk(self) -> Iterator[tuple[ActionValidator, Step]]:
        """Yield each step that is taken, with the validator of the round just before it."""
        validator, cancel_at = self._at_start(), len(self.taken) - len(self.canceled_for)
        for index, step in enumerate(self.taken):
            if index == cancel_at:
                validator = replace(validator, conditions=validator.conditions.canceled())
            yield validator, step
            validator = validator.after(step)

    def _faults(self) -> Iterator[Remark]:
        if self.loses_round and self.taken:
            text = (
                f"You are surprised and your initiative is {self.initiative}, so you lose the "
                "round."
            )
            yield Remark(text, "surprise")
            return
        dropped = self.steps[self.done :] if self.canceled_for else ()
        if self.canceled_for:
            yield from self.replace(canceled_for=())._faults()
            yield from self._canceling(dropped)
        was_melee = any(self.book.round.is_melee(key) for step in dropped for key in step.ids)
        found: dict[str, Remark] = {}  # of each kind the last, which counts everything
        for validator, step in self._walk():
            has_canceled = validator.conditions.cancel_at is not None
            found |= validator.refusals(
                step, same_foe=self.same_target and was_melee and has_canceled
            )
        yield from (found | ({"points": self._overspent()} if "points" in found else {})).values()
        own, until = self.initiative, self.hold_until
        if self.holds and own is not None and until is not None:
            yield from filter(None, [hold_refusal(own, until)])

    def _overspent(self) -> Remark:
        costs = [c for c in (self._owed, *(s.cost(self.book.round) for s in self.taken)) if c]
        text = f"That is {sum(costs)} AP ({' + '.join(map(str, costs))}), "
        text += f"but the round has only {self.budget}."
        if max(costs) > self.budget:
            text += " To carry an action over into the next round, "
            text += "you must give it this whole round."
        return Remark(text, "action-points")

    def _canceling(self, dropped: Sequence[Step]) -> Iterator[Remark]:
        if not dropped and self._owed == self.carried:
            yield Remark(
                "No declared action is left, so there is nothing to cancel.", "cancel-action"
            )
        validator = self._at_start()
        attacks = [s for s in dropped if any(a.attack for a in s.actions(self.book.round))]
        made = attacks[:1] if self.first_attack_made else []
        for step in (*self.steps[: self.done], *made):
            validator = validator.after(step)
        to_come = list(dropped)
        if made:
            to_come.remove(made[0])
        yield from filter(None, [validator.cancel_refusal(to_come)])

    def _line(self, validator: ActionValidator, step: Step) -> Line:
        numbers = self.book.round
        # A run weighs on the round's earlier actions too.
        whole_round = tuple(key for each in self.taken for key in each.ids)
        terms = replace(
            validator, conditions=validator.conditions.replace(actions=whole_round)
        ).terms(step)
        notes = [f"calls for a roll: {step.roll}"] if step.roll else []
        if validator.conditions.is_hurried and step.cancel_choice(numbers) == "melee":
            notes.append(numbers.cancel_choices()["melee"])
        if "hold" in step.ids:
            count = (
                "a lower initiative" if self.hold_until is None else f"initiative {self.hold_until}"
            )
            notes.append(f"you act at {count}, before anyone who rolled that number")
        if "set-initiative" in step.ids:
            notes.append(f"next round your initiative dice count as {numbers.set_initiative}")
        return Line(step.title(numbers), step.cost(numbers), tuple(terms), tuple(notes))

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(fault.text for fault in self.faults)

    def describe(self) -> str:
        names = [line.name for line in self.lines]
        instead = ", after canceling" if self.canceled_for else ""
        return f"A round of {self.budget} AP: {listed(names) or 'nothing yet'}{instead}"

    def figures(self) -> dict[str, float]:
        return {"ap_spent": self.spent, "ap_left": self.left, "faults": len(self.faults)}
